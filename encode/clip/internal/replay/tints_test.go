package replay

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// Short seeks follow every cell, so they are the measure of long ones.
func TestLeapsGiveTheColoursOfSingleSteps(t *testing.T) {
	target, _ := seed.Parse("6o$o2b3o$b5o$6o!", seed.Options{})
	fleet, _, err := seed.Assemble(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	eaten, _ := seed.Parse("bo$2bo$3o10$13b2o$13bo$14b3o$16bo20$2o$2o!", seed.Options{})
	soup, _ := seed.Read(strings.NewReader("x = 0, y = 0\nb2o$2o$bo30$40bo$38b2o$39b2o$20b2o$20b2o!"), seed.Options{})
	// Patches of one colour, so that most gliders have one and some have two.
	tinting := &Tinting{Inherit: true, Fresh: func(c sim.Point, _ int64) Tint {
		sin, cos := math.Sincos(float64(c.X>>4*7 + c.Y>>4))
		return Tint{0.7, float32(sin / 8), float32(cos / 8)}
	}}
	for name, s := range map[string]seed.Seed{"an assembly": fleet, "an eater": eaten, "a collision": soup} {
		start := Checkpoint{Setup: s.Setup, Options: Options{Tinting: tinting}}
		steps, want := New(start), [][]Tinted{}
		for generation := range int64(400) {
			if _, err := steps.Seek(t.Context(), generation); err != nil {
				t.Fatal(err)
			}
			want = append(want, steps.Tints())
		}
		for _, stride := range []int64{shortestLeap, 13, 31, 64, 399} {
			leaps := New(start)
			for generation := stride; generation < 400; generation += stride {
				if _, err := leaps.Seek(t.Context(), generation); err != nil || !slices.Equal(leaps.Tints(), want[generation]) {
					t.Fatalf("%s differs at generation %d, in strides of %d; error %v", name, generation, stride, err)
				}
			}
		}
	}
}
