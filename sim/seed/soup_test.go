package seed_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

func roll(t testing.TB, s seed.Soup) seed.Seed {
	t.Helper()
	out, err := s.Seed()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// plainSoup is the definition in docs/seeds.md, a cell at a time.
func plainSoup(s seed.Soup) sim.Pattern {
	mix := func(z uint64) uint64 {
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	state := mix(s.Number)
	var live []sim.Point
	var words [24]uint64
	for y := range s.Height {
		for x := range s.Width {
			var u uint64
			for j := range words {
				if x%64 == 0 {
					state += 0x9e3779b97f4a7c15
					words[j] = mix(state)
				}
				u |= words[j] >> (x % 64) & 1 << j
			}
			if u+uint64(math.Round(s.Density*(1<<24))) >= 1<<24 {
				live = append(live, sim.Point{X: x, Y: y})
			}
		}
	}
	return sim.NewPattern(live...)
}

func TestSoupFollowsItsDefinition(t *testing.T) {
	for i, density := range []float64{0, 0.001, 0.25, 0.35, 0.5, 0.999, 1} {
		s := seed.Soup{Number: uint64(i), Density: density, Width: 131, Height: 90}
		got := roll(t, s)
		if !got.Pattern.Equal(plainSoup(s)) || got.Board.String() != "T131,90" {
			t.Errorf("%+v differs from its definition", s)
		}
		if share := float64(got.Pattern.Population()) / (131 * 90); math.Abs(share-density) > 0.02 {
			t.Errorf("density %v gave %v", density, share)
		}
	}
}

// People publish soups by number. These digests must never change.
func TestSoupsAreFixed(t *testing.T) {
	for symmetry, want := range map[seed.Symmetry]string{
		"": "dc3370014c36", seed.C2: "52856688c626", seed.C4: "7864e48df1ca",
		seed.D2: "f239adc40cd5", seed.D4: "e88cf3858a18", seed.D8: "96f76cb938fa",
	} {
		s := roll(t, seed.Soup{Number: 1, Density: 0.35, Symmetry: symmetry, Width: 100, Height: 75})
		if got := fmt.Sprintf("%.6x", sha256.Sum256([]byte(draw(s.Pattern, s.Frame)))); got != want {
			t.Errorf("symmetry %q: digest %s, want %s", symmetry, got, want)
		}
	}
}

func TestSoupHasJustItsSymmetry(t *testing.T) {
	moves := []func(x, y int64) (int64, int64){
		func(x, y int64) (int64, int64) { return -x, -y },
		func(x, y int64) (int64, int64) { return -y, x },
		func(x, y int64) (int64, int64) { return -x, y },
		func(x, y int64) (int64, int64) { return x, -y },
		func(x, y int64) (int64, int64) { return y, x },
	}
	for symmetry, want := range map[seed.Symmetry]string{
		"": "-----", seed.C2: "+----", seed.C4: "++---", seed.D2: "--+--", seed.D4: "+-++-", seed.D8: "+++++",
	} {
		for _, size := range [][2]int64{{70, 70}, {67, 67}, {80, 33}} {
			p := roll(t, seed.Soup{Number: 7, Density: 0.5, Symmetry: symmetry, Width: size[0], Height: size[1]}).Pattern
			got := ""
			for _, move := range moves {
				var moved []sim.Point
				for at := range p.Cells() {
					x, y := move(at.X, at.Y)
					moved = append(moved, sim.Point{X: x, Y: y})
				}
				got += map[bool]string{true: "+", false: "-"}[sameShape(p, sim.NewPattern(moved...))]
			}
			if got != want {
				t.Errorf("%q at %v has the symmetries %s, want %s", symmetry, size, got, want)
			}
		}
	}
}

func TestBadSoups(t *testing.T) {
	for _, s := range []seed.Soup{
		{Density: 1.5}, {Density: math.NaN()}, {Symmetry: "C3"}, {Width: 5}, {Width: -1, Height: 4},
		{Width: 65536, Height: 65536}, {Width: math.MaxInt64, Height: math.MaxInt64},
	} {
		if _, err := s.Seed(); err == nil {
			t.Errorf("%+v gives no error", s)
		}
	}
}
