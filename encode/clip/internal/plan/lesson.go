package plan

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

const (
	// A lesson gives each generation five seconds, and a quarter of that is enough frames for its change to flow.
	lessonFPS, lessonRate = 0.2, 12
	// lessonParts is the fewest frames that show a generation's counts, fates and change.
	lessonParts = 4
	// lessonGenerations is the length of a lesson, unless it can be a loop of at most longestLesson.
	lessonGenerations, longestLesson = 8, 30
)

// Teaches reports whether the picture is a diagram, whose cells are to be counted.
func (p Picture) Teaches() bool { return p.Explain || p.Strip > 0 }

func (r PanelRequest) checkTeaching() error {
	forward := r.Direction == "" || r.Direction == timeline.Forward
	return firstUnmet(
		requirement{r.Strip >= 0 && r.Strip <= maxStrip, fmt.Sprintf("--strip takes from 1 to %d generations", maxStrip)},
		requirement{r.Strip == 0 || r.Generations == 0, "--strip says how many generations are drawn, and --step how far apart; drop -n"},
		requirement{r.Strip == 0 || !r.glides() && r.Camera != Zoom && r.OnCycle != Loop && r.OnCycle != Stop && forward,
			"a strip is one still, at one scale and step; drop --end-step, --end-view, --camera zoom, --on-cycle, --direction and keys"},
		requirement{r.Strip == 0 || r.Step <= sim.Reach/maxStrip, "the strip would pass generation 2^60, the last that can be counted"},
		requirement{!r.Explain || r.Strip > 0 || r.Step <= 1 && r.EndStep <= 1 && forward,
			"--explain plays each generation in turn; drop --step, --end-step and --direction, or add --strip"},
	)
}

// directTeaching makes the picture plain, as ages and trails would be taken for part of the rule.
func (r *PanelRequest) directTeaching() {
	r.Step, r.Shades, r.Trail = max(r.Step, 1), cmp.Or(r.Shades, 1), cmp.Or(r.Trail, look.NoTrail)
	if raster.Dark(r.Palette.Background) { // whose lines are too faint to count cells by
		r.Palette.Lines = raster.Mix(r.Palette.Lines, color.RGBA{255, 255, 255, 255}, 0.14)
	}
	switch {
	case r.Strip > 0:
		r.directStrip()
	case r.Medium.Delays || r.FrameRate > 0:
		if r.Duration == 0 {
			r.FPS = cmp.Or(r.FPS, lessonFPS)
		}
		r.openRate = r.FrameRate == 0
		r.FrameRate, r.Tween = cmp.Or(r.FrameRate, min(max(lessonRate, lessonParts*r.FPS), MaxFPS)), cmp.Or(r.Tween, look.Grow)
	}
}

// asLesson returns b with the length and the camera that a lesson leaves open.
func (b brief) asLesson() brief {
	if !b.Explain || b.Strip > 0 {
		return b
	}
	if b.FPS == 0 && b.FrameRate > 0 && b.Generations == 0 {
		b.FPS = float64(b.lessonsIn(b.playing())) / b.playing().Seconds()
	}
	if len(b.Keys) > 0 {
		return b
	}
	if b.Camera == "" && b.EndView.Empty() && !b.repeats() {
		b.Camera = Fixed
	}
	switch c := b.Cycle; {
	case !b.lengthOpen():
	case b.mode() == Loop && c.Kind != sim.Unknown && (c.Period <= longestLesson || b.OnCycle == Loop):
		b.Generations = max(c.Settles-b.Start, 0) + c.Period
	case c.Kind == sim.Dies || c.Kind == sim.Still: // up to the generation in which nothing is left to change
		b.Generations, b.OnCycle = min(max(c.Settles-b.Start, 0)+1, lessonGenerations), Continue
		if b.dies() {
			b.Generations = min(c.Settles-b.Start, lessonGenerations)
		}
	default:
		b.Generations, b.OnCycle = lessonGenerations, Continue
	}
	// A larger step would spoil it, so a limit on frames gives each generation fewer.
	if b.openRate && b.MaxFrames > 0 && b.Generations != UntilSettled && !b.lengthOpen() {
		seconds := cmp.Or(b.Duration.Seconds(), float64(b.Generations)/b.FPS)
		generations := cmp.Or(float64(b.Generations), seconds*b.FPS)
		each := max(math.Floor(float64(b.MaxFrames)/generations/lessonParts), 1) * lessonParts
		b.FrameRate = min(b.FrameRate, each*generations/seconds)
	}
	return b
}

// lessonsIn returns how many generations a time is for: whole loops if they come near the usual
// pace, and else whole generations, as one that is cut short would not show its fates.
func (b brief) lessonsIn(d time.Duration) int64 {
	usual, period := d.Seconds()*lessonFPS, float64(b.Cycle.Period)
	if loops := math.Round(usual / period); b.shortLesson() && loops > 0 {
		return int64(loops * period)
	}
	return int64(max(math.Round(usual), 1))
}

// shortLesson reports whether a lesson's seed soon comes round again.
func (b brief) shortLesson() bool {
	return b.Explain && b.Cycle.AsGiven && b.Cycle.Kind != sim.Dies && b.Cycle.Period <= longestLesson
}

// loopsLesson reports whether a lesson is whole loops, whatever its format.
func (b brief) loopsLesson() bool {
	leaves := travels(b.Cycle) && (b.Camera == Fixed || !b.View.Empty())
	if !b.shortLesson() || b.FrameRate == 0 || b.inStep || b.glides() || b.Camera == Zoom || leaves {
		return false
	}
	generations := float64(b.Generations)
	if b.Duration > 0 {
		generations = b.playing().Seconds() * b.FPS
	}
	return math.Abs(math.Remainder(generations, float64(b.Cycle.Period))) < 1e-6 && !b.fitsDuration()
}

// diagramCamera holds the action, and the ships that leave it too while they are near.
func (b brief) diagramCamera(ctx context.Context, t timeline.Timeline, seen camera.Sightings) (camera.Track, error) {
	view := seen.Union()
	near := view.Grown(longerSide(view) / 2)
	for _, s := range seen {
		w, err := b.replay.Seek(ctx, t.AtBeat(float64(s.Frame)).Generation)
		if err != nil {
			return camera.Track{}, err
		}
		if all := w.Bounds(); all.In(near) && !b.Seed.Rule.Hexagonal() {
			view = view.Union(all)
		}
	}
	return b.frame(camera.Margin(view)), nil
}

// lesson returns what --explain shows of a rule, or nil without it.
func (r PanelRequest) lesson(rule sim.Rule) (*overlay.Lesson, error) {
	if !r.Explain {
		return nil, nil
	}
	counting, ok := rule.Counting()
	if !ok {
		return nil, RequestError(fmt.Sprintf("--explain is for a rule that only counts the live cells that touch a cell, with no birth at 0, and %s is not one; "+
			"Life, HighLife, B2/S34H and 345/2/4 are, and --strip shows any rule", rule))
	}
	return &overlay.Lesson{Counting: counting, Decays: rule.Decays(), Still: r.FrameRate == 0}, nil
}

// LeastCell returns the fewest pixels that a cell may have.
func (p Picture) LeastCell() float64 {
	if p.Explain {
		return overlay.LeastLessonCell
	}
	return 0
}

// checkCells refuses a camera that never comes close enough.
func (p Picture) checkCells(t camera.Track) error {
	closest := slices.MaxFunc(t.Keys, func(a, b camera.Key) int { return cmp.Compare(a.Scale, b.Scale) }).Scale
	return firstUnmet(requirement{closest >= p.LeastCell(), fmt.Sprintf("--explain needs %v px a cell for a digit, and here a cell has %.3g; "+
		"show fewer cells with --view, or give a larger --cell or --size", p.LeastCell(), closest)})
}
