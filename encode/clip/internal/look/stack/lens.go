package stack

import (
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

var usualFall = math.Cos(usualTilt * math.Pi / 180)

// lens turns the flat picture about its middle, tips it over, and moves it.
type lens struct {
	fromX, fromY float64 // the flat picture's middle
	x, y         float64 // where that lands
	scale        float64
	sin, cos     float64 // of the yaw
	rise, fall   float64 // the sine and cosine of the tilt
	lean         float64 // 0 from straight above, and 1 from the usual tilt or lower
	solid        float64 // the same, but 1 much sooner: how far it has turned from flat cells into cubes
	layer        float64 // the pixels that a layer takes
	depth        float64 // the layers until the tower has faded away
}

func (l lens) place(flatX, flatY float64) (x, y float64) {
	x, y = (flatX-l.fromX)*l.scale, (flatY-l.fromY)*l.scale
	return l.x + x*l.cos - y*l.sin, l.y + (x*l.sin+y*l.cos)*l.rise
}

func (d *directed) lensOf(s look.Style, f *look.Frame) lens {
	return d.lens(s, f.View, f.Beat, f.Along, float64(len(f.Layers))+f.Phase)
}

// lens returns that of a view, at a moment when some layers have been built.
func (d *directed) lens(s look.Style, v camera.View, beat, along, built float64) lens {
	w, h, px := float64(s.Size.X), float64(s.Size.Y), v.Px/float64(v.Block)
	l := lens{fromX: w / 2, fromY: h / 2, scale: 1}
	l.rise, l.fall = math.Sincos(d.tilt.at(beat) * math.Pi / 180)
	l.sin, l.cos = math.Sincos(d.bearing(beat, along) * math.Pi / 180)
	l.lean = min(l.fall/usualFall, 1)
	l.solid = timeline.InOut.Along(min(l.fall/0.4, 1))

	across, deep := d.extent(s, v)
	r := room{
		width: w, height: h, top: min(max(float64(d.run.Top), h*0.11), h/2), foot: h * 0.99,
		px: px, across: mix(v.W, across, l.lean), deep: mix(v.H, deep, l.lean),
	}
	if !d.run.OwnScale {
		l.scale = d.scale(l, r, min(w/v.W, h/v.H))
	}
	sideways, towards := d.slant(l)
	l.layer, l.depth = d.layersIn(l, r, towards)

	// It opens in the middle, and rises as the tower grows beneath it. One of a given depth may end in the middle.
	final := r.top + r.deep*px*l.scale*l.rise*0.4
	if d.Depth > 0 {
		final = max(final, (h-l.depth*l.layer)/2)
	}
	l.x, l.y = w/2, mix(h/2, final, timeline.Out.Along(min((built-1)/max(l.depth-1, 1), 1))*l.lean)
	spare := max(w-r.across*px*l.scale*0.7, 0) / 2 // a ship leaves room for its rope
	l.x += l.lean * spare * math.Tanh(sideways*px*l.scale*l.depth*0.35/max(spare, 1))
	return l
}

// room is a picture, and the subject that must stand in it.
type room struct {
	width, height float64
	top, foot     float64 // the rows that words leave to the tower
	px            float64 // of a cell in the flat picture
	across, deep  float64 // the subject's cells, across the picture and into it
}

// below returns the pixels that are left under the top layer.
func (r room) below(l lens) float64 { return r.foot - r.top - r.deep*r.px*l.scale*l.rise*0.7 }

// scale returns that at which the top layer takes the picture's width, and up to half of the
// tower's rows. It is less if a given depth would not fit. Flat, the view would fit at some pixels a cell.
func (d *directed) scale(l lens, r room, flat float64) float64 {
	const closest = 9 // cells more than the subject, which matter only for a small one
	rows := r.foot - r.top
	tipped := min(r.width/math.Hypot(r.across, closest*l.lean), mix(r.height, rows/2, l.lean)/(r.deep*max(l.rise, 0.5)))
	l.scale = tipped / mix(flat, r.px, l.lean)
	if d.Depth == 0 {
		return l.scale
	}
	return l.scale * min(rows/(rows-r.below(l)+float64(d.Depth)*r.px*l.scale*l.fall), 1)
}

// slant returns the cells by which a followed ship moves from layer to layer, across the picture and out of it.
func (d *directed) slant(l lens) (sideways, towards float64) {
	drift := d.run.Track.Drift
	each := float64(d.run.Timeline.Step) / float64(max(drift.Period, 1))
	dx, dy := float64(drift.DX), float64(drift.DY)
	return (dx*l.cos - dy*l.sin) * each, (dx*l.sin + dy*l.cos) * each
}

// layersIn returns the pixels that a layer takes, and how many there are. Unless a depth
// was given they fill the room, where a ship that comes towards us leaves a shorter rope.
func (d *directed) layersIn(l lens, r room, towards float64) (layer, depth float64) {
	layer, depth = r.px*l.scale, float64(d.Depth)
	if d.Depth == 0 {
		tall := max(r.below(l), r.height/4) / max(max(l.fall, usualFall)-towards*l.rise*l.lean, 0.3)
		layer = max(layer, tall/d.layers)
		depth = tall / layer
	}
	return max(layer*l.fall, 1e-6), depth
}

// extent returns the most cells that the subject spans across the picture, and into it, as the camera turns.
func (d *directed) extent(s look.Style, v camera.View) (across, deep float64) {
	corners := 0.1 // how much they count: most patterns are nearer an oval than a box
	rows := v.H
	if s.Hex {
		rows /= camera.HexHeight
	}
	if s.Board.W <= int64(v.W)+1 && s.Board.H <= int64(rows)+1 {
		corners = 1.15
	}
	span := func(a, b float64) float64 { return mix(math.Hypot(a, b), math.Abs(a)+math.Abs(b), corners) }
	for _, yaw := range d.bearings {
		sin, cos := math.Sincos(yaw * math.Pi / 180)
		across, deep = max(across, span(v.W*cos, v.H*sin)), max(deep, span(v.W*sin, v.H*cos))
	}
	return across, deep
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }
