package music

import (
	"math"
	"slices"
)

// A degree is a step of the C major pentatonic scale, in which no two notes
// clash. Degree 0 is middle C, and an octave has five.
type degree int

const (
	noteC degree = iota
	noteD
	noteE
	noteG
	noteA
	octave
)

// name is the same note in the octave of middle C.
func (d degree) name() degree { return (d%octave + octave) % octave }

func (d degree) hertz() float64 {
	const concertA, semitonesToA = 440, 9
	semitones := 12*int((d-d.name())/octave) + [octave]int{0, 2, 4, 7, 9}[d.name()]
	return concertA * math.Exp2(float64(semitones-semitonesToA)/12)
}

// A chord is three notes, the root first.
type chord [3]degree

var (
	home        = chord{noteC, noteG, noteE}
	progression = []chord{{noteA, noteE, noteC}, home, {noteG, noteD, noteA}, {noteD, noteA, noteC}}
)

// nearest returns d if it is in the chord, and otherwise the closest note that is.
func (c chord) nearest(d degree) degree {
	for _, step := range []degree{0, 1, -1} {
		if slices.Contains(c[:], (d + step).name()) {
			return d + step
		}
	}
	return d
}

// A note is struck at the start of a beat.
type note struct {
	voice voice
	pitch degree
	level float64
	pan   float64 // from -1, left, to 1
}

// births are those of one beat.
type births struct {
	in    [parts][parts]float64
	total float64
}

func (b *births) add(m *Moment) {
	for y, row := range m.Births {
		for x, n := range row {
			b.in[y][x] += float64(n)
			b.total += float64(n)
		}
	}
}

// nearest returns the part that is busiest for its distance from x, y.
func (b *births) nearest(x, y float64) (column, row int) {
	best := 0.0
	for py := range parts {
		for px, n := range b.in[py] {
			dx, dy := float64(px)-x, float64(py)-y
			if pull := math.Sqrt(n) / (8 + dx*dx + dy*dy); pull > best {
				best, column, row = pull, px, py
			}
		}
	}
	return column, row
}

var (
	// A beat of the bar gets a note once the energy reaches its entry here. So
	// the rhythm fills in from the strong beats, and always has rests.
	rhythm = [beatsInBar]float64{0, 0.9, 0.55, 0.1, 0.7, 2, 0, 0.6, 0, 2, 0.2, 0.65, 0, 0.8, 0.3, 2}
	// These steps are added to the notes in turn, so that births in one place make a tune.
	figure = []degree{0, 1, 2, 0, -1, 1, -2}
)

// A composer chooses the notes of each beat in turn.
type composer struct {
	form
	usual  float64 // the recent births a beat
	played int     // notes of the tune in this phrase
	last   degree
}

func (c *composer) compose(beat int, b *births) (notes []note) {
	if beat%c.phrase == 0 {
		*c = composer{form: c.form, usual: b.total}
	}
	switch {
	case beat == c.ending:
		return append(background(home), note{bass, home[0] - octave, 0.8, 0},
			note{bell, home.nearest(c.last), 0.6, -0.3}, note{bell, home[0] + octave, 0.6, 0.3})
	case beat > c.ending:
		return nil
	}
	bar, within := c.bar(beat)
	harmony := progression[bar%len(progression)]
	if within == 0 {
		notes = background(harmony)
	}
	// A burst stands out from what came before, in a small pattern as in a soup.
	surge := math.Log2((b.total + 1) / (c.usual + 1))
	c.usual += (b.total - c.usual) / 6
	if b.total == 0 {
		return notes
	}
	energy := min(max(0.25+math.Log2(b.total)/18+surge/4, 0), 1)
	if within%8 == 0 {
		notes = append(notes, note{bass, bassNote(harmony), 0.4 + 0.4*energy, 0})
	}
	if energy >= rhythm[within%beatsInBar] || surge > 1.5 {
		notes = append(notes, c.tune(beat, b, harmony, energy)...)
	}
	return notes
}

// tune returns the bells of a beat. Attention wanders slowly over the picture,
// so that a full soup gives a line that rises and falls, and not random leaps.
func (c *composer) tune(beat int, b *births, harmony chord, energy float64) []note {
	const middle = (parts - 1) / 2.0
	turn := 2 * math.Pi * float64(beat%c.phrase)
	x, y := middle*(1+math.Sin(turn/11)), middle*(1-0.8*math.Sin(turn/27))
	bellAt := func(x, y float64, step degree, level float64) note {
		column, row := b.nearest(x, y)
		return note{bell, degree(parts-1-row)*2/3 + step, level, 0.85 * (float64(column)/middle - 1)}
	}
	n := bellAt(x, y, figure[c.played%len(figure)], 0.45+0.4*energy)
	strong := beat%4 == 0
	if strong {
		n.pitch, n.level = harmony.nearest(n.pitch), n.level*1.2
	} else if n.pitch == c.last {
		n.pitch++
	}
	c.played, c.last = c.played+1, n.pitch
	if strong && energy > 0.7 {
		answer := bellAt(2*middle-x, 2*middle-y, 0, n.level*0.6)
		answer.pitch = harmony.nearest(answer.pitch)
		if answer.pitch != n.pitch {
			return []note{n, answer}
		}
	}
	return []note{n}
}

// bassNote is the root, between G2 and E3, where a phone still hints at it.
func bassNote(c chord) degree {
	if c[0] >= noteG {
		return c[0] - 2*octave
	}
	return c[0] - octave
}

// background is the chord, spread out, which swells under a whole bar.
func background(c chord) []note {
	root := bassNote(c) + octave
	above := func(name degree) degree { return root + (name - root).name() }
	return []note{{pad, root, 1, 0}, {pad, above(c[1]), 0.8, -0.6}, {pad, above(c[2]), 0.7, 0.6}}
}
