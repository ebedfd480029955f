package fit

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
)

const (
	// A picture is shrunk no further than smallSide before frames are given up, nor past
	// smallestSide after. A film's words need readableSide.
	readableSide, smallSide, smallestSide = 400, 200, 64
	// fewestFrames is the least that a budget reduces a clip to.
	fewestFrames = 4
	// smoothEnough is the frames a second of a film that has given up those between generations.
	smoothEnough = 15
)

// leaner lists ever leaner ways to make a clip, giving up the least visible thing
// first. Each covers the same generations in the same time.
func leaner(c Clip, soft bool) []*candidate {
	l := &ladder{asked: c, soft: soft, last: c.Request, cell: cell(c.First), rungs: []*candidate{{request: c.Request, clip: &c}}}
	if c.Output.Traits().Thorough && !c.Output.Thorough {
		// It doubles the time, and saves a GIF only a few per cent, so leaner candidates go without.
		l.rungs = append(l.rungs, &candidate{request: c.Request, thorough: true})
	}
	if !c.Request.Alone() {
		l.last.Size, l.last.Rate = c.Size, c.Rate
	}
	side, leastCell := float64(smallSide), 0.0
	if !c.Request.Alone() || len(c.First.Overlay.Labels) > 0 {
		side = readableSide
	}
	if l.cell >= 1 {
		leastCell = 1 // cells that had a pixel each keep it while there are frames to give
	}
	mild, drastic := l.savings()
	if l.compressed() {
		l.dropBetween()
		l.simplify(mild)
		l.shrink(side, 2)
		l.simplify(drastic)
	}
	l.slow(smoothEnough / 2.0)
	l.shrink(smallSide, leastCell)
	l.skipFrames()
	l.shrink(smallestSide, 0)
	return l.rungs
}

// ladder is that list in the making. Each rung keeps the savings of the last.
//
// A panel that is alone has fewer pixels by smaller cells, and fewer frames by a larger
// step. Any other film has labels and keys that are set in time, so its panels keep
// their generations, and it is the film that has a smaller size or rate.
type ladder struct {
	asked Clip
	soft  bool // what was given must stay as it is
	last  plan.Request
	cell  float64
	rungs []*candidate
}

// add makes a rung by changing a copy of the last, and each of its panels.
func (l *ladder) add(change func(i int, p *plan.PanelRequest)) {
	l.last = l.last.Clone()
	for i, p := range l.last.Panels() {
		change(i, p)
	}
	l.rungs = append(l.rungs, &candidate{request: l.last})
}

// compressed reports whether what a frame shows has any bearing on its size.
func (l *ladder) compressed() bool { return !l.last.Medium.ConstantRate }

// savings returns those that each panel's look offers.
func (l *ladder) savings() (mild, drastic [][]look.Saving) {
	for _, s := range l.asked.Scenes {
		for _, p := range s.Panels {
			if p.Only != nil && *p.Only > 0 {
				continue // a strip is one request
			}
			first, second := p.Style.Look.Cheaper(p.Style)
			asked := l.asked.Request.Panels()[len(mild)].Form
			mild, drastic = append(mild, l.allowed(first, asked)), append(drastic, l.allowed(second, asked))
		}
	}
	return mild, drastic
}

// allowed drops the savings that would undo what was given, under a soft limit.
func (l *ladder) allowed(savings []look.Saving, given look.Form) []look.Saving {
	return slices.DeleteFunc(savings, func(save look.Saving) bool {
		f := given
		save(&f)
		return l.soft && f != look.Form{Glow: cmp.Or(given.Glow, f.Glow), Shades: cmp.Or(given.Shades, f.Shades), Grid: cmp.Or(given.Grid, f.Grid), Trail: cmp.Or(given.Trail, f.Trail)}
	})
}

// simplify has every panel take its savings in turn.
func (l *ladder) simplify(savings [][]look.Saving) {
	for n := 0; slices.ContainsFunc(savings, func(own []look.Saving) bool { return n < len(own) }); n++ {
		l.add(func(i int, p *plan.PanelRequest) {
			if i < len(savings) && n < len(savings[i]) {
				savings[i][n](&p.Form)
			}
		})
	}
}

// dropBetween gives up the frames between generations.
func (l *ladder) dropBetween() {
	if p := l.asked.First; l.last.Alone() && !l.soft && p.Request.FrameRate > p.Timeline.FPS {
		l.add(func(_ int, p *plan.PanelRequest) { p.FrameRate, p.Tween = 0, "" })
	}
	l.slow(smoothEnough)
}

// slow holds a film's rate to some most.
func (l *ladder) slow(most float64) {
	if l.last.Rate > most {
		l.last.Rate = most
		l.add(func(int, *plan.PanelRequest) {})
	}
}

func (l *ladder) shrink(leastSide, leastCell float64) {
	if l.last.Alone() {
		l.shrinkCells(leastSide, leastCell)
		return
	}
	for r := &l.last; float64(max(r.Size.X, r.Size.Y)*4/5) >= leastSide && min(r.Size.X, r.Size.Y) >= 20; {
		r.Size, r.Site.Safe = r.Size.Mul(4).Div(5), image.Rectangle{r.Site.Safe.Min.Mul(4).Div(5), r.Site.Safe.Max.Mul(4).Div(5)}
		l.add(func(_ int, p *plan.PanelRequest) { p.Cell *= 0.8 })
	}
}

func (l *ladder) shrinkCells(leastSide, leastCell float64) {
	p, was := l.asked.First, cell(l.asked.First)
	resizes, exact := p.Track.Zooms() || l.last.LookSized, p.Request.Size != image.Point{} && !l.last.LookSized
	// In a picture of exact size, smaller cells leave a border, so they go last.
	if l.soft && p.Request.Cell != 0 || l.last.Medium.Vector || exact && (resizes || !l.compressed() || leastSide > smallestSide) {
		return
	}
	for next := smallerCell(l.cell); next >= max(leastCell, p.Request.LeastCell()); next = smallerCell(next) {
		size := image.Pt(int(float64(p.Style.Size.X)*next/was), int(float64(p.Style.Size.Y)*next/was))
		if float64(max(size.X, size.Y)) < leastSide {
			return
		}
		l.cell = next
		if resizes {
			l.last.Size = image.Pt(max(size.X, 1), max(size.Y, 1))
		}
		l.add(func(_ int, p *plan.PanelRequest) {
			if !resizes || l.last.LookSized && p.Cell > 0 {
				p.Cell = next
			}
		})
	}
}

// smallerCell returns the next cell size down: about a fifth less, and whole.
func smallerCell(cell float64) float64 {
	if cell > 1 {
		return max(min(math.Ceil(cell)-1, math.Round(cell*0.8)), 1)
	}
	return 1 / math.Ceil(1/cell*1.25)
}

// skipFrames multiplies the step, by about a fifth more each time. A loop stays
// whole only if the factor divides it.
func (l *ladder) skipFrames() {
	const slowest = 4
	l.slow(slowest)
	p, t, loop := l.asked.First, l.asked.First.Timeline, int64(l.asked.First.CellLoop)
	if !l.last.Alone() || p.Request.Teaches() || l.soft && (p.Request.Step != 0 || p.Request.FPS != 0) {
		return
	}
	for factor, last := int64(2), int64(1); cmp.Or(loop, int64(t.Drawn))/factor >= fewestFrames; factor++ {
		stills := plan.Freezes(p.Cycle, t.Start, t.Step*factor) && !plan.Freezes(p.Cycle, t.Start, t.Step)
		if loop%factor == 0 && factor*5 >= last*6 && !stills {
			last = factor
			l.add(func(_ int, r *plan.PanelRequest) { r.Timing = withLargerStep(p, factor) })
		}
	}
}

// withLargerStep returns p's timing with a larger step, and frames that last as much longer.
func withLargerStep(p plan.Panel, factor int64) plan.Timing {
	t := p.Request.Timing
	t.FrameRate, t.Tween = 0, ""
	t.Step, t.EndStep, t.FPS = p.Timeline.Step*factor, p.Timeline.EndStep*factor, max(p.Timeline.FPS/float64(factor), plan.MinFPS)
	switch {
	case t.EndStep > 0:
		t.Duration = p.Timeline.Length()
	case p.Timeline.Loop > 0:
		t.OnCycle = plan.Loop
	case t.Duration > 0:
		t.Generations, t.FPS = p.Generations, 0
	case t.Generations == 0 && (p.Request.MaxFrames > 0 || p.Request.Replay.MaxWork > 0):
		t.Generations = p.Generations // or fewer frames would be taken as room for more
	}
	return t
}
