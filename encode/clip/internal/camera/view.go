package camera

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/sim"
)

// HexHeight is how far apart rows of hexagons are, beside their width.
const HexHeight = 0.8660254037844386

// View places the world in a picture. A sample is a cell, or a block of cells when zoomed out.
type View struct {
	X, Y       int64   // the top left cell of the first sample
	Block      int64   // cells on a sample's side
	Px         float64 // pixels on a sample's side
	OffX, OffY float64 // pixels of the first sample that lie outside the picture
	Hex        bool    // each row lies half a sample left of the one above
	W, H       float64 // the cells that the camera means to frame, about the picture's middle
}

// Place returns the point of the picture that lies some samples from the first one's corner.
func (v View) Place(column, row float64) (x, y float64) {
	if v.Hex {
		column, row = column-row/2, row*HexHeight
	}
	return column*v.Px - v.OffX, row*v.Px - v.OffY
}

// Projection returns the point of the picture that lies dx, dy cells from a cell's corner.
type Projection func(cell sim.Point, dx, dy float64) (x, y float64)

// PlaceCell is the Projection of cells that are seen from above.
func (v View) PlaceCell(cell sim.Point, dx, dy float64) (x, y float64) {
	return v.Place((float64(cell.X-v.X)+dx)/float64(v.Block), (float64(cell.Y-v.Y)+dy)/float64(v.Block))
}

// Samples returns how many columns and rows of samples fill a picture. For a view
// that slides, that does not depend on how far it has slid.
func (v View) Samples(picture image.Point, slides bool) (columns, rows int) {
	w, h := float64(picture.X)/v.Px, float64(picture.Y)/v.Px
	if v.Hex {
		return int(w+h/HexHeight/2) + 2*hexMargin + 4, int(h/HexHeight) + 2*hexMargin + 2
	}
	columns, rows = int(math.Ceil(w)), int(math.Ceil(h))
	if slides || v.OffX != 0 || v.OffY != 0 {
		return columns + 1 + int(v.OffX/v.Px), rows + 1 + int(v.OffY/v.Px)
	}
	return columns, rows
}

// View returns the view at a moment.
func (t Track) View(m Moment) View {
	at, k := t.corner(m)
	v := View{X: at.X, Y: at.Y, Block: 1, Px: k.Scale, W: k.W, H: k.H}
	switch {
	case t.Subpixel && (t.Moves() || t.Hex || !isWhole(k.Scale) && !isWhole(1/k.Scale)):
		return t.subpixel(at, k)
	case t.Crisp():
		v.Px = math.Round(k.Scale)
		v.X, v.OffX = snap(at.X, k.X, v.Px)
		v.Y, v.OffY = snap(at.Y, k.Y, v.Px)
	case !t.Zooms() && isWhole(1/k.Scale):
		v.Block, v.Px = int64(math.Round(1/k.Scale)), 1
		// Blocks that stay put in the world do not shimmer in a pan. Under a drift
		// it is the ship that they should stay put on.
		if len(t.Keys) > 1 {
			v.X, v.Y = Align(at, v.Block)
		}
	default:
		for float64(2*v.Block)*k.Scale <= 1 {
			v.Block *= 2
		}
		if !t.Drift.Moves() {
			v.X, v.Y = Align(at, v.Block)
		}
		v.Px = k.Scale * float64(v.Block)
		v.OffX, v.OffY = (float64(at.X-v.X)+k.X)*k.Scale, (float64(at.Y-v.Y)+k.Y)*k.Scale
	}
	return v
}

// subpixel returns a view that is rounded to nothing. Its samples are a pixel or more
// wide, and the first is at even places, so that four of them make one of the next size.
func (t Track) subpixel(at sim.Point, k Key) View {
	v := View{Block: 1, Hex: t.Hex, W: k.W, H: k.H}
	for float64(v.Block)*k.Scale < 1 {
		v.Block *= 2
	}
	v.X, v.Y, v.Px = at.X, at.Y, k.Scale*float64(v.Block)
	if t.Hex {
		at, k = skew(t.Size, at, k)
		v.X, v.Y = at.X-hexMargin*v.Block, at.Y-hexMargin*v.Block
	}
	if v.Px < 2 && (t.Zooms() || !t.Drift.Moves()) {
		v.X, v.Y = Align(sim.Point{X: v.X, Y: v.Y}, 2*v.Block)
	}
	v.OffX, v.OffY = v.PlaceCell(at, k.X, k.Y)
	return v
}

// snap rounds a place within a cell to the nearest pixel.
func snap(cell int64, fraction, px float64) (int64, float64) {
	if offset := math.Round(fraction * px); offset < px {
		return cell, offset
	}
	return cell + 1, 0
}

// Align returns the corner of the block that holds p, on the lattice that
// sim.Window reads fastest.
func Align(p sim.Point, block int64) (x, y int64) {
	_, restX := divide(p.X, block)
	_, restY := divide(p.Y-1, block)
	return p.X - restX, p.Y - restY
}

// hexMargin is the samples to spare around a picture, as hexagons reach past their own row.
const hexMargin = 1

// skew returns the corner of the cells that fill a picture once they are laid out as
// hexagons. The middle of the picture stays where it is, so a track needs no other change.
func skew(size image.Point, cell sim.Point, k Key) (sim.Point, Key) {
	halfHeight := float64(size.Y) / k.Scale / 2
	rise := halfHeight / HexHeight
	return carried(cell, k, -rise/2, halfHeight-rise)
}

// Unskew returns the view that shows all of r when it is laid out as hexagons.
func Unskew(r sim.Rect) sim.Rect { return unskew(r, -float64(r.H)/2, float64(r.W)) }

// unskewCells is Unskew for only the cells that are in r.
func unskewCells(w *sim.World, r sim.Rect) sim.Rect {
	const mostCells = 200_000
	if w.Population() > mostCells {
		return Unskew(r)
	}
	left, right := math.Inf(1), math.Inf(-1)
	for p := range w.Setup().Pattern.Cells() {
		if x := float64(p.X-r.X) - (float64(p.Y-r.Y)+0.5)/2; at(p).In(r) {
			left, right = min(left, x), max(right, x+1)
		}
	}
	return unskew(r, left, right)
}

// unskew takes the least and most of x−y/2, counted from r's corner.
func unskew(r sim.Rect, left, right float64) sim.Rect {
	w, h := int64(math.Ceil(right-left)), int64(math.Ceil(float64(r.H)*HexHeight))
	middle := (left+right)/2 + float64(r.H)/4
	return sim.Rect{X: r.X + int64(math.Round(middle-float64(w)/2)), Y: r.Y + (r.H-h)/2, W: w, H: h + (r.H-h)%2}
}
