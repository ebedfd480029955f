package raster

import (
	"image"
	"math/bits"
)

// A Delta is what changed between two frames. It is held as bit masks, a bit
// to a pixel, for each band of rows that repeat in both frames: one mask of the
// pixels that changed, and one of those that differ from their left neighbour.
// The bounds, the runs of equal pixels and their number all follow from a few
// word operations on these, with no branch for each pixel.
// Of true-colour frames, only the bounds have a meaning.
type Delta struct {
	// Bounds holds every pixel that changed. It is never empty, since no
	// format allows that: if nothing changed, it is the top left pixel.
	Bounds image.Rectangle
	// Bands cover the rows of Bounds, from the top.
	Bands []Band

	frame          *Frame
	changed, edges []uint64
}

// A Band is a stretch of rows that are equal to each other in both frames.
type Band struct {
	Top, Height int
	mask        int // where its masks start
}

// A Run is a stretch of pixels of one colour. It starts where the last ended.
type Run uint32

// MaxRunEnd is the furthest that a run can end.
const MaxRunEnd = 1<<23 - 1

// NewRun returns the run that ends before pixel end. Its colour may be up to
// 511, which leaves room for sentinels.
func NewRun(end, colour int) Run { return Run(end<<9 | colour) }

// End is the position after the run's last pixel.
func (r Run) End() int { return int(r >> 9) }

// Colour is the run's palette index.
func (r Run) Colour() int { return int(r & 511) }

// Compare makes d the change from prev to f, reusing its memory. With a nil
// prev, every pixel has changed.
func (d *Delta) Compare(prev, f *Frame) { d.CompareCovering(prev, f, image.Rectangle{}) }

// CompareCovering is Compare, with bounds that also cover least.
func (d *Delta) CompareCovering(prev, f *Frame, least image.Rectangle) {
	d.frame, d.Bounds = f, image.Rectangle{}
	d.Bands, d.changed, d.edges = d.Bands[:0], d.changed[:0], d.edges[:0]
	used := 0 // bands down to the last that changed
	for y := 0; y < f.Size.Y; {
		b := Band{Top: y, mask: len(d.changed)}
		for y++; y < f.Size.Y && f.Repeats(y) && (prev == nil || prev.Repeats(y)); {
			y++
		}
		b.Height = y - b.Top
		left, right := d.markChanges(prev, b)
		changed := image.Rect(left/f.depth, b.Top, (right+f.depth-1)/f.depth, y)
		if b.Top < least.Max.Y && y > least.Min.Y {
			changed = changed.Union(image.Rect(least.Min.X, b.Top, least.Max.X, y))
		}
		if changed.Empty() && used == 0 {
			d.changed = d.changed[:0]
			continue
		}
		d.edges = appendUnequal(d.edges, f.padded(b.Top, 0), f.padded(b.Top, 1))
		d.Bands = append(d.Bands, b)
		if !changed.Empty() {
			d.Bounds, used = d.Bounds.Union(changed), len(d.Bands)
		}
	}
	d.Bands = d.Bands[:used]
	if used == 0 {
		d.Bounds, d.Bands = image.Rect(0, 0, 1, 1), append(d.Bands, Band{Height: 1})
		d.changed, d.edges = append(d.changed, 0), append(d.edges, 0)
	}
}

// markChanges appends the mask of what changed in b, and returns its extent in bytes.
func (d *Delta) markChanges(prev *Frame, b Band) (left, right int) {
	f := d.frame
	if prev == nil {
		for range f.stride() / block {
			d.changed = append(d.changed, ^uint64(0))
		}
		return 0, f.rowBytes()
	}
	d.changed = appendUnequal(d.changed, f.padded(b.Top, 0), prev.padded(b.Top, 0))
	mask := d.changed[b.mask:]
	first, last := 0, len(mask)-1
	for ; mask[first] == 0; first++ {
		if first == last {
			return 0, 0
		}
	}
	for mask[last] == 0 {
		last--
	}
	return first*block + bits.TrailingZeros64(mask[first]), last*block + bits.Len64(mask[last])
}

// CountRuns returns about how many runs there are within the bounds: as the
// frame stands, and with unchanged pixels transparent.
func (d *Delta) CountRuns() (opaque, transparent int) {
	first, last := d.Bounds.Min.X/block, (d.Bounds.Max.X-1)/block
	for _, b := range d.Bands {
		var before uint64
		for i := b.mask + first; i <= b.mask+last; i++ {
			opaque += b.Height * bits.OnesCount64(d.edges[i])
			transparent += b.Height * bits.OnesCount64(runStarts(d.edges[i], d.changed[i], before))
			before = d.changed[i]
		}
	}
	return opaque, transparent
}

// runStarts marks where runs start once the pixels not in shown are given a
// colour of their own. before is the word to the left of shown.
func runStarts(edges, shown, before uint64) uint64 {
	return edges&shown | (shown ^ (shown<<1 | before>>63))
}

// Opaque asks AppendRuns for unchanged pixels in their own colours.
const Opaque = -1

// AppendRuns appends the runs of one row of b, counted from the left of the
// bounds. Unchanged pixels get the colour transparent, unless that is Opaque.
func (d *Delta) AppendRuns(runs []Run, b Band, transparent int) []Run {
	var always uint64
	if transparent == Opaque {
		always = ^always
	}
	row := d.frame.Row(b.Top)
	left, right := d.Bounds.Min.X, d.Bounds.Max.X
	colour := transparent
	if (d.changed[b.mask+left/block]|always)>>(left%block)&1 != 0 {
		colour = int(row[left])
	}
	before := always
	inside := ^uint64(1) << (left % block)
	for x0 := left &^ (block - 1); x0 < right; x0 += block {
		if right-x0 < block {
			inside &= 1<<(right-x0) - 1
		}
		shown := d.changed[b.mask+x0/block] | always
		for starts := runStarts(d.edges[b.mask+x0/block], shown, before) & inside; starts != 0; starts &= starts - 1 {
			bit := bits.TrailingZeros64(starts)
			runs = append(runs, NewRun(x0+bit-left, colour))
			colour = int(row[x0+bit])
			if shown>>(bit&63)&1 == 0 {
				colour = transparent
			}
		}
		before, inside = shown, ^uint64(0)
	}
	return append(runs, NewRun(right-left, colour))
}
