package fit

import (
	"cmp"
	"image"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/palettes"
)

// leanerFilms is leaner for a film. Its labels and keys are set in time, so every
// scene keeps its generations, and it is the film that has fewer frames or pixels.
func leanerFilms(r plan.FilmRequest, c Clip) []*candidate {
	const smoothEnough, slowest = 15, 4
	list := asAsked(r, c)
	r.Size, r.FrameRate = c.Style.Size, c.Rate
	add := func(change func(*plan.Request)) {
		r = changed(r, change)
		list = append(list, &candidate{request: r})
	}
	rate := func(most float64) {
		if r.FrameRate > most {
			r.FrameRate = most
			add(func(*plan.Request) {})
		}
	}
	shrink := func(leastSide int) {
		for max(r.Size.X, r.Size.Y)*4/5 >= leastSide && min(r.Size.X, r.Size.Y) >= 20 {
			r.Size, r.LabelArea = r.Size.Mul(4).Div(5), image.Rectangle{r.LabelArea.Min.Mul(4).Div(5), r.LabelArea.Max.Mul(4).Div(5)}
			add(func(scene *plan.Request) { scene.Cell *= 0.8 })
		}
	}
	if !c.Output.Format.Traits().ConstantRate {
		add(func(scene *plan.Request) { scene.Glow = 0 })
		add(func(scene *plan.Request) { // under a zoom, ruled lines cost more than all the cells
			if cmp.Or(scene.Grid, scene.Palette.Grid) == palettes.Lines {
				scene.Grid = palettes.Gap
			}
		})
		rate(smoothEnough)
		add(func(scene *plan.Request) { scene.Shades = 2 })
		shrink(2 * smallSide)
		add(func(scene *plan.Request) { scene.Shades, scene.Trail = 1, plan.NoTrail })
	}
	rate(smoothEnough / 2.0)
	shrink(smallSide)
	rate(slowest)
	shrink(smallestSide)
	return list
}

// changed returns a copy of r with a change made to every scene.
func changed(r plan.FilmRequest, change func(*plan.Request)) plan.FilmRequest {
	r.Shots = slices.Clone(r.Shots)
	for i := range r.Shots {
		r.Shots[i].Panels = slices.Clone(r.Shots[i].Panels)
		for j := range r.Shots[i].Panels {
			change(&r.Shots[i].Panels[j].Request)
		}
	}
	return r
}
