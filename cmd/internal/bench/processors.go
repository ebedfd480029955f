//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// An instructionSet says how to make lifegif use one kind of kernel.
type instructionSet struct{ name, buildTags, godebug string }

// instructionSets returns those that this processor has. The first is the one that
// most processors of its family have.
func instructionSets() (sets []instructionSet) {
	if cpu.X86.HasAVX2 {
		sets = append(sets, instructionSet{name: "AVX2", godebug: "cpu.avx512f=off"})
	}
	if cpu.X86.HasAVX512VBMI2 {
		sets = append(sets, instructionSet{name: "AVX-512"})
	}
	if runtime.GOARCH == "arm64" {
		sets = append(sets, instructionSet{name: "NEON"})
	}
	return append(sets, instructionSet{name: "Go", buildTags: "purego"})
}

func (b *bench) chooseSet(name string) error {
	for _, b.set = range instructionSets() {
		if strings.EqualFold(b.set.name, name) {
			return nil
		}
	}
	return fmt.Errorf("this processor has no %s", name)
}

func (b *bench) build() error {
	b.lifegif = b.path("lifegif" + b.set.buildTags)
	build := exec.Command("go", "build", "-tags", b.set.buildTags, "-o", b.lifegif, "github.com/lifegif/lifegif/cmd/lifegif")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building lifegif: %w\n%s", err, out)
	}
	return nil
}

func (b *bench) machine() string {
	return fmt.Sprintf("the %s kernels, on %d cores of %s/%s, built by %s", b.set.name, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func (b *bench) processors() error {
	if err := b.kernels(); err != nil {
		return err
	}
	return b.secondCore()
}

// kernels times each instruction set against plain Go, on one core.
func (b *bench) kernels() error {
	sets := instructionSets()
	plain := *b
	plain.set = sets[len(sets)-1]
	if err := plain.build(); err != nil {
		return err
	}
	for _, set := range sets[:len(sets)-1] {
		vector := *b
		vector.set = set
		if err := vector.build(); err != nil {
			return err
		}
		for _, r := range soups {
			if r.rule == "" {
				continue
			}
			if _, err := b.once(b.ours("convert " + r.seed + " -o in.rle")...); err != nil {
				return err
			}
			run := fmt.Sprintf("convert in.rle --start %d --jobs 1 -o ", r.generations)
			ours, peers, err := inTurn(vector.timer(vector.ours(run+"vector.rle")), plain.timer(plain.ours(run+"plain.rle")))
			if err != nil {
				return err
			}
			if err := b.sameCells("vector.rle", "plain.rle"); err != nil {
				return err
			}
			speedRow(r.rule+" with "+set.name, "the Go kernels", ours, peers, 0)
		}
	}
	return nil
}

func (b *bench) secondCore() error {
	run := func(jobs string) timer {
		return b.timer(b.ours("convert " + soup + "--board 8192x8192 --start 500 --jobs " + jobs + " -o " + jobs + ".rle"))
	}
	two, one, err := inTurn(run("2"), run("1"))
	if err != nil {
		return err
	}
	speedRow("8192×8192 wrapped soup, 500 generations, on two cores", "one core", two, one, 1.6)
	return b.sameCells("1.rle", "2.rle")
}
