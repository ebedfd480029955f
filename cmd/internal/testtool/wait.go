package testtool

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	browserLifetime = 5 * time.Minute
	patience        = 30 * time.Second
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, check func() error) {
	t.Helper()
	err := check()
	for deadline := time.Now().Add(patience); err != nil && time.Now().Before(deadline); err = check() {
		time.Sleep(20 * time.Millisecond)
	}
	must(t, err)
}

// await waits until JavaScript's String(expression) is want. evaluate returns what a promise gives.
func await(t testing.TB, expression, want string, evaluate func(promise string) (string, error)) {
	t.Helper()
	eventually(t, func() error {
		got, err := evaluate("(async () => String(" + expression + "))()")
		if err != nil || got != want {
			return errors.Join(fmt.Errorf("%s is %q, want %q", expression, got, want), err)
		}
		return nil
	})
}

// awaitFile waits for a browser to download one file into an empty folder, and takes it out.
func awaitFile(t testing.TB, folder string) (name string, content []byte) {
	t.Helper()
	eventually(t, func() error {
		// Until it is whole, Chromium gives it another name, and Firefox keeps its name on an empty file.
		saved, err := os.ReadDir(folder)
		if len(saved) == 1 && !strings.HasPrefix(saved[0].Name(), ".") && filepath.Ext(saved[0].Name()) != ".crdownload" && filepath.Ext(saved[0].Name()) != ".part" {
			name = saved[0].Name()
			content, err = os.ReadFile(filepath.Join(folder, name))
		}
		if len(content) == 0 {
			return errors.Join(fmt.Errorf("the browser saved %v, want one file", saved), err)
		}
		return os.Remove(filepath.Join(folder, name))
	})
	return name, content
}

func screenshot(t testing.TB, name string, take func() ([]byte, error)) {
	t.Helper()
	if folder := os.Getenv("LIFEGIF_SCREENSHOTS"); folder != "" {
		picture, err := take()
		must(t, err)
		must(t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666))
	}
}
