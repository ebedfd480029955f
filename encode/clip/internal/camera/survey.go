package camera

import (
	"math"

	"github.com/lifegif/lifegif/sim"
)

// Seek returns the world at a generation. It is quickest when asked in order.
type Seek func(generation int64) (*sim.World, error)

// maxLooks bounds how often a survey stops to look.
const maxLooks = 96

// Watch finds the action at beats spread through a run. An empty world is taken
// to be where it was last seen.
func Watch(seek Seek, frames int, generation func(beat int) int64, fallback sim.Rect, hex bool) (Sightings, error) {
	var s Sightings
	looks := min(frames, maxLooks)
	for i := range looks {
		frame := i * (frames - 1) / max(looks-1, 1)
		w, err := seek(generation(frame))
		if err != nil {
			return nil, err
		}
		action := w.Bounds() // the seed itself is always shown whole
		if generation(frame) > 0 {
			action = w.Core()
		}
		if !action.Empty() {
			fallback = action
			if hex {
				fallback = unskewCells(w, action)
			}
		}
		s = append(s, Sighting{frame, fallback, w.Population()})
	}
	return s, nil
}

// Repeating returns the view that shows a cycle, and the drift that keeps it in
// view. It looks at the earliest generations that it can, since what repeats is
// the same a billion generations on.
func Repeating(seek Seek, c sim.Cycle) (sim.Rect, Drift, error) {
	d := Drift{DX: c.DX, DY: c.DY, Period: c.Period, Epoch: c.Settles}
	if c.Kind != sim.Spaceship && c.Kind != sim.Puffer {
		d.DX, d.DY = 0, 0
	}
	find := func(w *sim.World, _ int64) sim.Rect { return w.Bounds() }
	switch c.Kind {
	case sim.Ash:
		find = core
	case sim.Gun, sim.Puffer:
		return emitter(seek, c, d)
	}
	body, err := d.sweep(seek, d.Epoch, 4*maxLooks, find)
	return Margin(body), d, err
}

// emitter frames a gun or puffer, with a stretch of what it leaves.
func emitter(seek Seek, c sim.Cycle, d Drift) (sim.Rect, Drift, error) {
	find := core
	if !c.AsGiven {
		d.Epoch = c.Searched
		if d.Moves() {
			find = d.front
		}
	}
	body, err := d.sweep(seek, d.Epoch, maxLooks/4, find)
	if err != nil {
		return sim.Rect{}, d, err
	}
	// A glider takes four generations to cross a cell, and slower ships are rare.
	stream := max(14, side(body)/4)
	allowed, wait := body.Grown(stream), 4*(stream+side(body))
	if d.Moves() {
		speed := max(d.DX, -d.DX, d.DY, -d.DY)
		periods := (max(40, side(body)/2) + speed - 1) / speed
		allowed = allowed.Union(allowed.Moved(-d.DX*periods, -d.DY*periods))
		wait += periods * d.Period
	}
	left, err := d.sweep(seek, d.Epoch+min(wait, 4000), maxLooks/2, func(w *sim.World, generation int64) sim.Rect {
		here := d.carry(allowed, generation)
		return boundsOf(w, func(p sim.Point) bool { return at(p).In(here) })
	})
	// What is left runs off the edge of the picture, rather than stopping short of it.
	return Margin(body).Union(Margin(left).Intersect(allowed)), d, err
}

// sweep joins what find returns through one period, each carried back to the epoch.
func (d Drift) sweep(seek Seek, from, most int64, find func(*sim.World, int64) sim.Rect) (sim.Rect, error) {
	var all sim.Rect
	looks := min(d.Period, most)
	for i := range looks {
		generation := from + i*d.Period/looks
		w, err := seek(generation)
		if err != nil {
			return sim.Rect{}, err
		}
		origin := d.carry(sim.Rect{}, generation)
		all = all.Union(find(w, generation).Moved(-origin.X, -origin.Y))
	}
	return all, nil
}

// carry moves r from the epoch to a generation.
func (d Drift) carry(r sim.Rect, generation int64) sim.Rect {
	dx, fx := d.along(d.DX, generation)
	dy, fy := d.along(d.DY, generation)
	return r.Moved(dx+int64(math.Round(fx)), dy+int64(math.Round(fy)))
}

// front returns the leading part of a puffer that has already laid a long track.
func (d Drift) front(w *sim.World, _ int64) sim.Rect {
	const depth = 30
	body, length := w.Core(), math.Hypot(float64(d.DX), float64(d.DY))
	lead := func(p sim.Point) float64 {
		if !at(p).In(body) {
			return math.Inf(-1)
		}
		return (float64(p.X-body.X)*float64(d.DX) + float64(p.Y-body.Y)*float64(d.DY)) / length
	}
	front := math.Inf(-1)
	for p := range w.Setup().Pattern.Cells() {
		front = max(front, lead(p))
	}
	return boundsOf(w, func(p sim.Point) bool { return lead(p) > front-depth })
}

func boundsOf(w *sim.World, keep func(sim.Point) bool) (all sim.Rect) {
	for p := range w.Setup().Pattern.Cells() {
		if keep(p) {
			all = all.Union(at(p))
		}
	}
	return all
}

func core(w *sim.World, _ int64) sim.Rect { return w.Core() }

func at(p sim.Point) sim.Rect { return sim.Rect{X: p.X, Y: p.Y, W: 1, H: 1} }
