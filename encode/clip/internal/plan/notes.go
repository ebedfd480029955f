package plan

import (
	"fmt"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// notes has a line for each way in which a plan differs from its request.
type notes []string

func (n *notes) add(applies bool, format string, args ...any) {
	if applies {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

func (b brief) scheduleNotes(s schedule) (n notes) {
	n.add(b.Cycle.Kind == sim.Unknown && b.Generations == UntilSettled, "it has not settled by generation %d, so the clip ends there", b.settled())
	n.add(b.fitsDuration() && b.FPS > 0 && differ(s.wantedFPS, b.FPS, 0.01),
		"%d generations at a whole step fill %v at %.4g frames a second, not %.4g", b.fitted(), b.Duration, s.wantedFPS, b.FPS)
	why := "a clip can have no more than"
	if b.Medium.SelfPlaying {
		why = "browsers slow down an animation that is faster than"
	}
	most := b.playable(s.wantedFPS)
	n.add(s.wantedFPS > most, "%s %v frames a second, so it plays at that; --step 2 doubles the pace", why, most)
	n.add(s.wantedFPS > most && b.fitsDuration(), "so %d frames last %.3gs, not %v; drop --step to keep the length",
		s.Drawn, timeline.Span(s.Drawn, s.FPS).Seconds(), b.Duration)
	return n
}

func (b brief) runNotes(asked, t timeline.Timeline) (n notes) {
	n.add(t.Step >= defaultGenerations && b.Generations == 0 && b.Duration == 0 && asked.Drawn == 1,
		"at this step the usual %d generations are one frame; -n or --duration gives more", defaultGenerations)
	n.add(t.Drawn < asked.Drawn && b.Generations != UntilSettled,
		"%s, so the clip ends after %s; --on-cycle continue draws all %d", b.fate(), countFrames(t.Frames()), asked.Frames())
	return n
}

func (b brief) loopNotes(asked, t timeline.Timeline) (n notes) {
	cut := t.Drawn < asked.Drawn && b.Duration == 0 && b.Generations != UntilSettled
	n.add(b.Duration > 0 && (t.Length()-b.Duration).Abs() > timeline.Span(1, t.FPS)/2,
		"whole loops last %.2fs, not %v; --on-cycle continue is exact", t.Length().Seconds(), b.Duration)
	n.add(cut, "%s, so the clip is a loop of %s; --on-cycle continue draws all %d", b.fate(), countFrames(t.Frames()), asked.Frames())
	n.add(!cut && !b.Cycle.AsGiven && b.Cycle.Settles > b.Start,
		"%s, and a loop shows only what follows; --on-cycle continue shows how it gets there", b.fate())
	return n
}

func (b brief) panelNotes(s scene.Panel, recolored bool) (n notes) {
	t := s.Timeline
	n.add(b.FrameRate > b.Medium.MaxFPS, "browsers slow down an animation that is faster than %v frames a second, so it has that many", b.Medium.MaxFPS)
	n.add(b.Medium.ConstantRate && b.FrameRate == 0 && len(s.Track.Keys) > 1 && t.FPS < defaultFPS,
		"the camera moves only %.3g times a second; --frame-rate 30 makes it smooth", t.FPS)
	n.add(b.Tween != "" && b.Tween != look.NoTween && b.FrameRate == 0, "--tween does nothing without frames between the generations; --frame-rate adds them")
	n.add(b.Shades > s.Style.Shades, "a ramp has at most %d shades, so --shades is that", s.Style.Shades)
	n.add(s.Style.Trail > 0 && len(s.Style.StateColors) == look.MostShades, "the rule's %d states take every colour, so there is no trail", look.MostShades)
	n.add(recolored, "the cells loop, but under --color-by %s their colours do not, so there is a seam; --direction bounce has none", b.ColorBy)
	n.add(b.Camera == Follow && b.bounded() && (b.mode() == Loop || b.repeats()),
		"on a board a cycle stays in place, so the camera rests; --edges infinite lets it follow a ship")
	if len(b.Keys) > 0 {
		last := b.Keys[len(b.Keys)-1].At
		n.add(last > t.Length()+timeline.Span(1, t.FPS), "the key at %v is never reached, as the scene lasts %v", last, t.Length().Round(time.Millisecond))
	} else if a := b.Assembly; a != nil {
		n.add(t.Drawn > 1 && t.Generation(t.Drawn-1) < a.Generations,
			"the last block stands at generation %d, after the clip ends; without -n and --step it runs until then", a.Generations)
	}
	return n
}

// fate says in a few words what the seed does.
func (f Facts) fate() string {
	switch c := f.Cycle; {
	case c.Kind == sim.Dies:
		return fmt.Sprintf("it dies out at generation %d", c.Settles)
	case c.Kind == sim.Still && c.Settles == 0:
		return "it is a still life"
	case c.Kind == sim.Still:
		return fmt.Sprintf("it is still from generation %d", c.Settles)
	case c.Kind == sim.Ash:
		return fmt.Sprintf("it settles at generation %d", c.Settles)
	case c.Kind == sim.Puffer:
		return fmt.Sprintf("its front repeats every %d generations", c.Period)
	case c.Settles > 0:
		return fmt.Sprintf("it repeats every %d generations from generation %d", c.Period, c.Settles)
	default:
		return fmt.Sprintf("it repeats every %d generations", c.Period)
	}
}

func countFrames(n int) string {
	if n == 1 {
		return "1 frame"
	}
	return fmt.Sprintf("%d frames", n)
}

func (n notes) distinct() (kept notes) {
	for _, note := range n {
		kept.add(!slices.Contains(kept, note), "%s", note)
	}
	return kept
}
