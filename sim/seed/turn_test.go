package seed_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/seed"
)

// turnCells turns cells a quarter at a time, inside a frame whose top left is (0, 0).
func turnCells(cells naive.Cells, frame sim.Rect, quarters int, flip bool) naive.Cells {
	turned := naive.Cells{}
	for at, state := range cells {
		w, h := frame.W, frame.H
		for range quarters {
			at, w, h = cell.Point{X: h - 1 - at.Y, Y: at.X}, h, w
		}
		if flip {
			at.X = w - 1 - at.X
		}
		turned[at] = state
	}
	return turned
}

func stepped(cells naive.Cells, s seed.Seed) naive.Cells {
	for generation := range 4 {
		cells = cells.Step(rule.Rule(s.Rule), rule.Board(s.Board), generation%2 == 1)
	}
	return cells
}

func TestATurnedSeedHasTheTurnedFuture(t *testing.T) {
	// A "y" for each turn that is allowed: 0 to 3 quarters, and then the same flipped.
	const all, half, none = "yyyyyyyy", "y.y.....", "y......."
	table := func(states int, symmetry, line string) string {
		return fmt.Sprintf("T\n!\n@RULE T\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:%s\n%s", states, symmetry, line)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for text, allowed := range map[string]string{
		"Life": all, "B2-a/S12": all, "345/2/4": all, "B013568/S01": all, "LifeSuper": all, "B2/S013VHistory": all, "WireWorld": all,
		"R2,C0,S3-7,B3-4,NN": all, "B2/S34H": half, "B2/S34HHistory": half, "R2,C0,S3-6,B3,NH": half, "R2,C0,S1-2,B2,N3": none,
		"W90": "y...y...", "W30": none, "MAPAZaWaQ": "y....y..", "R1,C0,S2-5,B3-4,NW121303121": "y.y.y.y.", "Langtons-Ant": none, "JvN29": none,
		"Life:P9,8": all, "Life:T9,8": all, "Life:T9+2,8": all, "Life:T9,8-3": all, "Life:T0,8": all, "Life:P9,0": all,
		"Life:K9*,8": all, "Life:K9,8*": all, "Life:C9,8": all, "Life:S9": "y.y..y.y", "Life:K8*+1,9": "yy...yy.", "WireWorld:T9+2,8": all,
		table(2, "rotate4", "0,1,0,0,0,1"):         all,
		table(3, "rotate4", "0,1,2,0,0,1"):         "yyyy....",
		table(3, "none", "0,1,0,1,0,2"):            "y.y.y.y.",
		table(40, "rotate4reflect", "0,1,2,0,0,1"): all,
		table(40, "rotate4", "0,1,2,0,0,1"):        "yyyy....",
	} {
		if !strings.Contains(text, "!") {
			text += "\n!"
		}
		s := mustRead(t, "x = 0, y = 0, rule = "+text, seed.Options{Rules: &sim.RuleOptions{Marks: true}})
		s.Frame = sim.Rect{W: 9, H: 9}.Intersect(s.Board.Bounds())
		cells := naive.Soup(rng, cell.Rect(s.Frame), min(s.Rule.States(), 7))
		s.Pattern = sim.Pattern(cells.Pattern())
		future := stepped(cells, s)
		for i, want := range allowed {
			turned, err := s.Turn(i%4*90, i >= 4)
			if (err == nil) != (want == 'y') {
				t.Errorf("turn %d under %q gave the error %v", i, text, err)
			}
			if err != nil {
				continue
			}
			start := turnCells(cells, s.Frame, i%4, i >= 4)
			if !turned.Pattern.Equal(sim.Pattern(start.Pattern())) || rule.Check(rule.Board(turned.Board)) != nil ||
				!stepped(start, turned).Pattern().Equal(turnCells(future, s.Frame, i%4, i >= 4).Pattern()) {
				t.Errorf("turn %d under %q has other cells or another future, on %q", i, text, turned.Board)
			}
		}
	}
}

func TestTreesAndWidePatternsTurnCellByCell(t *testing.T) {
	cells := naive.Soup(rand.New(rand.NewPCG(2, 2)), cell.Rect{W: 150, H: 70}, 2)
	flat := seed.Seed{Frame: sim.Rect{W: 150, H: 70}}
	flat.Pattern = sim.Pattern(cells.Pattern())
	text, _ := write(t, flat, seed.Macrocell)
	tree := mustRead(t, text, seed.Options{})
	tree.Frame = flat.Frame
	for i := range 8 {
		want := sim.Pattern(turnCells(cells, flat.Frame, i%4, i >= 4).Pattern())
		for _, s := range []seed.Seed{flat, tree} {
			if got, err := s.Turn(i%4*90-360, i >= 4); err != nil || !got.Pattern.Equal(want) {
				t.Errorf("turn %d of %q differs; error %v", i, s.Format, err)
			}
		}
	}
}

func TestAHugeTreeTurnsWithoutBeingUnpacked(t *testing.T) {
	text := "[M2]\n**$*$\n"
	for level := 4; level < 34; level++ {
		text += fmt.Sprintf("%d %d %[2]d %[2]d 0\n", level, level-3)
	}
	s := mustRead(t, text, seed.Options{})
	turned, err := s.Turn(90, false)
	if err != nil || turned.Pattern.Equal(s.Pattern) || turned.Pattern.Population() != s.Pattern.Population() {
		t.Fatalf("got %d cells of %d, error %v", turned.Pattern.Population(), s.Pattern.Population(), err)
	}
	if back, err := turned.Turn(-90, false); err != nil || !back.Pattern.Equal(s.Pattern) {
		t.Errorf("it does not turn back; error %v", err)
	}
}

func TestColoursAndArtworkTurnWithTheirCells(t *testing.T) {
	s := mustRead(t, "#CXRLE Pos=5,-9\nx = 3, y = 2\n3o$o!", seed.Options{})
	s.Colors = func(p sim.Point) color.RGBA { return color.RGBA{uint8(p.X), uint8(p.Y), 0, 255} }
	s.Artwork = func() seed.Artwork {
		a := seed.Artwork{Picture: image.NewNRGBA(image.Rect(0, 0, 3, 2)), Left: 5, Top: -9, Right: 8, Bottom: -7}
		for at := range s.Pattern.Cells() {
			a.Picture.Set(int(at.X-5), int(at.Y+9), s.Colors(at))
		}
		return a
	}
	for i := range 8 {
		turned, _ := s.Turn(i%4*90, i >= 4)
		a := turned.Artwork()
		for at := range turned.Pattern.Cells() {
			got := color.RGBAModel.Convert(a.Picture.At(int(at.X)-int(a.Left), int(at.Y)-int(a.Top)))
			if got != turned.Colors(at) || int64(a.Right-a.Left) != turned.Frame.W {
				t.Errorf("turn %d has %v at %v, but its artwork has %v", i, turned.Colors(at), at, got)
			}
		}
	}
}
