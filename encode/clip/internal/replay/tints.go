package replay

import (
	"context"
	"errors"
	"math"

	"github.com/lifegif/lifegif/sim"
)

// Following every cell takes about 40 ns a cell and generation, and 100 bytes a cell.
const maxTinted, maxTintWork = 2_000_000, 2_000_000_000

// ErrTinting reports a run that is too large for its cells to be followed one by one.
var ErrTinting = errors.New("--color-by time and origin follow every cell through every generation, " +
	"up to 2 million cells and 2 billion in all generations together; use a shorter run, or --color-by age")

// Tint is a colour in Oklab, where averages look right.
type Tint struct{ L, A, B float32 }

// Tinted is a cell and its colour.
type Tinted struct {
	sim.Point
	Tint
}

// Tinting gives each cell a colour, which it keeps until it dies.
type Tinting struct {
	// Fresh colours the cells of the first checkpoint, and newborns that do not inherit.
	Fresh func(cell sim.Point, generation int64) Tint
	// Inherit makes a newborn blend the cells around it.
	Inherit bool
}

// CheckTinting refuses a run that is past the limits. It goes by a few looks at the
// population, which cost far less than finding that out cell by cell.
func (r *Replay) CheckTinting(ctx context.Context, first, last int64) error {
	const looks, leastCells = 16, 10
	stride, work := max((last-first)/looks, 1), int64(0)
	if last-first > maxTintWork/leastCells {
		return ErrTinting
	}
	for generation, before := first, int64(0); generation < last; generation += stride {
		w, err := r.Seek(ctx, generation)
		if err != nil {
			return err
		}
		cells := w.Population()
		if cells > maxTinted || work+cells*stride > maxTintWork {
			return ErrTinting
		}
		if cells < before && work+cells*(last-generation) <= maxTintWork {
			break // the other looks would cost a whole run, and one that is thinning out seldom needs them
		}
		work, before = work+cells*stride, cells
	}
	return nil
}

// next returns the colours of a generation from those of the one before. Both run
// row by row, so one pass finds each cell's neighbours.
func (t *Tinting) next(s sim.Setup, generation int64, before []Tinted) []Tinted {
	now := make([]Tinted, 0, s.Pattern.Population())
	var rows [3]int // where the cells above, beside and below the present one begin
	for cell := range s.Pattern.Cells() {
		var parents blend
		var kept *Tinted
		for i := range rows {
			from := sim.Point{X: cell.X - 1, Y: cell.Y - 1 + int64(i)}
			for rows[i] < len(before) && precedes(before[rows[i]].Point, from) {
				rows[i]++
			}
			for j := rows[i]; j < len(before) && before[j].Y == from.Y && before[j].X <= cell.X+1; j++ {
				parents.add(before[j].Tint)
				if before[j].Point == cell {
					kept = &before[j]
				}
			}
		}
		switch {
		case kept != nil:
			now = append(now, *kept)
		case t.Inherit && parents.n > 0:
			now = append(now, Tinted{cell, parents.mean()})
		default:
			now = append(now, Tinted{cell, t.Fresh(cell, generation)})
		}
	}
	return now
}

func precedes(p, q sim.Point) bool { return p.Y < q.Y || p.Y == q.Y && p.X < q.X }

// blend is a sum of tints.
type blend struct{ l, a, b, chroma, n float64 }

func (s *blend) add(t Tint) {
	a, b := float64(t.A), float64(t.B)
	s.l, s.a, s.b, s.chroma, s.n = s.l+float64(t.L), s.a+a, s.b+b, s.chroma+math.Sqrt(a*a+b*b), s.n+1
}

// mean keeps the mean chroma too, or every mixed crowd would turn grey.
func (s *blend) mean() Tint {
	gain := s.chroma / s.n / max(math.Sqrt(s.a*s.a+s.b*s.b), 1e-9)
	return Tint{float32(s.l / s.n), float32(s.a * gain), float32(s.b * gain)}
}
