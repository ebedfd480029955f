package stack

import (
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// path is an angle, in degrees, that glides from stop to stop.
type path []stop

type stop struct {
	beat, angle float64
	ease        timeline.Ease
}

func (p path) at(beat float64) float64 {
	i := slices.IndexFunc(p, func(s stop) bool { return s.beat > beat })
	if i <= 0 {
		return p[(i+len(p))%len(p)].angle
	}
	from, to := p[i-1], p[i]
	return from.angle + (to.angle-from.angle)*to.ease.Along((beat-from.beat)/(to.beat-from.beat))
}

// newPath starts at the angle given, or else at the first key's, or else at the usual.
func (d *directed) newPath(given *float64, usual float64, of func(Key) *float64) (p path) {
	for _, k := range d.Keys {
		if angle := of(k); angle != nil {
			p = append(p, stop{k.At.Seconds() * d.run.Timeline.FPS, *angle, k.Ease})
		}
	}
	switch {
	case given != nil && (p == nil || p[0].beat > 0):
		return slices.Insert(p, 0, stop{angle: *given})
	case p == nil:
		return path{{angle: usual}}
	}
	return p
}

// aim chooses the tilt, the yaw and the orbit.
func (d *directed) aim(s look.Style) {
	const driftASecond, longestDrift, sway = 2.5, 40, 20
	t, tilt := d.run.Timeline, float64(usualTilt)
	if d.run.Marked {
		tilt = markedTilt
	}
	d.tilt = d.newPath(d.Tilt, tilt, func(k Key) *float64 { return k.Tilt })
	d.yaw = d.newPath(d.Yaw, d.bestYaw(s), func(k Key) *float64 { return k.Yaw })
	switch {
	case d.Orbit != nil:
		d.orbit = *d.Orbit
	case d.run.SelfPlaying || d.overhead() || len(d.Keys) > 0:
	case t.Loop > 0:
		d.orbit = min(driftASecond*t.Length().Seconds(), sway)
	case t.Drawn > 1:
		d.orbit = min(driftASecond*t.Length().Seconds(), longestDrift)
	}
	const looks = 12
	for i := range looks + 1 {
		d.bearings = append(d.bearings, d.bearing(float64(i*t.Beats())/looks, float64(i)/looks))
	}
	d.bearings = slices.Compact(d.bearings)
}

// Angles implements look.Turnable.
func (d *directed) Angles() (tilt, yaw float64) { return d.tilt.at(0), d.yaw.at(0) }

// bestYaw returns the bearing that shows the pattern best.
func (d *directed) bestYaw(s look.Style) float64 {
	k, drift := d.run.Track.Keys[len(d.run.Track.Keys)-1], d.run.Track.Drift
	switch {
	case d.overhead():
		return 0
	case drift.Moves() && !s.Hex: // towards us and a little across, so that its rope slants but stays in view
		return 90 - math.Atan2(float64(drift.DY), float64(drift.DX))*180/math.Pi - usualYaw
	}
	// A stream of ships, or else a long pattern, runs across: its near end would hide the rest.
	long := d.run.Stream
	if long == [2]float64{} && k.H > 2*k.W {
		long[1] = 1
	}
	for _, yaw := range []float64{usualYaw, -usualYaw, usualYaw - 90} {
		if sin, cos := math.Sincos(yaw * math.Pi / 180); math.Abs(long[0]*cos-long[1]*sin) > 0.8 {
			return yaw
		}
	}
	return usualYaw
}

// bearing returns the yaw at a beat, some share of the way along the run.
func (d *directed) bearing(beat, along float64) float64 {
	turned := d.orbit * along
	if d.run.Timeline.Loop > 0 {
		turned = 360 * math.Round(d.orbit/360) * along
		if math.Abs(d.orbit) < 180 {
			turned = d.orbit / 2 * math.Sin(2*math.Pi*along)
		}
	}
	return d.yaw.at(beat) + turned
}

// lens turns the flat picture about its middle, tips it over, and moves it.
type lens struct {
	fromX, fromY float64 // the flat picture's middle
	x, y         float64 // where that lands
	scale        float64
	sin, cos     float64 // of the yaw
	rise         float64 // the sine of the tilt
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
	var fall float64
	l.rise, fall = math.Sincos(d.tilt.at(beat) * math.Pi / 180)
	l.sin, l.cos = math.Sincos(d.bearing(beat, along) * math.Pi / 180)
	l.lean = min(fall/math.Cos(usualTilt*math.Pi/180), 1)
	l.solid = timeline.InOut.Along(min(fall/0.4, 1))

	// The top layer takes the picture's width, and up to half of what words leave of its height.
	across, deep := d.extent(s, v)
	across, deep = mix(v.W, across, l.lean), mix(v.H, deep, l.lean)
	top, foot := min(max(float64(d.run.Top), h*0.11), h/2), h*0.99
	if !d.run.OwnScale {
		const closest = 9 // cells more than the subject, which matter only for a small one
		flat := min(w/v.W, h/v.H)
		tipped := min(w/math.Hypot(across, closest*l.lean), mix(h, (foot-top)/2, l.lean)/(deep*max(l.rise, 0.5)))
		l.scale = tipped / mix(flat, px, l.lean)
	}
	room := func() float64 { return foot - top - deep*px*l.scale*l.rise*0.7 }
	if d.Depth > 0 && !d.run.OwnScale {
		l.scale *= min((foot-top)/(foot-top-room()+float64(d.Depth)*px*l.scale*fall), 1)
	}
	drift := d.run.Track.Drift
	each := float64(d.run.Timeline.Step) / float64(max(drift.Period, 1))
	sideways, towards := (float64(drift.DX)*l.cos-float64(drift.DY)*l.sin)*each, (float64(drift.DX)*l.sin+float64(drift.DY)*l.cos)*each
	l.layer, l.depth = px*l.scale, float64(d.Depth)
	if d.Depth == 0 {
		tall := max(room(), h/4) / max(max(fall, math.Cos(usualTilt*math.Pi/180))-towards*l.rise*l.lean, 0.3)
		l.layer = max(l.layer, tall/d.layers)
		l.depth = tall / l.layer
	}
	l.layer = max(l.layer*fall, 1e-6)

	// It opens in the middle, and rises as the tower grows beneath it.
	final := max(top+deep*px*l.scale*l.rise*0.4, (h-l.depth*l.layer)/2*float64(min(d.Depth, 1)))
	l.x, l.y = w/2, mix(h/2, final, timeline.Out.Along(min((built-1)/max(l.depth-1, 1), 1))*l.lean)
	spare := max(w-across*px*l.scale*0.7, 0) / 2 // a ship leaves room for its rope
	l.x += l.lean * spare * math.Tanh(sideways*px*l.scale*l.depth*0.35/max(spare, 1))
	return l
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
