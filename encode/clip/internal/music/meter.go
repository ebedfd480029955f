package music

import "math"

// A meter measures integrated loudness, as ITU-R BS.1770 defines it: the mean
// power of 400 ms windows after two filters, with the quiet windows left out.
type meter struct {
	filters [2][2][2]float64 // the state of each channel's stages
	tenths  [4]float64       // the energy of the latest tenths of a second
	samples int64
	total   float64
	// The windows, gathered by loudness so that memory is flat.
	bins [bins]struct{ count, power float64 }
}

const (
	tenth = rate / 10

	quietest    = -70 // LUFS
	binsPerUnit = 10
	bins        = 100 * binsPerUnit
)

// The two stages at 48 kHz: a shelf that lifts the treble, and a high pass.
var weighting = [2]struct{ b0, b1, b2, a1, a2 float64 }{
	{1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585},
	{1, -2, 1, -1.99004745483398, 0.99007225036621},
}

func loudness(power float64) float64 { return -0.691 + 10*math.Log10(power) }

func (m *meter) add(block []sample) error {
	for _, s := range block {
		for channel, v := range s {
			for stage := range weighting {
				k, z := &weighting[stage], &m.filters[channel][stage]
				out := k.b0*v + z[0]
				z[0], z[1], v = k.b1*v-k.a1*out+z[1], k.b2*v-k.a2*out, out
			}
			m.tenths[3] += v * v
			m.total += v * v
		}
		if m.samples++; m.samples%tenth == 0 {
			m.endWindow()
		}
	}
	return nil
}

func (m *meter) endWindow() {
	t := m.tenths
	m.tenths = [4]float64{t[1], t[2], t[3]}
	power := (t[0] + t[1] + t[2] + t[3]) / (4 * tenth)
	if l := loudness(power); m.samples >= 4*tenth && l > quietest {
		bin := &m.bins[binOf(l)]
		bin.count, bin.power = bin.count+1, bin.power+power
	}
}

func binOf(lufs float64) int { return min(max(int((lufs-quietest)*binsPerUnit), 0), bins-1) }

// above is the loudness of the windows louder than gate. With none, as in a
// piece shorter than a window, it is that of all the samples.
func (m *meter) above(gate float64) float64 {
	var count, power float64
	for _, bin := range m.bins[binOf(gate):] {
		count, power = count+bin.count, power+bin.power
	}
	if count == 0 {
		return max(loudness(m.total/float64(m.samples)), quietest)
	}
	return loudness(power / count)
}

// gainTo returns the factor that brings what was measured to a loudness.
func (m *meter) gainTo(lufs float64) float64 {
	const relativeGate = -10
	return math.Pow(10, (lufs-m.above(m.above(quietest)+relativeGate))/20)
}
