package studio

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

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

// paper is a seed as the page edits it, with all that it needs to write it as RLE.
type paper struct {
	Cells    [][2]int64 `json:"cells"` // null if it cannot be drawn on
	Board    [2]int64   `json:"board"` // 0 where it is endless
	Rule     string     `json:"rule"`
	RuleFile string     `json:"ruleFile"`
	Odd      bool       `json:"odd"`
	Note     string     `json:"note"`
}

// rleParts matches the rule of some RLE, its runs, and what follows them.
var rleParts = regexp.MustCompile(`(?s)rule = ([^\n]*)\n([^!]*!)\n(.*)`)

// cells sends the seed as a paper.
func (s *Studio) cells(ctx context.Context, c call) error {
	job, err := prepareOwnSeed(ctx, c.real)
	if err != nil {
		return err
	}
	from := job.Seed.Setup
	blank := seed.Seed{Setup: from}
	blank.Pattern = sim.NewPattern()
	var rle strings.Builder
	if _, err := seed.Write(&rle, blank, seed.RLE); err != nil {
		return err
	}
	parts := rleParts.FindStringSubmatch(rle.String())
	p := &paper{Board: [2]int64{from.Board.Width, from.Board.Height}, Rule: parts[1], RuleFile: parts[3], Odd: from.OddStart}
	p.Cells, p.Note = liveCells(from.Pattern)
	return c.send(reply{Paper: p})
}

func liveCells(p sim.Pattern) (cells [][2]int64, note string) {
	b := p.Bounds()
	if p.Population() > maxDrawnCells || max(-b.X, -b.Y, b.X+b.W, b.Y+b.H) > maxDrawnReach {
		return nil, fmt.Sprintf("this seed is too large to draw on: the limit is %d cells, within 2^50 of the origin; Clear starts a new drawing", maxDrawnCells)
	}
	cells = [][2]int64{}
	for at, state := range p.Cells() {
		if state == 1 {
			cells = append(cells, [2]int64{at.X, at.Y})
		} else {
			note = "a drawing has only live and dead cells, so drawing on this seed clears its other states"
		}
	}
	return cells, note
}

// seedOfDrawing returns the SEED that stands for a drawing in the command: its RLE, or else a file, which joins the uploads.
func (f *files) seedOfDrawing(rle string, uploads map[string]upload) (string, error) {
	if short := inline(rle); len(short) <= maxInlineBytes {
		return short, nil
	}
	file, err := f.add(fmt.Sprintf("drawing-%.4x.rle", sha256.Sum256([]byte(rle))), strings.NewReader(rle))
	file.Drawn = true
	uploads[file.Name] = file
	return file.Name, err
}

// inline shortens RLE for a command line.
func inline(rle string) string {
	parts := rleParts.FindStringSubmatch(rle)
	if parts == nil || parts[3] != "" || strings.HasPrefix(rle, "#") {
		return strings.TrimSpace(rle)
	}
	runs := strings.ReplaceAll(parts[2], "\n", "")
	if parts[1] == (sim.Rule{}).String() {
		return runs
	}
	head, _, _ := strings.Cut(rle, "\n")
	return head + " " + runs
}
