// Package seed makes the first generation of a world: from a file, a picture, some
// words or a random soup. It also writes patterns.
//
// [Read] tells a file's format from its content, and reports every guess in
// [Seed.Notes]. [Seed.Place] then gives the seed the edges that its kind calls for,
// or the ones asked for. The result's Setup is ready for [sim.NewWorld].
package seed

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// Format is a way to hold a pattern.
type Format string

// The formats. [Formats] lists those that can be read, and [Write] names its own.
const (
	RLE        Format = "rle"
	Cells      Format = "cells"  // plaintext: "." and "O"
	Grid       Format = "grid"   // a mark for each cell of a board
	XY         Format = "xy"     // a line for each live cell
	RowCol     Format = "rowcol" // the same, with y first
	Life105    Format = "life105"
	Life106    Format = "life106"
	MCell      Format = "mcl"
	Apgcode    Format = "apgcode"
	Macrocell  Format = "mc"
	Picture    Format = "picture"
	CSV        Format = "csv"  // a Grid of 0 and 1, with commas
	Words      Format = "text" // made by Text
	RandomSoup Format = "soup" // made by Soup.Seed
)

// Formats returns the formats that [Options] can name.
func Formats() []Format {
	return []Format{RLE, Cells, Grid, XY, RowCol, Life105, Life106, MCell, Apgcode, Macrocell, Picture}
}

// Seed is a first generation, and what its source says about it. On a board, (0, 0) is
// the board's top left cell. On the plane it is the top left of the seed as its file
// draws it, unless the file gives positions.
type Seed struct {
	sim.Setup
	Format Format
	// Name, Author and Comments are valid UTF-8, and free of control characters.
	Name, Author string
	Comments     []string
	// Frame is the rectangle that the file draws, joined with the cells; or the board.
	Frame sim.Rect
	// Grid marks a CSV, a text grid or a picture, whose Frame is its board by default.
	Grid bool
	// Notes has a line for each guess, skipped line or dropped cell.
	Notes []string
	// Colors, unless nil, gives the colour that a live cell had in its picture.
	Colors func(sim.Point) color.RGBA
	// Artwork, unless nil, draws the words or the picture that the cells stand for.
	Artwork func() Artwork
}

// Options says how to read a seed.
type Options struct {
	// Name is the file's name, for messages.
	Name string
	// Format overrides the guess.
	Format Format
	// Rule overrides the file's rule, even one that is not supported. The file's board
	// is kept unless Rule has a suffix.
	Rule string
	// Rules, if set, says where to seek a named rule and whether to keep marks. A rule
	// file after the pattern, or in its zip, comes before those places.
	Rules *sim.RuleOptions
	// Width and Height are the board that a picture is fitted to.
	Width, Height int
	// Threshold is the brightness, from 0 to 1, below which a picture's cells are
	// alive. Zero picks the one that best parts dark from light.
	Threshold float64
	// Dither renders a picture's greys as denser and sparser cells.
	Dither bool
	// Invert makes a picture's light parts alive.
	Invert bool
	// Target reads a picture for Assemble. Any strong colour counts as dark, and
	// with no board it is scaled to at most Dots live cells, or to a number that
	// reads well if Dots is 0.
	Target bool
	Dots   int
}

// ErrNotAPattern is wrapped by errors about content that is plainly no pattern, such
// as prose, a web page or a program.
var ErrNotAPattern = source.ErrNotAPattern

const (
	maxSeedBytes  = 256 << 20
	maxLiveCells  = 100_000_000
	maxComments   = 1000
	maxCommentLen = 4096
)

var errTooManyCells = fmt.Errorf("a seed may have %d million live cells, unless it is a macrocell file", maxLiveCells/1_000_000)

func (s *Seed) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Seed) comment(text string) {
	if text = oneLine(text); text != "" && len(s.Comments) < maxComments {
		s.Comments = append(s.Comments, text)
	}
}

func oneLine(text string) string { return source.Printable(source.Head(text, maxCommentLen)) }

func countCells(n int64) string {
	if n == 1 {
		return "1 cell"
	}
	return strconv.FormatInt(n, 10) + " cells"
}
