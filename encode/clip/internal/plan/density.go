package plan

import (
	"context"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/sim"
)

const shortenedNote = "its hexagons soon get too small to see, so the clip ends after %d generations; -n draws more"

// dense reports whether a scene ends zoomed out on cells that are packed close. Drawn
// as brightly as the sparse cells of Life must be, they would be one flat colour.
func (b brief) dense(ctx context.Context, s scene.Panel) (bool, error) {
	zoomedOut := slices.ContainsFunc(s.Track.Keys, func(k camera.Key) bool { return k.Scale < 1 })
	if !zoomedOut || !b.View.Empty() || b.bounded() || b.Cycle.Kind != sim.Unknown || s.Style.StateColors != nil {
		return false, nil
	}
	w, err := b.replay.Seek(ctx, s.Timeline.Generation(s.Timeline.Drawn-1))
	return err == nil && packed(w), err
}

// hexagonsLast returns for how many of the usual generations a solid mass of hexagons
// is small enough to show them, or 0 if the length is not ours to choose or needs no cut.
func (b brief) hexagonsLast(ctx context.Context) (int64, error) {
	const mostAcross = 200
	open := b.Generations == 0 && b.Duration == 0 && b.Step == 0 && !b.glides() && !b.inStep && b.View.Empty() && b.Cell == 0
	if !open || !b.Seed.Rule.Hexagonal() || b.bounded() || b.Cycle.Kind != sim.Unknown {
		return 0, nil
	}
	w, err := b.replay.Seek(ctx, b.Start)
	if err != nil {
		return 0, err
	}
	first := w.Bounds().H
	w, err = b.replay.Seek(ctx, b.Start+defaultGenerations)
	if err != nil {
		return 0, err
	}
	if last := w.Bounds().H; 2*first < mostAcross && last > mostAcross && packed(w) {
		return defaultGenerations * (mostAcross - first) / (last - first), nil
	}
	return 0, nil
}

// packed reports whether the middle of a world is much denser than Life stays.
func packed(w *sim.World) bool {
	const block, samples, leastDensity = 16, 256, 0.3
	r := w.Bounds()
	middle := sim.Window{X: r.X + (r.W-block*samples)/2, Y: r.Y + (r.H-block*samples)/2, Cols: samples, Rows: samples, Block: block}
	w.Read(&middle)
	var cells, area float64
	for _, count := range middle.Counts {
		cells, area = cells+float64(count), area+float64(min(count, 1)*block*block)
	}
	return cells > leastDensity*area
}
