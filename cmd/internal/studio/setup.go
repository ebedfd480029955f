package studio

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// setup is what the page builds its controls from.
type setup struct {
	Flags       []request.Flag      `json:"flags"`
	Suggestions map[string][]string `json:"suggestions"` // by flag
	Patterns    []pattern           `json:"patterns"`
	Settings    []request.Setting   `json:"settings"`
}

type pattern struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
}

func (s *Studio) setup(w http.ResponseWriter, _ *http.Request) {
	all := setup{
		Flags: slices.DeleteFunc(request.List(), func(f request.Flag) bool { return f.Name == "output" || f.Name == "ffmpeg" }),
		Suggestions: map[string][]string{
			"palette": palettes.Names(), "for": preset.Names(), "rule": sim.RuleNames(), "sound": {music},
			"duration": {"3s", "6s", "10s", "15s", "30s"}, "format": {"gif", "mp4", "svg"},
		},
		Settings: s.opening.Without("ffmpeg").Given(),
	}
	for _, name := range flags.PatternNames() {
		if p, err := builtIn(name); err == nil {
			all.Patterns = append(all.Patterns, pattern{name, p.Name, strings.Join(p.Comments, " ")})
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(all) // the page may have gone
}

func builtIn(name string) (seed.Seed, error) {
	f, err := examples.Patterns.Open(name + ".rle")
	if err != nil {
		return seed.Seed{}, err
	}
	defer f.Close()
	return seed.Read(f, seed.Options{Name: name})
}

// patternPicture shows a built-in pattern.
func patternPicture(w http.ResponseWriter, r *http.Request) {
	const side, leastCells = 160, 9
	s, err := builtIn(r.PathValue("name"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	b := s.Pattern.Bounds()
	cells := max(b.W+2, b.H+2, leastCells)
	view := sim.Rect{X: b.X - (cells-b.W)/2, Y: b.Y - (cells-b.H)/2, W: cells, H: cells}
	p := palettes.Default()
	p.Alive = []color.RGBA{palettes.Ramp(0.5, p.Alive...)} // a newborn's colour is nearly white
	show(w, r, s, 0, clip.Viewport{Palette: p, Size: image.Pt(side, side), View: view, Grid: palettes.Gap})
}

// palettePicture shows a soup in a built-in palette, late enough for ages and trails.
func palettePicture(w http.ResponseWriter, r *http.Request) {
	const generation = 3
	p, ok := palettes.Named(r.PathValue("name"))
	soup, err := seed.Soup{Number: 7, Density: 0.35, Width: 12, Height: 8}.Seed()
	if !ok || err != nil {
		http.NotFound(w, r)
		return
	}
	show(w, r, soup, generation, clip.Viewport{Palette: p, Cell: 10, View: soup.Frame})
}

// lookPicture shows a small ship in a look.
func lookPicture(w http.ResponseWriter, r *http.Request) {
	ship, err := builtIn("lwss")
	o, wrong := request.New().With("look", r.PathValue("name")).Options(flags.Loaded{})
	if err != nil || wrong != nil {
		http.NotFound(w, r)
		return
	}
	o.Size, o.View, o.Camera = image.Pt(192, 144), ship.Pattern.Bounds().Grown(1), clip.Follow
	var img image.Image
	plan, err := clip.NewPlan(r.Context(), ship.Setup, o)
	if err == nil {
		img, err = plan.Still(r.Context(), 0)
	}
	sendPicture(w, img, err)
}

func show(w http.ResponseWriter, r *http.Request, s seed.Seed, generation int64, p clip.Viewport) {
	shot, err := clip.NewViewer(s.Setup, sim.Options{Jobs: 1}).Show(r.Context(), generation, p)
	sendPicture(w, shot.Image, err)
}

func sendPicture(w http.ResponseWriter, img image.Image, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Cache-Control", "private, max-age=86400") // the address changes with every run
	_ = png.Encode(w, img)                                    // the page may have gone
}
