package plan

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
)

const (
	maxStrip = 100
	// stripSeconds is how long a strip lasts in a film.
	stripSeconds = 5
)

// figure is what one request puts in a frame: its panel, or a strip of copies of it, and the legends around them.
type figure struct {
	Panel
	panels  []scene.Panel
	legends []overlay.Legend
	size    image.Point
}

func (r *PanelRequest) directStrip() {
	r.Generations, r.OnCycle, r.Camera = int64(r.Strip)*r.Step, Continue, cmp.Or(r.Camera, Fixed)
	r.FPS, r.FrameRate, r.Tween, r.Hold, r.EndHold = 0, 0, "", 0, 0
	if r.Duration == 0 {
		r.FPS = float64(r.Strip) / stripSeconds
	}
}

// frameFor returns the size of a frame whose look wants a picture of some size, or zero if it is left free.
func (p Picture) frameFor(wanted image.Point) image.Point {
	switch {
	case p.Strip > 0: // it is as large as its pictures make it
		return image.Point{}
	case p.Explain: // with room for digits, and for the rule
		return wanted.Mul(8).Div(5)
	}
	return wanted
}

// figure plans a request in its place in the frame, which is empty if the size is free. The
// first of the scene's panels, which may be an earlier one, gives the ground that its words stand on.
func (pl *planner) figure(ctx context.Context, r PanelRequest, place image.Rectangle, earlier []scene.Panel) (f figure, err error) {
	if !r.Teaches() {
		f.Panel, err = pl.panel(ctx, r)
		f.At = place.Min
		f.panels, f.size = []scene.Panel{f.Panel.Panel}, f.Style.Size
		return f, err
	}
	if safe := r.Site.Safe.Intersect(place.Sub(place.Min)); !safe.Empty() {
		place = safe.Add(place.Min)
	}
	r.Site.Safe, r.Site.Feed, r.Size = image.Rectangle{}, false, image.Point{}
	seed, err := r.Load(ctx)
	if err != nil {
		return f, err
	}
	r.taught, err = r.lesson(seed.Rule)
	if err != nil {
		return f, err
	}
	p := page{style: r.overlay(place.Size()), lesson: r.taught, count: max(r.Strip, 1), room: place.Size()}
	if r.Strip > 0 {
		p.numbered, p.title, r.Caption = true, p.style.Caption, ""
		r.Replay.World.MaxMemory /= int64(r.Strip)
	}
	r.within, r.largest = p.usualPicture()
	if r.lasts() { // the past needs room below the cells
		side := (r.within.X + r.within.Y) / 2
		r.Size = image.Pt(side, side)
	}
	if r.Strip > 0 || place.Empty() {
		f.Panel, err = pl.panel(ctx, r)
		if err != nil {
			return f, err
		}
	}
	p.layOut(f.Style.Size)
	if !place.Empty() {
		if min(p.picture.X, p.picture.Y) < smallestPanel {
			return f, RequestError(fmt.Sprintf("%dx%d px leave no room for the cells beside the words; give a larger --size", p.room.X, p.room.Y))
		}
		r.within, r.largest = p.picture, math.Inf(1)
		if r.Strip == 0 || r.lasts() || r.Cell > 0 && !(image.Rectangle{Max: f.Style.Size}).In(image.Rectangle{Max: p.picture}) {
			r.Size = p.picture
		}
		f.Panel, err = pl.panel(ctx, r)
		if err != nil {
			return f, err
		}
		p.picture = f.Style.Size
	}
	p.style.Palette = slices.Concat(earlier, []scene.Panel{f.Panel.Panel})[0].Style.Palette
	p.write()
	f.panels, f.legends = p.arrange(f.Panel.Panel, place.Min)
	f.At, f.size = f.panels[0].At, p.room
	return f, cmp.Or(CheckSize(f.size), r.checkCells(f.Track))
}
