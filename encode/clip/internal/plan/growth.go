package plan

import (
	"cmp"
	"context"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// growth is how a sparse seed comes to be worth seeing. Seen whole at step 1 it would be
// a few specks that never move a pixel. So the clip opens on one of them, and the view
// and the step grow together.
type growth struct {
	generation  int64    // to end at; 0 for any other seed
	first, last sim.Rect // the first is empty if there are too many cells to pick a part
}

// A seed is sparse if it is far wider than a picture, and has too few cells to fill a line across it.
func (f Facts) sparse() bool {
	side := longerSide(f.Seed.Pattern.Bounds())
	return side > 2*defaultSide && f.Seed.Pattern.Population() < side && !f.bounded()
}

func longerSide(r sim.Rect) int64 { return max(r.W, r.H) }

// withGrowth returns the facts with the growth of a sparse seed whose pace was left open.
// It looks twice as far each time, while work allows.
func (b brief) withGrowth(ctx context.Context, o replay.Options) (Facts, error) {
	const usualWork, enoughGrowth, longestWait, firstLook = 16_000_000, 32, 1 << 14, 1 << 10
	f := b.Facts
	grows := b.Cycle.Kind == sim.Unknown || b.Cycle.Kind == sim.Puffer && !b.Cycle.AsGiven
	open := b.Start+b.Step == 0 && b.Generations == 0 && b.OnCycle != Loop && !b.glides() && !b.inStep && b.View.Empty()
	if !b.sparse() || !grows || !open || b.tinted() {
		return f, nil
	}
	// Tiles would spend the allowance before they gave way to HashLife, if the rule has that.
	o.World.Engine = cmp.Or(o.World.Engine, sim.HashLife)
	if leaping := replay.New(replay.Checkpoint{Setup: f.Seed, Options: o}); leaping.Opens() {
		f.replay = leaping
	}
	seed, work := longerSide(f.Seed.Pattern.Bounds()), min(cmp.Or(o.MaxWork, usualWork), usualWork)
	for generation := int64(firstLook); generation/longestWait < seed; generation *= 2 {
		w, err := f.replay.Seek(ctx, generation)
		if err != nil {
			return f, ctx.Err() // a world that outgrows its memory is shown as far as it fits
		}
		if generation == firstLook {
			f.growth.first = busiestPart(f.Seed.Pattern, w)
		}
		f.growth.generation, f.growth.last = generation, w.Bounds()
		if w.Work() > work/2 || longerSide(w.Bounds())/enoughGrowth > seed {
			break
		}
	}
	return f, nil
}

// busiestPart returns the part of a seed that has the most cells around it a while later.
func busiestPart(seed sim.Pattern, later *sim.World) (part sim.Rect) {
	const mostCells, reach, gap = 1000, 256, 32
	if seed.Population() > mostCells {
		return part
	}
	var most uint32
	for p := range seed.Cells() {
		around := sim.Window{X: p.X - reach, Y: p.Y - reach, Cols: 1, Rows: 1, Block: 2 * reach}
		later.Read(&around)
		if around.Counts[0] > most {
			most, part = around.Counts[0], sim.Rect{X: p.X, Y: p.Y, W: 1, H: 1}
		}
	}
	near := part.Grown(gap)
	for p := range seed.Cells() {
		if cell := (sim.Rect{X: p.X, Y: p.Y, W: 1, H: 1}); most > 0 && cell.In(near) {
			part = part.Union(cell)
		}
	}
	return part
}

// growing returns a timeline whose step grows steadily, to end where the seed has grown.
func (b brief) growing() timeline.Timeline {
	fps, frames := b.playable(b.usualFPS()), int64(min(cmp.Or(b.MaxFrames, watchableFrames), watchableFrames)*2/3)
	if b.Duration > 0 {
		frames = b.drawable(fps)
	}
	// Steps that grow by some factor in all have a mean of the first times (factor−1)/ln(factor).
	mean, step, factor := float64(b.growth.generation)/float64(frames), 2.0, 64.0
	if !b.opensOnPart() {
		step = max(math.Floor(mean*math.Log(factor)/factor), step)
	}
	for range 8 {
		factor = max(1+mean/step*math.Log(factor), 2)
	}
	t := b.timeline(b.Start, int64(step), int(frames), fps)
	t.EndStep = int64(step * factor)
	if b.Duration > 0 {
		return b.filled(t)
	}
	t.Rest = rest(fps, int(frames))
	return t
}

func (b brief) opensOnPart() bool { return !b.growth.first.Empty() && b.Camera == "" && b.Cell == 0 }

// growingCamera glides from the first part of a sparse seed out to all that it becomes.
func (b brief) growingCamera(t timeline.Timeline) camera.Track {
	f := b.framing()
	f.Size = cmp.Or(f.Size, f.Within)
	view := func(cells sim.Rect) sim.Rect { return camera.Margin(b.whole(cells)) }
	first := b.growth.first.Grown(longerSide(b.growth.first) / 2)
	return f.Glide(camera.Stop{View: view(first)}, camera.Stop{Beat: float64(max(t.Drawn-1, 1)), View: view(b.growth.last)})
}
