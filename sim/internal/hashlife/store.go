package hashlife

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// branch is a square above the leaves, with all that is known of it. Two fill a
// cache line.
type branch struct {
	quad cell.Quad
	// full is the middle half after a quarter of the side in generations, and
	// short is it after the leap that shortTag stands for.
	full, short cell.Ref
	shortTag    tag
	// notes holds wasReused, and below it the population: 0 until that is counted, and
	// manyCells if it is at least that.
	notes uint32
}

const (
	// wasReused is set in a branch whose future has been looked up since the last collection.
	wasReused = 1 << 31
	manyCells = wasReused - 1
)

// unknown marks a future that has not been worked out.
const unknown = ^cell.Ref(0)

// store holds each distinct square once.
type store struct {
	leaves   pool[cell.Leaf]
	branches pool[branch]
	// hugePopulations holds those that are too large for their branch.
	hugePopulations map[cell.Ref]int64
	room            int    // the squares that may be held before collecting
	maxRoom         int    // the most that room may grow to
	prefetched      uint64 // only keeps the compiler from dropping prefetch's loads
}

const pageSize = 1 << 13

// A pool is a list of squares that never move as it grows, and an index of them
// by hash. Item 0 is the empty square, and is not in the index.
type pool[T cell.Leaf | branch] struct {
	pages []*[pageSize]T
	count uint32
	// slots is an open-addressed table. The high half of a slot is a hash, so a
	// probe rarely visits the wrong square, and growing visits none.
	slots []uint64
	marks []cell.Ref // kept from one collection to the next, so that it is not garbage
}

func newPool[T cell.Leaf | branch](maxRoom int) pool[T] {
	// Starting from a halving of the most means that the last doubling wastes nothing.
	most := (maxRoom + pageSize) / 5 * 8
	return pool[T]{pages: []*[pageSize]T{new([pageSize]T)}, count: 1, slots: make([]uint64, 1+most>>(bits.Len(uint(most))-10))}
}

func (p *pool[T]) at(i uint32) *T { return &p.pages[i/pageSize][i%pageSize] }

// home returns the first slot to try for a hash.
func (p *pool[T]) home(hash uint32) int { return int(uint64(hash) * uint64(len(p.slots)) >> 32) }

// after returns the slot to try next.
func (p *pool[T]) after(slot int) int {
	if slot++; slot == len(p.slots) {
		return 0
	}
	return slot
}

// add makes a new item, indexed in the given free slot, and returns its number.
func (p *pool[T]) add(hash uint32, slot int) uint32 {
	i := p.count
	p.count++
	if int(i/pageSize) == len(p.pages) {
		p.pages = append(p.pages, new([pageSize]T))
	}
	p.slots[slot] = uint64(hash)<<32 | uint64(i)
	if int(p.count) > len(p.slots)/8*5 {
		p.grow()
	}
	return i
}

func (p *pool[T]) grow() {
	old := p.slots
	p.slots = make([]uint64, 2*len(old))
	for _, entry := range old {
		if entry != 0 {
			p.index(uint32(entry>>32), uint32(entry))
		}
	}
}

// index enters an item that is not in the index.
func (p *pool[T]) index(hash, i uint32) {
	slot := p.home(hash)
	for p.slots[slot] != 0 {
		slot = p.after(slot)
	}
	p.slots[slot] = uint64(hash)<<32 | uint64(i)
}

func (s *store) size() int { return int(s.leaves.count) + int(s.branches.count) }

func (s *store) branch(r cell.Ref) *branch { return s.branches.at(uint32(r)) }

// Quad returns the quarters of a branch.
func (s *store) Quad(r cell.Ref) cell.Quad { return s.branch(r).quad }

// Leaf returns the cells of a leaf.
func (s *store) Leaf(r cell.Ref) *cell.Leaf { return s.leaves.at(r.Index()) }

// AddQuad returns the one branch that has q's quarters.
func (s *store) AddQuad(q cell.Quad) cell.Ref { return s.join(q[0], q[1], q[2], q[3]) }

// AddLeaf returns the one leaf that has l's cells.
func (s *store) AddLeaf(l cell.Leaf) cell.Ref {
	return s.leafOf(bandOf(&l, 0), bandOf(&l, 1), bandOf(&l, 2), bandOf(&l, 3))
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return hi ^ lo
}

func hashQuad(nw, ne, sw, se cell.Ref) uint32 {
	return uint32(mix(uint64(nw)|uint64(ne)<<32, uint64(sw)|uint64(se)<<32) * 0x9e3779b97f4a7c15 >> 32)
}

func hashLeaf(a, b, c, d band) uint32 {
	return uint32(mix(mix(uint64(a), uint64(b)), mix(uint64(c), uint64(d))) >> 32)
}

// join is AddQuad with its arguments in registers.
func (s *store) join(nw, ne, sw, se cell.Ref) cell.Ref {
	return s.find(hashQuad(nw, ne, sw, se), nw, ne, sw, se)
}

// prefetch starts to load the slot of a branch. A join mostly waits for memory,
// so a few that are prefetched together take little longer than one.
// It returns the hash.
func (s *store) prefetch(nw, ne, sw, se cell.Ref) uint32 {
	hash := hashQuad(nw, ne, sw, se)
	s.prefetched ^= s.branches.slots[s.branches.home(hash)]
	return hash
}

// find is join, given the hash.
func (s *store) find(hash uint32, nw, ne, sw, se cell.Ref) cell.Ref {
	if nw|ne|sw|se == 0 {
		return 0
	}
	p := &s.branches
	slot := p.home(hash)
	for ; p.slots[slot] != 0; slot = p.after(slot) {
		if entry := p.slots[slot]; uint32(entry>>32) == hash {
			if q := &p.at(uint32(entry)).quad; q[0] == nw && q[1] == ne && q[2] == sw && q[3] == se {
				return cell.Ref(entry)
			}
		}
	}
	i := p.add(hash, slot)
	b := p.at(i)
	b.quad[0], b.quad[1], b.quad[2], b.quad[3] = nw, ne, sw, se
	b.full, b.shortTag, b.notes = unknown, 0, 0
	return cell.Ref(i)
}

// leafOf is AddLeaf with its arguments in registers.
func (s *store) leafOf(a, b, c, d band) cell.Ref {
	if a|b|c|d == 0 {
		return 0
	}
	p, hash := &s.leaves, hashLeaf(a, b, c, d)
	slot := p.home(hash)
	for ; p.slots[slot] != 0; slot = p.after(slot) {
		if entry := p.slots[slot]; uint32(entry>>32) == hash {
			if l := p.at(uint32(entry)); bandOf(l, 0) == a && bandOf(l, 1) == b && bandOf(l, 2) == c && bandOf(l, 3) == d {
				return cell.LeafBit | cell.Ref(entry)
			}
		}
	}
	i := p.add(hash, slot)
	l := p.at(i)
	a.put(l, 0)
	b.put(l, 1)
	c.put(l, 2)
	d.put(l, 3)
	return cell.LeafBit | cell.Ref(i)
}

// band is four rows of a leaf, the top one lowest.
type band uint64

func bandOf(l *cell.Leaf, i int) band {
	rows := (*[4]uint16)(l[4*i:])
	return band(rows[0]) | band(rows[1])<<16 | band(rows[2])<<32 | band(rows[3])<<48
}

func (b band) put(l *cell.Leaf, i int) {
	rows := (*[4]uint16)(l[4*i:])
	rows[0], rows[1], rows[2], rows[3] = uint16(b), uint16(b>>16), uint16(b>>32), uint16(b>>48)
}
