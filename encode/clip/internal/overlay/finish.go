package overlay

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/disintegration/imaging"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// A Finish is the artwork that cells resolve into while they stand still. It swells from
// each cell or block, in a sweep from the left, and then the cells fade from behind it.
type Finish struct {
	seed.Artwork
	// Ink and Halo colour the letters and their Glow, by how far across they are, from 0 to 1.
	Ink, Halo func(across float64) color.RGBA
	Glow      float64
	// It swells from the points Middle + n·Pitch, in cells.
	Middle, Pitch float64
	// It starts to show at From and is gone at To, and takes Flourish for each.
	From, To, Flourish time.Duration
}

// CardMargin is a card's or a glow's, beside the artwork's longer side. A QR code needs four of its squares.
const CardMargin = 0.12

// Progress returns how far the finish has come at a time, from 0 to 1. A nil Finish never comes.
func (f *Finish) Progress(at time.Duration) float64 {
	if f == nil {
		return 0
	}
	return unit(float64(min(at-f.From, f.To-at)) / float64(f.Flourish))
}

func unit(v float64) float64 { return min(max(v, 0), 1) }

// Finisher draws a style's finish. It keeps the artwork at the size last drawn.
type Finisher struct {
	Style
	whole, shown *image.NRGBA
}

// Draw draws the finish over a picture of the cells, at some progress.
func (r *Finisher) Draw(img *image.NRGBA, project camera.Projection, progress float64) {
	const cellsStay = 0.55 // of the flourish
	if r.Finish.Redraw != nil {
		own := *r.Finish // the style's is shared
		drawn := own.Redraw()
		own.Picture, own.Letters, own.Redraw, r.Finish = drawn.Picture, drawn.Letters, nil, &own
	}
	f := r.Finish
	alone := unit((progress - cellsStay) / (1 - cellsStay))
	r.veil(img, alone)
	margin := 0.0
	if f.Card.A > 0 || f.Letters != nil && f.Glow > 0 {
		margin = CardMargin * max(f.Right-f.Left, f.Bottom-f.Top)
	}
	cells := area{f.Left, f.Top, f.Right, f.Bottom}.grown(margin, margin)
	lying := placeOf(cells, project)
	upright := r.upright(lying, cells, margin)
	const largest = 4096
	size := image.Pt(within(upright[0], 1, largest), within(upright[4], 1, largest))
	if r.whole == nil || r.whole.Rect.Size() != size {
		r.whole = f.picture(size, margin/(cells.right-cells.left)*float64(size.X))
		r.shown = image.NewNRGBA(r.whole.Rect)
	}
	r.swell(cells, progress)
	var to draw.Image = img
	if !r.Transparent {
		to = (*image.RGBA)(img) // the same bytes, and much quicker
	}
	var place f64.Aff3
	for i, per := range [6]int{size.X, size.Y, 1, size.X, size.Y, 1} {
		place[i] = (lying[i] + (upright[i]-lying[i])*timeline.InOut.Along(alone)) / float64(per)
	}
	draw.ApproxBiLinear.Transform(to, place, r.shown, r.shown.Rect, draw.Over, nil)
}

// placeOf returns what takes the unit square to where some cells land. Corners on whole pixels keep it sharp.
func placeOf(cells area, project camera.Projection) f64.Aff3 {
	corner := func(x, y float64) (float64, float64) {
		x, y = project(sim.Point{}, x, y)
		return math.Round(x), math.Round(y)
	}
	x, y := corner(cells.left, cells.top)
	rightX, rightY := corner(cells.right, cells.top)
	footX, footY := corner(cells.left, cells.bottom)
	return f64.Aff3{rightX - x, footX - x, x, rightY - y, footY - y, y}
}

// upright returns where the artwork comes to rest: where it lies, unless it is seen
// aslant. Then it turns to face the viewer, in the middle of the safe area.
func (r *Finisher) upright(lying f64.Aff3, cells area, margin float64) f64.Aff3 {
	const slack, share = 2, 0.9 // pixels of rounding; of the safe area
	w, h := cells.right-cells.left, cells.bottom-cells.top
	if lying[1] == 0 && lying[3] == 0 && lying[0] > 0 && math.Abs(lying[0]/w-lying[4]/h) <= slack/min(w, h) {
		return lying
	}
	if r.Finish.Card.A > 0 {
		margin = 0 // a glow may spill, but a card may not
	}
	scale := share * min(float64(r.Safe.Dx())/(w-2*margin), float64(r.Safe.Dy())/(h-2*margin))
	middle := r.Safe.Min.Add(r.Safe.Max).Div(2)
	w, h = math.Round(w*scale), math.Round(h*scale)
	return f64.Aff3{w, 0, float64(middle.X) - math.Round(w/2), 0, h, float64(middle.Y) - math.Round(h/2)}
}

// veil fades a picture towards its background, or to nothing.
func (r *Finisher) veil(img *image.NRGBA, share float64) {
	if share == 0 {
		return
	}
	ground := r.Palette.Background
	var tables [4][256]uint8
	for v := range 256 {
		level := uint8(v)
		c := raster.Mix(color.RGBA{level, level, level, 255}, ground, share)
		tables[0][v], tables[1][v], tables[2][v], tables[3][v] = c.R, c.G, c.B, level
		if r.Transparent {
			tables[0][v], tables[1][v], tables[2][v], tables[3][v] = level, level, level, uint8(float64(v)*(1-share))
		}
	}
	for i, v := range img.Pix {
		img.Pix[i] = tables[i%4][v]
	}
}

// swell works out how much of the artwork shows.
func (r *Finisher) swell(cells area, progress float64) {
	const sweep, fullRadius = 0.35, 0.72 // a disc of that radius covers its square
	f, size := r.Finish, r.whole.Rect.Size()
	copy(r.shown.Pix, r.whole.Pix)
	if progress == 1 {
		return
	}
	pixel := (cells.right - cells.left) / float64(size.X) / f.Pitch // in pitches, as are all lengths here
	offset := func(from, to float64, at, of int) float64 {
		return math.Remainder((from+(to-from)*(float64(at)+0.5)/float64(of)-f.Middle)/f.Pitch, 1)
	}
	dys := make([]float64, size.Y)
	for y := range dys {
		dys[y] = offset(cells.top, cells.bottom, y, size.Y)
	}
	for x := range size.X {
		grown := unit((progress - sweep*float64(x)/float64(size.X)) / (1 - sweep))
		dx, radius := offset(cells.left, cells.right, x, size.X), grown*(fullRadius+pixel)
		for y, dy := range dys {
			alpha := &r.shown.Pix[y*r.shown.Stride+4*x+3]
			*alpha = uint8(float64(*alpha) * unit((radius-math.Sqrt(dx*dx+dy*dy))/pixel))
		}
	}
}

// picture draws the artwork at a size, inside a margin for its card or its glow.
func (f *Finish) picture(size image.Point, margin float64) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: size})
	if f.Card.A > 0 {
		card, radius := area{0, 0, float64(size.X), float64(size.Y)}, margin/2
		draw.Draw(img, img.Rect, image.NewUniform(f.Card), image.Point{}, draw.Src)
		card.eachNearEdge(img.Rect, radius, radius, func(at image.Point, outside float64) {
			img.Pix[img.PixOffset(at.X, at.Y)+3] = uint8(255 * cover(-outside))
		})
	}
	inside := img.Rect.Inset(int(margin))
	scaled := func(part image.Image) *image.NRGBA {
		return imaging.Resize(part, max(inside.Dx(), 1), max(inside.Dy(), 1), imaging.CatmullRom)
	}
	if f.Letters != nil {
		letters := imaging.Paste(image.NewNRGBA(img.Rect), scaled(f.Letters), inside.Min)
		if f.Glow > 0 {
			const coarser = 8
			small := imaging.Resize(letters, size.X/coarser+1, size.Y/coarser+1, imaging.Box)
			lay(img, imaging.Resize(imaging.Blur(small, margin/4/coarser), size.X, size.Y, imaging.Linear), f.Halo, f.Glow)
		}
		lay(img, letters, f.Ink, 1)
	}
	if f.Picture != nil {
		draw.Draw(img, inside, scaled(f.Picture), image.Point{}, draw.Over)
	}
	return img
}

// lay colours some shapes, and draws them over a picture of their size.
func lay(img, shapes *image.NRGBA, colors func(across float64) color.RGBA, opacity float64) {
	for x := range img.Rect.Dx() {
		c := colors(float64(x) / float64(img.Rect.Dx()))
		for i := 4 * x; i < len(shapes.Pix); i += shapes.Stride {
			copy(shapes.Pix[i:], []uint8{c.R, c.G, c.B, uint8(float64(shapes.Pix[i+3]) * opacity)})
		}
	}
	draw.Draw(img, img.Rect, shapes, image.Point{}, draw.Over)
}
