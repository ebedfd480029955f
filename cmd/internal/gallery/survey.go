package gallery

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	// maxListed is the most cells that are gone through one by one. A macrocell file can hold trillions.
	maxListed = 2_000_000
	// Files from largeFile up are read one at a time, however many workers there are.
	largeFile = 16 << 20
)

var readingLarge sync.Mutex

// entry is a seed that is to have a card. It keeps no cells, so that memory does
// not grow with the collection.
type entry struct {
	source
	content    digest // of the file
	shape      digest // of the cells, rule and board; set only if the stem is shared
	format     seed.Format
	err        error
	duplicates []string
	id         string // what its files are named
}

// survey reads every source, and returns those that are to have a card.
func (r *run) survey(ctx context.Context, sources []source) ([]*entry, error) {
	stems := map[string]int{}
	for _, s := range sources {
		stems[strings.ToLower(s.stem())]++
	}
	entries := make([]*entry, len(sources))
	err := r.each(ctx, "reading", len(sources), func(_ context.Context, i int) error {
		e := &entry{source: sources[i]}
		var s seed.Seed
		s, e.content, e.err = r.read(e.source)
		e.format, e.shape, entries[i] = s.Format, e.content, e
		if e.err == nil && stems[strings.ToLower(e.stem())] > 1 && s.Pattern.Population() <= maxListed {
			e.shape = shapeOf(s)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.sift(entries), nil
}

// read returns a source's seed, and the digest of its file.
func (r *run) read(from source) (s seed.Seed, content digest, err error) {
	defer console.Catch(&err)
	if from.size > maxSeedBytes {
		return s, "", errSeedTooLarge
	} else if from.size >= largeFile {
		readingLarge.Lock()
		defer readingLarge.Unlock()
	}
	file, err := from.open()
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return s, "", err
	}
	defer file.Close()
	h := sha256.New()
	world := r.Request.World
	if !from.builtIn {
		world = world.Beside(from.path)
	}
	options := world.ReadOptions(from.String())
	options.Rules.Archive = from.archive
	if s, err = seed.Read(io.TeeReader(file, h), options); err == nil && s.Rule != (sim.Rule{}) {
		// An RLE file carries a user's rule file, so a change to that makes a new card.
		_, err = seed.Write(h, seed.Seed{Setup: sim.Setup{Rule: s.Rule}}, seed.RLE)
	}
	return s, sum(h), err
}

// shapeOf is the same for two seeds that differ only in where they lie on the plane.
func shapeOf(s seed.Seed) digest {
	h, corner := sha256.New(), s.Pattern.Bounds()
	if s.Grid || s.Board.Width > 0 || s.Board.Height > 0 {
		fmt.Fprint(h, s.Grid, s.Frame, corner)
	}
	fmt.Fprintln(h, s.Rule, s.Board, s.OddStart)
	var record []byte
	for at, state := range s.Pattern.Cells() {
		record = binary.AppendVarint(binary.AppendVarint(record[:0], at.X-corner.X), at.Y-corner.Y)
		h.Write(append(record, byte(state)))
	}
	return sum(h)
}

// sift drops what is no pattern, and joins files of one stem and shape. Of those,
// RLE speaks for the rest, since it tends to say most.
func (r *run) sift(entries []*entry) (kept []*entry) {
	type likeness struct {
		stem  string
		shape digest
	}
	first := map[likeness]*entry{}
	for _, e := range entries {
		key := likeness{strings.ToLower(e.stem()), e.shape}
		switch twin := first[key]; {
		case e.passedOver():
			r.summary.Skipped++
		case e.err != nil:
			kept = append(kept, e)
		case twin == nil:
			first[key], kept = e, append(kept, e)
		default:
			if e.format == seed.RLE && twin.format != seed.RLE {
				e.duplicates = twin.duplicates
				*twin, *e = *e, *twin
			}
			twin.duplicates = append(twin.duplicates, console.Clean(e.String()))
			r.summary.Duplicates++
		}
	}
	return kept
}

// passedOver reports whether a scan came upon something that was never meant as a pattern.
func (e *entry) passedOver() bool {
	switch {
	case e.named:
		return false
	case e.err == nil:
		return e.format == seed.Picture
	case e.hasExtension(tableExtensions):
		return errors.Is(e.err, seed.ErrNotAPattern)
	}
	return !e.hasExtension(patternExtensions)
}
