package plan

import (
	"cmp"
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

// Window returns the endless scene of a fixed view, with no closing line.
func Window(seed sim.Setup, c sim.Cycle, t timeline.Timeline, p Picture) (scene.Scene, error) {
	b, track := brief{Facts{Seed: seed, Cycle: c}, Request{Picture: p}}, p.framing().Fixed(p.View)
	return scene.Scene{Timeline: t, Track: track, Style: b.style(t.Step, track, 0)}, checkTrack(track, track.Size)
}

// scene gives a timeline and a camera their style.
func (b brief) scene(t timeline.Timeline, track camera.Track, major int64) (scene.Scene, error) {
	s := b.style(t.Step, track, major)
	if s.Grid == palettes.Lines && s.Crisp && !s.Moves && b.Size == (image.Point{}) && track.Keys[0].Scale > 1 {
		s.Size = s.Size.Add(image.Pt(1, 1)) // a line closes the grid on the right and at the foot
	}
	return scene.Scene{Timeline: t, Track: track, Style: s}, checkTrack(track, s.Size)
}

func (b brief) style(step int64, track camera.Track, major int64) paint.Style {
	whole := image.Rectangle{Max: track.Size}
	caption, _ := paint.Drawable(b.Caption)
	return paint.Style{
		Size: track.Size, Palette: b.Palette, Trail: b.trail(step), Shades: b.shades(), States: b.Seed.Rule.States(),
		Grid: b.grid(track), Major: major, Board: b.Seed.Board.Bounds(), Shape: b.Shape,
		Crisp: track.Crisp(), Moves: track.Moves(),
		Caption: caption, Counter: b.Counter, Safe: cmp.Or(b.LabelArea.Intersect(whole), whole),
	}
}

func (r Request) shades() int {
	if r.Medium.SelfPlaying {
		return cmp.Or(r.Shades, fewShades)
	}
	return cmp.Or(r.Shades, smoothShades)
}

// trail returns the trail's length. A long one would fill a short oscillator in.
func (b brief) trail(step int64) int {
	if b.Trail != 0 {
		return max(b.Trail, 0)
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

func (p Picture) grid(track camera.Track) palettes.Grid {
	switch {
	case p.Grid != "":
		return p.Grid
	case track.Keys[0].Scale < minGridCell && !track.Zooms():
		return palettes.NoGrid
	case p.RulesGround(track):
		return palettes.Lines
	}
	return p.Palette.Grid
}

// RulesGround reports whether the background gets lines, without which a followed
// ship would seem to stand still.
func (p Picture) RulesGround(track camera.Track) bool {
	return track.Moves() && track.Crisp() && cmp.Or(p.Grid, p.Palette.Grid) != palettes.NoGrid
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
