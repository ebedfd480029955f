package plan

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

const (
	maxCellPx  = 1024
	minCellPx  = 1.0 / (1 << 50)
	maxCaption = 500
	viewRange  = "a view must be at least 1x1, and its numbers at most 2^59"
)

type requirement struct {
	met     bool
	message string
}

func firstUnmet(list ...requirement) error {
	for _, r := range list {
		if !r.met {
			return RequestError(r.message)
		}
	}
	return nil
}

// Check reports what is wrong with a panel, whatever the seed.
func (r PanelRequest) Check() error {
	if len(r.Keys) == 0 {
		r.Duration = r.duration()
	}
	return cmp.Or(r.checkTiming(), r.Picture.Check(), r.checkTeaching(), r.checkVector(), r.checkKeys(), checkLabels(r.Labels), firstUnmet(
		requirement{r.OnCycle != Loop || !r.glides() && r.Camera != Zoom, "a clip that zooms or glides cannot loop; drop --on-cycle loop"},
	))
}

func (r PanelRequest) checkVector() error {
	_, drafts := r.Look.(look.Drafter)
	return firstUnmet(
		requirement{!r.Medium.Vector || drafts, "an SVG cannot hold this look; use --look flat, or write a GIF or a video"},
		requirement{!r.Medium.Vector || r.Glow == 0, "an SVG cannot hold a glow; use --glow 0, or write an APNG or a video"},
	)
}

func (t Timing) checkTiming() error {
	counts := func(n int64) bool { return n >= 0 && n <= sim.Reach }
	return firstUnmet(
		requirement{counts(t.Start) && counts(t.Step) && counts(t.EndStep) && (counts(t.Generations) || t.Generations == UntilSettled),
			"--start, --step, --end-step and -n must be from 0 to 2^60"},
		requirement{t.FPS == 0 || t.FPS >= MinFPS && t.FPS <= MaxFPS, fmt.Sprintf("--fps must be from %v to %v", MinFPS, MaxFPS)},
		requirement{t.FrameRate == 0 || t.FrameRate >= 1 && t.FrameRate <= MaxFPS, fmt.Sprintf("--frame-rate must be from 1 to %v", MaxFPS)},
		requirement{t.Duration >= 0 && min(t.Hold, t.EndHold) >= NoHold, "--duration, --hold and --end-hold cannot be negative"},
		requirement{max(t.Duration, t.Hold, t.EndHold) <= MaxTime, "--duration, --hold and --end-hold may each be at most 24 hours"},
		requirement{t.Duration == 0 || t.Hold < t.Duration,
			fmt.Sprintf("--hold %v leaves nothing of a clip of %v; give a longer --duration", t.Hold, t.Duration)},
		requirement{t.Duration == 0 || max(t.Hold, 0)+max(t.EndHold, 0) < t.Duration,
			fmt.Sprintf("--end-hold %v leaves nothing of a clip of %v; give a longer --duration", t.EndHold, t.Duration)},
		requirement{t.Duration == 0 || t.Generations == 0 || t.Step == 0 || t.FPS == 0,
			"-n, --step, --fps and --duration cannot all be given, as any three decide the fourth; drop one"},
		requirement{t.EndStep == 0 || t.Generations == 0,
			"with --end-step the steps decide how many generations are covered; give --duration in place of -n"},
		requirement{slices.Contains([]OnCycle{"", Continue, Stop, Loop}, t.OnCycle), "--on-cycle must be continue, stop or loop"},
		requirement{slices.Contains([]look.Tween{"", look.NoTween, look.Fade, look.Grow}, t.Tween), "--tween must be none, fade or grow"},
		requirement{slices.Contains([]timeline.Direction{"", timeline.Forward, timeline.Reverse, timeline.Bounce}, t.Direction), "--direction must be forward, reverse or bounce"},
	)
}

func reachable(r sim.Rect) bool {
	return r == sim.Rect{} || !r.Empty() && max(r.X, -r.X, r.Y, -r.Y, r.W, r.H) <= sim.Reach/2 && min(r.X, r.Y) > -sim.Reach
}

// Check reports what is wrong with a picture.
func (p Picture) Check() error {
	if p.Size != (image.Point{}) {
		if err := CheckSize(p.Size); err != nil {
			return RequestError(err.Error())
		}
	}
	if p.Caption != "" && len([]rune(p.Caption)) <= maxCaption {
		if _, err := typeset.Shape(p.Caption, p.Font); err != nil {
			return RequestError("--caption: " + err.Error())
		}
	}
	return firstUnmet(
		requirement{p.Trail >= look.NoTrail && p.Trail <= palettes.MaxFrames, fmt.Sprintf("--trail must be from 0 to %d", palettes.MaxFrames)},
		requirement{max(p.Palette.AgeFrames, p.Palette.TrailFrames) <= palettes.MaxFrames && p.Palette.TrailFrames >= 0,
			fmt.Sprintf("a palette's ages and trail must last from 0 to %d frames", palettes.MaxFrames)},
		requirement{p.Shades >= 0, "--shades must be 1 or more"},
		requirement{p.Cell == 0 || p.Cell >= minCellPx && p.Cell <= maxCellPx, fmt.Sprintf("--cell must be from 1/2^50 to %d", maxCellPx)},
		requirement{reachable(p.View) && reachable(p.EndView), viewRange},
		requirement{p.EndView.Empty() || p.Camera == "", "--end-view moves the camera itself; drop --camera"},
		requirement{p.View.Empty() || p.Camera != Zoom, "--camera zoom picks its own views; to zoom from --view, give --end-view"},
		requirement{len([]rune(p.Caption)) <= maxCaption, fmt.Sprintf("--caption takes at most %d characters", maxCaption)},
		requirement{slices.Contains([]Camera{"", Fixed, Follow, Zoom}, p.Camera), "--camera must be fixed, follow or zoom"},
		requirement{slices.Contains([]look.Shape{"", look.Square, look.Round, look.Dot}, p.Shape), "--shape must be square, round or dot"},
		requirement{p.Glow >= 0 && p.Glow <= 1, "--glow must be from 0 to 1"},
		requirement{slices.Contains([]ColorBy{"", ByAge, ByTime, ByOrigin}, p.ColorBy), "--color-by must be age, time or origin"},
		requirement{slices.Contains([]palettes.Grid{"", palettes.NoGrid, palettes.Gap, palettes.Lines}, p.Grid),
			"--grid must be none, gap or lines"},
	)
}
