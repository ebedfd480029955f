package cycle

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// span is the cells of one row that follow each other within the gap.
type span struct {
	y, left, right int64
	strips         int32 // how many hold its cells
	parent         int32 // in a union-find forest whose roots are their trees' first spans
}

// cluster is a group of cells that are far from all others.
type cluster struct {
	bounds     cell.Rect
	population int64
	strips     []cell.Strip
}

func (c cluster) pattern() cell.Pattern {
	var b cell.Builder
	b.Grow(len(c.strips))
	for _, s := range c.strips {
		b.Add(s)
	}
	return b.Pattern()
}

// A clusterer keeps its working memory from one pattern to the next.
type clusterer struct {
	strips []cell.Strip
	spans  []span
}

// clusters groups the cells of p, so that two that are at most gap apart in both
// x and y are together. It cuts the rows into spans, and sweeps each row against
// those just above it.
func (c *clusterer) clusters(p cell.Pattern, gap int64) []cluster {
	rows := c.cutRows(p, gap)
	spans := c.spans
	root := func(i int32) int32 {
		for spans[i].parent != i {
			spans[i].parent = spans[spans[i].parent].parent
			i = spans[i].parent
		}
		return i
	}
	for r := range len(rows) - 1 {
		for above := r - 1; above >= 0 && spans[rows[r]].y-spans[rows[above]].y <= gap; above-- {
			for i, j := rows[r], rows[above]; i < rows[r+1] && j < rows[above+1]; {
				if spans[i].left-gap <= spans[j].right && spans[j].left-gap <= spans[i].right {
					a, b := root(i), root(j)
					spans[max(a, b)].parent = min(a, b)
				}
				if spans[i].right < spans[j].right {
					i++
				} else {
					j++
				}
			}
		}
	}

	for i := range spans {
		spans[i].parent = root(int32(i))
	}
	return gather(c.strips, spans)
}

// gather makes a cluster of each tree, given spans whose parents are their roots.
func gather(strips []cell.Strip, spans []span) []cluster {
	var sizes []int32 // the strips of each cluster
	places := make([]int32, len(spans))
	for i, s := range spans {
		if int(s.parent) == i {
			places[i], sizes = int32(len(sizes)), append(sizes, 0)
		}
		sizes[places[s.parent]] += s.strips
	}
	groups, room := make([]cluster, len(sizes)), make([]cell.Strip, len(strips))
	for i, size := range sizes {
		groups[i].strips, room = room[:0:size], room[size:]
	}
	for _, s := range spans {
		c := &groups[places[s.parent]]
		c.bounds = c.bounds.Union(cell.Rect{X: s.left, Y: s.y, W: s.right - s.left + 1, H: 1})
		for _, strip := range strips[:s.strips] {
			c.strips, c.population = append(c.strips, strip), c.population+int64(bits.OnesCount64(strip.Bits))
		}
		strips = strips[s.strips:]
	}
	return groups
}

// cutRows gives c the spans of p in reading order, with their strips in the same order.
// It returns the span at which each row starts, followed by the end of the last.
func (c *clusterer) cutRows(p cell.Pattern, gap int64) (rows []int32) {
	strips, spans := c.strips[:0], c.spans[:0]
	for word := range cell.Words(p) {
		x, y := word[0].X, word[0].Y
		if len(spans) == 0 || spans[len(spans)-1].y != y {
			rows = append(rows, int32(len(spans)))
		}
		for left := cell.Occupied(word); left != 0; {
			first, last := firstStretch(left, gap)
			if n := len(spans); n == int(rows[len(rows)-1]) || x+first-spans[n-1].right > gap {
				spans = append(spans, span{y: y, left: x + first, parent: int32(n)})
			}
			s, mask := &spans[len(spans)-1], cell.Mask(first, last+1)
			for _, strip := range word {
				if strip.Bits &= mask; strip.Bits != 0 {
					strips, s.strips = append(strips, strip), s.strips+1
				}
			}
			s.right, left = x+last, left&^mask
		}
	}
	c.strips, c.spans = strips, spans
	return append(rows, int32(len(spans)))
}

// firstStretch returns the ends of the lowest set bits that follow each other within a gap.
func firstStretch(cells uint64, gap int64) (first, last int64) {
	first = int64(bits.TrailingZeros64(cells))
	for last = first; ; {
		near := cells >> last & cell.Mask(1, gap+1)
		if near == 0 {
			return first, last
		}
		last += int64(bits.Len64(near)) - 1
	}
}
