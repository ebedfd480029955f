package sim

import "github.com/lifegif/lifegif/sim/internal/rule"

// Board is where cells live. The zero Board is the infinite plane. On any other,
// (0, 0) is the top left cell. [ParseRule] reads one, and package seed places a
// pattern on one.
type Board struct {
	// Edges says what lies past the board. It is "dead" or "wrap", as in package
	// seed, or one of Golly's twisted boards: "klein", "cross" or "sphere".
	Edges string
	// A Width or Height of 0 is endless. Only dead and wrap edges allow that.
	Width, Height int64
	// ShiftX slides the top edge against the bottom, and ShiftY the left edge
	// against the right: Golly's "+n" after the width and after the height.
	ShiftX, ShiftY int64
	// TwistX makes a Klein bottle's top and bottom edges the reversed pair, as a
	// star after the width does in Golly. Otherwise the left and right are.
	TwistX bool
}

// String returns Golly's suffix without its colon, such as "T40,30", or "" for
// the infinite plane.
func (b Board) String() string { return rule.Board(b).String() }

// Bounds returns the board's cells. An endless direction spans ±Reach.
func (b Board) Bounds() Rect { return Rect(rule.Board(b).Bounds()) }
