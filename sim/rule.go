package sim

import (
	"image/color"
	"io/fs"

	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/internal/rulefile"
)

// Rule says how cells are born, survive and die. Rules can be compared with
// ==, under which "23/36" and "HighLife" are equal. The zero Rule is Conway's Life.
type Rule rule.Rule

// ParseRule reads a rule in any usual spelling ("B36/S23", "23/36", "B2-a/S12",
// "345/2/4", "B2/S34H", "W30", "R5,C0,M1,S34..58,B34..45,NM") or by name
// ("HighLife", "WireWorld"), with or without one of Golly's board suffixes
// (":T40,30"). Without one the Board is zero. "LifeHistory" gives Life. A kind of
// rule that cannot be run, such as a triangular one, is an error.
//
// It is [RuleOptions.Parse] with no options.
func ParseRule(text string) (Rule, Board, error) { return RuleOptions{}.Parse(text) }

// RuleOptions says how to read a rule.
type RuleOptions struct {
	// A named rule's .rule, .table or .tree file is sought in every folder of
	// Archive, such as the zip that a pattern came in, if it is not nil. Then come
	// Dirs, an installed Golly, and the built-in rules.
	Archive fs.FS
	Dirs    []string
	// Admit, unless nil, is asked before each rule file on the disk is read, and an error
	// from it ends the search. The file is an installed Golly's, or else in one of Dirs.
	Admit func(path string, installed bool) error
	// Marks keeps the marker states of a History or Super rule. Without it,
	// such a rule gives the plain one that it annotates.
	Marks bool
}

// Parse reads a rule as [ParseRule] describes.
func (o RuleOptions) Parse(text string) (Rule, Board, error) {
	r, b, err := rulefile.Library{Archive: o.Archive, Folders: rulefile.Dirs(o.Dirs...), Admit: o.Admit}.Parse(text)
	if !o.Marks {
		r = r.Unmarked()
	}
	return Rule(r), Board(b), err
}

// RuleNames returns the names that ParseRule knows with no rule file, one for each rule.
func RuleNames() []string { return append(rule.Names(), rulefile.Names()...) }

// States returns how many states a cell has, from 2 to 256.
func (r Rule) States() int { return rule.Rule(r).States() }

// String returns the rule in its usual spelling, such as "B3/S23", "B2-a/S12",
// "345/2/4" or "WireWorld".
func (r Rule) String() string { return rule.Rule(r).String() }

// Colors returns a colour for each state from 0, or nil if the rule has none of
// its own. A rule of more than two states has colours unless it Decays.
func (r Rule) Colors() []color.RGBA { return rule.Rule(r).Colors() }

// Hexagonal reports whether cells have six neighbours: all of the usual eight but
// the north east and the south west. To see them as hexagons, draw each row half
// a cell to the left of the row above.
func (r Rule) Hexagonal() bool { return rule.Rule(r).Hexagonal() }

// Range returns how many cells away a cell's farthest neighbours are.
func (r Rule) Range() int64 { return rule.Rule(r).Range() }

// Decays reports whether the states from 2 up are dying states, which a cell passes
// through in turn on its way from alive to dead, as in a Generations rule. It is
// false for a rule of two states, and for one whose states each have a meaning.
func (r Rule) Decays() bool { return rule.Rule(r).Decays() }
