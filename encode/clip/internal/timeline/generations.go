package timeline

import (
	"math"
	"math/bits"
)

// Generation returns the drawn generation of an index.
func (t Timeline) Generation(index int) int64 {
	if last := len(t.Listed) - 1; last >= 0 && index >= 0 {
		return t.Listed[min(index, last)] + int64(max(index-last, 0))*t.Step
	}
	if t.EndStep == 0 || index <= 0 {
		return t.Start + int64(index)*t.Step
	}
	step, total := t.glide(index)
	return t.Start + Rounded(total, min(step, step*t.ratio()))
}

// Rounded rounds a number of generations by under an eighth of a step. That cannot
// be seen, and lets HashLife reuse what it has worked out.
func Rounded(generations, step float64) int64 {
	unit := int64(1) << max(bits.Len64(uint64(step))-4, 0)
	return int64(math.Round(generations/float64(unit))) * unit
}

// Last returns about the last generation, even if it is too large to be counted.
func (t Timeline) Last() float64 {
	total := float64(t.Drawn-1) * float64(t.Step)
	if t.EndStep > 0 {
		_, total = t.glide(t.Drawn - 1)
	}
	return float64(t.Start) + total
}

// ratio is each step of a glide over the one before.
func (t Timeline) ratio() float64 {
	return math.Pow(float64(t.EndStep)/float64(t.Step), 1/float64(max(t.Drawn-2, 1)))
}

// glide returns the step that leads to an index, and the sum of the steps so far.
func (t Timeline) glide(index int) (step, total float64) {
	first, ratio := float64(t.Step), t.ratio()
	growth := math.Pow(ratio, float64(index))
	return first * growth / ratio, first * (growth - 1) / (ratio - 1)
}

// IndexAt returns the first index at or after a generation.
func (t Timeline) IndexAt(generation int64) (index int) {
	if generation > t.Start && t.EndStep == 0 && t.Listed == nil {
		return int(min((generation-t.Start+t.Step-1)/t.Step, MaxFrames))
	}
	for index < t.Drawn && t.Generation(index) < generation {
		index++
	}
	return index
}

// Before returns the index that lies some way before another, or as far as generation 0 allows.
func (t Timeline) Before(index, distance int) int {
	return int(max(int64(index-distance), -t.Start/t.Step))
}

// Along returns the share of the run that lies before a frame. A loop reaches 1 only as it begins again.
func (t Timeline) Along(f Frame) float64 {
	if t.Loop > 0 {
		return (float64(f.Index) + f.Phase) / float64(t.Drawn)
	}
	return f.Beat / float64(max(t.Beats()-1, 1))
}
