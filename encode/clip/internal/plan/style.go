package plan

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

const (
	fewShades, smoothShades = 3, 16
	// minGridCell is the smallest cell, in pixels, that a palette's grid is drawn at.
	minGridCell = 6
	// minMajorPx is the closest that the heavier lines come.
	minMajorPx = 24
	// longestGroundLoop is the most frames that those lines may stretch a short loop to.
	longestGroundLoop = 64
)

// Window returns the endless scene of a fixed view, with no closing line, for the paletted painter.
func Window(seed sim.Setup, c sim.Cycle, t timeline.Timeline, p Picture) (scene.Scene, error) {
	b := brief{Facts{Seed: seed, Cycle: c}, Request{Picture: p}}.inRuleColors()
	track := b.framing().Fixed(p.View)
	s := b.style(t.Step, track, 0)
	s.Tinted, s.Graph = false, nil
	return scene.Scene{Timeline: t, Track: track, Style: s}, checkTrack(track, track.Size)
}

// scene gives a timeline and a camera their style.
func (b brief) scene(t timeline.Timeline, track camera.Track, major int64) (scene.Scene, error) {
	track.Subpixel, track.Hex = b.trueColor(), b.Seed.Rule.Hexagonal()
	s := b.style(t.Step, track, major)
	if s.Grid == palettes.Lines && s.Crisp && !s.Moves && b.Size == (image.Point{}) && track.Keys[0].Scale > 1 {
		s.Size = s.Size.Add(image.Pt(1, 1)) // a line closes the grid on the right and at the foot
	}
	return scene.Scene{Timeline: t, Track: track, Style: s, Lingers: b.SuitPace && t.FPS < defaultFPS*3/4}, checkTrack(track, s.Size)
}

func (b brief) style(step int64, track camera.Track, major int64) paint.Style {
	s := b.labels(track.Size)
	s.Trail, s.Shades, s.States, s.StateColors = b.trail(step), b.shades(), b.Seed.Rule.States(), b.stateColors()
	s.Grid, s.Major, s.Board, s.Shape = b.grid(track), major, b.Seed.Board.Bounds(), b.Shape
	s.Crisp, s.Moves, s.Zooms = track.Crisp() && !track.Hex && (!track.Subpixel || len(track.Keys) == 1), track.Moves(), track.Zooms()
	s.TrueColor, s.Tween, s.Glow, s.Tinted, s.Transparent = track.Subpixel, b.Tween, b.Glow, b.tinted(), b.Medium.Transparent
	return s
}

// labels returns the part of a style that says what is written on a picture of some size.
func (r Request) labels(size image.Point) paint.Style {
	whole := image.Rectangle{Max: size}
	s := paint.Style{Size: size, InPanel: r.InStep, Palette: r.Palette, Counter: r.Counter, Font: r.Font, Safe: cmp.Or(r.LabelArea.Intersect(whole), whole)}
	if s.Caption, _ = paint.Drawable(r.Caption, r.Font); r.Graph {
		s.Graph = []int64{0} // until the run is known
	}
	return s
}

// trueColor reports whether the picture needs more than the paletted painter can do.
func (b brief) trueColor() bool {
	const mostStates = 128 // that leave room in a table for trails, lines and labels
	rule := b.Seed.Rule
	return b.FrameRate > 0 || b.Glow > 0 || b.tinted() || b.Medium.Transparent || rule.Hexagonal() || !rule.Decays() && rule.States() > mostStates
}

func (r Request) shades() int {
	if r.Medium.SelfPlaying {
		return min(cmp.Or(r.Shades, fewShades), paint.MaxShades)
	}
	return min(cmp.Or(r.Shades, smoothShades), paint.MaxShades)
}

// trail returns the trail's length. A long one would fill a short oscillator in.
func (b brief) trail(step int64) int {
	if b.Trail != 0 {
		return max(b.Trail, 0)
	}
	if b.stateColors() != nil {
		return 0 // it would be taken for a state
	}
	frames := b.Palette.TrailFrames
	if b.Seed.Rule.States() > 2 {
		frames /= 3 // the dying states are a trail already
	}
	if b.oscillates() {
		return int(min(int64(frames), (b.cycleFrames(step)-1)/2))
	}
	return frames
}

func (r Request) grid(track camera.Track) palettes.Grid {
	switch {
	case r.Grid != "":
		return r.Grid
	case track.Keys[0].Scale < minGridCell && !track.Zooms():
		return palettes.NoGrid
	case r.RulesGround(track) || r.litGround():
		return palettes.Lines
	case r.Medium.Transparent && r.Palette.Grid == palettes.Lines:
		return palettes.Gap
	}
	return r.Palette.Grid
}

// litGround reports whether a video gets lines for its glow to fall on, which give an empty frame depth.
func (r Request) litGround() bool {
	return r.SuitPace && r.Glow > 0 && r.Palette.Grid == palettes.Gap && !r.Medium.Transparent
}

// RulesGround reports whether the background gets lines, without which a followed
// ship would seem to stand still.
func (r Request) RulesGround(track camera.Track) bool {
	return track.Moves() && track.Crisp() && cmp.Or(r.Grid, r.Palette.Grid) != palettes.NoGrid && !r.Medium.Transparent
}

// majorLines returns the cells between the ground's heavier lines, or 0. Lines a cell
// apart would not do alone: at half a cell a frame they might be going either way.
func (b brief) majorLines(step int64, track camera.Track) int64 {
	if !b.RulesGround(track) {
		return 0
	}
	cycle := b.cycleFrames(step)
	repeats := func(major int64) int64 { return b.groundRepeats(step, track.Drift, major, cycle) }
	// Of the spacings that look alike, one may make for a much shorter loop.
	least := max(4, int64(math.Ceil(minMajorPx/track.Keys[0].Scale)))
	best := least
	for major := least + 1; major < 2*least; major++ {
		if repeats(major) < repeats(best) {
			best = major
		}
	}
	if repeats(best) > 4 && repeats(best)*cycle > longestGroundLoop {
		return 0
	}
	return best
}

// groundRepeats returns how often a loop of some frames must play before the
// camera has drifted a whole number of spaces between lines major cells apart.
func (f Facts) groundRepeats(step int64, drift camera.Drift, major, frames int64) int64 {
	if major == 0 || !drift.Moves() {
		return 1
	}
	// Only remainders by major matter, and taking them early avoids overflow.
	periods := frames / f.cycleFrames(step) % major * (step / gcd(step, drift.Period) % major)
	return major / gcd(major, periods*(gcd(drift.DX, drift.DY)%major))
}

// populations returns those of a graph: no more than it has pixels for.
func (b brief) populations(ctx context.Context, s scene.Scene) (list []int64, _ error) {
	const most = 400
	t := s.Timeline
	for i, n := 0, min(t.Drawn, most); b.Graph && i < n; i++ {
		w, err := b.replay.Seek(ctx, t.Generation(i*(t.Drawn-1)/max(n-1, 1)))
		if err != nil {
			return nil, err
		}
		list = append(list, w.Population())
	}
	return list, nil
}
