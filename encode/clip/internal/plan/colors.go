package plan

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// inRuleColors returns b with a palette of its rule's own colours, if those are asked for.
func (b brief) inRuleColors() brief {
	if own := b.Seed.Rule.Colors(); b.ruleColors && len(own) > 1 {
		b.Palette = palettes.Palette{Background: own[0], Alive: own[1:2], Grid: b.Palette.Grid}.Complete()
	}
	return b
}

// stateColors returns a colour for each state, unless the states are ages of one cell.
// In a palette, the states keep the order of brightness that their own colours have,
// except that what the seed is built of is dimmest.
func (b brief) stateColors() []color.RGBA {
	own := b.Seed.Rule.Colors()
	if own == nil || b.ruleColors {
		return own
	}
	if len(own) == 2 || b.Seed.Rule.Decays() {
		return nil
	}
	ground := bulk(b.Seed.Pattern)
	contrast := func(state int) float64 {
		if state == ground {
			return -1
		}
		return math.Abs(float64(tintOf(own[state]).L - tintOf(own[0]).L))
	}
	states := make([]int, len(own)-1)
	for i := range states {
		states[i] = i + 1
	}
	slices.SortStableFunc(states, func(s, t int) int { return cmp.Compare(contrast(t), contrast(s)) })
	colors, stops := slices.Clone(own), slices.Concat(b.Palette.Alive, b.Palette.Dying)
	colors[0] = b.Palette.Background
	for rank, state := range states {
		colors[state] = palettes.Ramp(float64(rank)/float64(len(states)-1), stops...)
	}
	return colors
}

// bulk returns the state that most of a machine is in, such as Wireworld's wire, or 0.
// A seed that is all in one state is no machine, and state 1 is never mere structure.
func bulk(p sim.Pattern) int {
	const enough = 10_000
	var counts [look.MostShades]int
	total := 0
	for _, state := range p.Cells() {
		counts[state]++
		total++
		if total == enough {
			break
		}
	}
	for state := 2; state < len(counts); state++ {
		if 2*counts[state] > total && counts[state] < total {
			return state
		}
	}
	return 0
}

func (p Picture) tinted() bool { return p.ColorBy == ByTime || p.ColorBy == ByOrigin }

// checkpoint returns where a panel's reader should begin. Colours are followed from there.
func (b brief) checkpoint(ctx context.Context, s scene.Panel) (replay.Checkpoint, error) {
	t := s.Timeline
	warmup := max(s.Style.Warmup(), 1) // music needs the generation before each
	if !b.tinted() {
		return b.replay.Save(ctx, t.Generation(t.Before(0, warmup)))
	}
	tinting, first := b.byOrigin(b.Seed.Pattern.Bounds()), int64(0)
	if b.ColorBy == ByTime {
		tinting, first = b.byTime(t), t.Generation(t.Before(0, warmup+t.Loop))
	}
	from, err := b.replay.Save(ctx, first)
	if err != nil {
		return from, err
	}
	from.Options.Tinting = tinting
	return from, b.replay.CheckTinting(ctx, first, t.Generation(t.Drawn))
}

// hue returns a colour of the wheel that stands out from the background. A whole turn is 1.
func (p Picture) hue(turn float64) replay.Tint {
	lightness, chroma := 0.78, 0.15
	if !raster.Dark(p.Palette.Background) {
		lightness = 0.56
	}
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return replay.Tint{L: float32(lightness), A: float32(chroma * cos), B: float32(chroma * sin)}
}

// hueAcross returns a colour of the rainbow that runs from left (0) to right (1).
func (p Picture) hueAcross(x float64) replay.Tint { return p.hue(0.05 + 0.85*x) }

// byTime turns the hue once in a loop, and in any other clip not quite once.
func (p Picture) byTime(t timeline.Timeline) *replay.Tinting {
	const amber = 0.2
	turn := max((t.Generation(t.Drawn)-t.Start)*6/5, 1)
	if t.Loop > 0 {
		turn = int64(t.Loop) * t.Step
	}
	return &replay.Tinting{Fresh: func(_ sim.Point, generation int64) replay.Tint {
		return p.hue(amber - float64((generation-t.Start)%turn)/float64(turn))
	}}
}

// byOrigin colours a wide seed from left to right, and any other around its middle.
func (r PanelRequest) byOrigin(seed sim.Rect) *replay.Tinting {
	const leastContrast, greyChroma, blackInk = 0.28, 0.04, 0.75
	ground := tintOf(r.Palette.Background).L
	return &replay.Tinting{Inherit: true, Fresh: func(cell sim.Point, _ int64) replay.Tint {
		if r.Colors != nil {
			if own := r.Colors(cell); own.A > 0 {
				t := tintOf(own)
				switch dark := raster.Dark(r.Palette.Background); {
				case len(r.Exact) > 0: // the background was chosen to show it
				case dark && math.Hypot(float64(t.A), float64(t.B)) < greyChroma:
					t.L = max(t.L, blackInk) // a dim grey would be lost
				case dark:
					t.L = max(t.L, ground+leastContrast)
				default:
					t.L = min(t.L, ground-leastContrast/2)
				}
				return t
			}
		}
		x, y := (float64(cell.X-seed.X)+0.5)/float64(max(seed.W, 1)), (float64(cell.Y-seed.Y)+0.5)/float64(max(seed.H, 1))
		if seed.W > 2*seed.H {
			return r.hueAcross(x)
		}
		return r.hue(math.Atan2(y-0.5, x-0.5) / (2 * math.Pi))
	}}
}

func tintOf(c color.RGBA) replay.Tint {
	l, a, b := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.OkLab()
	return replay.Tint{L: float32(l), A: float32(a), B: float32(b)}
}

// recolors reports whether a loop's cells come round again in other colours.
func recolors(ctx context.Context, s scene.Panel) (bool, error) {
	t := s.Timeline
	if !s.Style.Tinted || t.Loop == 0 || t.Direction == timeline.Bounce {
		return false, nil
	}
	s.Timeline.Direction = timeline.Forward
	r, err := s.Reader(ctx)
	if err != nil {
		return false, err
	}
	first, err := r.Frame(ctx, 0)
	if err != nil {
		return false, err
	}
	was := first.Clone()
	again, err := r.Frame(ctx, t.Frames())
	for i := 0; err == nil && i < len(was.Shades); i++ {
		const unseen = 1e-4
		if a, b := was.Tints[i], again.Tints[i]; was.Shades[i] != 0 && math.Abs(float64(a.L-b.L))+math.Hypot(float64(a.A-b.A), float64(a.B-b.B)) > unseen {
			return true, nil
		}
	}
	return false, err
}
