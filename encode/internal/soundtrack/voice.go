package soundtrack

import "context"

// The shares of a voice and of the sound beneath it add up to 1, so their sum never clips.
const (
	// Mix is the filter that joins a dipped track and one of voices.
	Mix    = "amerge,pan=stereo|c0=c0+0.85*c2|c1=c1+0.85*c3"
	dipped = 0.15

	// The sound sinks before a voice begins, and comes back more slowly.
	sinking, rising = Rate / 4, Rate * 3 / 4
)

// A Span is the samples from one up to another.
type Span struct{ From, To int64 }

// Speak lays a voice in a span, and returns the part that it takes. One that is too long is cut.
func (t *Track) Speak(ctx context.Context, s Source, in Span) Span {
	in.To = min(in.To, t.length)
	if in.From >= in.To {
		return Span{in.From, in.From}
	}
	end, x := t.lay(ctx, s, in.From, in.To)
	if in.From+x.end > end+mostPadding {
		t.scale(max(end-Rate/50, in.From), end, func(x float64) float64 { return 1 - x })
	}
	return Span{in.From, end}
}

// Dip lowers the track beneath some voices, which are in order. It stays down between two that are close.
func (t *Track) Dip(voices []Span) {
	for i := 0; i < len(voices); i++ {
		from := voices[i].From
		for i+1 < len(voices) && voices[i+1].From-voices[i].To < sinking+rising {
			i++
		}
		to := voices[i].To
		t.scale(from-sinking, from, func(x float64) float64 { return 1 - (1-dipped)*x })
		t.scale(from, to, func(float64) float64 { return dipped })
		t.scale(to, to+rising, func(x float64) float64 { return dipped + (1-dipped)*x*x })
	}
}
