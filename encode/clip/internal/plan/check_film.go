package plan

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// smallestPanel is in pixels a side.
const smallestPanel = 8

// Check reports what is wrong with a film, whatever its seeds.
func (r Request) Check() error {
	scenes, size := r.Scenes, r.Size
	if len(scenes) == 0 {
		return firstUnmet(requirement{false, "a film needs a scene"})
	}
	for i, s := range scenes {
		sized, panel := size != image.Point{}, PanelPlace(size, max(len(s.Panels), 1), 0).Size()
		err := firstUnmet(
			requirement{len(s.Panels) > 0, "it needs a panel"},
			requirement{sized || len(scenes) == 1 && len(s.Panels) == 1, "a film of several scenes or panels needs a size"},
			requirement{len(s.Panels) == 1 || min(panel.X, panel.Y) >= smallestPanel,
				fmt.Sprintf("%d panels do not fit in %dx%d px; give a larger size", len(s.Panels), size.X, size.Y)},
			requirement{!slices.ContainsFunc(s.Labels, overlay.Label.Marks),
				"a label with a cell or a box belongs to one panel"},
		)
		for _, p := range s.Panels {
			p.Size, p.Delivery = size, r.Delivery
			err = cmp.Or(err, p.Check())
		}
		if err := cmp.Or(err, checkLabels(s.Labels)); err != nil {
			return r.inScene(i, err)
		}
	}
	return nil
}

func (r PanelRequest) checkKeys() error {
	for i, k := range r.Keys {
		if err := firstUnmet(
			requirement{k.At >= 0 && (i == 0 || k.At > r.Keys[i-1].At), "each key must come later than the one before"},
			requirement{k.Generation != nil || !k.View.Empty() || k.Angles, "a key needs a generation, a view, a tilt or a yaw"},
			requirement{k.Generation == nil || *k.Generation >= 0 && *k.Generation <= sim.Reach/2, "a key's generation must be from 0 to 2^59"},
			requirement{reachable(k.View), viewRange},
			requirement{slices.Contains([]timeline.Ease{"", timeline.Linear, timeline.In, timeline.Out, timeline.InOut}, k.Ease), "an ease must be linear, in, out or in-out"},
			requirement{k.View.Empty() || r.Camera == "" && r.EndView.Empty(), "keys with a view move the camera themselves; drop camera and end-view"},
			requirement{r.OnCycle != Loop && r.OnCycle != Stop, "keys decide what is shown; drop on-cycle"},
		); err != nil {
			return err
		}
	}
	return nil
}

func checkLabels(labels []overlay.Label) error {
	const fastest = 1000 // cells a generation
	for _, l := range labels {
		if err := firstUnmet(
			requirement{l.Text != "" || l.Image != nil || l.Marks(), "a label needs a text, an image, a cell or a box"},
			requirement{l.Text == "" || l.Image == nil, "a label has a text or an image, not both"},
			requirement{l.Image == nil || !l.Image.Bounds().Empty(), "a label's image has no pixels"},
			requirement{len([]rune(l.Text)) <= maxCaption, fmt.Sprintf("a label takes at most %d characters", maxCaption)},
			requirement{l.From >= 0 && (l.To == 0 || l.To > l.From), "a label must end after it begins"},
			requirement{l.Place == "" || slices.Contains(overlay.Places(), l.Place), fmt.Sprint("a label's place must be one of ", overlay.Places())},
			requirement{l.Scale == 0 || l.Scale >= 0.1 && l.Scale <= 10, "a label's scale must be from 0.1 to 10"},
			requirement{l.Velocity == [2]float64{} || l.Marks(), "a label with a velocity needs a cell or a box to move"},
			requirement{reachable(l.Box) && (l.Cell == nil || reachable(sim.Rect{X: l.Cell.X, Y: l.Cell.Y, W: 1, H: 1})),
				"a label's cell and box must have numbers of at most 2^59"},
			requirement{math.Hypot(l.Velocity[0], l.Velocity[1]) <= fastest, fmt.Sprintf("a label's velocity may be %d cells a generation", fastest)},
		); err != nil {
			return err
		}
	}
	return nil
}

// checkLetters reports a character of a label that no font has. A scene's labels get their font late.
func (r PanelRequest) checkLetters() error {
	for _, l := range r.Labels {
		if _, err := typeset.Shape(l.Text, r.Font); err != nil {
			return fmt.Errorf("the label %.40q: %w", l.Text, err)
		}
	}
	return nil
}
