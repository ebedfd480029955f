// Package report holds the JSON that lifegif prints. Its keys are a promise: add
// to them, but never rename or remove one. A key that does not apply is null.
package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// Write prints a report on one line.
func Write[R Render | Info](w io.Writer, report R) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc.Encode(report)
}

// World is what render and info both report.
type World struct {
	Rule     string    `json:"rule"`
	Edges    string    `json:"edges"`
	Board    *[2]int64 `json:"board"`
	Seed     *uint64   `json:"seed"`
	Density  *float64  `json:"density"`
	Symmetry *string   `json:"symmetry"`
	Cycle    Cycle     `json:"cycle"`
	Notes    []string  `json:"notes"`
}

// NewWorld describes a seed. soup is nil unless the seed is one.
func NewWorld(s sim.Setup, soup *seed.Soup, c sim.Cycle, notes []string) World {
	w := World{Rule: s.Rule.String(), Edges: Edges(s.Board), Cycle: NewCycle(c), Notes: notes}
	if s.Board != (sim.Board{}) {
		w.Board = &[2]int64{s.Board.Width, s.Board.Height}
	}
	if soup != nil {
		w.Seed, w.Density = &soup.Number, &soup.Density
		if soup.Symmetry != "" {
			w.Symmetry = new(string(soup.Symmetry))
		}
	}
	return w
}

// Edges names a board's edges as --edges does, or else by Golly's suffix.
func Edges(b sim.Board) string {
	plain := b.Width > 0 && b.Height > 0 && b.ShiftX == 0 && b.ShiftY == 0
	switch edges := seed.Edges(b.Edges); {
	case b == sim.Board{}:
		return string(seed.Infinite)
	case plain && (edges == seed.Dead || edges == seed.Wrap):
		return b.Edges
	}
	return b.String()
}

// Cycle is what becomes of a seed.
type Cycle struct {
	Kind     sim.Kind `json:"kind"`
	Settles  *int64   `json:"settles"`
	Period   *int64   `json:"period"`
	DX       *int64   `json:"dx"`
	DY       *int64   `json:"dy"`
	Searched int64    `json:"searched"`
}

// NewCycle describes a cycle.
func NewCycle(c sim.Cycle) Cycle {
	r := Cycle{Kind: c.Kind, Searched: c.Searched}
	if c.Kind == sim.Unknown {
		return r
	}
	r.Period, r.DX, r.DY = &c.Period, &c.DX, &c.DY
	if c.Kind != sim.Gun && c.Kind != sim.Puffer {
		r.Settles = &c.Settles
	}
	return r
}

// Describe says in words what becomes of a seed.
func Describe(c sim.Cycle) string {
	var words string
	switch c.Kind {
	case sim.Unknown:
		return fmt.Sprintf("unknown: no cycle in %d generations", c.Searched)
	case sim.Dies:
		return fmt.Sprintf("dies at generation %d", c.Settles)
	case sim.Still:
		words = "still life"
	case sim.Spaceship, sim.Puffer:
		words = fmt.Sprintf("%s, period %d, moving (%d, %d)", c.Kind, c.Period, c.DX, c.DY)
	default:
		words = fmt.Sprintf("%s, period %d", c.Kind, c.Period)
	}
	if c.Settles > 0 {
		words += fmt.Sprintf(", from generation %d", c.Settles)
	}
	return words
}

// Assembly is what the gliders of --assemble build.
type Assembly struct {
	Dots        int   `json:"dots"`
	Pitch       int   `json:"pitch"`
	Generations int64 `json:"generations"`
}

// NewAssembly describes an assembly, if there is one.
func NewAssembly(a *seed.Assembly) *Assembly {
	if a == nil {
		return nil
	}
	return &Assembly{a.Dots, a.Pitch, a.Generations}
}

// Render is what render reports.
type Render struct {
	Output      string   `json:"output"`
	Frames      int      `json:"frames"`
	Duration    float64  `json:"duration"`
	Width       int      `json:"width"`
	Height      int      `json:"height"`
	Bytes       int64    `json:"bytes"`
	Cell        float64  `json:"cell"`
	View        [4]int64 `json:"view"`
	Start       int64    `json:"start"`
	Generations int64    `json:"generations"`
	Step        int64    `json:"step"`
	FPS         float64  `json:"fps"`
	Palette     string   `json:"palette"`
	Shades      int      `json:"shades"`
	Trail       int      `json:"trail"`
	Seamless    bool     `json:"seamless"`
	World
	Assembly *Assembly `json:"assembly"`
}

// Info is what info reports.
type Info struct {
	Name       *string     `json:"name"`
	Format     seed.Format `json:"format"`
	Width      int64       `json:"width"`
	Height     int64       `json:"height"`
	Population int64       `json:"population"`
	World
	Assembly *Assembly `json:"assembly"`
}

// Summary says in a line what was written to path.
func Summary(path string, p *clip.Plan, size int64) string {
	what := fmt.Sprintf("%s, %.1f s", console.Count(p.Frames, "frame"), p.Duration.Seconds())
	switch {
	case p.Frames == 1 && p.Generations > p.Step && p.Reach(0, 0) > p.Start: // a strip
		what = fmt.Sprintf("generations %d to %d", p.Start, p.Reach(0, 0))
	case p.Frames == 1:
		what = fmt.Sprint("generation ", p.Start)
	case p.Seamless:
		what += ", seamless"
	}
	if path == "-" {
		path = fmt.Sprint(p.Output.Format, " to standard output")
	}
	return fmt.Sprintf("wrote %s: %dx%d, %s, %s", path, p.Size.X, p.Size.Y, what, clip.ByteSize(size))
}
