package plan

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/look/flat"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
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

// Endless returns the panel of a fixed view, in squares, with no closing line.
func Endless(seed sim.Setup, c sim.Cycle, t timeline.Timeline, p Picture) (scene.Panel, error) {
	b := brief{Facts{Seed: seed, Cycle: c}, PanelRequest{Picture: p}}
	b.Look = flat.Look{}
	b.direct()
	b = b.inRuleColors()
	track := b.framing().Fixed(p.View)
	s, over := b.style(t, track, 0), b.overlay(track.Size)
	s.Needs = look.Needs{Colors: over.Extend(flat.Table(s))}
	return scene.Panel{Timeline: t, Track: track, Style: s, Overlay: over}, checkTrack(track, track.Size)
}

// panel gives a timeline and a camera their style.
func (b brief) panel(t timeline.Timeline, track camera.Track, major int64) (scene.Panel, error) {
	track.Hex = b.Seed.Rule.Hexagonal()
	s, over := b.style(t, track, major), b.overlay(track.Size)
	track.Subpixel, s.Crisp = s.TrueColor, s.Crisp && (!s.TrueColor || len(track.Keys) == 1)
	if s.Grid == palettes.Lines && s.Crisp && !s.Moves && b.Size == (image.Point{}) && track.Keys[0].Scale > 1 {
		s.Size = s.Size.Add(image.Pt(1, 1)) // a line closes the grid on the right and at the foot
	}
	over.Size, s.Colors = s.Size, over.Extend(s.Colors)
	return scene.Panel{Timeline: t, Track: track, Style: s, Overlay: over}, checkTrack(track, s.Size)
}

func (b brief) style(t timeline.Timeline, track camera.Track, major int64) look.Style {
	s := look.Style{
		Form: look.Form{Glow: b.Glow, Shades: b.shades(), Grid: b.grid(track), Trail: b.trail(t.Step)},
		Size: track.Size, Palette: b.Palette, States: b.Seed.Rule.States(), StateColors: b.stateColors(),
		Major: major, Board: b.Seed.Board.Bounds(), Shape: b.Shape, Tween: b.Tween,
		Hex: track.Hex, Crisp: track.Crisp() && !track.Hex, Moves: track.Moves(), Zooms: track.Zooms(),
		Between: b.FrameRate > 0, Lingers: b.Site.Feed && t.FPS < defaultFPS*3/4, Tinted: b.tinted(), Transparent: b.Medium.Transparent,
	}
	run := look.Run{Timeline: t, Track: track, Stream: b.stream, Asked: b.Form, OwnScale: b.Cell > 0, Marked: b.Explain, SelfPlaying: b.Medium.SelfPlaying}
	if b.lasts() {
		run.Top, _ = overlay.New(b.overlay(s.Size)).Room()
	}
	s.Look, s.Needs = b.Look.Direct(s, run)
	return s
}

// overlay says what is written on a picture of some size.
func (r PanelRequest) overlay(size image.Point) overlay.Style {
	whole := image.Rectangle{Max: size}
	s := overlay.Style{
		Size: size, Safe: cmp.Or(r.Site.Safe.Intersect(whole), whole), InPanel: r.inStep, Transparent: r.Medium.Transparent,
		Palette: r.Palette, Font: r.Font, Counter: r.Counter, Labels: r.Labels, Lesson: r.taught,
	}
	s.Caption = strings.TrimSpace(r.Caption)
	s.Emoji = overlay.HasEmoji(s.Caption, r.Font) || slices.ContainsFunc(r.Labels, func(l overlay.Label) bool { return overlay.HasEmoji(l.Text, r.Font) })
	if r.Graph {
		s.Graph = []int64{0} // until the run is known
	}
	return s
}

func (r PanelRequest) shades() int {
	if r.Medium.SelfPlaying {
		return min(cmp.Or(r.Shades, fewShades), look.MaxShades)
	}
	return min(cmp.Or(r.Shades, smoothShades), look.MaxShades)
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

func (r PanelRequest) grid(track camera.Track) palettes.Grid {
	switch {
	case r.Grid != "":
		return r.Grid
	case track.Keys[0].Scale < minGridCell && !track.Zooms():
		return palettes.NoGrid
	case r.rulesGround(track) || r.litGround() || r.Teaches():
		return palettes.Lines
	case r.Medium.Transparent && r.Palette.Grid == palettes.Lines:
		return palettes.Gap
	}
	return r.Palette.Grid
}

// litGround reports whether a video gets lines for its glow to fall on, which give an empty frame depth.
func (r PanelRequest) litGround() bool {
	return r.Site.Feed && r.Glow > 0 && r.Palette.Grid == palettes.Gap && !r.Medium.Transparent
}

// rulesGround reports whether the background gets lines, without which a followed
// ship would seem to stand still.
func (r PanelRequest) rulesGround(track camera.Track) bool {
	return track.Moves() && track.Crisp() && cmp.Or(r.Grid, r.Palette.Grid) != palettes.NoGrid && !r.Medium.Transparent
}

// majorLines returns the cells between the ground's heavier lines, or 0. Lines a cell
// apart would not do alone: at half a cell a frame they might be going either way.
func (b brief) majorLines(step int64, track camera.Track) int64 {
	if !b.rulesGround(track) || b.Teaches() {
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
func (b brief) populations(ctx context.Context, s scene.Panel) (list []int64, _ error) {
	const most = 400
	if !b.Graph {
		return nil, nil
	}
	reader, last := scene.NewReader(s, b.replay), s.Graphed()
	for i, n := 0, min(last+1, most); i < n; i++ {
		population, err := reader.Population(ctx, i*last/max(n-1, 1))
		if err != nil {
			return nil, err
		}
		list = append(list, population)
	}
	return list, nil
}
