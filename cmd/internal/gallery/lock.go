package gallery

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// claim makes the output folder if need be, and locks it: two runs at once would
// remove each other's files.
func claim(dir string) (unlock func(), err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, but a gallery is a folder; choose another name with -o", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // where only a file can be locked
		lock = flock.New(filepath.Join(dir, ".lifegif-lock"))
	}
	// An error means a file system that cannot lock, as NFS cannot a folder. The run goes on without.
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another lifegif is writing a gallery in %s; wait for it, or choose another folder with -o", dir)
	}
	return func() { _ = lock.Unlock() }, nil
}
