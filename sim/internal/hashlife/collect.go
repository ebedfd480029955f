package hashlife

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
)

const (
	// squareBytes is about the most that a square costs: 32 bytes of its own, and its
	// share of the index, of outgrown indexes and of a collection's marks.
	squareBytes = 64
	// usualRoom is the squares that are held before collecting, unless a leap
	// needs more. It keeps a long run from taking all the memory that it may.
	usualRoom = 1 << 30 / squareBytes
	// mostRoom keeps every index clear of cell.LeafBit.
	mostRoom = 1 << 30
)

func newStore(memory int64) store {
	maxRoom := int(min(memory/squareBytes, mostRoom))
	return store{
		leaves: newPool[cell.Leaf](maxRoom), branches: newPool[branch](maxRoom), hugePopulations: map[cell.Ref]int64{},
		room: min(maxRoom, usualRoom), maxRoom: maxRoom,
	}
}

// makeRoom allows for twice n squares if it can, and reports whether n fit.
func (s *store) makeRoom(n int) bool {
	s.room = min(max(s.room, 2*n), s.maxRoom)
	return n <= s.room
}

// shortage is how much has been done about a full store since a leap last ended.
type shortage int

const (
	noShortage shortage = iota
	collected           // garbage has been freed
	stripped            // all but the present generation has been freed
)

// relieve makes ready to try again, after a leap of n has filled the store. It
// takes the mildest measure that has not been tried.
func (u *Universe) relieve(n int64) error {
	switch {
	case u.shortage == noShortage:
		u.collect(true)
		u.shortage = collected
	case u.room < u.maxRoom:
		u.makeRoom(u.room)
	case n > 1:
		u.collect(true)
		u.stride = n / 2
	case u.shortage == collected:
		u.collect(false)
		u.shortage = stripped
	default:
		return engine.ErrMemory
	}
	return nil
}

// collect frees the squares that are unlikely to be needed. It keeps the present
// generation. If generous, it then keeps the squares whose futures have been reused,
// and then any others, in both cases newest first and with their futures.
func (u *Universe) collect(generous bool) {
	m := marks{store: &u.store, leaves: u.leaves.blankMarks(), branches: u.branches.blankMarks()}
	m.mark(u.root)
	u.makeRoom(m.count)
	if generous {
		m.markNewest(wasReused, u.room/10*7)
		m.markNewest(0, u.room/2)
	}
	m.compact()
	u.root = m.renamed(u.root)
}

func (p *pool[T]) blankMarks() []cell.Ref {
	p.marks = append(p.marks[:0], make([]cell.Ref, p.count)...)
	return p.marks
}

// marks says which squares survive a collection, and then what they are called.
type marks struct {
	store            *store
	leaves, branches []cell.Ref // by old index; 0 for garbage
	count            int
}

func (m *marks) of(r cell.Ref) *cell.Ref {
	if r.IsLeaf() {
		return &m.leaves[r.Index()]
	}
	return &m.branches[r]
}

// markNewest keeps branches that have some notes, until most squares are kept.
func (m *marks) markNewest(notes uint32, most int) {
	for r := cell.Ref(len(m.branches) - 1); r > 0 && m.count < most; r-- {
		if b := m.store.branch(r); b.notes&notes == notes {
			m.mark(r)
			m.mark(b.full)
		}
	}
}

// mark keeps a square and its parts.
func (m *marks) mark(r cell.Ref) {
	if r == 0 || r == unknown || *m.of(r) != 0 {
		return
	}
	*m.of(r) = r
	m.count++
	if !r.IsLeaf() {
		for _, quarter := range m.store.branch(r).quad {
			m.mark(quarter)
		}
	}
}

// renamed returns the new name of a square, or unknown if it has been freed.
func (m *marks) renamed(r cell.Ref) cell.Ref {
	if r == 0 || r == unknown {
		return r
	}
	if name := *m.of(r); name != 0 {
		return name
	}
	return unknown
}

// compact slides the survivors down, in order of age, and indexes them afresh.
func (m *marks) compact() {
	s := m.store
	slide(&s.leaves, m.leaves, cell.LeafBit)
	slide(&s.branches, m.branches, 0)
	for i := uint32(1); i < s.leaves.count; i++ {
		l := s.leaves.at(i)
		s.leaves.index(hashLeaf(bandOf(l, 0), bandOf(l, 1), bandOf(l, 2), bandOf(l, 3)), i)
	}
	for i := uint32(1); i < s.branches.count; i++ {
		b := s.branches.at(i)
		b.notes &^= wasReused
		for j, quarter := range b.quad {
			b.quad[j] = m.renamed(quarter)
		}
		if b.full = m.renamed(b.full); b.shortTag != 0 {
			if b.short = m.renamed(b.short); b.short == unknown {
				b.shortTag = 0
			}
		}
		s.branches.index(hashQuad(b.quad[0], b.quad[1], b.quad[2], b.quad[3]), i)
	}
	clear(s.hugePopulations)
}

// slide moves a pool's marked items to its front, puts their new names in marks,
// and empties the index. Its pages are kept for the squares to come.
func slide[T cell.Leaf | branch](p *pool[T], marks []cell.Ref, kind cell.Ref) {
	p.count = 1
	for i, mark := range marks {
		if mark != 0 {
			*p.at(p.count), marks[i] = *p.at(uint32(i)), kind|cell.Ref(p.count)
			p.count++
		}
	}
	clear(p.slots)
}
