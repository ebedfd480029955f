package music

import (
	"math"
	"slices"
	"time"
)

// A Pulse is the hits and the loudness of a recording. Hear is given its levels, a Step apart.
//
// A hit is a sudden rise in some band of pitch above all that the band held just
// before. So a drum stands out from a held chord, however loud that is.
type Pulse struct {
	Step time.Duration

	powers [blur][4]float64 // of the last steps, newest first
	levels [blur + memory][4]float64

	rises, loudness []float32 // at each step
	sum             float64   // of loudness
}

const (
	blur   = 3  // steps over which a level is taken; one alone would ripple with a bass note
	memory = 16 // steps before those, which a hit must stand above

	closestHits = 90 * time.Millisecond
	// A hit far weaker than another this near is an ornament, such as a hi-hat between the beats.
	neighbourhood = time.Second
	release       = 140 * time.Millisecond // in which loudness falls by two thirds
)

// Hear adds a step, with the level of each band from low to high.
func (p *Pulse) Hear(bands [4]float64) {
	const sudden, audible, clear = 1.4, 0.001, 0.12
	weights := [4]float64{1, 1.2, 1.8, 1.5} // the ear makes more of the middle
	copy(p.powers[1:], p.powers[:])
	copy(p.levels[1:], p.levels[:])
	var rise, total, totalBefore float64
	for b, level := range bands {
		p.powers[0][b] = level * level
		var power, before float64
		for _, powers := range p.powers {
			power += powers[b] / blur
		}
		for _, levels := range p.levels[blur:] {
			before = max(before, levels[b])
		}
		p.levels[0][b] = math.Sqrt(power)
		rise += weights[b] * max(p.levels[0][b]-sudden*before, 0)
		total, totalBefore = total+power, totalBefore+before*before
	}
	if rise < audible+clear*math.Sqrt(totalBefore) {
		rise = 0
	}
	loudness := math.Sqrt(total)
	if n := len(p.loudness); n > 0 {
		loudness = max(loudness, float64(p.loudness[n-1])*math.Exp(-p.Step.Seconds()/release.Seconds()))
	}
	p.rises, p.loudness, p.sum = append(p.rises, float32(rise)), append(p.loudness, float32(loudness)), p.sum+loudness
}

// Hits returns their times, in order.
func (p *Pulse) Hits() (hits []time.Duration) {
	const weakest = 0.22
	around := func(i int, d time.Duration) (first int, rises []float32) {
		n := int(d / p.Step)
		return max(i-n, 0), p.rises[max(i-n, 0):min(i+n+1, len(p.rises))]
	}
	for i, rise := range p.rises {
		if rise == 0 {
			continue
		}
		first, near := around(i, closestHits)
		_, far := around(i, neighbourhood)
		if first+slices.Index(near, slices.Max(near)) == i && rise >= weakest*slices.Max(far) {
			hits = append(hits, time.Duration(max(i-blur/2, 0))*p.Step)
		}
	}
	return hits
}

// Loudness returns that at a time, as a multiple of its mean. In a silent recording it is 1.
func (p *Pulse) Loudness(at time.Duration) float64 {
	const silent = 1e-4
	n := len(p.loudness)
	if p.sum <= silent*float64(n) {
		return 1
	}
	return float64(p.loudness[min(max(int(at/p.Step), 0), n-1)]) * float64(n) / p.sum
}
