// Package fit meets a byte budget by asking package plan for cheaper films.
package fit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/plan"
)

const (
	// aimBelow leaves room for the error of an estimate, so that one render is usually enough.
	aimBelow = 0.95
	// nearlyFull is the share of a budget past which no shade would fit back in.
	nearlyFull = 0.85
)

// Limit is the most that a file may take. A soft one yields to what was asked for.
type Limit struct {
	Bytes int64
	Soft  bool
}

// Budget finds the best clip whose file is within a limit.
//
// Its candidates are each leaner than the one before. It searches them with
// estimates, and when a real file shows an estimate to be low, scales the rest up.
type Budget struct {
	limit      Limit
	asked      Clip
	candidates []*candidate
	at         int     // the candidate last handed out
	bias       float64 // real size over estimated
	tries      int
}

// candidate is one way to make the clip. Its film and size are worked out when first needed.
type candidate struct {
	request  plan.Request
	thorough bool
	clip     *Clip
	bytes    float64
}

// NewBudget returns the budget of a clip.
func NewBudget(asked Clip, l Limit) *Budget {
	return &Budget{limit: l, asked: asked, candidates: leaner(asked, l.Soft), bias: 1}
}

// First returns the clip to try first.
func (b *Budget) First(ctx context.Context) (Clip, error) {
	if b.asked.Request.Medium.Video {
		return b.asked, nil // only ffmpeg can tell
	}
	return b.search(ctx, 0)
}

// Next returns a leaner clip than one that came to size bytes. If it is the last, it
// is the one asked for, to be written whatever its size.
func (b *Budget) Next(ctx context.Context, tried Clip, size int64) (next Clip, last bool, err error) {
	const mostTries, leastRate = 5, 1000
	b.tries++
	switch video := tried.Request.Medium.Video; {
	case video && b.tries <= mostTries && tried.Output.BitRate != leastRate:
		next = b.asked
		next.Output.BitRate = max(b.bitRate(tried, size), leastRate)
		return b.explain(next), false, nil
	case !video && b.at < len(b.candidates)-1:
		b.bias = float64(size) / b.candidates[b.at].bytes
		next, err = b.search(ctx, b.at+1)
		return next, false, err
	case b.limit.Soft:
		return b.asked, true, nil
	}
	return next, true, fmt.Errorf("the clip does not fit in %s: the smallest reached was %s; ask for less with -n or --duration, or allow more with --max-size",
		ByteSize(b.limit.Bytes), ByteSize(size))
}

// bitRate returns the rate that fills the budget, or after that less by as much as it overshot.
func (b *Budget) bitRate(tried Clip, size int64) int64 {
	aim := float64(b.limit.Bytes) * aimBelow
	if tried.Output.BitRate > 0 {
		return int64(float64(tried.Output.BitRate) * math.Pow(aim/float64(size), float64(b.tries-1)))
	}
	return int64(aim * 8 / tried.Duration().Seconds())
}

// search returns the first candidate from one on that should fit, or else the last.
// It takes longer and longer strides, then closes in.
func (b *Budget) search(ctx context.Context, from int) (Clip, error) {
	low, high := from, len(b.candidates)-1 // the answer is between these
	for stride, found := 0, false; low < high; stride = 2*stride + 1 {
		try := min(low+stride, high-1)
		if found {
			try = (low + high) / 2
		}
		fits, err := b.fits(ctx, b.candidates[try])
		if err != nil {
			return Clip{}, err
		}
		if fits {
			high, found = try, true
		} else {
			low = try + 1
		}
	}
	b.at = high
	if _, err := b.fits(ctx, b.candidates[high]); err != nil {
		return Clip{}, err
	}
	if err := b.restoreColor(ctx); err != nil {
		return Clip{}, err
	}
	return b.explain(*b.candidates[b.at].clip), nil
}

// restoreColor gives shades and trail back, where a later saving was more than was
// needed. The richer candidate goes in just before the one found.
func (b *Budget) restoreColor(ctx context.Context) error {
	found := b.candidates[b.at]
	was, now := b.asked.First, found.clip.First
	onlyColor := cell(now) == cell(was) && now.Timeline.Step == was.Timeline.Step && now.Request.Grid == was.Request.Grid && found.clip.Rate == b.asked.Rate
	if b.tries > 0 || onlyColor || found.bytes > nearlyFull*float64(b.limit.Bytes) {
		return nil
	}
	asked, tried := b.asked.Request.Panels(), -1
	for _, earlier := range b.candidates[:b.at] {
		shaded := earlier.request.Panels()
		if shaded[0].Shades == tried {
			continue
		}
		tried = shaded[0].Shades
		richer := &candidate{request: found.request.Clone(), thorough: found.thorough}
		same := true
		for i, p := range richer.request.Panels() {
			same = same && p.Shades == shaded[i].Shades && p.Trail == asked[i].Trail
			p.Shades, p.Trail = shaded[i].Shades, asked[i].Trail
		}
		if same {
			return nil
		}
		if fits, err := b.fits(ctx, richer); err != nil || fits {
			b.candidates = slices.Insert(b.candidates, b.at, richer)
			return err
		}
	}
	return nil
}

func (b *Budget) fits(ctx context.Context, c *candidate) (_ bool, err error) {
	if c.clip == nil {
		f, err := b.asked.Again(ctx, c.request)
		if err != nil {
			return false, err
		}
		c.clip = new(NewClip(f, b.asked.Output))
		c.clip.Output.Thorough = c.clip.Output.Thorough || c.thorough
	}
	if c.bytes == 0 {
		c.bytes, err = estimate(ctx, *c.clip)
	}
	return c.bytes*b.bias <= aimBelow*float64(b.limit.Bytes), err
}

func cell(p plan.Panel) float64 {
	_, px := p.FirstView()
	return px
}
