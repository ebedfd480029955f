package cli

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

const modulePath = "github.com/lifegif/lifegif/"

// listedPackage is what go list says of a package.
type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

// module reads the types of this module's packages.
type module struct {
	packages map[string]listedPackage
	files    *token.FileSet
	importer types.Importer
}

func loadModule(t *testing.T) module {
	list := exec.CommandContext(t.Context(), testtool.Need(t, "go"),
		"list", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,GoFiles", "./...")
	list.Dir, list.Stderr = "../../..", t.Output()
	out, err := list.Output()
	m := module{packages: map[string]listedPackage{}, files: token.NewFileSet()}
	for dec := json.NewDecoder(bytes.NewReader(out)); err == nil && dec.More(); {
		var p listedPackage
		err = dec.Decode(&p)
		m.packages[p.ImportPath] = p
		if err == nil && strings.HasPrefix(p.ImportPath, modulePath) {
			_, err = os.ReadDir(p.Dir) // so that go test knows its cached result depends on them
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	m.importer = importer.ForCompiler(m.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(m.packages[path].Export) })
	return m
}

// lookUp finds a type in a package's source, as it may not be exported.
func (m module) lookUp(t *testing.T, path, name string) types.Type {
	listed := m.packages[modulePath+path]
	var files []*ast.File
	for _, file := range listed.GoFiles {
		parsed, err := parser.ParseFile(m.files, filepath.Join(listed.Dir, file), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, parsed)
	}
	p, err := (&types.Config{Importer: m.importer, IgnoreFuncBodies: true}).Check(path, m.files, files, nil)
	if err != nil || p.Scope().Lookup(name) == nil {
		t.Fatalf("no type %s in %s: %v", name, path, err)
	}
	return p.Scope().Lookup(name).Type()
}
