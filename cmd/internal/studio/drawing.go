package studio

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	maxDrawnCells = 100_000
	// maxDrawnReach keeps coordinates exact in JavaScript.
	maxDrawnReach = 1 << 50
	// A drawing of more RLE than this goes in a file, to keep the command readable.
	maxInlineBytes = 300
)

// drawing is a seed that the page can edit.
type drawing struct {
	Cells  [][2]int64 `json:"cells"`
	Board  [2]int64   `json:"board"`  // 0 where it is endless
	Anchor bool       `json:"anchor"` // whether it matters where the cells lie
}

// seedOf loads a request's own seed, and not the gliders that would build it.
func seedOf(ctx context.Context, r request.Request) (seed.Seed, error) {
	job, err := prepare(ctx, r.Without("assemble", "dots"))
	if err != nil {
		return seed.Seed{}, err
	}
	return job.Seed.Seed, nil
}

// cells sends the seed's live cells.
func (s *Studio) cells(ctx context.Context, c call) error {
	from, err := seedOf(ctx, c.real)
	if err != nil {
		return err
	}
	b := from.Pattern.Bounds()
	if from.Pattern.Population() > maxDrawnCells || max(-b.X, -b.Y, b.X+b.W, b.Y+b.H) > maxDrawnReach {
		return fmt.Errorf("this seed is too large to draw on: the limit is %d cells, within 2^50 of the origin", maxDrawnCells)
	}
	answer := reply{Drawing: &drawing{
		Cells: [][2]int64{}, Board: [2]int64{from.Board.Width, from.Board.Height},
		Anchor: from.Board != sim.Board{} || c.shown.Has("view") || c.shown.Has("end-view"),
	}}
	for at, state := range from.Pattern.Cells() {
		if state == 1 {
			answer.Drawing.Cells = append(answer.Drawing.Cells, [2]int64{at.X, at.Y})
		} else if answer.Notes == nil {
			answer.Notes = []string{"a drawing has only live and dead cells, so drawing on this seed clears its other states"}
		}
	}
	return c.send(answer)
}

// draw sends the settings whose seed is c.Cells, under the old seed's rule and on its board.
func (s *Studio) draw(ctx context.Context, c call) error {
	if len(c.Cells) > maxDrawnCells {
		return fmt.Errorf("a drawing may have %d cells, and this one has %d", maxDrawnCells, len(c.Cells))
	}
	var drawn seed.Seed
	if old, err := seedOf(ctx, c.real); err == nil { // a seed that cannot be read is simply replaced
		drawn.Setup = old.Setup
	}
	live := make([]sim.Point, len(c.Cells))
	for i, cell := range c.Cells {
		live[i] = sim.Point{X: cell[0], Y: cell[1]}
	}
	drawn.Pattern = sim.NewPattern(live...)
	var rle strings.Builder
	if _, err := seed.Write(&rle, drawn, seed.RLE); err != nil {
		return err
	}
	value := inline(rle.String(), drawn.Setup)
	if len(value) > maxInlineBytes {
		// Its content names it, so that undo finds the earlier ones.
		value = fmt.Sprintf("drawing-%.4x.rle", sha256.Sum256([]byte(value)))
		if err := s.files.add(value, strings.NewReader(rle.String())); err != nil {
			return err
		}
	}
	// The RLE has the outcome of the flags that made and placed the old seed.
	r := c.shown.Without("random", "seed", "density", "symmetry", "text", "dots", "from", "threshold", "dither", "invert", "edges", "board", "ffmpeg")
	return c.send(reply{Settings: r.With(request.Pattern, value).Given()})
}

// inline shortens RLE for a command line.
func inline(rle string, s sim.Setup) string {
	head, rest, _ := strings.Cut(rle, "\n")
	if strings.HasPrefix(head, "#") {
		return strings.TrimSpace(rle)
	}
	runs := strings.ReplaceAll(rest, "\n", "")
	if s.Rule == (sim.Rule{}) && s.Board == (sim.Board{}) {
		return runs
	}
	return head + " " + runs
}
