package plan

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// Key is clip.Key.
type Key struct {
	At         time.Duration
	Generation *int64
	View       sim.Rect
	Angles     bool // it pins something of the look
	Ease       timeline.Ease
}

// keyed plans a scene whose generation or view is pinned at some times. Every frame is a beat.
func (b brief) keyed(ctx context.Context, asked timeline.Timeline) (scene.Panel, error) {
	rate := cmp.Or(asked.Rate, b.FPS, defaultFPS)
	if err := CheckLength(asked.Length(), timeline.Count(asked.Length(), rate)); err != nil {
		return scene.Panel{}, err
	}
	// A rest begins with a frame of its own, so that it is on the very generation and view of a last key.
	rest := max(asked.EndHold-timeline.Span(1, rate), 0)
	moments := make([]timeline.Moment, max(int(math.Round(b.beats(asked.Length()-rest, rate))), 1))
	for beat := range moments {
		moments[beat] = b.momentAt(asked, timeline.Span(beat, rate), rate)
		if asked.Rate == 0 {
			moments[beat].Phase = 0
		}
	}
	t := timeline.Timeline{Step: asked.Step, FPS: rate, Direction: b.Direction, EndHold: rest}.Through(moments)

	var stops []camera.Stop
	for _, k := range b.Keys {
		if !k.View.Empty() {
			stops = append(stops, camera.Stop{Beat: k.At.Seconds() * rate, View: b.whole(k.View), Ease: k.Ease.Along})
		}
	}
	if len(stops) > 0 && stops[0].Beat > 0 && !b.View.Empty() {
		stops = slices.Insert(stops, 0, camera.Stop{View: b.whole(b.View)})
	}
	var track camera.Track
	var err error
	switch {
	case len(stops) == 0:
		b.Start = t.Start
		track, err = b.camera(ctx, t)
	case slices.ContainsFunc(stops, func(s camera.Stop) bool { return s.View != stops[0].View }):
		track = b.framing().Glide(stops...)
	default:
		track = b.framing().Fixed(stops[0].View)
	}
	if err != nil {
		return scene.Panel{}, err
	}
	return b.panel(t, track, b.majorLines(t.Step, track))
}

// momentAt returns where the run is at a time. After the last key that pins a
// generation, or with none, it goes on at the pace that was asked for.
func (b brief) momentAt(asked timeline.Timeline, at time.Duration, rate float64) timeline.Moment {
	from, since, hold := asked.Start, time.Duration(0), asked.Hold
	for _, k := range b.Keys {
		switch {
		case k.Generation == nil:
		case k.At <= at+time.Microsecond:
			from, since, hold = *k.Generation, k.At, 0
		default:
			covered := func(at time.Duration) float64 {
				return k.Ease.Along(min(max(float64(at-since)/float64(k.At-since), 0), 1)) * float64(*k.Generation-from)
			}
			m := moment(from, covered(at), math.Abs(covered(at+timeline.Span(1, rate))-covered(at)))
			m.Generation = min(max(m.Generation, min(from, *k.Generation)), max(from, *k.Generation))
			return m
		}
	}
	index, part := math.Modf(max(at-since-hold, 0).Seconds() * asked.FPS)
	before, after := asked.Generation(int(index)), asked.Generation(int(index)+1)
	return moment(from+before-asked.Start, part*float64(after-before), float64(after-before)*asked.FPS/rate)
}

// moment returns the one that lies some way past a generation, where frames are a step apart.
func moment(generation int64, past, step float64) timeline.Moment {
	const largeStep = 1000
	switch whole := math.Floor(past + 1e-6); {
	case step > largeStep:
		return timeline.Moment{Generation: generation + timeline.Rounded(past, step)}
	case step >= 1-1e-6 || past-whole < 1e-6:
		return timeline.Moment{Generation: generation + int64(math.Round(past))}
	default:
		return timeline.Moment{Generation: generation + int64(whole), Phase: past - whole}
	}
}
