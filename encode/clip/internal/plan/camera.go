package plan

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

const defaultSide = 720

func (p Picture) framing() camera.Framing {
	within := cmp.Or(p.Within, image.Pt(defaultSide, defaultSide))
	if cmp.Or(p.Grid, p.Palette.Grid) == palettes.Lines && min(within.X, within.Y) > 1 {
		within = within.Sub(image.Pt(1, 1)) // for the closing line
	}
	return camera.Framing{Size: p.Size, Within: within, Cell: p.Cell}
}

func (f Facts) seeker(ctx context.Context) camera.Seek {
	return func(generation int64) (*sim.World, error) { return f.replay.Seek(ctx, generation) }
}

// repeats reports whether the seed is in its cycle throughout the clip.
func (b brief) repeats() bool {
	c := b.Cycle
	return c.Kind != sim.Unknown && c.Kind != sim.Dies &&
		(c.AsGiven || !emits(c) && b.Start >= c.Settles || emits(c) && b.Start >= c.Searched)
}

// camera plans the camera for a run.
func (b brief) camera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	if !b.EndView.Empty() {
		return b.glide(ctx, t)
	}
	if b.repeats() && b.Camera != Zoom && (!travels(b.Cycle) || b.Camera != Fixed) {
		return b.cycleCamera(ctx, t)
	}
	if track, ok := b.givenView(); ok {
		return track, nil
	}
	seen, err := b.watch(ctx, t)
	if err != nil {
		return camera.Track{}, err
	}
	switch f, move := b.framing(), b.chooseCamera(seen); {
	case move == Follow && !b.View.Empty():
		return f.Fixed(b.View).Along(f.Follow(seen)), nil
	case move == Follow:
		return f.Follow(seen), nil
	case move == Zoom:
		return f.Zoom(seen), nil
	}
	return b.frame(camera.Margin(seen.Union())), nil
}

// givenView rests the camera on the view or the board, if there is one to rest on.
func (b brief) givenView() (camera.Track, bool) {
	switch {
	case b.Camera == Follow || b.Camera == Zoom:
	case !b.View.Empty():
		return b.framing().Fixed(b.View), true
	case b.bounded():
		return b.framing().Fixed(b.Seed.Board.Bounds()), true
	}
	return camera.Track{}, false
}

// chooseCamera prefers to hold still, which is crispest and makes the smallest
// file. It moves only when the action would otherwise be a speck for long.
func (b brief) chooseCamera(seen camera.Sightings) Camera {
	widest, growth := int64(240), int64(4) // three pixels a cell, at the usual size
	if b.Size != (image.Point{}) && b.Medium.Video {
		widest, growth = 60, 2 // a video pays little for a zoom
	}
	// A zoom redraws every cell in every frame, which a lossless file pays for. All
	// the lossless formats choose alike, so that they show the same frames.
	const mostCells = 5000
	affordable := b.Medium.Video || seen[len(seen)-1].Population <= mostCells
	switch {
	case b.Camera != "":
		return b.Camera
	case seen.Travels():
		return Follow
	case affordable && seen.Outgrows(widest, growth) && (b.Cell == 0 || b.Cell == b.framing().Zoom(seen).Keys[0].Scale):
		return Zoom
	}
	return Fixed
}

// watch finds the action through the run, up to where it settles.
func (b brief) watch(ctx context.Context, t timeline.Timeline) (camera.Sightings, error) {
	if err := b.saveStart(ctx, t); err != nil {
		return nil, err
	}
	c, frames := b.Cycle, t.Drawn
	if c.Kind != sim.Unknown && c.Kind != sim.Spaceship && !emits(c) {
		frames = min(frames, t.IndexAt(c.Settles+c.Period)+1)
	}
	return camera.Watch(b.seeker(ctx), frames, t.Generation, cmp.Or(b.Seed.Pattern.Bounds(), sim.Rect{W: 1, H: 1}))
}

// saveStart spares later passes the jump to the start.
func (b brief) saveStart(ctx context.Context, t timeline.Timeline) error {
	_, err := b.replay.Save(ctx, t.Generation(t.Before(0, max(b.trail(t.Step), b.Palette.AgeFrames))))
	return err
}

// cycleCamera plans the camera for a seed that repeats throughout the clip.
func (b brief) cycleCamera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	if track, ok := b.givenView(); ok {
		return track, nil
	}
	view, drift, err := camera.Repeating(b.seeker(ctx), b.Cycle)
	if err != nil {
		return camera.Track{}, err
	}
	switch b.Cycle.Kind {
	case sim.Dies:
		view = camera.Margin(b.Seed.Pattern.Bounds())
	case sim.Spaceship:
		// Room for the trail, which also gives the ship space to fly in.
		speed := float64(max(drift.DX, -drift.DX, drift.DY, -drift.DY)) / float64(drift.Period)
		view = view.Grown(1 + int64(min(math.Ceil(speed*float64(t.Step)*float64(b.trail(t.Step))), 16)))
	}
	track := b.frame(view)
	if !b.View.Empty() {
		track, drift.Epoch = b.framing().Fixed(b.View), t.Start
	}
	if b.Camera != Fixed {
		track.Drift = drift
	}
	return track, nil
}

// frame rests on a view that the camera chose, with room for the labels.
func (b brief) frame(view sim.Rect) camera.Track {
	if board := b.Seed.Board; board.Width > 0 && !b.bounded() {
		view.X, view.W = 0, board.Width
	} else if board.Height > 0 && !b.bounded() {
		view.Y, view.H = 0, board.Height
	}
	view = camera.Widen(view)
	f := b.framing()
	if b.Caption == "" && !b.Counter || !b.LabelArea.Empty() {
		return f.Aligned(view)
	}
	// A plan's own cell size, given back, must make the same plan.
	free := b.withLabels(camera.Framing{Size: f.Size, Within: f.Within}, view)
	if f.Cell == 0 || f.Cell == free.Keys[0].Scale {
		return free
	}
	return b.withLabels(f, view)
}

// withLabels frames a view that has grown by the height of the labels.
func (p Picture) withLabels(f camera.Framing, view sim.Rect) camera.Track {
	t := f.Aligned(view)
	top, foot := paint.LabelRoom(t.Size)
	const share = 0.7 // the view's own margin gives the rest
	cells := func(pixels int) int64 { return int64(math.Ceil(float64(pixels) * share / t.Keys[0].Scale)) }
	if p.Caption != "" {
		view.Y, view.H = view.Y-cells(top), view.H+cells(top)
	}
	if p.Counter {
		view.H += cells(foot)
	}
	return f.Aligned(view)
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
	return b.framing().Glide(from, b.EndView, t.Drawn), nil
}
