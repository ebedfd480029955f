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

// Write writes a seed as RLE, Cells, CSV or Macrocell. It returns a warning for each
// thing that the format cannot keep. RLE keeps all that decides the future.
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
	switch f {
	case RLE:
		return gollyWarnings(s), writeRLE(w, s)
	case Cells:
		return flatWarnings(s, f, sim.Board{}), writeCells(w, s)
	case CSV, Grid:
		area := s.gridArea()
		return flatWarnings(s, CSV, sim.Board{Edges: sim.Walled, Width: area.W, Height: area.H}), writeCSV(w, s.Pattern, area)
	case Macrocell:
		if file, _ := rule.Rule(s.Rule).FromFile(); file != "" {
			warnings = []string{fmt.Sprintf("mc cannot hold the rule file of %s, so keep that beside it; rle holds both", s.Rule)}
		}
		return warnings, writeMacrocell(w, s)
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

func stateWarning(s Seed, f Format) []string {
	if cell.MaxState(cell.Pattern(s.Pattern)) <= sim.Alive {
		return nil
	}
	lost := "cells in states from 2 up"
	if s.Rule.Decays() {
		lost = "dying cells"
	}
	return []string{fmt.Sprintf("%s cannot keep %s, so they are written as dead; rle keeps them", f, lost)}
}

// flatWarnings are for a format that holds only cells, and is read back on the given board.
func flatWarnings(s Seed, f Format, readBack sim.Board) []string {
	warnings := stateWarning(s, f)
	if s.Rule != (sim.Rule{}) {
		warnings = append(warnings, fmt.Sprintf("%s cannot keep the rule %s; use rle, or read it back with --rule", f, s.Rule))
	}
	if s.OddStart {
		warnings = append(warnings, fmt.Sprintf("%s cannot keep that this is an odd generation of a B0 rule; rle does", f))
	}
	if s.Board == (sim.Board{}) && readBack != s.Board {
		warnings = append(warnings, fmt.Sprintf("%s cannot keep the infinite plane; use rle, or read it back with --edges infinite", f))
	} else if readBack != s.Board {
		warnings = append(warnings, fmt.Sprintf("%s cannot keep the edges of the board %s; rle does", f, s.Board))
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

func writeCells(w io.Writer, s Seed) error {
	area := s.Pattern.Bounds()
	if s.Board.Width > 0 && s.Board.Height > 0 {
		area = s.Board.Bounds()
	}
	area.W, area.H = max(area.W, 1), max(area.H, 1)
	if err := checkArea(area, 1, Cells); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if oneLine(s.Name) == "" {
		fmt.Fprintln(out, "!") // tells plaintext from a grid, even when no cell is dead
	}
	s.Comments = slices.DeleteFunc(slices.Clone(s.Comments), statesRule)
	writeCredits(out, s, "!Name: ", "!Author: ", "!")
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
	for at, state := range crop(p, area).Cells() {
		if advanceTo(at.Y); state == sim.Alive {
			row[(at.X-area.X)*pitch] = alive
		}
	}
	advanceTo(area.Y + area.H)
	return out.Flush()
}
