package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

const (
	// maxLoopFrames is the longest loop made when no length is asked for.
	maxLoopFrames = 2000
	// slowestShip is how many generations a ship is allowed for crossing a cell.
	slowestShip = 16
)

// noLoopError says why a clip cannot loop.
type noLoopError string

func (e noLoopError) Error() string {
	return string(e) + "; --on-cycle continue draws the run as it is"
}

func noLoop(format string, args ...any) (Panel, error) {
	return Panel{}, noLoopError(fmt.Sprintf(format, args...))
}

// replays reports whether a site's video, which the site plays again and again, should be
// whole loops. They must fit a length that was asked for, and show all that a run would.
func (b brief) replays() bool {
	fits := b.Generations <= 0 && (b.stretches() || b.siteLength || b.Duration == 0)
	periodic := b.Cycle.AsGiven && b.Cycle.Kind != sim.Dies && !b.tinted()
	return b.wantsLoops() && fits && periodic && !b.glides() && b.Camera != Zoom && b.Direction != timeline.Bounce
}

// loop plans one seamless cycle.
func (b brief) loop(ctx context.Context, asked timeline.Timeline) (Panel, error) {
	c, most := b.Cycle, b.longestLoop()
	trial := asked // the timeline on which the seam is sought
	trial.Step = b.loopStep(b.thatFit(most))
	switch cycle := b.cycleFrames(trial.Step); {
	case c.Kind == sim.Unknown:
		return noLoop("no cycle was found in %d generations, so there is nothing to loop; a larger -n looks further", c.Searched)
	case cycle > int64(most) && most == b.MaxFrames:
		return noLoop("%s, and no step makes a good loop of that in %d frames; a --step that divides the period may", b.fate(), most)
	case cycle > int64(most) || b.Generations > 0 && max(c.Settles, b.Start)+c.Period > b.Start+b.Generations:
		return noLoop("%s, which takes more than the generations asked for; a larger -n allows it", b.fate())
	}
	track, err := b.steadyCamera(ctx, trial)
	if err != nil {
		return Panel{}, err
	}
	if travels(c) && !track.Drift.Moves() {
		return noLoop("a %s loops only when the camera follows it (--camera follow)", c.Kind)
	}
	bare, err := b.panel(trial, track, 0)
	if err != nil {
		return Panel{}, err
	}
	found, ok, err := b.findSeam(ctx, bare, b.loopSearch(bare, most))
	if err != nil {
		return Panel{}, err
	}
	if !ok || found.frames > most {
		return noLoop("%s, but the picture does not repeat within %d frames; another --view may", b.fate(), most)
	}

	// The loop runs on until the ground's heavier lines are back in place too, or
	// does without them if that takes too long.
	major := b.majorLines(trial.Step, track)
	frames := int64(found.frames) * b.groundRepeats(trial.Step, track.Drift, major, int64(found.frames))
	if frames > int64(b.thatFit(most)) {
		major, frames = 0, int64(found.frames)
	}
	t := b.looped(asked, trial.Generation(found.first), trial.Step, int(frames))
	track, err = b.closeOnCycle(ctx, t, track)
	if err != nil {
		return Panel{}, err
	}
	s, err := b.panel(t, track, major)
	s.CountsView = emits(c)
	// The loop may show more of the past than the trial did, and that must repeat too.
	more := int64(max(s.Style.Depth-bare.Style.Depth, 0))
	s.Timeline.Start += ceilDiv(more, frames) * frames * t.Step
	return Panel{Panel: s, CellLoop: found.frames}, err
}

// longestLoop returns the most frames that a loop may take.
func (r PanelRequest) longestLoop() int {
	most := maxLoopFrames
	if r.Generations > 0 {
		most = int(min(ceilDiv(r.Generations, max(r.Step, 1)), timeline.MaxFrames))
	}
	return min(most, cmp.Or(r.MaxFrames, most))
}

// thatFit returns most, or fewer if so many frames could not be played in the Duration.
func (r PanelRequest) thatFit(most int) int {
	if !r.stretches() {
		return most
	}
	fastest := r.Medium.MaxFPS
	if r.Site.Feed {
		fastest = fastestChosenFPS
	}
	return int(min(float64(most), max(r.playing().Seconds()*fastest, 1)))
}

// loopStep returns the step asked for. If it is left open and MaxFrames or a Duration
// calls for a larger one, that divides the period, and leaves enough frames to show the cycle.
func (b brief) loopStep(most int) int64 {
	if period := b.Cycle.Period; b.Step == 0 && (b.MaxFrames > 0 || b.stretches()) {
		for step := int64(1); step <= period/int64(max(most/5, 2)); step++ {
			if period%step == 0 && period/step <= int64(most) {
				return step
			}
		}
	}
	return max(b.Step, 1)
}

// loopSearch says where to look for a loop of at most some frames.
func (b brief) loopSearch(s scene.Panel, most int) seamSearch {
	t, c, search := s.Timeline, b.Cycle, b.seamSearch(s)
	search.multiple = int(b.cycleFrames(t.Step))
	if search.confirm > 0 { // until a ship from the seed would have reached the view
		seed, view := b.Seed.Pattern.Bounds(), b.View
		gap := max(view.X-seed.X-seed.W, seed.X-view.X-view.W, view.Y-seed.Y-seed.H, seed.Y-view.Y-view.H)
		search.confirm = min(max(search.confirm, t.IndexAt(slowestShip*min(gap, sim.Reach/slowestShip))), search.from+settleLimit)
	}
	search.to = max(search.from, search.confirm) + most + 2*s.Style.Warmup()
	if emits(c) || c.Kind == sim.Ash { // ships and debris take time to cross the view
		view, _ := s.Track.Shown(s.Moment(t.AtIndex(0)))
		generations := slowestShip*min(max(view.W, view.H, int64(s.Style.Window.X)), settleLimit/slowestShip) + c.Period + max(c.Searched-t.Start, 0)
		crossing := int(min(ceilDiv(min(generations, b.affordable), t.Step), settleLimit))
		search.to += crossing
		if b.lasts() { // which sees far, and pays for each frame
			search.leap = crossing
		}
	}
	return search
}

// looped returns the timeline of a loop of some frames.
func (b brief) looped(asked timeline.Timeline, start, step int64, loop int) timeline.Timeline {
	fps := b.loopFPS(asked, step)
	drawn := loop * b.plays(asked.Drawn, loop, fps)
	if b.stretches() {
		fps = b.playable(b.fillingFPS(int64(drawn)))
	}
	if b.tinted() {
		start += step * int64(loop) // by then every cell that ever changes has been born in the loop
	}
	t := b.timeline(start, step, drawn, fps)
	t.Loop = loop
	return t
}

// plays returns how often a loop is written. It fills a length in formats that do not
// repeat by themselves, or when a duration is asked for.
func (r PanelRequest) plays(asked, loop int, fps float64) int {
	switch {
	case r.Duration > 0:
		asked = max(int(math.Round(r.beats(r.playing(), fps))), 1)
	case !r.Medium.Video && (!r.Medium.ConstantRate || r.Generations <= 0):
		return max(int(math.Round(r.wants.Loop.Seconds()*fps/float64(loop))), 1)
	case r.Generations == 0 && r.FPS == 0:
		asked = int(float64(asked) * fps / defaultFPS) // a slower pace does not lengthen the clip
	}
	exact := float64(asked) / float64(loop)
	plays := max(int(math.Round(exact)), 1)
	// It rounds the other way if that would break a bound.
	switch length := r.hold() + r.span(int64(plays*loop), fps); {
	case r.stretches() && r.MaxFrames > 0:
		plays = min(plays, r.MaxFrames/loop)
	case r.stretches():
	case length < r.Site.MinDuration:
		plays = int(math.Ceil(exact))
	case length > r.Site.MaxDuration && r.Site.MaxDuration > 0:
		plays = int(exact)
	}
	return max(plays, 1)
}
