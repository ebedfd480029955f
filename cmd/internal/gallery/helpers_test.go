package gallery

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

const (
	glider      = "#N Glider\n#O Richard Guy\nx = 3, y = 3\nbo$2bo$3o!\n"
	gliderCells = "!Name: Glider\n.O.\n..O\nOOO\n"
	blinker     = "x = 3, y = 1\n3o!\n"
	block       = "x = 2, y = 2\n2o$2o!\n"
)

// tree holds files' contents by their paths.
type tree map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workIn moves the test to a new folder that holds the files.
func workIn(t testing.TB, files tree) {
	t.Helper()
	t.Chdir(t.TempDir())
	files.write(t)
}

func (files tree) write(t testing.TB) {
	t.Helper()
	for path, content := range files {
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
}

func (files tree) zipped(t testing.TB) string {
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	for name, content := range files {
		w, err := z.Create(name)
		must(t, err)
		_, err = w.Write([]byte(content))
		must(t, err)
	}
	must(t, z.Close())
	return archive.String()
}

func readTree(t testing.TB, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}

func sameTrees(t testing.TB, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		maps.DeleteFunc(got, func(path, content string) bool { defer delete(want, path); return want[path] == content })
		t.Errorf("these differ or are extra: %q; these are missing: %q", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func options(paths ...string) Options {
	return Options{Paths: paths, Folder: "site", Title: "Test", Version: "v1.0.0", Request: request.New().With("format", "gif"), MaxBytes: 1e6}
}

func tryBuild(t testing.TB, o Options) (Summary, error) {
	return Build(t.Context(), &console.Console{Quiet: true}, o)
}

func build(t testing.TB, o Options) (Summary, manifest) {
	t.Helper()
	s, err := tryBuild(t, o)
	must(t, err)
	data, err := os.ReadFile(filepath.Join(o.Folder, manifestFile))
	must(t, err)
	m, err := decodeManifest(data)
	must(t, err)
	return s, m
}

// outcomes gives each source's animation, or else "error".
func outcomes(m manifest) tree {
	found := tree{}
	for _, c := range m.Patterns {
		if found[c.Source] = "error"; c.Error == "" {
			found[c.Source] = c.Output
		}
	}
	return found
}
