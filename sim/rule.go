package sim

import (
	"image/color"

	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Rule says how cells are born, survive and die. Two spellings of one rule are
// equal under ==. The zero Rule is Conway's Life.
type Rule rule.Rule

// ParseRule reads a rule in any usual spelling ("B36/S23", "23/36", "B2-a/S12",
// "345/2/4") or by name ("HighLife"), with or without one of Golly's board
// suffixes (":T40,30"). Without one the Board is zero. "LifeHistory" gives Life.
// A kind of rule that cannot be run, such as a triangular one, is an error.
func ParseRule(text string) (Rule, Board, error) {
	r, b, err := rule.Parse(text)
	return Rule(r), Board(b), err
}

// RuleNames returns the common names that ParseRule knows, one for each rule.
func RuleNames() []string { return rule.Names() }

// States returns how many states a cell has, from 2 to 256.
func (r Rule) States() int { return rule.Rule(r).States() }

// String returns the rule as Golly writes it, such as "B3/S23", "B2-a/S12",
// "B2/S013V" or "345/2/4".
func (r Rule) String() string { return rule.Rule(r).String() }

// Colors returns a colour for each state from 0, or nil if the rule has none of
// its own.
func (r Rule) Colors() []color.RGBA { return nil }

// Hexagonal reports whether cells have six neighbours: all of the usual eight but
// the north east and the south west. To see them as hexagons, draw each row half
// a cell to the left of the row above.
func (r Rule) Hexagonal() bool { return false }

// Decays reports whether the states from 2 up are dying states, which a cell passes
// through in turn on its way from alive to dead, as in a Generations rule. It is
// false for a rule of two states, and for one whose states each have a meaning.
func (r Rule) Decays() bool { return r.States() > 2 }
