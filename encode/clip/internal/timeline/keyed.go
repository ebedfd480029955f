package timeline

import "slices"

// Moment is a generation, and how far the run is towards the very next.
type Moment struct {
	Generation int64
	Phase      float64
}

type keyed struct {
	positions  []float64 // of each beat: an index, plus a phase
	firstBeats []int     // of each index
}

// Through returns t with one beat for each moment. They may pause or fall, but the
// indexes still rise with the generations, so that trails always show the past.
func (t Timeline) Through(moments []Moment) Timeline {
	t.Listed = nil
	for _, m := range moments {
		t.Listed = append(t.Listed, m.Generation)
		if m.Phase > 0 {
			t.Listed = append(t.Listed, m.Generation+1)
		}
	}
	slices.Sort(t.Listed)
	t.Listed = slices.Compact(t.Listed)
	t.Start, t.Drawn = t.Listed[0], len(t.Listed)
	if t.Drawn > 1 {
		t.Step = t.Listed[1] - t.Start
	}
	t.keyed = &keyed{make([]float64, len(moments)), make([]int, t.Drawn)}
	for beat, m := range slices.Backward(moments) {
		index, _ := slices.BinarySearch(t.Listed, m.Generation)
		t.keyed.positions[beat], t.keyed.firstBeats[index] = float64(index)+m.Phase, beat
		if m.Phase > 0 {
			t.keyed.firstBeats[index+1] = beat
		}
	}
	return t
}

// Ease is how a glide gathers and loses speed.
type Ease string

// The eases. The zero Ease is Linear.
const (
	Linear Ease = "linear"
	In     Ease = "in"
	Out    Ease = "out"
	InOut  Ease = "in-out"
)

// Along returns how much of the way is covered after a share of the time.
func (e Ease) Along(t float64) float64 {
	switch e {
	case In:
		return t * t
	case Out:
		return t * (2 - t)
	case InOut:
		return t * t * (3 - 2*t)
	}
	return t
}
