package seed

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/seed/internal/table"
)

// Write writes a seed as RLE, Cells, CSV or Macrocell. A format that cannot hold its cells
// is an error, and anything else that it cannot keep gets a warning. RLE keeps all that
// decides the future.
func Write(w io.Writer, s Seed, f Format) (warnings []string, err error) {
	if r := rule.Rule(s.Rule); f == Macrocell && (rule.Strobes(r) || r.Sum() != nil) {
		if n := s.Pattern.Population(); n > maxLiveCells {
			return nil, fmt.Errorf("cannot write %d live cells under %s: Golly reads that rule only from RLE, and %w", n, r, errTooManyCells)
		}
		warning := fmt.Sprintf("Golly cannot read a macrocell file under %s, so this one holds RLE; both Golly and lifegif open it", r)
		return append(gollyWarnings(s), warning), writeRLE(w, s)
	}
	if n := s.Pattern.Population(); n > maxLiveCells && f != Macrocell {
		return nil, fmt.Errorf("cannot write %d live cells as %s: %w (--format mc)", n, f, errTooManyCells)
	}
	if (f == Cells || f == CSV || f == Grid) && cell.MaxState(cell.Pattern(s.Pattern)) > sim.Alive {
		return nil, errStates(s.Rule, f)
	}
	switch f {
	case RLE:
		return gollyWarnings(s), writeRLE(w, s)
	case Cells:
		return append(ruleFileWarnings(s, f), parityWarnings(s, f)...), writeCells(w, s)
	case CSV, Grid:
		return csvWarnings(s), writeCSV(w, s.Pattern, s.gridArea())
	case Macrocell:
		return ruleFileWarnings(s, f), writeMacrocell(w, s)
	}
	return nil, fmt.Errorf("cannot write the format %q; use rle, cells, csv or mc", f)
}

// ruleText returns the rule with its board, as Golly writes them.
func (s Seed) ruleText() string {
	return strings.TrimSuffix(rule.Rule(s.Rule).ForGolly()+":"+s.Board.String(), ":")
}

// inGolly returns the cells in Golly's coordinates.
func (s Seed) inGolly() cell.Pattern {
	origin := gollyOrigin(s.Board)
	return cell.Pattern(s.Pattern).Moved(-origin.X, -origin.Y)
}

// gridArea is the board, or on the plane the Frame and the cells.
func (s Seed) gridArea() sim.Rect {
	s.Frame = s.Frame.Union(s.Pattern.Bounds())
	s.frameBoard(s.Board.Width, s.Board.Height)
	s.Frame.W, s.Frame.H = max(s.Frame.W, 1), max(s.Frame.H, 1)
	return s.Frame
}

func gollyWarnings(s Seed) []string {
	const reach = 1_000_000_000
	if !s.inGolly().Bounds().In(cell.Rect{X: -reach, Y: -reach, W: 2*reach + 1, H: 2*reach + 1}) {
		return []string{"some cells lie over a billion from the origin, too far for an RLE in Golly; mc keeps them"}
	}
	return nil
}

func errStates(r sim.Rule, f Format) error {
	wayOut := ""
	if plain := rule.Rule(r).Unmarked(); plain != rule.Rule(r) {
		wayOut = fmt.Sprintf(", or drop the marks with --rule %s", plain)
	}
	return fmt.Errorf("%s holds only live and dead cells, but some are in the other states of %s; use rle or mc%s", f, r, wayOut)
}

func ruleFileWarnings(s Seed, f Format) []string {
	if file, _ := rule.Rule(s.Rule).FromFile(); file != "" {
		return []string{fmt.Sprintf("%s cannot hold the rule file of %s, so keep that beside it; rle holds both", f, s.Rule)}
	}
	return nil
}

func parityWarnings(s Seed, f Format) []string {
	if s.OddStart {
		return []string{fmt.Sprintf("%s cannot keep that this is an odd generation of a B0 rule; rle does", f)}
	}
	return nil
}

// csvWarnings tell how the file, which is read back as Life inside dead edges, differs from s.
func csvWarnings(s Seed) []string {
	warnings := parityWarnings(s, CSV)
	if s.Rule != (sim.Rule{}) {
		warnings = append(warnings, fmt.Sprintf("csv cannot keep the rule %s; use rle, or read it back with --rule", s.Rule))
	}
	switch area := s.gridArea(); s.Board {
	case sim.Board{Edges: rule.Walled, Width: area.W, Height: area.H}:
	case sim.Board{}:
		warnings = append(warnings, "csv cannot keep the infinite plane; use rle, or read it back with --edges infinite")
	default:
		warnings = append(warnings, fmt.Sprintf("csv cannot keep the edges of the board %s; rle does", s.Board))
	}
	return warnings
}

// writeCredits writes the name, the author and the comments, each after its prefix.
func writeCredits(w *bufio.Writer, s Seed, name, author, comment string) {
	line := func(prefix, text string) {
		if text = oneLine(text); text != "" {
			fmt.Fprintf(w, "%s%s\n", prefix, text)
		}
	}
	line(name, s.Name)
	line(author, s.Author)
	for _, text := range s.Comments {
		line(comment, text)
	}
}

// cellsRule opens the line of a plaintext file that gives its rule and board.
const cellsRule = "!Rule: "

func writeCells(w io.Writer, s Seed) error {
	s.Frame = sim.Rect{}
	area := s.gridArea()
	if err := checkArea(area, 1, Cells); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	writeCredits(out, Seed{Name: s.Name, Author: s.Author}, "!Name: ", "!Author: ", "")
	// Any line that starts with "!" tells plaintext from a grid, even when no cell is dead.
	if s.Rule != (sim.Rule{}) || s.Board != (sim.Board{}) {
		fmt.Fprintln(out, cellsRule+s.ruleText())
	} else if oneLine(s.Name) == "" {
		fmt.Fprintln(out, "!")
	}
	writeCredits(out, Seed{Comments: slices.DeleteFunc(slices.Clone(s.Comments), statesRule)}, "", "", "!")
	return writeRows(out, s.Pattern, area, strings.Repeat(".", int(area.W))+"\n", 'O')
}

func writeCSV(w io.Writer, p sim.Pattern, area sim.Rect) error {
	if err := checkArea(area, 2, CSV); err != nil {
		return err
	}
	if max(area.W, area.H) > table.MaxSide {
		return fmt.Errorf("%dx%d cells are more than the %d a side that a grid may have; use rle or mc", area.W, area.H, table.MaxSide)
	}
	return writeRows(bufio.NewWriter(w), p, area, strings.Repeat("0,", int(area.W)-1)+"0\n", '1')
}

// checkArea refuses a file that could not be read back.
func checkArea(area sim.Rect, bytesPerCell int64, f Format) error {
	if area.W > maxSeedBytes || area.W*bytesPerCell+1 > maxSeedBytes/area.H {
		return fmt.Errorf("%dx%d cells would take more than %d MiB as %s; use rle or mc", area.W, area.H, maxSeedBytes>>20, f)
	}
	return nil
}

// writeRows writes a copy of an empty row for each row of area, with its live cells marked.
func writeRows(out *bufio.Writer, p sim.Pattern, area sim.Rect, empty string, alive byte) error {
	row, y, pitch := []byte(empty), area.Y, int64(1+strings.Count(empty[:2], ","))
	advanceTo := func(next int64) {
		for ; y < next; y++ {
			_, _ = out.Write(row) // the error is kept for Flush
			copy(row, empty)
		}
	}
	for at := range crop(p, area).Cells() {
		advanceTo(at.Y)
		row[(at.X-area.X)*pitch] = alive
	}
	advanceTo(area.Y + area.H)
	return out.Flush()
}
