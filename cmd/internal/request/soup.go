package request

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/lifegif/lifegif/cmd/internal/flags"
)

// usualSoupCell is a soup's pixels a cell, when --size decides its board.
const usualSoupCell = 4

// soupBoard returns the board of a soup that fills a picture of exact size, or else zero.
func (j *Job) soupBoard() flags.Size {
	o := j.Options
	if board, ok := j.request.Picture.SoupBoard(o.Size); ok && o.Cell == 0 && j.request.Source.IsSoup() {
		const most = 2.5                                     // or the cells would be too small for the look
		times := min(float64(j.request.World.Range()), most) // a rule that sees far would die on a small board
		return flags.Size{X: int(float64(board.X) * times), Y: int(float64(board.Y) * times)}
	}
	// A cell size was chosen for words as they are laid out with no frame.
	if s := j.request.Source; o.Size.X == 0 || s.Text != nil && !s.Assemble && o.Cell > 0 {
		return flags.Size{}
	}
	cell := j.soupCell()
	return flags.Size{X: max(int(float64(o.Size.X)/cell+1e-6), 1), Y: max(int(float64(o.Size.Y)/cell+1e-6), 1)}
}

// soupCell returns the pixels a cell from which a soup's board follows.
func (j *Job) soupCell() float64 {
	o := j.Options
	if j.site == nil {
		return cmp.Or(o.Cell, usualSoupCell)
	}
	return cmp.Or(o.Cell, j.site.Spec(o.Output.Format).SoupCellAt(image.Point(j.request.Picture.Size)), usualSoupCell)
}

// fillWithSoup has a soup fill a site's video where whole pixels a cell would leave a border.
func (j *Job) fillWithSoup() {
	o, cell := &j.Options, j.soupCell()
	_, looksOwn := j.request.Picture.SoupBoard(o.Size)
	ours := !looksOwn && j.Seed.Soup != nil && j.soupBoard() == flags.Size{X: int(j.Seed.Board.Width), Y: int(j.Seed.Board.Height)}
	shown := o.View.Empty() && o.EndView.Empty() && o.Camera == ""
	if ours && shown && cell != math.Round(cell) && j.site != nil && j.site.Glows(o.Output.Format) {
		o.Cell = cell
	}
}

// SoupNumber picks a number whose soup lasts under Life. It reads no file.
func (r Request) SoupNumber() string {
	soup := New().With("random", "true")
	for _, name := range []string{"density", "symmetry", "board", "edges", "for", "format", "size", "cell", "look", "tilt"} {
		if r.Has(name) {
			soup = soup.With(name, r.Values(name)...)
		}
	}
	j, err := soup.Prepare(context.Background())
	if err != nil {
		return fmt.Sprint(rand.Uint32()) // the fault is reported when r is prepared
	}
	return fmt.Sprint(j.Seed.Soup.Number)
}
