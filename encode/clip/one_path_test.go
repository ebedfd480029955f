package clip_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

func TestALabelledSceneWithNoLengthIsItsClip(t *testing.T) {
	gun := pattern(t, "gosper-gun")
	bare := plan(t, gun, clip.Options{})
	label := clip.Label{Text: "Gun", Box: sim.Rect{W: 36, H: 9}}
	p, err := clip.NewFilm(t.Context(), []clip.Scene{sceneOf(clip.Panel{Seed: gun, Labels: []clip.Label{label}})}, clip.Options{})
	must(t, err)
	if !p.Seamless || p.Frames != bare.Frames || p.Size != bare.Size {
		t.Fatalf("it has %d frames of %v, seamless %v; its clip has %d of %v", p.Frames, p.Size, p.Seamless, bare.Frames, bare.Size)
	}
	if !slices.Equal(frame(t, p, 0).Pix, frame(t, p, p.Drawn).Pix) || slices.Equal(frame(t, p, 0).Pix, frame(t, bare, 0).Pix) {
		t.Error("it has a seam, or no label")
	}
	must(t, p.Each(t.Context(), func(f clip.Frame) error {
		if img, ok := f.Image.(*image.Paletted); !ok || len(img.Palette) > 32 {
			t.Fatalf("a frame is a %T", f.Image)
		}
		return nil
	}))

	label.From = time.Second
	p, err = clip.NewFilm(t.Context(), []clip.Scene{sceneOf(clip.Panel{Seed: gun, Labels: []clip.Label{label}})}, clip.Options{})
	must(t, err)
	if p.Seamless || p.Frames != 500 {
		t.Errorf("with a timed label it has %d frames, seamless %v", p.Frames, p.Seamless)
	}
}

func TestAFilmLastsAsLongAsItSays(t *testing.T) {
	for _, length := range []time.Duration{2200 * time.Millisecond, 2300 * time.Millisecond, 100 * time.Millisecond} {
		panel := clip.Panel{Seed: pattern(t, "glider"), Timing: clip.Timing{FPS: 2, Duration: length}}
		p := planFilm(t, clip.Options{}, clip.Scene{Panels: []clip.Panel{panel}, FadeIn: true})
		var file bytes.Buffer
		must(t, p.Write(t.Context(), &file))
		decoded, err := gif.DecodeAll(&file)
		must(t, err)
		var played time.Duration
		for _, delay := range decoded.Delay {
			played += time.Duration(delay) * 10 * time.Millisecond
		}
		if p.Duration != length || played != length {
			t.Errorf("a film of %v says %v, and plays %v", length, p.Duration, played)
		}
	}
}

func TestFramesAreTheSameOnAnyNumberOfWorkers(t *testing.T) {
	panel := clip.Panel{Seed: soup(t, 1, 40, 30), Timing: clip.Timing{Duration: time.Second, FrameRate: 20, Direction: clip.Bounce}}
	panel.Glow, panel.Counter, panel.Labels = 0.5, true, []clip.Label{{Text: "Hi", From: time.Second / 2}}
	scenes := []clip.Scene{sceneOf(panel), {Panels: []clip.Panel{panel, barePanel(t, "glider", 1)}, FadeIn: true}}
	var files [][]byte
	for _, jobs := range []int{1, 2, 7} {
		var file bytes.Buffer
		o := clip.Options{Picture: clip.Picture{Size: image.Pt(120, 68)}, Output: encode.Options{Format: encode.Raw, Jobs: jobs}}
		must(t, planFilm(t, o, scenes...).Write(t.Context(), &file))
		files = append(files, file.Bytes())
		if !bytes.Equal(files[0], file.Bytes()) {
			t.Errorf("%d workers paint other frames than one", jobs)
		}
	}
}

func TestAFilmDoesNotHoldEveryLargeSeed(t *testing.T) {
	slow(t)
	const scenes, side = 40, 2048
	panel := clip.Panel{Timing: clip.Timing{Start: 1, Duration: 100 * time.Millisecond, FPS: 10}, Picture: clip.Picture{View: sim.Rect{W: 20, H: 10}}}
	large := soup(t, 1, side, side)
	panel.Load = func(context.Context) (sim.Setup, error) { return large, nil }
	held := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := held()
	p := planFilm(t, clip.Options{}, slices.Repeat([]clip.Scene{sceneOf(panel)}, scenes)...)
	if grown := held() - before; grown > scenes/3*side*side/8 {
		t.Errorf("the plan holds %d bytes, and a seed is %d", grown, side*side/8)
	}
	if last := stillAt(t, p, 3.95); !differing(last, stillAt(t, p, 0)).Empty() {
		t.Error("the last scene differs from the first")
	}
}

func TestAFilmRefusesOptionsThatItWouldIgnore(t *testing.T) {
	panel := clip.Panel{Seed: pattern(t, "glider")}
	for _, o := range []clip.Options{{Timing: clip.Timing{FPS: 3}}, {Picture: clip.Picture{Counter: true}}, {World: sim.Options{Jobs: 1}}} {
		if _, err := clip.NewFilm(t.Context(), []clip.Scene{sceneOf(panel)}, o); !errors.Is(err, clip.ErrOptions) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

func TestNotesOnPaceAreTrue(t *testing.T) {
	p := plan(t, soup(t, 1, 24, 24), clip.Options{Timing: clip.Timing{Duration: 6 * time.Second, Hold: time.Second, Direction: clip.Bounce}})
	if len(p.Notes) > 0 {
		t.Errorf("a bounce at %v frames a second has notes: %q", p.FPS, p.Notes)
	}
	target, err := seed.Parse("obo!", seed.Options{})
	must(t, err)
	fleet, assembly, err := seed.Assemble(t.Context(), target)
	must(t, err)
	for timing, cut := range map[clip.Timing]bool{{}: false, {Generations: 5}: true, {Duration: time.Second, FPS: 5, Step: 1}: true, {Duration: time.Second}: false} {
		p := plan(t, fleet.Setup, clip.Options{Timing: timing, Subject: clip.Subject{Assembly: &assembly}})
		if noted := strings.Contains(strings.Join(p.Notes, "\n"), "after the clip ends"); noted != cut {
			t.Errorf("%+v has notes %q", timing, p.Notes)
		}
	}
}
