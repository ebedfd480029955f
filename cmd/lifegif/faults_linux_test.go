package main_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// An outputKind is a command that writes one format into the folder out.
type outputKind struct {
	name    string
	line    string // writes some tens of kB or more, quickly
	endless string // flags that keep it at work until it is stopped
	file    string
	pipes   bool // given --format name, it can write to a pipe
}

const (
	busySoup = "--seed 1 --board 160x120 --cell 2 --on-cycle continue "
	bigSoup  = "--seed 1 --board 1500x1500 "
)

var outputKinds = []outputKind{
	{"gif", busySoup + "-n 40", "-n 1e6", "x.gif", true},
	{"apng", busySoup + "-n 40", "-n 1e6", "x.apng", true},
	{"raw", busySoup + "-n 10", "-n 1e9 --step 500", "x.raw", true},
	{"y4m", busySoup + "-n 10", "-n 1e9 --step 500", "x.y4m", true},
	{"mp4", busySoup + "-n 20", "-n 1e6", "x.mp4", false},
	{"webm", busySoup + "-n 20", "-n 1e6", "x.webm", true},
	{"webp", busySoup + "-n 40", "-n 1e6", "x.webp", true},
	{"sequence", bigSoup + "--cell 1 -n 2", "--board 64x64 -n 1e6", "frame-0000.png", false},
	{"png", bigSoup + "--cell 1", "--start 1e12 --engine tiles", "x.png", true},
	{"rle", "convert " + bigSoup, "--start 1e12 --engine tiles", "x.rle", true},
	{"cells", "convert " + bigSoup, "--start 1e12 --engine tiles", "x.cells", true},
	{"csv", "convert " + bigSoup, "--start 1e12 --engine tiles", "x.csv", true},
	{"mc", "convert " + bigSoup, "--start 1e12 --engine tiles", "x.mc", true},
}

func (k outputKind) args(more string) []string {
	target := "out/" + k.file
	if k.name == "sequence" {
		target = "out/"
	}
	return strings.Fields(k.line + " -q -o " + target + " " + more)
}

func (k outputKind) usesFFmpeg() bool { return k.name == "mp4" || k.name == "webm" || k.name == "webp" }

// forEachOutput runs a test on a desk that holds an earlier output.
func forEachOutput(t *testing.T, test func(d desk, k outputKind, before map[string]string)) {
	t.Parallel()
	for _, k := range outputKinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			if k.usesFFmpeg() {
				testtool.Need(t, "ffmpeg")
			}
			d := newDesk(t)
			if k.name == "sequence" {
				d.lifegif("block --cell 1 -n 3 -o out/")
			} else {
				d.write("out/"+k.file, "earlier")
			}
			test(d, k, d.contents())
		})
	}
}

// onTinyDisk runs its arguments with 16 kB of disk at out, which only they see,
// and then brings back what the disk holds.
const onTinyDisk = `mv out real && mkdir out && mount -t tmpfs -o size=16k tiny out && mv real/* out || exit 99
"$@"; status=$?
cp -a out/. real && umount out && rmdir out && mv real out && exit $status`

func TestFullDisk(t *testing.T) {
	forEachOutput(t, func(d desk, k outputKind, before map[string]string) {
		if o := d.try("unshare", "-rm", "mount", "-t", "tmpfs", "tiny", "out"); o.status != 0 {
			d.Skipf("this system gives no private mounts, so only TestFileSizeLimit applies: %s", o.stderr)
		}
		o := d.try("unshare", append([]string{"-rm", "sh", "-c", onTinyDisk, "sh", "lifegif"}, k.args("")...)...)
		d.refused(o, 1, "no space left on device")
		d.unchanged(before)
	})
}

func TestFileSizeLimit(t *testing.T) {
	forEachOutput(t, func(d desk, k outputKind, before map[string]string) {
		o := d.try("prlimit", append([]string{"--fsize=16384", "--core=0", "lifegif"}, k.args("")...)...)
		if k.name == "mp4" || k.name == "webm" {
			d.refused(o, 1, "ffmpeg failed")
		} else {
			d.refused(o, 1, "file too large")
		}
		d.unchanged(before)
	})
}

// asOwner runs lifegif subject to the modes of files, as root is not.
func (d desk) asOwner(args ...string) outcome {
	if os.Geteuid() != 0 {
		return d.try("lifegif", args...)
	}
	const drop = "=-dac_override,-dac_read_search"
	return d.try("setpriv", append([]string{"--bounding-set" + drop, "--inh-caps" + drop, "lifegif"}, args...)...)
}

func TestReadOnlyFolder(t *testing.T) {
	forEachOutput(t, func(d desk, k outputKind, before map[string]string) {
		d.must(os.Chmod(d.path("out"), 0o555))
		// The refusal comes before the work, or this would not end.
		o := d.asOwner(k.args(k.endless)...)
		d.must(os.Chmod(d.path("out"), 0o755))
		d.refused(o, 1, "permission denied")
		d.unchanged(before)
	})
}

func TestProtectedFiles(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("kept.gif", "earlier")
	d.write("secret.rle", "3o!")
	before := d.contents()
	d.must(os.Chmod(d.path("kept.gif"), 0o444))
	d.must(os.Chmod(d.path("secret.rle"), 0))
	d.refused(d.asOwner("glider", "-o", "kept.gif"), 1, "cannot write kept.gif: permission denied")
	d.refused(d.asOwner("secret.rle"), 1, "lifegif: secret.rle: permission denied")
	d.must(os.Chmod(d.path("secret.rle"), 0o644))
	d.unchanged(before)
}

func (d desk) await(what string, done func() bool) {
	d.Helper()
	for limit := time.Now().Add(hangLimit / 3); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

// ffmpegRuns reports whether an ffmpeg is encoding on the desk.
func (d desk) ffmpegRuns() bool {
	processes, _ := filepath.Glob("/proc/[0-9]*") // the glob is well formed
	for _, process := range processes {
		if folder, _ := os.Readlink(process + "/cwd"); folder != d.dir {
			continue
		}
		if line, _ := os.ReadFile(process + "/cmdline"); strings.Contains(string(line), "rawvideo") {
			return true
		}
	}
	return false
}

// startEndless returns once a run is part of the way through its output.
func (d desk) startEndless(k outputKind) (*exec.Cmd, func() outcome) {
	cmd := d.command("lifegif", k.args(k.endless)...)
	wait := d.start(cmd)
	d.await("some output", func() (begun bool) {
		_ = filepath.WalkDir(d.path("out"), func(path string, _ fs.DirEntry, _ error) error {
			if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.Contains(path, ".lifegif-") {
				begun = begun || info.Size() > 0 || strings.Contains(k.endless, "--start")
			}
			return nil
		})
		return begun
	})
	if k.usesFFmpeg() {
		d.await("ffmpeg to start", d.ffmpegRuns) // a WebP has its header before that
	}
	return cmd, wait
}

func TestInterrupt(t *testing.T) {
	// Tests run in the background ignore Ctrl-C, and would hand that on to lifegif.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	forEachOutput(t, func(d desk, k outputKind, before map[string]string) {
		cmd, wait := d.startEndless(k)
		d.must(cmd.Process.Signal(os.Interrupt))
		if o := wait(); o.status != 130 || o.stderr != "" {
			d.Errorf("status %d: %s", o.status, o.stderr)
		}
		d.unchanged(before)
		if d.ffmpegRuns() {
			d.Error("ffmpeg outlived lifegif")
		}
	})
}

func TestKill(t *testing.T) {
	forEachOutput(t, func(d desk, k outputKind, before map[string]string) {
		cmd, wait := d.startEndless(k)
		d.must(cmd.Process.Kill())
		wait()
		d.await("ffmpeg to end", func() bool { return !d.ffmpegRuns() })
		visible := d.contents()
		maps.DeleteFunc(visible, func(name, _ string) bool { return strings.HasPrefix(name, "out/.lifegif-") })
		if !maps.Equal(visible, before) {
			d.Error("the earlier output was harmed")
		}

		// Once it is old, the next run in that folder clears away what was left.
		orphans, _ := filepath.Glob(d.path("out/.lifegif-*"))
		for _, orphan := range orphans {
			d.must(os.Chtimes(orphan, time.Time{}, time.Now().Add(-time.Hour)))
		}
		d.lifegif("convert glider -o out/next.rle")
		d.must(os.Remove(d.path("out/next.rle")))
		d.unchanged(before)
	})
}
