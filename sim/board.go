package sim

import "github.com/lifegif/lifegif/sim/internal/rule"

// Edges says what lies past the edges of a Board.
type Edges = rule.Edges

// The kinds of edge.
const (
	Infinite     Edges = rule.Infinite     // there are none
	Walled       Edges = rule.Walled       // all outside is dead
	Wrapped      Edges = rule.Wrapped      // opposite edges meet: a torus
	Klein        Edges = rule.Klein        // they meet, and one pair is reversed
	CrossSurface Edges = rule.CrossSurface // they meet, and both pairs are reversed
	Sphere       Edges = rule.Sphere       // the top meets the left, and the bottom the right
)

// Board is where cells live. The zero Board is the infinite plane. On any other,
// (0, 0) is the top left cell.
type Board struct {
	Edges Edges
	// A Width or Height of 0 is endless. Only Walled and Wrapped boards can be.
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
