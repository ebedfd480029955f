package plan

import (
	"context"

	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/sim"
)

// seam is where a picture begins to repeat, and after how many frames.
type seam struct{ first, frames int }

// seamSearch says where to look for one.
type seamSearch struct {
	from, to int // frames
	multiple int // the repeat must be a multiple of this many frames
	// confirm is a frame through which the repeat must hold. A window that is
	// empty for now may yet have a ship on its way.
	confirm int
	// leap is how many frames may be skipped, if no seam comes soon after from.
	leap int
}

// seamSearch starts a search for a repeat that holds through all that was asked for.
func (b brief) seamSearch(s scene.Panel) seamSearch {
	search := seamSearch{from: s.Timeline.IndexAt(b.Cycle.Settles), multiple: 1}
	if spreads(b.Cycle) && !b.View.Empty() && !s.Track.Drift.Moves() {
		search.confirm = s.Timeline.Drawn
	}
	return search
}

// findSeam returns a frame from which the picture repeats.
func (f Facts) findSeam(ctx context.Context, in scene.Panel, s seamSearch) (seam, bool, error) {
	const soon = 1000 // frames
	if s.leap > 2*soon+s.multiple {
		near := s
		near.to = s.from + soon + s.multiple
		found, ok, err := f.firstSeam(ctx, in, near)
		if ok || err != nil {
			return found, ok, err
		}
		s.from += s.leap
	}
	return f.firstSeam(ctx, in, s)
}

// firstSeam returns the first such frame.
//
// A picture depends on its own cells and on those of the warm-up before it. So
// once that many pictures in a row have been seen before, the history is
// as it was then, and the frames between make a loop. The loop is then slid back
// for as long as the pictures still match.
func (f Facts) firstSeam(ctx context.Context, in scene.Panel, s seamSearch) (found seam, ok bool, err error) {
	type key struct {
		run   uint64
		phase int
	}
	const base = 0x9e3779b97f4a7c15
	r, depth := scene.NewReader(in, f.replay), in.Style.Warmup()+1
	var run, oldest uint64 = 0, 1 // a rolling hash of the last depth pictures, and the weight of one that leaves
	for range depth {
		oldest *= base
	}
	var pictures []uint64
	seen := map[key]int{}
	last := min(int64(s.to+depth), (sim.Reach-in.Timeline.Start)/in.Timeline.Step)
	for i := 0; int64(s.from+i) <= last; i++ {
		picture, err := r.Fingerprint(ctx, s.from+i)
		if err != nil {
			return seam{}, false, err
		}
		pictures = append(pictures, picture)
		run = run*base + pictures[i]
		if i >= depth {
			run -= oldest * pictures[i-depth]
		}
		if i+1 < depth {
			continue
		}
		k := key{run, i % s.multiple}
		if first, again := seen[k]; again && s.from+i >= s.confirm {
			frames := i - first
			for first > 0 && pictures[first-1] == pictures[first-1+frames] {
				first--
			}
			return seam{s.from + first, frames}, true, nil
		}
		seen[k] = i
	}
	return seam{}, false, nil
}
