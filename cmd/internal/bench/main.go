//go:build unix

// Command bench runs lifegif beside each of its peers, checks that both did the
// same work, and prints the table of docs/performance.md. It needs ffmpeg,
// gifsicle and Golly, about 5 GB of memory and an idle machine.
//
//	go run ./cmd/internal/bench [-only gif,golly] [-patterns FOLDER]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// bench is one run: a scratch folder, and a fresh build of lifegif in it.
type bench struct {
	folder, lifegif string
	golly, patterns string
}

type suite struct {
	name string
	run  func(*bench) error
}

// Memory goes first: a child's peak counts the size of its parent at the fork.
var suites = []suite{
	{"memory", (*bench).memory}, {"gallery", (*bench).gallery}, {"film", (*bench).film},
	{"gif", (*bench).gif}, {"frames", (*bench).frames}, {"golly", (*bench).simulation}, {"scale", (*bench).scale},
	{"rules", (*bench).rules},
}

func main() {
	log.SetFlags(0)
	var b bench
	only := flag.String("only", "", "the suites to run, with commas: memory, gallery, film, gif, frames, golly, scale, rules")
	flag.StringVar(&b.golly, "golly", "/usr/share/golly/Patterns", "Golly's Patterns folder")
	flag.StringVar(&b.patterns, "patterns", "", "a folder of patterns for the gallery (default: the built-in ones)")
	flag.Parse()
	if err := b.runAll(*only); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) runAll(only string) (err error) {
	if b.folder, err = os.MkdirTemp("", "lifegif-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	b.lifegif = b.path("lifegif")
	if out, err := exec.Command("go", "build", "-o", b.lifegif, "github.com/lifegif/lifegif/cmd/lifegif").CombinedOutput(); err != nil {
		return fmt.Errorf("building lifegif: %w\n%s", err, out)
	}
	fmt.Println("| Work | Against | lifegif | Peer | Ratio | Target |\n|---|---|---|---|---|---|")
	for _, s := range suites {
		if only == "" || slices.Contains(strings.Split(only, ","), s.name) {
			if err := s.run(b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }
