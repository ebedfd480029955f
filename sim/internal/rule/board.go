package rule

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// The kinds of edge. Golly's letters for the last five are P, T, K, C and S.
const (
	Infinite     = ""
	Walled       = "dead"
	Wrapped      = "wrap"
	Klein        = "klein"
	CrossSurface = "cross"
	Sphere       = "sphere"
)

var edgesByLetter = map[string]string{"P": Walled, "T": Wrapped, "K": Klein, "C": CrossSurface, "S": Sphere}

// Board is sim.Board, which describes the fields.
type Board struct {
	Edges          string
	Width, Height  int64
	ShiftX, ShiftY int64
	TwistX         bool
}

// String returns Golly's suffix without its colon, such as "T40,30", or "" for
// the infinite plane.
func (b Board) String() string {
	if b.Edges == Sphere {
		return fmt.Sprintf("S%d", b.Width)
	}
	for letter, edges := range edgesByLetter {
		if edges == b.Edges {
			return letter + side(b.Width, edges == Klein && b.TwistX, b.ShiftX) +
				"," + side(b.Height, edges == Klein && !b.TwistX, b.ShiftY)
		}
	}
	return ""
}

func side(length int64, twisted bool, shift int64) string {
	s := strconv.FormatInt(length, 10)
	if twisted {
		s += "*"
	}
	if shift != 0 {
		s += fmt.Sprintf("%+d", shift)
	}
	return s
}

// Bounds returns the board's cells. An endless direction spans ±Reach.
func (b Board) Bounds() cell.Rect {
	r := cell.Everywhere
	if b.Width > 0 {
		r.X, r.W = 0, b.Width
	}
	if b.Height > 0 {
		r.Y, r.H = 0, b.Height
	}
	return r
}

// Check reports what is wrong with a board, if anything is.
func Check(b Board) error {
	endless, shifted := b.Width == 0 || b.Height == 0, b.ShiftX != 0 || b.ShiftY != 0
	switch {
	case b == Board{}:
		return nil
	case b.String() == "":
		return fmt.Errorf("a board with a size has dead, wrap, klein, cross or sphere edges, not %q", b.Edges)
	case b.Width < 0 || b.Height < 0 || b.Width > cell.Reach || b.Height > cell.Reach:
		return errors.New("a board's width and height are 0 to 2^60")
	case endless && b.Edges != Walled && b.Edges != Wrapped:
		return errors.New("a Klein bottle, cross-surface or sphere cannot have an endless (0) side")
	case b.Edges == Sphere && b.Width != b.Height:
		return errors.New("a sphere is square, and takes one size, as in :S30")
	case b.TwistX && b.Edges != Klein:
		return errors.New("only a Klein bottle has a twisted side, as in :K40*,30")
	case shifted && (endless || b.Edges != Wrapped && b.Edges != Klein):
		return errors.New("only a torus or Klein bottle with no endless side can be shifted, as in :T40+1,30")
	case b.ShiftX != 0 && b.ShiftY != 0:
		return errors.New("only one side of a board can be shifted")
	case b.Edges == Klein && (b.ShiftX != kleinShift(b.ShiftX, b.Width, b.TwistX) || b.ShiftY != kleinShift(b.ShiftY, b.Height, !b.TwistX)):
		return errors.New("a Klein bottle can only be shifted by 1, on a twisted side of even length")
	}
	return nil
}

// kleinShift returns what a shift of a Klein bottle's side comes to. Only one of 1,
// on a twisted side of even length, changes the bottle's shape.
func kleinShift(shift, length int64, twisted bool) int64 {
	if shift != 0 && twisted && length%2 == 0 {
		return 1
	}
	return 0
}

var boardNotation = lazy.Regexp(`^([PTKCS])(\d{0,18})(\*?)([+-]\d{1,18})?(?:[,X](\d{0,18})(\*?)([+-]\d{1,18})?)?$`)

// ParseBoard reads a suffix without its colon, as Golly does under the given rule.
func ParseBoard(suffix string, r Rule) (Board, error) {
	b, err := parseBoard(squeeze(suffix))
	if r.Sum() != nil && b != (Board{}) {
		b.Width, b.Height = max(b.Width, 2*r.Range()), max(b.Height, 2*r.Range())
	}
	if b.Width == 0 && b.Height == 0 {
		b = Board{}
	}
	return b, cmp.Or(err, Suits(b, r))
}

// Suits reports why a rule cannot run on a board, if it cannot.
func Suits(b Board, r Rule) error {
	plain := b.Edges == Infinite || b.Edges == Walled || b.Edges == Wrapped && b.ShiftX == 0 && b.ShiftY == 0
	if !plain && r.Range() > 1 {
		return fmt.Errorf("a rule with a range of %d runs on the plane, on :P or on :T with no shift, but not on :%s", r.Range(), b)
	}
	return nil
}

// parseBoard takes a missing width for 0, and a missing height for the width.
func parseBoard(suffix string) (Board, error) {
	if suffix == "" || edgesByLetter[strings.ToUpper(suffix)] != "" {
		return Board{}, nil
	}
	m := boardNotation().FindStringSubmatch(strings.ToUpper(suffix))
	if m == nil || m[2] == "" && m[4] != "" || m[5] == "" && m[7] != "" {
		return Board{}, fmt.Errorf("found the board %q, but a board is like :P40,30, :T40,30, :K40*,30, :C40,30 or :S30", suffix)
	}
	b := Board{
		Edges: edgesByLetter[m[1]],
		Width: number(m[2]), TwistX: m[3] != "", ShiftX: number(m[4]),
		Height: number(cmp.Or(m[5], m[2])), ShiftY: number(m[7]),
	}
	if twistY := m[6] != ""; twistY && (b.TwistX || b.Edges != Klein) {
		return Board{}, errors.New("only a Klein bottle has a twisted side, and only one, as in :K40,30*")
	}
	if b.TwistX {
		b.ShiftX = kleinShift(b.ShiftX, b.Width, true)
	} else if b.Edges == Klein {
		b.ShiftY = kleinShift(b.ShiftY, b.Height, true)
	}
	if err := Check(b); err != nil {
		return Board{}, err
	}
	if b.Width > 0 && b.Height > 0 {
		b.ShiftX, b.ShiftY = b.ShiftX%b.Width, b.ShiftY%b.Height
	}
	return b, nil
}

// number reads digits that are known to fit, or none as 0.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}
