package player

import (
	"context"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/sim"
)

// countScale gives a cell one row and two columns: for its count, and for its fate.
const countScale = 2

// toggleCounts shows the counts of neighbours in place of the picture, or the picture again.
func (m *model) toggleCounts() {
	switch _, counts := m.run.Rule.Counting(); {
	case m.counting:
		m.counting = false
	case counts:
		m.counting = true
		m.tell("+ is born, = survives, x dies", nil)
	default:
		m.tell("this rule does more than count the cells that touch", nil)
	}
}

// counted returns the lens that the counts are seen through.
func (m *model) counted() lens {
	l := m.lens
	l.pixels, l.scale = canvas{}.pixels(aboveStatus(m.terminal)), countScale
	return l
}

// counts returns the rows of a scene's counts. Live cells are in reverse video.
func (r *run) counts(ctx context.Context, s scene, sl slant) (rows []string, _ error) {
	rule, _ := r.Rule.Counting()
	cells := sl.behind(s.view)
	states, counts, err := r.viewer.Count(ctx, s.generation, cells, rule.Neighbours)
	if err != nil {
		return nil, err
	}
	for y := range cells.H {
		var row strings.Builder
		for i := y * cells.W; i < (y+1)*cells.W; i++ {
			row.WriteString(countText(rule, states[i], int(counts[i])))
		}
		left := 0
		if sl {
			left = int(y + cells.Y&1)
		}
		rows = append(rows, ansi.Cut(row.String(), left, left+countScale*int(s.view.W)))
	}
	return rows, nil
}

func countText(rule sim.Counting, state sim.State, count int) string {
	digit, lives := string(rune('0'+count)), rule.Lives(state == sim.Alive, count)
	switch {
	case state > sim.Alive:
		return "::"
	case state == sim.Alive && lives:
		return ansi.Style{}.Reverse(true).Styled(digit + "=")
	case state == sim.Alive:
		return ansi.Style{}.Reverse(true).Styled(digit + "x")
	case lives:
		return ansi.Style{}.Bold().Styled(digit + "+")
	case count > 0:
		return ansi.Style{}.Faint().Styled(digit + " ")
	}
	return "  "
}
