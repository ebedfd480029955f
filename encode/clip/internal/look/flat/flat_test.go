package flat

import (
	"image"
	"testing"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// BenchmarkPainters paints one frame of a soup with each painter that could do it.
// A GIF would have to bring the sprites' true colour down to a table too.
func BenchmarkPainters(b *testing.B) {
	soup, err := seed.Soup{Number: 1, Density: 0.35, Width: 256, Height: 256}.Seed()
	if err != nil {
		b.Fatal(err)
	}
	world, err := sim.NewWorld(soup.Setup, sim.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, name := range []string{"crisp", "smooth", "sprites"} {
		b.Run(name, func(b *testing.B) {
			s := look.Style{Size: image.Pt(1024, 1024), Palette: palettes.Default(), States: 2, Form: look.Form{Shades: 3}}
			s.Crisp, s.Between = name == "crisp", name == "sprites"
			s.Look, s.Needs = Look{}.Direct(s, look.Run{})
			h, view, painter := history.New(s.History()), camera.View{Block: 1, Px: 4}, s.Look.Painter(s)
			h.Observe(history.World{World: world}, view)
			f := look.Frame{Cells: h.Cells(history.World{World: world}, view)}
			for b.Loop() {
				painter.Paint(&f)
			}
		})
	}
}
