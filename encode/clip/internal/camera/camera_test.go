package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/sim"
)

var framing = Framing{Within: image.Pt(720, 720)}

func TestScaleIsWholePixelsOrWholeCells(t *testing.T) {
	for side, want := range map[int64]float64{5: 32, 100: 7, 720: 1, 721: 0.5, 2500: 0.25, 20_000: 1.0 / 32} {
		track := framing.Fixed(sim.Rect{W: side, H: side})
		if got := track.Keys[0].Scale; got != want || track.Size.X != int(math.Ceil(float64(side)*want)) {
			t.Errorf("%d cells: scale %v in %v, want %v", side, got, track.Size, want)
		}
	}
}

func TestDriftIsToTheNearestPixelFarFromTheOrigin(t *testing.T) {
	const far = 1 << 58
	track := Framing{Cell: 10}.Fixed(sim.Rect{W: 8, H: 8})
	track.Drift = Drift{DX: -2, DY: 1, Period: 7}
	for generation := range int64(14) {
		v := track.View(Moment{Generation: 7*(far/8) + generation})
		x, y := float64(v.X+2*(far/8))*10+v.OffX, float64(v.Y-far/8)*10+v.OffY
		if x != math.Round(float64(generation)*-20/7) || y != math.Round(float64(generation)*10/7) {
			t.Errorf("generation %d is at %v, %v px", generation, x, y)
		}
	}
}

// jittery returns action that moves and grows unevenly.
func jittery(speed, growth int64) (s Sightings) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range int64(96) {
		r := sim.Rect{X: speed*i + random.Int64N(6), Y: random.Int64N(6), W: 8, H: 8}
		s = append(s, Sighting{Frame: int(i) * 5, Core: r.Grown(growth * (i - i%9))})
	}
	return s
}

func TestMovingCamerasHoldTheActionWithoutJitter(t *testing.T) {
	travels, grows := jittery(3, 0), jittery(0, 4)
	if !travels.Travels() || grows.Travels() {
		t.Fatal("travel and growth are not told apart")
	}
	follow, zoom := framing.Follow(travels), framing.Zoom(grows)
	for i := range travels {
		if view, _ := follow.Shown(Moment{Beat: float64(travels[i].Frame)}); !travels[i].Core.In(view) {
			t.Errorf("following, %v is outside %v", travels[i].Core, view)
		}
		if view, _ := zoom.Shown(Moment{Beat: float64(grows[i].Frame)}); !grows[i].Core.In(view) {
			t.Errorf("zooming, %v is outside %v", grows[i].Core, view)
		}
	}
	for frame := 1; frame <= 475; frame++ {
		if move := follow.key(float64(frame)).X - follow.key(float64(frame-1)).X; math.Abs(move-0.6) > 0.1 {
			t.Fatalf("following, frame %d moves %v cells, want about 0.6", frame, move)
		}
		// It opens close, so at first it must keep up with action that grows tenfold at a stroke.
		fastest := min(0.85+0.003*float64(frame), 0.98)
		if ratio := zoom.key(float64(frame)).Scale / zoom.key(float64(frame-1)).Scale; ratio > 1+1e-9 || ratio < fastest {
			t.Fatalf("zooming, frame %d scales by %v", frame, ratio)
		}
	}
}

func TestAGlideZoomsEvenlyAboutOnePoint(t *testing.T) {
	from, to := sim.Rect{X: 1000, Y: 500, W: 32, H: 18}, sim.Rect{W: 32000, H: 18000}
	track := Framing{Size: image.Pt(320, 180)}.Glide(Stop{View: from}, Stop{Beat: 100, View: to})
	first, _ := track.Shown(Moment{})
	if last, _ := track.Shown(Moment{Beat: 100}); first != from || last != to {
		t.Fatalf("it goes from %v to %v", first, last)
	}
	for frame := range 101 {
		v := track.View(Moment{Beat: float64(frame)})
		scale := v.Px / float64(v.Block)
		still := (1000.0/0.999-float64(v.X))*scale - v.OffX
		if want := 10 * math.Pow(0.001, float64(frame)/100); math.Abs(scale/want-1) > 1e-6 || math.Abs(still-10.01) > 0.01 {
			t.Fatalf("frame %d: scale %v, want %v; the still point is at %v px", frame, scale, want, still)
		}
	}
}
