package clip_test

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// pictures returns every frame that a plan writes as raw RGBA.
func pictures(t tester, s sim.Setup, o clip.Options) (frames []*image.NRGBA, p *clip.Plan) {
	t.Helper()
	o.Output.Format, o.Output.PixelFormat = encode.Raw, encode.RGBA
	var raw bytes.Buffer
	p, err := clip.Render(t.Context(), &raw, s, o)
	must(t, err)
	for pix := range slices.Chunk(raw.Bytes(), 4*p.Size.X*p.Size.Y) {
		frames = append(frames, &image.NRGBA{Pix: pix, Stride: 4 * p.Size.X, Rect: image.Rectangle{Max: p.Size}})
	}
	return frames, p
}

func same(a, b *image.NRGBA) bool { return bytes.Equal(a.Pix, b.Pix) }

func inColor(img image.Image) *image.NRGBA {
	to := image.NewNRGBA(img.Bounds())
	draw.Draw(to, to.Rect, img, to.Rect.Min, draw.Src)
	return to
}

// linear undoes the sRGB curve.
func linear(v uint8) float64 {
	if f := float64(v) / 255; f > 0.04045 {
		return math.Pow((f+0.055)/1.055, 2.4)
	}
	return float64(v) / 255 / 12.92
}

// weigh returns the green light in a picture, and where its middle is across.
func weigh(img *image.NRGBA) (total, x float64) {
	for i := 0; i < len(img.Pix); i += 4 {
		l := linear(img.Pix[i+1])
		total, x = total+l, x+l*float64(i%img.Stride/4)
	}
	return total, x / total
}

func TestAFrameOnAGenerationShowsExactlyThat(t *testing.T) {
	s := soup(t, 3, 24, 18)
	for _, tween := range []clip.Tween{clip.Fade, clip.Grow, clip.NoTween} {
		for _, grid := range []palettes.Grid{palettes.NoGrid, palettes.Gap} {
			o := clip.Options{Timing: clip.Timing{Generations: 12, FPS: 10}, Picture: clip.Picture{Cell: 8, Grid: grid}}
			plain, _ := pictures(t, s, o)
			o.FrameRate, o.Tween = 30, tween
			smooth, p := pictures(t, s, o)
			if len(smooth) != 36 || p.Duration != 1200*time.Millisecond {
				t.Fatalf("%s: %d frames in %v", tween, len(smooth), p.Duration)
			}
			for i, want := range plain {
				if !same(smooth[3*i], want) {
					t.Errorf("%s, %s: frame %d is not generation %d", tween, grid, 3*i, i)
				}
				if held := same(smooth[3*i+1], want); held != (tween == clip.NoTween || i == 11) {
					t.Errorf("%s: frame %d holds its generation: %v", tween, 3*i+1, held)
				}
			}
		}
	}
}

func TestHalfWayThroughATween(t *testing.T) {
	o := clip.Options{
		Timing:  clip.Timing{Generations: 2, FPS: 1, FrameRate: 2, OnCycle: clip.Continue},
		Picture: clip.Picture{Palette: palette("mono"), Cell: 20, View: sim.Rect{Y: -1, W: 3, H: 3}},
	}
	faded, _ := pictures(t, pattern(t, "3o!"), o)
	o.Tween = clip.Grow
	grown, _ := pictures(t, pattern(t, "3o!"), o)
	for name, at := range map[string]image.Point{"a birth": {30, 10}, "a death": {10, 30}} {
		if got := faded[1].NRGBAAt(at.X, at.Y).G; math.Abs(linear(got)-0.5) > 0.01 {
			t.Errorf("%s fades through %d, which is not half the light", name, got)
		}
		if middle, edge := grown[1].NRGBAAt(at.X, at.Y).G, grown[1].NRGBAAt(at.X-8, at.Y).G; middle != 255 || edge != 0 {
			t.Errorf("%s grows through %d in the middle and %d at the edge", name, middle, edge)
		}
	}
}

func TestTheCameraSlidesWithoutShimmer(t *testing.T) {
	// A block crosses 7 px in 60 frames, of which only every fifteenth is a generation.
	frames, _ := pictures(t, pattern(t, "2o$2o!"), clip.Options{
		Timing: clip.Timing{Generations: 4, FPS: 2, FrameRate: 30},
		Picture: clip.Picture{
			Palette: palette("mono"), Grid: palettes.NoGrid, Size: image.Pt(70, 70),
			View: sim.Rect{X: -4, Y: -4, W: 10, H: 10}, EndView: sim.Rect{X: -5, Y: -4, W: 10, H: 10},
		},
	})
	first, was := weigh(frames[0])
	for i, img := range frames[1:] {
		light, x := weigh(img)
		if math.Abs(light/first-1) > 0.01 || math.Abs(x-was-7.0/59) > 0.05 {
			t.Errorf("frame %d has %.3f of the light, and moves %.3f px", i+1, light/first, x-was)
		}
		was = x
	}
}

func TestDirectionsPlayTheSameFrames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := soup(t, rapid.Uint64Range(1, 99).Draw(t, "soup"), 12, 12)
		o := clip.Options{
			// More frames than one batch of a reverse holds.
			Timing:  clip.Timing{Generations: rapid.SampledFrom([]int64{2, 9, 40, 600}).Draw(t, "n"), Step: rapid.Int64Range(1, 3).Draw(t, "step")},
			Picture: clip.Picture{Cell: 1, ColorBy: rapid.SampledFrom([]clip.ColorBy{clip.ByAge, clip.ByOrigin}).Draw(t, "colours")},
		}
		if o.Generations < 600 {
			o.FrameRate = rapid.SampledFrom([]float64{0, 10, 24, 30}).Draw(t, "rate")
		}
		o.Start, o.OnCycle = rapid.Int64Range(0, 20).Draw(t, "start"), clip.Continue
		forward, _ := pictures(t, s, o)
		back := slices.Clone(forward)
		slices.Reverse(back)
		for direction, want := range map[clip.Direction][]*image.NRGBA{
			clip.Reverse: back, clip.Bounce: slices.Concat(forward, back[1:max(len(back)-1, 1)]),
		} {
			o.Direction = direction
			if got, _ := pictures(t, s, o); !slices.EqualFunc(got, want, same) {
				t.Fatalf("%s: %d frames differ from the %d wanted", direction, len(got), len(want))
			}
		}
	})
}

func TestDurationIsTheWholeLength(t *testing.T) {
	const s = time.Second
	for _, direction := range []clip.Direction{clip.Forward, clip.Reverse, clip.Bounce} {
		for _, generations := range []int64{0, 200} {
			frames, p := pictures(t, soup(t, 1, 48, 48), clip.Options{Picture: clip.Picture{Cell: 1}, Timing: clip.Timing{
				Duration: 4 * s, Generations: generations, Hold: s / 2, EndHold: s, FrameRate: 30, Direction: direction,
			}})
			if len(frames) != 120 || p.Duration.Round(time.Millisecond) != 4*s {
				t.Fatalf("%s, -n %d: %d frames in %v", direction, generations, len(frames), p.Duration)
			}
			if !same(frames[0], frames[15]) || !same(frames[90], frames[119]) || same(frames[0], frames[18]) {
				t.Errorf("%s, -n %d: it does not rest for half a second, and for one at the end", direction, generations)
			}
		}
	}
}

func TestABounceFillsADurationWithoutAStumble(t *testing.T) {
	for timing, site := range map[clip.Timing]*clip.Site{{}: nil, {FrameRate: 30}: nil, {FrameRate: 30, Generations: 40}: nil, {FrameRate: 24}: {}} {
		timing.Duration, timing.Direction = time.Second, clip.Bounce
		frames, p := pictures(t, soup(t, 1, 24, 24), clip.Options{Timing: timing, Picture: clip.Picture{Cell: 1}, Site: site})
		if last := len(frames) - 1; p.Duration != time.Second || !same(frames[last], frames[1]) || same(frames[last], frames[last-1]) {
			t.Errorf("%+v: %d frames in %v do not run back into the first", timing, len(frames), p.Duration)
		}
	}
}

func TestAFollowedShipIsCrispOnEachGeneration(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Generations: 8, FPS: 10, OnCycle: clip.Continue}, Picture: clip.Picture{Cell: 16}}
	plain, _ := pictures(t, pattern(t, "glider"), o)
	o.FrameRate = 20
	smooth, _ := pictures(t, pattern(t, "glider"), o)
	for i, want := range plain {
		for j, v := range want.Pix {
			if got := smooth[2*i].Pix[j]; max(got, v)-min(got, v) > 1 {
				t.Fatalf("generation %d has %d for %d at byte %d", i, got, v, j)
			}
		}
	}
}

func TestLoopsStaySeamlessInMotionAndLight(t *testing.T) {
	slow(t)
	for _, name := range []string{"glider", "pulsar", "gosper-gun"} {
		for _, direction := range []clip.Direction{clip.Forward, clip.Reverse, clip.Bounce} {
			p := plan(t, pattern(t, name), clip.Options{
				Timing:  clip.Timing{FrameRate: 25, Tween: clip.Grow, Direction: direction},
				Picture: clip.Picture{Glow: 0.5, Cell: 6, Graph: true},
			})
			if first, next := frame(t, p, 0), frame(t, p, p.Drawn); !p.Seamless || !same(inColor(first), inColor(next)) {
				t.Errorf("%s, %s: it has a seam; said to be seamless: %v", name, direction, p.Seamless)
			}
		}
	}
}

func TestAStillIsThatFrameOfTheWhole(t *testing.T) {
	frames, p := pictures(t, pattern(t, "acorn"), clip.Options{
		Timing:  clip.Timing{Duration: 3 * time.Second, FrameRate: 20, Direction: clip.Bounce},
		Picture: clip.Picture{Glow: 0.5, Size: image.Pt(64, 48), Camera: clip.Zoom},
	})
	for _, i := range []int{0, 7, 30, 41, 59} {
		still, err := p.Still(t.Context(), time.Duration(i)*time.Second/20)
		if must(t, err); !same(inColor(still), frames[i]) {
			t.Errorf("the still differs from frame %d", i)
		}
	}
}

func TestNotesOnMotion(t *testing.T) {
	video := encode.Options{Format: encode.Y4M}
	for want, o := range map[string]clip.Options{
		"--frame-rate 30 makes it smooth": {
			Timing: clip.Timing{Duration: 6 * time.Second, Generations: 24}, Picture: clip.Picture{EndView: sim.Rect{W: 50, H: 50}}, Output: video,
		},
		"--tween does nothing": {Timing: clip.Timing{Tween: clip.Grow}},
		"at most 48 shades":    {Picture: clip.Picture{Shades: 1000}},
		"faster than 50":       {Timing: clip.Timing{FrameRate: 60}},
	} {
		if p := plan(t, pattern(t, "acorn"), o); !strings.Contains(strings.Join(p.Notes, "\n"), want) || p.Shades > 48 {
			t.Errorf("no note says %q: %q, with %d shades", want, p.Notes, p.Shades)
		}
	}
}

func TestAClipTooLongIsRefused(t *testing.T) {
	for _, timing := range []clip.Timing{{Hold: 1000 * time.Hour}, {EndHold: 25 * time.Hour}, {Generations: 11e6}, {Generations: 1e5, FPS: 0.01}} {
		timing.OnCycle = clip.Continue
		if _, err := clip.NewPlan(t.Context(), pattern(t, "block"), clip.Options{Timing: timing}); !errors.Is(err, clip.ErrOptions) {
			t.Errorf("%+v: got %v", timing, err)
		}
	}
}

// The graph of a gun's loop is of the cells in view, so it comes round too.
func TestAGraphDoesNotJumpAtALoopsJoin(t *testing.T) {
	p := plan(t, pattern(t, "gosper-gun"), clip.Options{Picture: clip.Picture{Graph: true, Counter: true, Cell: 8, Palette: palette("mono")}})
	graph := func(n int) (ink int) {
		img := imaging.Clone(frame(t, p, n))
		for _, v := range imaging.Crop(img, image.Rect(0, p.Size.Y-70, 140, p.Size.Y-40)).Pix {
			ink += int(v)
		}
		return ink - 140*30*255
	}
	if first, last := graph(0), graph(p.Drawn-1); first < last*9/10 || last < first*9/10 {
		t.Errorf("the graph has %d of ink in the last frame, and %d in the first", last, first)
	}
}
