package player

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/sim"
)

// aboveStatus returns the columns and rows that a terminal has for the picture.
func aboveStatus(terminal image.Point) image.Point {
	return image.Pt(max(terminal.X, 1), max(terminal.Y-1, 1))
}

// screen lays out the picture or the help, and the status line.
func (m *model) screen() string {
	if m.terminal == (image.Point{}) {
		return ""
	}
	room, rows := aboveStatus(m.terminal), m.shown.rows
	if m.helping {
		rows = keyHelp
	}
	rows = rows[:min(len(rows), room.Y)]
	var corner image.Point
	if len(rows) > 0 && (m.helping || m.canvas.halfBlocks()) {
		width := ansi.StringWidth(rows[0])
		if m.helping {
			width = helpWidth
		}
		corner = image.Pt(max(room.X-width, 0)/2, (room.Y-len(rows))/2)
	}
	// Bubble Tea cuts off what is too wide, as a picture is just after a resize.
	var page strings.Builder
	page.WriteString(strings.Repeat("\n", corner.Y))
	for _, row := range rows {
		page.WriteString(strings.Repeat(" ", corner.X))
		page.WriteString(row)
		page.WriteString("\n")
	}
	page.WriteString(strings.Repeat("\n", room.Y-corner.Y-len(rows)))
	page.WriteString(m.status())
	return page.String()
}

// status returns the status line. What matters least comes last, and is left out
// of a narrow one.
func (m *model) status() string {
	const gap, hint = "  ", "  ? help"
	r := m.run
	population, pace := fmt.Sprint("pop ", m.shown.population), fmt.Sprint(m.fps())+" fps"
	if m.shown.view.Empty() {
		population = "simulating…"
	}
	if m.Paused {
		pace = "paused"
	}
	line := strings.Join([]string{fmt.Sprint("gen ", m.shown.generation), population, r.Rule.String(), pace}, gap)
	var extras []string
	switch {
	case m.notice != "":
		line += gap + console.Clean(m.notice)
	case r.cycle != nil && r.cycle.Kind != sim.Unknown:
		line += gap + strings.Replace(report.Describe(*r.cycle), "generation ", "", 1)
		fallthrough
	default:
		extras = []string{console.Clean(cmp.Or(r.Name, r.Stem)), "zoom " + m.lens.String()}
	}
	room := m.terminal.X - len(hint)
	if ansi.StringWidth(line) > room {
		return ansi.Truncate(line, m.terminal.X, "…")
	}
	for _, extra := range extras {
		if ansi.StringWidth(line+gap+extra) <= room {
			line += gap + extra
		}
	}
	return line + strings.Repeat(" ", room-ansi.StringWidth(line)) + hint
}
