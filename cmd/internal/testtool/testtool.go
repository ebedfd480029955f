// Package testtool finds the outside programs that tests compare lifegif with, and drives a browser.
package testtool

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

// Need returns the path of the first of the named programs that is installed.
// If none is, it skips the test, or in CI fails it. Under -short, it skips
// a test that needs a program which is slow to start.
func Need(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() && slices.Contains([]string{"ffmpeg", "ffprobe", "bgolly", "gifsicle", "tmux"}, names[0]) {
		t.Skipf("it needs %s", names[0])
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not on PATH, and CI must have it", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}

// needBrowser is Need for a browser, which is too slow to start under -short.
func needBrowser(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	return Need(t, names...)
}
