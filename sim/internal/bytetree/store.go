package bytetree

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// A square of level n has 2^n cells on a side.
const (
	// LeafLevel is the level of the smallest square.
	LeafLevel  = 2
	leafSide   = 1 << LeafLevel
	blockLevel = 6 // of a cell.Block
)

// Ref names a square among those of its level. At every level, 0 is the empty one.
type Ref = uint32

// Quad is a square's quarters, in reading order. That of a leaf is its four rows
// instead, with a byte for each cell and the leftmost lowest.
type Quad [4]Ref

// key is a Quad as two words, which stay in registers as an array does not.
type key struct{ north, south pair }

// pair is two squares side by side, with the western one in its low half.
type pair uint64

func pairOf(west, east Ref) pair { return pair(west) | pair(east)<<32 }

// between returns the two squares in the middle of two pairs.
func between(west, east pair) pair { return west>>32 | east<<32 }

func (k key) quad() Quad {
	return Quad{Ref(k.north), Ref(k.north >> 32), Ref(k.south), Ref(k.south >> 32)}
}

func (k key) hash() uint32 {
	return uint32((k.north*0x9e3779b97f4a7c15 + k.south*0xd1b54a32d192ed03 + k.south>>32*0x2545f4914f6cdd1d + k.north>>32*0x5851f42d4c957f2d) >> 32)
}

// node is a square, and what is known of its middle half in times to come. A future
// is stored plus one, so that 0 means unknown.
type node struct {
	key
	full, short Ref   // as far ahead as the square can tell, and shortBy generations ahead
	shortBy     int64 // the latest that was asked for
}

// nodeBytes is a node's memory, with its slots and the room that both have to grow.
const nodeBytes = 128

// level holds the squares of one size, each once.
type level struct {
	nodes []node
	slots []slot // a hash table of the nodes but the empty one, at most half full
}

// Store is a quadtree of cells in many states, in which equal squares are one square.
type Store struct {
	levels  [cell.TopLevel + 3]level // a leap widens the root at least twice
	size    int64
	fetched Ref // means nothing, but keeps the compiler from dropping a fetch
}

// NewStore returns a Store that holds only the empty squares.
func NewStore() *Store {
	s := new(Store)
	for i := range s.levels {
		s.levels[i] = level{nodes: []node{{full: 1}}, slots: make([]slot, 16)}
	}
	return s
}

// Quad returns the quarters of a square, or the rows of a leaf.
func (s *Store) Quad(level int, r Ref) Quad { return s.levels[level].nodes[r].quad() }

// slot names a node in a hash table. Its hash spares a look at the wrong nodes.
type slot struct {
	hash uint32
	node Ref // 0 if the slot is free
}

// join returns the one square of a level that has the given quarters.
func (s *Store) join(level int, q Quad) Ref {
	k := key{pairOf(q[0], q[1]), pairOf(q[2], q[3])}
	return s.intern(&s.levels[level], k, k.hash())
}

func (s *Store) intern(l *level, k key, hash uint32) Ref {
	if k == (key{}) {
		return 0
	}
	mask := uint32(len(l.slots) - 1)
	i := hash & mask
	for ; l.slots[i].node != 0; i = (i + 1) & mask {
		if found := l.slots[i]; found.hash == hash && l.nodes[found.node].key == k {
			return found.node
		}
	}
	r := Ref(len(l.nodes))
	l.slots[i], l.nodes = slot{hash, r}, append(l.nodes, node{key: k})
	if s.size++; 2*len(l.nodes) > len(l.slots) {
		l.grow()
	}
	return r
}

// internAll is intern for a few squares. Most of its time goes in waiting for a slot and
// then a node, so it asks for all of those first, and waits for them together.
func (s *Store) internAll(l *level, keys []key, refs []Ref) {
	var fetched Ref
	mask := uint32(len(l.slots) - 1)
	for i, k := range keys {
		refs[i] = k.hash()
		fetched += l.nodes[l.slots[refs[i]&mask].node].full
	}
	s.fetched = fetched
	for i, k := range keys {
		refs[i] = s.intern(l, k, refs[i])
	}
}

func (l *level) grow() {
	old := l.slots
	l.slots = make([]slot, 2*len(old))
	l.nodes = slices.Grow(l.nodes, len(old)-len(l.nodes)+1)
	mask := uint32(len(l.slots) - 1)
	for _, moved := range old {
		i := moved.hash & mask
		for moved.node != 0 && l.slots[i].node != 0 {
			i = (i + 1) & mask
		}
		if moved.node != 0 {
			l.slots[i] = moved
		}
	}
}

// Add stores a pattern. It returns the smallest root that holds it, when that lies at
// its cell.Corner.
func (s *Store) Add(p cell.Pattern) (root Ref, level int) {
	corner, squares := cell.Corner(cell.TopLevel), map[cell.Point]Ref{}
	for at, block := range cell.Blocks(p.Moved(-corner.X, -corner.Y)) {
		squares[cell.Point{X: at.X >> blockLevel, Y: at.Y >> blockLevel}] = s.addPart(block, 0, 0, blockLevel)
	}
	for level := blockLevel + 1; level <= cell.TopLevel; level++ {
		parents := map[cell.Point]Quad{}
		for at, r := range squares {
			parent := cell.Point{X: at.X / 2, Y: at.Y / 2}
			q := parents[parent]
			q[at.Y%2*2+at.X%2] = r
			parents[parent] = q
		}
		squares = make(map[cell.Point]Ref, len(parents))
		for at, q := range parents {
			squares[at] = s.join(level, q)
		}
	}
	return s.trim(squares[cell.Point{}], cell.TopLevel)
}

func (s *Store) addPart(b *cell.Block, x, y, level int) Ref {
	var q Quad
	for i := range q {
		if level == LeafLevel {
			q[i] = pack(b[y+i][x:])
		} else {
			q[i] = s.addPart(b, x+i%2<<(level-1), y+i/2<<(level-1), level-1)
		}
	}
	return s.join(level, q)
}

// pack returns the first four cells as a row of a leaf.
func pack(s []cell.State) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func unpack(row uint32) [leafSide]cell.State {
	return [leafSide]cell.State{cell.State(row), cell.State(row >> 8), cell.State(row >> 16), cell.State(row >> 24)}
}

// centre returns the quarters of the middle half of q, whose own quarters are branches
// of the given level. It also reports whether all outside that middle is empty.
func (s *Store) centre(q Quad, level int) (centre Quad, whole bool) {
	whole = true
	for i, r := range q {
		quarters := s.Quad(level, r)
		centre[i], quarters[3-i] = quarters[3-i], 0
		whole = whole && quarters == Quad{}
	}
	return centre, whole
}

// trim returns the smallest root that holds the same cells, down to two blocks a side.
func (s *Store) trim(root Ref, level int) (Ref, int) {
	q := s.Quad(level, root)
	for ; level > blockLevel+1; level-- {
		centre, whole := s.centre(q, level-1)
		if !whole {
			break
		}
		q = centre
	}
	return s.join(level, q), level
}

// widen returns the square that has r as its middle half.
func (s *Store) widen(r Ref, level int) Ref {
	q := s.Quad(level, r)
	for i, quarter := range q {
		var around Quad
		around[3-i] = quarter
		q[i] = s.join(level, around)
	}
	return s.join(level+1, q)
}

// keep returns a new store with nothing but one square, and its name there.
func (s *Store) keep(root Ref, level int) (*Store, Ref) {
	kept := NewStore()
	var names [len(s.levels)][]Ref
	var move func(r Ref, level int) Ref
	move = func(r Ref, level int) Ref {
		if names[level] == nil {
			names[level] = make([]Ref, len(s.levels[level].nodes))
		}
		if r != 0 && names[level][r] == 0 {
			q := s.Quad(level, r)
			for i := 0; i < len(q) && level > LeafLevel; i++ {
				q[i] = move(q[i], level-1)
			}
			names[level][r] = kept.join(level, q)
		}
		return names[level][r]
	}
	return kept, move(root, level)
}
