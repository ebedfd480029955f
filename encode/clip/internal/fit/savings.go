package fit

import (
	"cmp"
	"image"
	"math"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/palettes"
)

const (
	// A picture is shrunk no further than this before frames are given up, nor
	// past smallestSide after.
	smallSide    = 200
	smallestSide = 64
	// fewestFrames is the least that a budget reduces an animation to.
	fewestFrames = 4
)

// leaner lists ever leaner ways to make a clip, giving up the least visible thing
// first. Each covers the same generations in the same time.
func leaner(c Clip, soft bool) []*candidate {
	r := c.First.Request
	s := &savings{asked: c.First, soft: soft, last: r, cell: cell(c.First), list: asAsked(plan.FilmRequest{Request: r}, c)}
	leastCell := 1.0 // cells that had a pixel each keep it while there are frames to give
	if s.cell < 1 {
		leastCell = 0
	}
	// In a picture of exact size, smaller cells leave a border, so they go last.
	shrinks := r.Size == image.Point{}

	s.dropLight()
	s.dropShades()
	s.dropGround()
	if shrinks {
		s.shrink(smallSide, 2)
	}
	s.dropTrail()
	if shrinks {
		s.shrink(smallSide, leastCell)
	}
	s.skipFrames()
	s.shrink(smallestSide, 0)
	return s.list
}

// asAsked lists a clip as it is, and then compressed harder. That doubles the time to
// save a per cent or two, so leaner candidates go without.
func asAsked(r plan.FilmRequest, c Clip) []*candidate {
	list := []*candidate{{request: r, clip: &c}}
	if o := c.Output; !o.Format.Traits().ConstantRate && o.Format != encode.APNG && !o.Thorough {
		list = append(list, &candidate{request: r, thorough: true})
	}
	return list
}

// savings is that list in the making. Each candidate keeps the savings of the last.
type savings struct {
	asked plan.Plan
	soft  bool // what was given must stay as it is
	last  plan.Request
	cell  float64
	list  []*candidate
}

func (s *savings) add() {
	s.list = append(s.list, &candidate{request: plan.FilmRequest{Request: s.last}})
}

// compressed reports whether what a frame shows has any bearing on its size.
func (s *savings) compressed() bool { return !s.last.Medium.ConstantRate }

// dropLight gives up what makes every pixel change in every frame.
func (s *savings) dropLight() {
	if s.soft || !s.compressed() {
		return
	}
	if s.last.FrameRate > s.asked.Timeline.FPS {
		s.last.FrameRate, s.last.Tween = 0, ""
		s.add()
	}
	if s.last.Glow > 0 {
		s.last.Glow = 0
		s.add()
	}
}

func (s *savings) dropShades() {
	for _, s.last.Shades = range fewerShades(s.asked, s.soft) {
		s.add()
	}
}

// fewerShades lists the counts of shades to try, from more to fewer.
func fewerShades(p plan.Plan, soft bool) (counts []int) {
	if p.Request.Medium.ConstantRate || soft && p.Request.Shades != 0 {
		return nil
	}
	for _, shades := range []int{8, 4, 3, 2, 1} {
		if shades < p.Style.Shades && p.Style.Warmup() > 0 {
			counts = append(counts, shades)
		}
	}
	return counts
}

func (s *savings) dropTrail() {
	if s.asked.Style.Trail > 0 && s.compressed() && (!s.soft || s.last.Trail == 0) {
		s.last.Trail = plan.NoTrail
		s.add()
	}
}

// dropGround saves most of the bytes of a followed ship, whose lines move in every frame.
func (s *savings) dropGround() {
	if s.last.RulesGround(s.asked.Track) && (!s.soft || s.last.Grid == "") {
		s.last.Grid = palettes.NoGrid
		s.add()
	}
}

func (s *savings) shrink(leastSide, leastCell float64) {
	p, was := s.asked, cell(s.asked)
	zooms, exact := p.Track.Zooms(), p.Request.Size != image.Point{}
	if s.soft && p.Request.Cell != 0 || exact && (zooms || !s.compressed()) {
		return
	}
	for next := smallerCell(s.cell); next >= leastCell; next = smallerCell(next) {
		size := image.Pt(int(float64(p.Style.Size.X)*next/was), int(float64(p.Style.Size.Y)*next/was))
		if float64(max(size.X, size.Y)) < leastSide {
			return
		}
		if s.cell = next; zooms {
			s.last.Size = image.Pt(max(size.X, 1), max(size.Y, 1))
		} else {
			s.last.Cell = next
		}
		s.add()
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
func (s *savings) skipFrames() {
	p, t, loop := s.asked, s.asked.Timeline, int64(s.asked.CellLoop)
	if s.soft && (p.Request.Step != 0 || p.Request.FPS != 0) {
		return
	}
	for factor, last := int64(2), int64(1); cmp.Or(loop, int64(t.Drawn))/factor >= fewestFrames; factor++ {
		stills := plan.Freezes(p.Cycle, t.Start, t.Step*factor) && !plan.Freezes(p.Cycle, t.Start, t.Step)
		if loop%factor == 0 && factor*5 >= last*6 && !stills {
			s.last.Timing, last = withLargerStep(p, factor), factor
			s.add()
		}
	}
}

// withLargerStep returns p's timing with a larger step, and frames that last as much longer.
func withLargerStep(p plan.Plan, factor int64) plan.Timing {
	t := p.Request.Timing
	t.FrameRate, t.Tween = 0, ""
	t.Step, t.EndStep, t.FPS = p.Timeline.Step*factor, p.Timeline.EndStep*factor, max(p.Timeline.FPS/float64(factor), plan.MinFPS)
	switch {
	case t.EndStep > 0:
		t.Duration = p.Timeline.Length()
	case p.Timeline.Loop > 0:
	case t.Duration > 0:
		t.Generations, t.FPS = p.Generations, 0
	case t.Generations == 0 && (p.Request.MaxFrames > 0 || p.From.Options.MaxWork > 0):
		t.Generations = p.Generations // or fewer frames would be taken as room for more
	}
	return t
}
