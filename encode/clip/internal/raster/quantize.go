package raster

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// TableSize is the most colours that an encoder takes.
const TableSize = 255

// rgb is red, green and blue from the low end. Above them, a set bit means see-through.
type rgb uint32

const seeThrough rgb = 1 << 24

func rgbAt(pix []uint8) rgb {
	if pix[3] < 128 {
		return seeThrough
	}
	return rgb(binary.LittleEndian.Uint32(pix) & 0xffffff)
}

func (c rgb) channel(i int) float64 { return float64(c >> (8 * i) & 0xff) }

// Census counts the colours in some frames, to choose one table for them all.
type Census map[rgb]int

// Add counts a frame.
func (c Census) Add(img *image.NRGBA) {
	for i := 0; i < len(img.Pix); {
		first, run := rgbAt(img.Pix[i:]), 0
		for ; i < len(img.Pix) && rgbAt(img.Pix[i:]) == first; i += 4 {
			run++
		}
		c[first] += run
	}
}

// Quantizer turns true-colour frames into paletted ones. It does not dither, which
// would flicker, and multiply a GIF's bytes.
type Quantizer struct {
	first   int     // the first colour that a visible pixel may take
	nearest []uint8 // for each rgb, 1 more than its index, once known
	img     *image.Paletted
}

// NewQuantizer chooses a table that holds some colours exactly, of which the first is
// the background, and spends up to extra more on those in a census.
func NewQuantizer(size image.Point, exact color.Palette, c Census, extra int, transparent bool) *Quantizer {
	table := slices.Clone(exact[:min(len(exact), TableSize*2/3)])
	q := &Quantizer{nearest: make([]uint8, seeThrough+1)}
	q.nearest[seeThrough] = 1
	if transparent {
		q.first, table = 1, slices.Insert(table, 0, table[0])
	}
	delete(c, seeThrough)
	for _, kept := range table {
		k := kept.(color.RGBA)
		delete(c, rgb(k.R)|rgb(k.G)<<8|rgb(k.B)<<16)
	}
	for _, g := range c.split(min(extra, TableSize-len(table))) {
		table = append(table, color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 255})
	}
	q.img = image.NewPaletted(image.Rectangle{Max: size}, table)
	return q
}

// group is some colours that will share one entry of the table.
type group struct {
	colors []rgb
	mean   [3]float64
	axis   int     // the channel along which they are most spread
	spread float64 // the squared error along it
}

// group weighs each colour by the root of its count, so that wide dim skirts of glow
// get enough steps but do not take them all.
func (c Census) group(colors []rgb) group {
	var total float64
	var sums, squares [3]float64
	for _, k := range colors {
		w := math.Sqrt(float64(c[k]))
		total += w
		for i := range sums {
			sums[i], squares[i] = sums[i]+w*k.channel(i), squares[i]+w*k.channel(i)*k.channel(i)
		}
	}
	g := group{colors: colors}
	for i, sum := range sums {
		g.mean[i] = sum / total
		if len(colors) > 1 && squares[i]-sum*g.mean[i] > g.spread {
			g.axis, g.spread = i, squares[i]-sum*g.mean[i]
		}
	}
	return g
}

// split parts the colours into at most n groups, each time cutting the most spread at its mean.
func (c Census) split(n int) []group {
	if len(c) == 0 {
		return nil
	}
	groups := []group{c.group(slices.Sorted(maps.Keys(c)))}
	for len(groups) < n {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		g := groups[0]
		var low, high []rgb
		for _, k := range g.colors {
			if k.channel(g.axis) < g.mean[g.axis] {
				low = append(low, k)
			} else {
				high = append(high, k)
			}
		}
		if len(low) == 0 || len(high) == 0 {
			break
		}
		groups = append(groups[1:], c.group(low), c.group(high))
	}
	return groups
}

// Map returns a frame in the table's colours. The picture is reused by the next call.
func (q *Quantizer) Map(img *image.NRGBA) *image.Paletted {
	for i := range q.img.Pix {
		c := rgbAt(img.Pix[4*i:][:4])
		if q.nearest[c] == 0 {
			q.nearest[c] = uint8(1 + q.first + q.img.Palette[q.first:].Index(color.RGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), 255}))
		}
		q.img.Pix[i] = q.nearest[c] - 1
	}
	return q.img
}

// Expand returns a paletted picture in true colour. It reuses to, unless that is nil.
func Expand(to *image.NRGBA, from *image.Paletted) *image.NRGBA {
	if to == nil {
		to = image.NewNRGBA(from.Rect)
	}
	var words [256]uint32
	for i, c := range from.Palette {
		k := c.(color.RGBA)
		words[i] = binary.LittleEndian.Uint32([]byte{k.R, k.G, k.B, k.A})
	}
	for i, index := range from.Pix {
		binary.LittleEndian.PutUint32(to.Pix[4*i:], words[index])
	}
	return to
}
