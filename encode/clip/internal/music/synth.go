package music

import (
	"math"
	"slices"
)

// A partial is one sine wave of a voice. Times are in seconds.
type partial struct {
	ratio, level float64 // to the note's own pitch and level
	rise, fall   float64 // time constants
}

// A voice is an instrument.
type voice []partial

var (
	// Like a music box: the overtones go first.
	bell = voice{{1, 1, 0.002, 0.42}, {2, 0.35, 0.002, 0.2}, {3, 0.1, 0.002, 0.11}, {4, 0.14, 0.001, 0.06}}
	bass = voice{{1, 0.8, 0.008, 0.5}, {2, 0.45, 0.008, 0.35}, {3, 0.18, 0.008, 0.2}}
	// The second wave is a little sharp, which makes a slow shimmer.
	pad = voice{{1, 0.42, 0.6, 1.5}, {2.003, 0.12, 0.8, 1.4}}
)

// Below this level a wave is dropped.
const inaudible = 3e-4

// A wave is a sine that dies away. Each value follows from the two before it.
type wave struct {
	now, before float64
	a, b        float64
	gain        sample
	left        int // samples
}

func newWave(hertz, fall, level, pan float64) wave {
	step, decay := 2*math.Pi*hertz/rate, math.Exp(-1/(fall*rate))
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	return wave{
		before: -math.Sin(step) / decay, a: 2 * decay * math.Cos(step), b: decay * decay,
		gain: sample{level * left, level * right}, left: int(fall * rate * math.Log(math.Abs(level)/inaudible)),
	}
}

func (w *wave) addTo(block []sample) {
	now, before, a, b, left, right := w.now, w.before, w.a, w.b, w.gain[0], w.gain[1]
	for i := range block[:max(0, min(len(block), w.left))] {
		block[i][0] += left * now
		block[i][1] += right * now
		now, before = a*now-b*before, now
	}
	w.now, w.before, w.left = now, before, w.left-len(block)
}

// A synth holds everything that is sounding.
type synth struct {
	waves []wave
	room  [4]echo
}

// An echo is a delay that dulls what passes through it.
type echo struct {
	line []float64
	at   int
	dull float64
}

func newSynth() *synth {
	s := new(synth)
	// Primes, so that the echoes never line up.
	for i, n := range []int{3253, 4177, 5443, 6841} {
		s.room[i].line = make([]float64, n)
	}
	return s
}

// strike starts a note. Each partial is the difference of two waves; as the
// brief one dies, the note rises from silence, with no click.
func (s *synth) strike(n note) {
	for _, p := range n.voice {
		hertz, level := n.pitch.hertz()*p.ratio, n.level*p.level
		s.waves = append(s.waves, newWave(hertz, p.fall, level, n.pan), newWave(hertz, p.rise, -level, n.pan))
	}
}

// render adds the next samples to a silent block.
func (s *synth) render(block []sample) {
	for i := range s.waves {
		s.waves[i].addTo(block)
	}
	s.waves = slices.DeleteFunc(s.waves, func(w wave) bool { return w.left <= 0 })
	s.reverberate(block)
}

// reverberate adds the sound of a hall: four echoes, each fed by all four
// through a Hadamard matrix.
func (s *synth) reverberate(block []sample) {
	const feedback, brightness, wet = 0.68 / 2, 0.4, 0.16
	for i, dry := range block {
		var out [4]float64
		for k := range s.room {
			e := &s.room[k]
			e.dull += brightness * (e.line[e.at] - e.dull)
			out[k] = e.dull
		}
		a, b, c, d := out[0]+out[1], out[0]-out[1], out[2]+out[3], out[2]-out[3]
		for k, mixed := range [4]float64{a + c, b + d, a - c, b - d} {
			e := &s.room[k]
			e.line[e.at] = dry[k%2] + feedback*mixed
			if e.at++; e.at == len(e.line) {
				e.at = 0
			}
		}
		block[i] = sample{dry[0] + wet*(out[0]+out[2]), dry[1] + wet*(out[1]+out[3])}
	}
}
