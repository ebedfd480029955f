package music

import (
	"math"
	"slices"
	"time"
)

// A Pulse is the hits and the loudness of a recording. Hear is given its levels, a Step apart.
//
// A hit is a sudden rise in some bands of pitch above all that they held just before.
// Rises are taken in the roots of levels, much as the ear takes them, so a drum stands
// out from a held chord, however loud that is.
type Pulse struct {
	Step time.Duration

	bands           []band
	rises, loudness []float32 // at each step
	sum             float64   // of loudness
}

// band is the last steps of one band, newest first.
type band struct {
	powers [blur]float64
	roots  [blur + memory]float64
}

const (
	blur    = 4                      // steps over which a level is taken; one alone would ripple with a bass note
	memory  = 8                      // steps before those, which a hit must stand above
	release = 140 * time.Millisecond // in which loudness falls by two thirds
)

// hear adds a step, and returns the band's power, its root, and the highest root before.
func (b *band) hear(level float64) (power, root, before float64) {
	copy(b.powers[1:], b.powers[:])
	copy(b.roots[1:], b.roots[:])
	b.powers[0] = level * level
	for _, p := range b.powers {
		power += p / blur
	}
	b.roots[0] = math.Sqrt(math.Sqrt(power))
	return power, b.roots[0], slices.Max(b.roots[blur:])
}

// Hear adds a step, with the level of each band.
func (p *Pulse) Hear(levels []float64) {
	// Steady noise rises by up to 0.13 of what it held, and drums in a dense mix by 0.2 or more.
	const audible, sudden = 0.06, 0.17
	if p.bands == nil {
		p.bands = make([]band, len(levels))
	}
	var rise, total, held float64
	for i, level := range levels {
		power, root, before := p.bands[i].hear(level)
		rise, total, held = rise+max(root-before, 0), total+power, held+before
	}
	if rise < max(audible, sudden*held) {
		rise = 0
	}
	if len(p.rises) < blur+memory { // a start rises from nothing, and must not outshine the first beat
		rise = min(rise, 4*audible)
	}
	loudness := math.Sqrt(total)
	if n := len(p.loudness); n > 0 {
		loudness = max(loudness, float64(p.loudness[n-1])*math.Exp(-p.Step.Seconds()/release.Seconds()))
	}
	p.rises, p.loudness, p.sum = append(p.rises, float32(rise)), append(p.loudness, float32(loudness)), p.sum+loudness
}

// Hits returns their times, in order. Ornaments are left out, or the picture would never
// rest: a weaker note close to a strong one, and a faint one between two that are strong.
func (p *Pulse) Hits() (hits []time.Duration) {
	const same, near, far = 90 * time.Millisecond, 250 * time.Millisecond, time.Second
	const weaker, faint = 0.7, 0.4
	for i, rise := range p.rises {
		if rise == 0 {
			continue
		}
		before, after := p.strongest(i, same)
		nearBefore, nearAfter := p.strongest(i, near)
		farBefore, farAfter := p.strongest(i, far)
		if i+int(far/p.Step) >= len(p.rises) { // the beat goes on past the end
			farAfter = farBefore
		}
		if rise > before && rise >= after && rise >= weaker*max(nearBefore, nearAfter) && rise >= faint*min(farBefore, farAfter) {
			hits = append(hits, time.Duration(max(i-1, 0))*p.Step) // a rise peaks just after it begins
		}
	}
	return hits
}

// strongest returns the highest rises within some time before a step, and after it.
func (p *Pulse) strongest(step int, within time.Duration) (before, after float32) {
	for n := 1; n <= int(within/p.Step); n++ {
		if step-n >= 0 {
			before = max(before, p.rises[step-n])
		}
		if step+n < len(p.rises) {
			after = max(after, p.rises[step+n])
		}
	}
	return before, after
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
