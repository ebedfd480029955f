//go:build unix

// Command bench runs lifegif beside each of its peers, checks that both did the
// same work, and prints the results of docs/performance.md. It needs ffmpeg,
// gifsicle and Golly, about 3 GB each of memory and disk, and an idle machine.
//
//	go run ./cmd/internal/bench [-only gif,life] [-patterns FOLDER] [-baseline PROGRAM]
//
// To add a row, call speedRow, timeRow, sizeRow or limitRow from a suite,
// or add a line to reels.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// bench is one run: a scratch folder, and a fresh build of lifegif in it.
type bench struct {
	folder, lifegif string
	set             instructionSet

	golly, patterns, baseline string
	sample                    int
	reels                     []reel
}

// A suite is a part that can be run alone, and a section of the page.
type suite struct {
	name, title string
	run         func(*bench) error
}

// Those that measure memory go first: a child's peak counts the size of its parent at the fork.
var suites = []suite{
	{"scale", "Memory and scaling", (*bench).scale},
	{"gallery", "The gallery", (*bench).gallery},
	{"reel", "Reels", (*bench).reel},
	{"film", "A film of Life in Life", (*bench).film},
	{"gif", "GIF and APNG", (*bench).gif},
	{"frames", "PNG and raw frames", (*bench).frames},
	{"life", "Two-state and Generations rules", (*bench).life},
	{"giants", "Long runs and giant patterns", (*bench).giants},
	{"processors", "Instruction sets and cores", (*bench).processors},
	{"rules", "Rule tables and Larger than Life", (*bench).rules},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	b := bench{set: instructionSets()[0], reels: reels}
	only := flag.String("only", strings.Join(names, ","), "the parts to run")
	flag.Func("reels", "the rows of the part reel to run (default all)", b.chooseReels)
	flag.BoolVar(&withTargets, "targets", true, "say whether each target was met")
	flag.Func("set", "the instruction set: AVX2, AVX-512, NEON or Go (default "+b.set.name+")", b.chooseSet)
	flag.StringVar(&b.golly, "golly", "/usr/share/golly/Patterns", "Golly's Patterns folder")
	flag.StringVar(&b.patterns, "patterns", "", "a folder of patterns for the gallery (default: the built-in ones)")
	flag.IntVar(&b.sample, "sample", 1, "take one file in this many from that folder")
	flag.Func("baseline", "the previous release's lifegif, to compare with", func(path string) (err error) {
		b.baseline, err = filepath.Abs(path)
		return err
	})
	flag.Parse()

	var chosen []suite
	for name := range strings.SplitSeq(*only, ",") {
		if !slices.Contains(names, name) {
			log.Fatalf("there is no part %q; the parts are %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, suites[slices.Index(names, name)])
	}
	if err := b.run(chosen); err != nil {
		log.Fatal(err)
	}
}

// run goes on after a part fails, so that the rest is not lost.
func (b *bench) run(chosen []suite) (failure error) {
	var err error
	if b.folder, err = os.MkdirTemp("", "lifegif-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("Measured with %s.\n", b.machine())
	for _, s := range chosen {
		began := time.Now()
		if err := s.run(b); err != nil {
			log.Printf("%s: %v", s.name, err)
			failure = fmt.Errorf("the part %s failed", s.name)
		}
		printSection(s.title)
		log.Printf("(%s took %.0f s)", s.name, time.Since(began).Seconds())
	}
	return failure
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }
