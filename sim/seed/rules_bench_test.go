package seed_test

import (
	"path/filepath"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

func BenchmarkRuleFamilies(b *testing.B) {
	needMacrocells(b)
	run := func(name string, s seed.Seed, err error, generations int64) {
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			var w *sim.World
			for b.Loop() {
				w = worldAfter(b, s.Setup, sim.Auto, generations)
			}
			b.ReportMetric(float64(w.Work()), "work/op")
		})
	}
	for path, generations := range map[string]int64{
		"WireWorld/primes.mc": 100_000, "Loops/Langtons-Loops.rle": 5000, "Other-Rules/HPP-demo.rle": 100,
		"Larger-than-Life/R100-NN-bug.rle": 100, "Self-Rep/Banks/Banks-IV-constructor.rle.gz": 100,
	} {
		s, err := openWithMarks(filepath.Join(gollyHome, "Patterns", path))
		run(filepath.Base(path), s, err, generations)
	}
	s, err := seed.Soup{Number: 1, Density: 0.5, Width: 512, Height: 512}.Seed()
	s.Rule, s.Board, _ = sim.ParseRule("Bosco:T512")
	run("Bosco", s, err, 1000)
}
