package clip_test

import (
	"image"
	"testing"
	"time"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

func oneOf[T any](t *rapid.T, name string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, name)
}

func someTime(t *rapid.T, name string, least, most int) time.Duration {
	return time.Duration(rapid.IntRange(least, most).Draw(t, name)) * time.Millisecond
}

func someLabel(t *rapid.T) clip.Label {
	l := clip.Label{Text: oneOf(t, "text", "a", "some more words", "Жé"), From: someTime(t, "from", 0, 300), Scale: oneOf(t, "scale", 0, 0.1, 10)}
	switch oneOf(t, "kind", "place", "cell", "box", "image") {
	case "place":
		l.Place = oneOf(t, "place", clip.Places()...)
	case "cell":
		l.Cell = &sim.Point{X: oneOf[int64](t, "x", 1, -9, 1<<59)}
	case "box":
		l.Box, l.Velocity = sim.Rect{W: oneOf[int64](t, "width", 3, 1<<59), H: 3}, [2]float64{0.25, -3}
	case "image":
		l.Text, l.Image = "", image.NewGray(image.Rect(3, 3, 4, 900))
	}
	return l
}

func somePanel(t *rapid.T) clip.Panel {
	p := clip.Panel{Seed: soup(t, 1, 12, 6), Labels: rapid.SliceOfN(rapid.Custom(someLabel), 0, 2).Draw(t, "labels")}
	if name := oneOf(t, "seed", "", "glider", "diehard", "gosper-gun", "hex-glider", "wireworld"); name != "" {
		p.Seed = pattern(t, name)
	}
	p.Start, p.FPS, p.FrameRate = oneOf[int64](t, "start", 0, 7), oneOf(t, "fps", 0, 4, 12.5), oneOf[float64](t, "rate", 0, 20)
	p.Direction, p.Tween = oneOf(t, "direction", clip.Forward, clip.Reverse, clip.Bounce), oneOf(t, "tween", "", clip.Grow)
	p.Caption, p.Counter, p.Graph = oneOf(t, "caption", "", "Title"), rapid.Bool().Draw(t, "counter"), rapid.Bool().Draw(t, "graph")
	p.Duration = someTime(t, "duration", 1, 900)
	if rapid.Bool().Draw(t, "open") {
		p.Duration, p.Generations = 0, 3
	}
	p.Hold, p.EndHold = p.Duration/4*oneOf[time.Duration](t, "hold", 0, 1), p.Duration/3*oneOf[time.Duration](t, "rest", 0, 1)
	var at time.Duration
	for range rapid.IntRange(0, 3).Draw(t, "keys") {
		at += someTime(t, "gap", 1, 400)
		k := clip.Key{At: at - time.Millisecond, Generation: new(oneOf[int64](t, "generation", 0, 1, 5, 60)), Ease: oneOf(t, "ease", "", clip.EaseInOut)}
		if side := oneOf[int64](t, "view", 0, 8, 500); side > 0 {
			k.View = sim.Rect{X: -3, Y: -3, W: side, H: side}
		}
		p.Keys = append(p.Keys, k)
	}
	return p
}

// watcher is an encoder that hands on each frame in true colour, with its time.
type watcher struct {
	elapsed time.Duration
	see     func(*image.NRGBA, time.Duration)
}

func (w *watcher) WriteFrame(img *image.Paletted, delay time.Duration) error {
	return w.WriteColorFrame(imaging.Clone(img), delay)
}

func (w *watcher) WriteColorFrame(img *image.NRGBA, delay time.Duration) error {
	w.see(img, w.elapsed)
	w.elapsed += delay
	return nil
}

func (*watcher) Close() error { return nil }

func TestOneFrameOfAnyFilmEqualsThatFrameOfTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenes := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) clip.Scene {
			return clip.Scene{Panels: rapid.SliceOfN(rapid.Custom(somePanel), 1, 3).Draw(t, "panels"), FadeIn: rapid.Bool().Draw(t, "fade")}
		}), 1, 3).Draw(t, "scenes")
		o := clip.Options{MaxWork: 20_000, Output: encode.Options{Format: encode.APNG, Transparent: rapid.Bool().Draw(t, "transparent")}}
		o.Size = oneOf(t, "size", image.Pt(30, 11), image.Pt(45, 80), image.Pt(144, 40))
		scenes[0].FadeIn = scenes[0].FadeIn || len(scenes) == 1 // or it might be a plain clip
		// A counter that outgrows its room stays small, so its size depends on the frames before.
		for _, s := range scenes {
			for i := range s.Panels {
				s.Panels[i].Counter = s.Panels[i].Counter && clip.PanelSize(o.Size, len(s.Panels)).X >= 144
			}
		}
		whole, err := clip.NewFilm(t.Context(), scenes, o)
		must(t, err)
		chosen, frame := rapid.IntRange(0, whole.Drawn-1).Draw(t, "frame"), 0
		must(t, whole.Encode(t.Context(), &watcher{see: func(want *image.NRGBA, at time.Duration) {
			if frame++; frame-1 != chosen {
				return
			}
			one, err := clip.FilmAt(t.Context(), scenes, o, at)
			must(t, err)
			must(t, one.Encode(t.Context(), &watcher{see: func(got *image.NRGBA, _ time.Duration) {
				if wrong := differing(got, want); !wrong.Empty() {
					t.Fatalf("at %v they differ in %v", at, wrong)
				}
			}}))
		}}))
	})
}
