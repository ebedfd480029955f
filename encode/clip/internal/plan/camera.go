package plan

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

const defaultSide = 720

func (r PanelRequest) framing() camera.Framing {
	within := cmp.Or(r.within, image.Pt(defaultSide, defaultSide))
	if cmp.Or(r.Grid, r.Palette.Grid) == palettes.Lines && min(within.X, within.Y) > 1 {
		within = within.Sub(image.Pt(1, 1)) // for the closing line
	}
	return camera.Framing{Size: r.Size, Within: within, Largest: r.largest, Cell: r.Cell, Room: func(size image.Point) (top, foot int) {
		if r.lasts() {
			return 0, 0 // the look makes room
		}
		top, foot = overlay.New(r.overlay(size)).Room()
		if !r.Site.Safe.Empty() {
			// A site covers the foot with its own words, so the action stays in the middle
			// for as long as that leaves it half of the picture.
			top = min(top, size.Y/2)
			return top, min(top, size.Y/2-top)
		}
		return top, foot
	}}
}

func (f Facts) seeker(ctx context.Context) camera.Seek {
	return func(generation int64) (*sim.World, error) { return f.replay.Seek(ctx, generation) }
}

// camera plans the camera for a run.
func (b brief) camera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	if !b.EndView.Empty() {
		return b.glide(ctx, t)
	}
	if b.opensOnPart() && t.EndStep > 0 {
		return b.growingCamera(t), nil
	}
	if b.repeats() && (b.Strip == 0 || b.Camera == Follow) && b.Camera != Zoom && (!travels(b.Cycle) || b.Camera != Fixed) {
		return b.repeatingCamera(ctx, t)
	}
	if track, ok := b.givenView(); ok {
		return track, nil
	}
	seen, err := b.watch(ctx, t)
	if err != nil {
		return camera.Track{}, err
	}
	if b.lasts() {
		seen = seen.Lasting(b.wants.Lasting)
	}
	f := b.framing()
	follow := func() camera.Track {
		if !b.View.Empty() {
			return b.held().Along(f.Follow(seen))
		}
		return f.Follow(seen)
	}
	var steady camera.Track
	switch {
	case b.Camera == Zoom || b.Camera == "" && b.Cell == 0 && (b.followsProduct(t) || b.lasts()):
		return f.Zoom(seen), nil
	case b.Camera == Follow || b.Camera == "" && seen.Travels():
		steady = follow()
	case b.Teaches() && b.Camera == Fixed:
		return b.diagramCamera(ctx, t, seen)
	case b.Legible:
		steady = b.frame(camera.Margin(camera.Around(seen[0].Core, seen.Union())))
	default:
		steady = b.frame(camera.Margin(seen.Union()))
	}
	track := steady
	if zoom := f.Zoom(seen); b.Camera == "" && b.prefersZoom(seen, steady, zoom) {
		track = zoom
	}
	if b.keepsClose() {
		track = closer(seen, track, f.Close(seen))
	}
	return track, nil
}

// prefersZoom reports whether the action would be a speck at one scale, which is
// otherwise best: it is crispest, and makes the smallest file.
func (b brief) prefersZoom(seen camera.Sightings, steady, zoom camera.Track) bool {
	// A zoom redraws every cell in every frame, which a lossless file pays for. All
	// the lossless formats choose alike, so that they show the same frames.
	const manyCells = 5000
	leastFirst, leastMostly, leastGain := 0.3, 0.15, 1.8
	switch {
	case b.Medium.Video || b.Site.Feed:
		leastFirst, leastMostly, leastGain = 0.8, 0.4, 1.1
	case seen[len(seen)-1].Population > manyCells:
		leastFirst, leastMostly = 0.1, 0.1
	case b.Legible:
		leastFirst, leastGain = math.Inf(1), 1.4
	}
	if b.Cell > 0 {
		return b.Cell == zoom.Keys[0].Scale && b.Cell != math.Round(b.Cell)
	}
	first, mostly := seen.Spans(steady)
	zoomFirst, zoomMostly := seen.Spans(zoom)
	return first < leastFirst && zoomFirst > leastGain*first || mostly < leastMostly && zoomMostly > leastGain*mostly
}

// givenView rests the camera on the view or the board, if there is one to rest on.
func (b brief) givenView() (camera.Track, bool) {
	// In a picture of exact size, a caption may lie over small cells, but would hide a row of large ones.
	const fewRows, largeCell = 32, 8
	coarse := b.Seed.Board.Height < min(fewRows, int64(b.Size.Y/largeCell))
	switch f := b.framing(); {
	case b.Camera == Follow || b.Camera == Zoom:
	case !b.View.Empty():
		return b.held(), true
	case b.bounded() && (b.Size == image.Point{} || coarse) && (b.Caption != "" || b.Graph):
		return f.Labelled(b.whole(b.Seed.Board.Bounds()), 0), true
	case b.bounded():
		return f.Fixed(b.whole(b.Seed.Board.Bounds())), true
	}
	return camera.Track{}, false
}

// held rests on the view that was given. However few its cells, they fill the picture, or a closer view would make a smaller one.
func (b brief) held() camera.Track {
	f, cells := b.framing(), b.whole(b.View)
	if f.Size == (image.Point{}) && f.Cell == 0 {
		f.Cell = camera.Framing{Size: f.Within}.Fixed(cells).Keys[0].Scale
	}
	return f.Fixed(cells)
}

// whole returns the view that shows all of some cells.
func (f Facts) whole(cells sim.Rect) sim.Rect {
	if f.Seed.Rule.Hexagonal() {
		return camera.Unskew(cells)
	}
	return cells
}

// watch finds the action through the run, up to where it settles.
func (b brief) watch(ctx context.Context, t timeline.Timeline) (camera.Sightings, error) {
	if err := b.saveStart(ctx, t); err != nil {
		return nil, err
	}
	c, frames := b.Cycle, t.Beats()
	if c.Kind != sim.Unknown && c.Kind != sim.Spaceship && !emits(c) && !b.repeats() && len(b.Keys) == 0 && !b.followsProduct(t) {
		frames = min(frames, t.IndexAt(c.Settles+c.Period)+1)
	}
	generation := func(beat int) int64 { return t.AtBeat(float64(beat)).Generation }
	seen, err := camera.Watch(b.seeker(ctx), frames, generation, cmp.Or(b.Seed.Pattern.Bounds(), sim.Rect{W: 1, H: 1}), b.Seed.Rule.Hexagonal())
	for i := range seen {
		if g := generation(seen[i].Frame); b.followsProduct(t) && g > c.Settles+productPause {
			seen[i].Core = b.whole(b.product.at(g))
		}
	}
	return seen, err
}

// saveStart spares later passes the jump to the start.
func (b brief) saveStart(ctx context.Context, t timeline.Timeline) error {
	_, err := b.replay.Save(ctx, t.Generation(t.Before(0, max(b.trail(t.Step), b.Palette.AgeFrames))))
	return err
}

// frame rests on a view that the camera chose, with room for the labels.
func (b brief) frame(view sim.Rect) camera.Track {
	if board := b.Seed.Board; board.Width > 0 && !b.bounded() {
		view.X, view.W = 0, board.Width
	} else if board.Height > 0 && !b.bounded() {
		view.Y, view.H = 0, board.Height
	}
	const spare = 2 // of its margin
	f := b.framing()
	if b.Teaches() { // which needs only the ring of cells that have counts
		return f.Labelled(camera.Widen(cmp.Or(view.Grown(-spare).Intersect(view), view)), 0)
	}
	if side := min(f.Size.X, f.Size.Y); b.Site.Feed && f.Cell == 0 && side >= camera.Closest && longerSide(view) <= camera.Closest+spare {
		f.Cell = float64(side / camera.Closest)
	}
	return f.Labelled(camera.Widen(view), spare)
}

func (b brief) glide(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	from := b.View
	if from.Empty() && b.bounded() {
		from = b.Seed.Board.Bounds()
	} else if from.Empty() {
		if err := b.saveStart(ctx, t); err != nil {
			return camera.Track{}, err
		}
		w, err := b.replay.Seek(ctx, t.Start)
		if err != nil {
			return camera.Track{}, err
		}
		from = camera.Widen(camera.Margin(w.Core()))
	}
	return b.framing().Glide(camera.Stop{View: b.whole(from)}, camera.Stop{Beat: float64(max(t.Drawn-1, 1)), View: b.whole(b.EndView)}), nil
}
