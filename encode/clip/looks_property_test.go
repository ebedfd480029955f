package clip_test

import (
	"image"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

func TestAnyLookDrawsItsCellsWithAnyOptions(t *testing.T) {
	slow(t)
	rapid.Check(t, func(t *rapid.T) {
		angle := func(name string, degrees ...float64) *float64 {
			return rapid.Ptr(rapid.SampledFrom(degrees), true).Draw(t, name)
		}
		s := pattern(t, oneOf(t, "seed", "glider", "block", "pulsar", "hex-glider", "wireworld"))
		stack := clip.Stack{Depth: oneOf(t, "depth", 0, 1, 64), Tilt: angle("tilt", 0, 60, 89.9, 90), Yaw: angle("yaw", 0, 45, 90), Orbit: angle("orbit", 360)}
		o := clip.Options{Timing: clip.Timing{Generations: 3, OnCycle: clip.Continue}, Output: encode.Options{Format: encode.APNG}}
		o.FrameRate, o.Direction = oneOf(t, "rate", 0, 30.0), oneOf(t, "direction", clip.Forward, clip.Bounce)
		o.Look, o.Size = oneOf[clip.Look](t, "look", stack, clip.Liquid{}), oneOf(t, "size", image.Pt(17, 17), image.Pt(70, 14), image.Pt(40, 64))
		o.Caption, o.Camera = oneOf(t, "caption", "", "A"), oneOf(t, "camera", "", clip.Fixed, clip.Zoom)
		o.Glow, o.ColorBy = oneOf(t, "glow", 0, 1.0), oneOf(t, "color", clip.ByAge, clip.ByTime)
		frames, _ := pictures(t, s, o)
		blank, _ := pictures(t, sim.Setup{Rule: s.Rule}, o)
		if o.Caption == "" && same(frames[0], blank[0]) {
			t.Error("it shows nothing")
		}
	})
}

func TestPanelsOfAnyLooksRunInStep(t *testing.T) {
	for _, length := range []time.Duration{0, 2 * time.Second} {
		var panels []clip.Panel
		for _, look := range []clip.Look{clip.Flat{}, clip.Stack{}, clip.Liquid{}} {
			panels = append(panels, clip.Panel{Seed: soup(t, 1, 30, 30), Timing: clip.Timing{Duration: length}, Picture: clip.Picture{Look: look}})
		}
		p := planFilm(t, clip.Options{Picture: clip.Picture{Size: image.Pt(300, 100)}}, clip.Scene{Panels: panels})
		if flat, stack, liquid := p.Reach(0, 0), p.Reach(0, 1), p.Reach(0, 2); flat != stack || flat != liquid {
			t.Errorf("in %v they reach generations %d, %d and %d", length, flat, stack, liquid)
		}
	}
}

func TestALargeSoupIsNoBlankSlab(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Start: 20, Generations: 1}, Output: encode.Options{Transparent: true}}
	o.Look, o.Size = clip.Stack{Depth: 1, Tilt: new(89.0), Yaw: new(0.0)}, image.Pt(200, 200)
	frames, _ := pictures(t, soup(t, 1, 700, 700), o)
	solid := 0
	for i := range 100 * 100 {
		solid += int(frames[0].NRGBAAt(50+i%100, 50+i/100).A / 128)
	}
	if solid < 3000 || solid > 7000 {
		t.Errorf("cubes cover %d%% of it", solid/100)
	}
}

func TestAStackHoldsAWholeBoardOfHexagons(t *testing.T) {
	s := soup(t, 1, 44, 44)
	s.Rule = pattern(t, "hex-glider").Rule
	o := clip.Options{Timing: clip.Timing{Generations: 1}, Output: encode.Options{Transparent: true}}
	o.Look, o.Size = clip.Stack{}, image.Pt(270, 360)
	frames, _ := pictures(t, s, o)
	if cells := solidBounds(frames[0]); cells.Min.X == 0 || cells.Max.X == 270 {
		t.Errorf("it spans %v", cells)
	}
}

func TestAShortLoopOfALargeShipStartsAtFullDepth(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Duration: time.Second, OnCycle: clip.Loop}, Output: encode.Options{Format: encode.APNG, Transparent: true}}
	o.Look, o.Size = clip.Stack{}, image.Pt(120, 160)
	frames, p := pictures(t, pattern(t, "sir-robin"), o)
	first, last := solidBounds(frames[0]), solidBounds(frames[len(frames)-1])
	if !p.Seamless || last.Dy()-first.Dy() > 4 {
		t.Errorf("it opens at %v and ends at %v, seamless %v", first, last, p.Seamless)
	}
}
