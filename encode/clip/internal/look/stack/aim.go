package stack

import (
	"math"
	"slices"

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
