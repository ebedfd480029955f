package flat

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/palettes"
)

// smooth draws samples of any size, for zooms and for cells smaller than a pixel.
//
// Each sample that is not empty sheds light on the pixels under it, by the area
// that it covers and the share of its cells that are alive. A pixel takes the
// best shade that reached it, dimmed by how much light it got. True averages would
// leave a sparse pattern nearly black, so as cells shrink below a pixel the light
// is boosted, and the pixel under a live sample's centre gets at least minLight.
type smooth struct {
	style look.Style
	table *table
	img   *image.Paletted
	spots []spot
	lit   []uint8                                        // for each litSpots of them, 1 if any light has reached it
	tones [toneSteps + 1][(inTrail | atCentre) + 1]uint8 // by light and role
	scale float64                                        // that the tones are for
}

// spot is what has reached a pixel.
type spot struct {
	light float32
	shade uint8
	role  role
}

// role says which tones a spot takes.
type role uint8

const (
	atCentre role = 1 << iota // of a sample
	inTrail
)

const (
	minLight, farLight = 0.5, 0.85
	// fullDensity is about the densest that Life gets; it is shown at full light.
	fullDensity = 0.4
	toneSteps   = 1024
	litSpots    = 8
)

// footprint is where a column or row of samples falls in the picture.
type footprint struct {
	start       float64 // may be outside
	first, last int     // the pixels touched
	centre      int
	spans       []float32 // how much of each is covered
}

func (s *smooth) Paint(f *look.Frame) image.Image {
	img, v := s.img, f.Cells
	if s.spots == nil {
		s.lit = make([]uint8, (len(img.Pix)+litSpots-1)/litSpots)
		s.spots = make([]spot, len(s.lit)*litSpots)
	}
	cell := outlineOf(s.style, v.Px, v.Block)
	columns := footprints(cell, v.Cols, v.Px, v.OffX, img.Rect.Dx())
	rows := footprints(cell, v.Rows, v.Px, v.OffY, img.Rect.Dy())
	perCell := 1 / (float32(v.Block) * float32(v.Block))
	for y := range rows {
		shades := v.Shades[y*v.Cols:][:v.Cols]
		for x := history.SkipBlank(shades, 0); x < len(shades); x = history.SkipBlank(shades, x+1) {
			shade := shades[x]
			light := float32(1)
			if len(v.Counts) > 0 && s.table.Live.Holds(int(shade)) {
				light = float32(v.Counts[y*v.Cols+x]) * perCell
			}
			s.accumulate(cell, &columns[x], &rows[y], shade, light)
		}
	}
	s.resolve(img, v.Px/float64(v.Block))
	if s.style.Grid == palettes.Lines && v.Px >= 6 {
		s.rule(img, v)
	}
	return img
}

func footprints(cell outline, samples int, px, offset float64, pixels int) []footprint {
	list := make([]footprint, samples)
	spans := make([]float32, 0, pixels+2*samples)
	for i := range list {
		start := float64(i)*px - offset
		f := footprint{start: start, centre: int(math.Floor(start + px/2))}
		f.first, f.last = max(int(math.Floor(start+cell.lo)), 0), min(int(math.Ceil(start+cell.hi)), pixels)-1
		from := len(spans)
		for at := f.first; at <= f.last; at++ {
			spans = append(spans, float32(cell.span(float64(at)-start)))
		}
		f.spans = spans[from:]
		list[i] = f
	}
	return list
}

// accumulate adds one sample's light to the pixels under it.
func (s *smooth) accumulate(cell outline, column, row *footprint, shade uint8, light float32) {
	fresh := spot{shade: shade}
	if s.table.Faded.Holds(int(shade)) {
		fresh.role = inTrail
	}
	for j, height := range row.spans {
		y := row.first + j
		for i, width := range column.spans {
			x := column.first + i
			cover := width * height
			if cell.radius > 0 {
				cover = float32(cell.cover(float64(x)-column.start, float64(y)-row.start))
			}
			pixel := uint(y*s.style.Size.X + x)
			at := s.spots[pixel]
			switch {
			case cover == 0:
				continue
			case at.shade == 0 || at.role&inTrail > fresh.role:
				at, s.lit[pixel/litSpots] = fresh, 1
			case at.role&inTrail < fresh.role:
				continue // a trail never dims or tints a cell
			}
			if (x^column.centre)|(y^row.centre) == 0 {
				at.role |= atCentre
			}
			s.spots[pixel] = spot{at.light + cover*light, min(at.shade, shade), at.role}
		}
	}
}

// setTones works out how bright each amount of light looks, at some pixels a cell.
func (s *smooth) setTones(scale float64) {
	boost := min(max(math.Log2(2/scale)/2, 0), 1)
	if s.style.Dense {
		boost = 0
	}
	// The more cells share a pixel, the less of it any pattern fills.
	least := minLight + (farLight-minLight)*min(max(math.Log2(1/scale)-2, 0)/6, 1)
	for i := range s.tones {
		light := float64(i) / toneSteps
		bright := math.Sqrt(min(light/fullDensity, 1))
		mix := func(boosted float64) uint8 { return uint8((light+(boosted-light)*boost)*full + 0.5) }
		s.tones[i] = [...]uint8{0: mix(bright), atCentre: mix(least + (1-least)*bright), inTrail: mix(light), inTrail | atCentre: mix(light)}
	}
	s.scale = scale
}

// resolve turns the spots into pixels, and clears them for the next frame.
func (s *smooth) resolve(img *image.Paletted, scale float64) {
	if scale != s.scale {
		s.setTones(scale)
	}
	clear(img.Pix)
	partial := s.table.partial
	for n := history.SkipBlank(s.lit, 0); n < len(s.lit); n = history.SkipBlank(s.lit, n+1) {
		pixels := img.Pix[n*litSpots : min((n+1)*litSpots, len(img.Pix))]
		spots := (*[litSpots]spot)(s.spots[n*litSpots:])
		for i := range pixels {
			at := spots[i]
			pixels[i] = partial[at.shade][s.tones[min(int(at.light*toneSteps), toneSteps)][at.role]]
		}
		*spots = [litSpots]spot{}
	}
	clear(s.lit)
}

// rule draws the board's lines on the nearest pixels, behind the cells.
func (s *smooth) rule(img *image.Paletted, v history.Cells) {
	board, ok := v.Board(s.style.Board)
	if !ok {
		return
	}
	x := func(cell int64) int { return int(math.Floor(float64(cell)*v.Px - v.OffX)) }
	y := func(cell int64) int { return int(math.Floor(float64(cell)*v.Px - v.OffY)) }
	line := func(r image.Rectangle) {
		r = r.Intersect(img.Rect)
		for i := range r.Dx() * r.Dy() {
			if at := &img.Pix[img.PixOffset(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())]; *at == 0 {
				*at = uint8(s.table.Line)
			}
		}
	}
	left, top, right, foot := board.X, board.Y, board.X+board.W, board.Y+board.H
	for cell := left; cell <= right; cell++ {
		line(image.Rect(x(cell), y(top), x(cell)+1, y(foot)+1))
	}
	for cell := top; cell <= foot; cell++ {
		line(image.Rect(x(left), y(cell), x(right)+1, y(cell)+1))
	}
}
