package cell

import "math/bits"

// Hash is a fingerprint of cells: the sum, over cells, of state · 2^x · b^y,
// modulo a prime. Being a sum, it can be kept for each tile and added up, and a
// part can be taken out of a whole. Moving the cells multiplies it by a known
// factor, so a moved pattern can be recognised. A match is only ever a hint.
type Hash uint64

const (
	// prime is a safe prime with 2 as a generator. With 56 bits, 64 words times
	// their row factors add up within 128 bits, and need one division.
	prime   = 0xd1b54a32d1b873
	rowBase = 0x5851f42d4c957f
)

var (
	columnPowers, rowPowers = newPowers(2), newPowers(rowBase)
	rowFactors              = [64]Hash(rowPowers.up[0][:64])
)

// HashColumn returns the hash of up to 64 rows of live cells, where bit x of
// rows[y] is the cell (x, y).
func HashColumn(rows []uint64) Hash { return HashColumnFrom(0, rows) }

// HashColumnFrom is HashColumn with some empty rows above the first.
func HashColumnFrom(top int, rows []uint64) Hash {
	var hi, lo uint64
	for y, factor := range rowFactors[top:][:len(rows)] {
		h, l := bits.Mul64(rows[y], uint64(factor))
		var carry uint64
		lo, carry = bits.Add64(lo, l, 0)
		hi, _ = bits.Add64(hi, h, carry)
	}
	return Hash(bits.Rem64(hi, lo, prime))
}

// HashOf returns the hash of a pattern.
func HashOf(p Pattern) Hash {
	if t := p.tree; t != nil {
		corner := Corner(TopLevel)
		sum := t.hash(t.root, TopLevel, map[Ref]Hash{0: 0})
		return sum.Times(Factor(corner.X-t.bounds.X, corner.Y-t.bounds.Y)).Times(Factor(p.bounds.X, p.bounds.Y))
	}
	var sum, row Hash
	for i, s := range p.strips {
		row = row.Plus((Hash(s.Bits%prime) * Hash(s.State) % prime).Times(columnPowers.of(s.X)))
		if i+1 == len(p.strips) || p.strips[i+1].Y != s.Y {
			sum, row = sum.Plus(row.Times(rowPowers.of(s.Y))), 0
		}
	}
	return sum.Times(Factor(p.bounds.X, p.bounds.Y))
}

// hash returns the hash of a square whose top left cell is put at the origin.
func (t *Tree) hash(r Ref, level int, known map[Ref]Hash) Hash {
	sum, ok := known[r]
	if ok {
		return sum
	}
	if r.IsLeaf() {
		var rows [LeafSide]uint64
		for y, row := range t.Leaf(r) {
			rows[y] = uint64(row)
		}
		sum = HashColumn(rows[:])
	} else {
		level--
		for i, quarter := range t.quads[r] {
			sum = sum.Plus(t.hash(quarter, level, known).Times(Factor(int64(i%2)<<level, int64(i/2)<<level)))
		}
	}
	known[r] = sum
	return sum
}

// Factor returns what a hash is multiplied by when its cells move by dx and dy.
func Factor(dx, dy int64) Hash { return columnPowers.of(dx).Times(rowPowers.of(dy)) }

// Plus returns the hash of h's cells and g's together.
func (h Hash) Plus(g Hash) Hash { return (h + g) % prime }

// Minus returns the hash of h's cells without g's.
func (h Hash) Minus(g Hash) Hash { return (h + prime - g) % prime }

// Times multiplies h by a Factor or a state.
func (h Hash) Times(g Hash) Hash {
	hi, lo := bits.Mul64(uint64(h), uint64(g))
	_, rem := bits.Div64(hi, lo, prime)
	return Hash(rem)
}

// powers raises one base to any exponent, a byte of the exponent at a time.
type powers struct{ up, down powerTable }

// powerTable holds base^(d·256^i) at [i][d].
type powerTable [8][256]Hash

func newPowers(base Hash) *powers {
	p := new(powers)
	p.up.fill(base)
	p.down.fill(p.of(prime - 2)) // by Fermat, the inverse of base
	return p
}

func (t *powerTable) fill(base Hash) {
	for i := range t {
		next := Hash(1)
		for d := range t[i] {
			t[i][d], next = next, next.Times(base)
		}
		base = next
	}
}

func (p *powers) of(exponent int64) Hash {
	table, n := &p.up, uint64(exponent)
	if exponent < 0 {
		table, n = &p.down, -n
	}
	result := table[0][uint8(n)]
	for i := 1; n > 255; i++ {
		n >>= 8
		result = result.Times(table[i][uint8(n)])
	}
	return result
}
