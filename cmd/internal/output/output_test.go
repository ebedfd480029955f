package output

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	_, err := WriteFile(t.Context(), path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	must(t, err)
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func lists(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	if !slices.EqualFunc(entries, want, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
		t.Errorf("%s holds %v, want %q", folder, entries, want)
	}
}

func TestFailedWriteKeepsTheOlderFile(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "out", "older")
	_, err := WriteFile(t.Context(), "out", func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrUnexpectedEOF
	})
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	holds(t, "out", "older")
	lists(t, ".", "out")
}

func TestLinksAndModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes, and links need a privilege")
	}
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("links", 0o777))
	must(t, os.Symlink("../real", "links/out"))
	put(t, "links/out", "first")
	holds(t, "real", "first")
	must(t, os.Chmod("real", 0o640))
	put(t, "links/out", "second")
	holds(t, "real", "second")
	info, err := os.Stat("real")
	if err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestNumbering(t *testing.T) {
	for path, want := range map[string]string{"f%d.png": "f12.png", "50%/f%04d%.png": "50%/f0012%.png", "%d/f.png": "", "100%.png": ""} {
		n, ok := ParseNumbering(path)
		if ok != (want != "") || ok && n.Path(12) != filepath.FromSlash(want) {
			t.Errorf("%s: got %s, %v", path, n.Path(12), ok)
		}
	}
	if a, b := InFolder(".", 10_000).Path(7), InFolder(".", 10_001).Path(7); a != "frame-0007.png" || b != "frame-00007.png" {
		t.Errorf("got %s and %s", a, b)
	}
}

func sequenceOf(ctx context.Context, t *testing.T, folder string, count int) *Sequence {
	s, err := CreateSequence(ctx, InFolder(folder, count))
	must(t, err)
	for i := range count {
		w, err := s.Create(i)
		must(t, err)
		must(t, w.Close())
	}
	return s
}

func TestCancelledSequenceIsNotCommitted(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "frame-0000.png", "older")
	ctx, cancel := context.WithCancel(t.Context())
	s := sequenceOf(ctx, t, ".", 50)
	cancel()
	if _, err := s.Commit([]string{"frame-0000.png"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.Discard()
	holds(t, "frame-0000.png", "older")
	lists(t, ".", "frame-0000.png")
}

func TestSequenceThatFailsHalfWayPutsTheEarlierOneBack(t *testing.T) {
	t.Chdir(t.TempDir())
	earlier := []string{"frame-0000.png", "frame-0007.png"}
	for _, name := range earlier {
		put(t, name, name)
	}
	s := sequenceOf(t.Context(), t, ".", 3)
	must(t, os.Mkdir("frame-0002.png", 0o777))
	if _, err := s.Commit(earlier); err == nil {
		t.Error("a frame replaced a folder")
	}
	s.Discard()
	for _, name := range earlier {
		holds(t, name, name)
	}
	lists(t, ".", "frame-0000.png", "frame-0002.png", "frame-0007.png")
}

func TestDiscardedSequenceTakesItsNewFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("old", 0o777))
	sequenceOf(t.Context(), t, "old/new/frames", 2).Discard()
	lists(t, "old")
}

func TestSweepTakesOnlyOldOrphans(t *testing.T) {
	t.Chdir(t.TempDir())
	const young, old = ".lifegif-2147483644-0000000000000000.tmp", ".lifegif-2147483644-0000000000000001.tmp"
	ours := tempName(".")
	put(t, young, "")
	for _, name := range []string{old, ours, ".lifegif-notes.tmp"} {
		put(t, name, "")
		must(t, os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
	}
	Sweep(".", time.Minute)
	lists(t, ".", slices.Sorted(slices.Values([]string{young, ours, ".lifegif-notes.tmp"}))...)
}
