// Package stack draws time as a tower: each drawn generation is a layer of lit cubes,
// the newest on top, and the past sinks away below.
//
// The camera frames the cells as it would for the flat look, and a lens tips that
// picture over. So views, keys and followed ships mean what they always do.
package stack

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

const (
	maxDepth = 500
	// usualLayers is the most that fill a picture by default. Where cubes are too small for
	// that, they are drawn taller, or the tower would take longer to build than a clip lasts.
	usualLayers         = 130
	usualTilt, usualYaw = 30, 25
	// markedTilt keeps rows far enough apart for a mark on each cell.
	markedTilt = 58
	// windowSide is the most cubes across a layer, and mostAcross those across the picture.
	windowSide, mostAcross = 512, 320
)

// Choice is the stack. Its fields are those of clip.Stack.
type Choice struct {
	Depth            int
	Tilt, Yaw, Orbit *float64
	Keys             []Key
}

// Key pins the tilt, the yaw or both at a time.
type Key struct {
	At        time.Duration
	Tilt, Yaw *float64
	Ease      timeline.Ease
}

// directed is a Choice with every choice made.
type directed struct {
	Choice
	run       look.Run
	tilt, yaw path
	orbit     float64
	bearings  []float64 // some of the yaws that it passes through
	layers    float64   // the most that fill the picture
}

// Check reports a depth or an angle that is out of range.
func (l Choice) Check() error {
	const mostDegrees = 36_000
	outside := func(angle *float64, least, most float64) bool {
		return angle != nil && !(*angle >= least && *angle <= most)
	}
	for _, k := range append([]Key{{Tilt: l.Tilt, Yaw: l.Yaw}, {Yaw: l.Orbit}}, l.Keys...) {
		switch {
		case l.Depth < 0 || l.Depth > maxDepth:
			return fmt.Errorf("--depth must be from 1 to %d", maxDepth)
		case outside(k.Tilt, 0, 90):
			return errors.New("--tilt must be from 0 to 90")
		case outside(k.Yaw, -mostDegrees, mostDegrees):
			return fmt.Errorf("--yaw and --orbit must be from -%d to %[1]d", mostDegrees)
		}
	}
	return nil
}

// overhead reports whether the camera only ever looks straight down.
func (l Choice) overhead() bool {
	return l.Tilt != nil && *l.Tilt == 90 && !slices.ContainsFunc(l.Keys, func(k Key) bool { return k.Tilt != nil })
}

// Wants implements look.Choice.
func (l Choice) Wants(float64) look.Wants {
	if l.overhead() {
		return look.Wants{}
	}
	w := look.Wants{Size: image.Pt(450, 600), Drawn: 120, Smooth: true, Grid: palettes.Gap, MaxBytes: 10e6, Lasting: min(cmp.Or(l.Depth, usualLayers), 80)}
	if l.Orbit != nil && *l.Orbit != 0 {
		w.Loop = 8 * time.Second
	}
	return w
}

// Direct implements look.Choice.
func (l Choice) Direct(s look.Style, r look.Run) (look.Look, look.Needs) {
	d := &directed{Choice: l, run: r, layers: usualLayers}
	if t := r.Timeline; t.Loop == 0 && t.Drawn > 1 {
		d.layers = min(max(0.7*float64(int64(t.Drawn)+t.Start/t.Step), usualLayers/3), usualLayers) // so that it gets built
	}
	d.aim(s)
	needs := look.Needs{TrueColor: true, Colors: color.Palette{s.Palette.Background}, Blends: raster.TableSize, Layering: d.layering(s)}
	if s.Grid == palettes.Lines || s.Shape == look.Round || s.Shape == look.Dot {
		needs.Notes = []string{"a stack is made of cubes in the air, so --shape and --grid lines do nothing"}
	}
	if r.Asked.Shades > 0 || r.Asked.Trail > 0 && !slices.ContainsFunc(d.tilt, func(s stop) bool { return s.angle == 90 }) {
		needs.Notes = append(needs.Notes, "a stack's past is its layers, so --trail and --shades do nothing; --depth says how many")
	}
	return d, needs
}

// layering returns the layers that can be seen.
func (d *directed) layering(s look.Style) history.Layering {
	if d.overhead() && slices.Equal(d.bearings, []float64{0}) {
		return history.Layering{Depth: cmp.Or(d.Depth, s.Trail+1)}
	}
	l := history.Layering{Depth: cmp.Or(d.Depth, int(d.layers)), LeastPx: float64(min(s.Size.X, s.Size.Y)) / mostAcross}
	l.LeastPx = max(l.LeastPx, 2)
	side := windowSide
	if k := d.run.Track.Keys[0]; !s.Zooms && len(d.Keys) == 0 { // less is quicker, and loops sooner
		at := d.lens(s, camera.View{Block: 1, Px: k.Scale, W: k.W, H: k.H}, 0, 0, math.Inf(1))
		l.Depth = cmp.Or(d.Depth, int(math.Ceil(at.depth)))
		reach := math.Hypot(float64(s.Size.X), float64(s.Size.Y)/max(at.rise, 0.1))
		side = int(min(2*reach/max(k.Scale, l.LeastPx)/at.scale+8, windowSide))
	}
	l.Window = image.Pt(side, side)
	return l
}

// Cheaper implements look.Look.
func (*directed) Cheaper(s look.Style) (mild, drastic []look.Saving) {
	if s.Glow > 0 {
		mild = append(mild, func(f *look.Form) { f.Glow = 0 })
	}
	return mild, nil
}

// Project implements look.Look, for the top of the tower.
func (d *directed) Project(s look.Style, f *look.Frame) camera.Projection {
	at := d.lensOf(s, f)
	return func(cell sim.Point, dx, dy float64) (x, y float64) { return at.place(f.PlaceCell(cell, dx, dy)) }
}
