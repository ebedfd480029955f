package paint

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/sim"
)

// labelFade is how long a label takes to appear, and to go.
const labelFade = 250 * time.Millisecond

// Place is where in the frame a label stands, such as "top" or "bottom-left".
type Place string

// Label is clip.Label.
type Label struct {
	Text     string
	Image    image.Image
	From, To time.Duration
	Place    Place
	Cell     *sim.Point
	Box      sim.Rect
	Velocity [2]float64
	Scale    float64
}

// points reports whether a label stands by its cells, and not at a place.
func (l Label) points() bool { return l.Place == "" && (l.Cell != nil || !l.Box.Empty()) }

// opacity is 0 outside a label's time. It does not fade at the scene's own ends.
func (l Label) opacity(at, length time.Duration) float32 {
	to := cmp.Or(l.To, length)
	if at < l.From || at > to {
		return 0
	}
	fade, shown := float32(max(min(labelFade, (to-l.From)/3), 1)), float32(1)
	if l.From > 0 {
		shown = float32(at-l.From) / fade
	}
	if to < length {
		shown = min(shown, float32(to-at)/fade)
	}
	return min(shown, 1)
}

// Overlay draws a film's labels over one picture.
type Overlay struct {
	style  Style
	room   image.Rectangle   // where signs may stand
	fixed  []image.Rectangle // the caption, counter and graph
	taken  []image.Rectangle // those, and the signs of this frame so far
	labels []Label
	made   []*sign // each while it is shown
}

// NewOverlay returns the overlay of a picture in a style.
func NewOverlay(s Style, labels []Label) *Overlay {
	o := &Overlay{style: s, room: s.Safe.Inset(s.margin()), labels: labels, made: make([]*sign, len(labels))}
	if s.Safe.Size() == s.Size { // a site's safe area is well clear of the edge already
		o.room = o.room.Inset(s.margin() / 2)
	}
	if len(labels) > 0 {
		const roomyCount = 99_999 // labels must not shift as the counter grows
		newLabels(s).layOut(Frame{Generation: roomyCount, Population: roomyCount}, func(p plate, at image.Point) {
			o.fixed = append(o.fixed, p.mask.Rect.Add(at))
		})
	}
	return o
}

// Room is LabelRoom with the labels that stand across the top or the foot for a whole scene.
func (o *Overlay) Room() (top, foot int) {
	top, foot = o.style.LabelRoom()
	o.taken = slices.Clone(o.fixed)
	for _, l := range o.labels {
		place := cmp.Or(l.Place, "top")
		if l.points() || l.From+l.To > 0 || place != "top" && place != "bottom" {
			continue
		}
		if r := o.stand(o.sign(l).size, place, 1).Inset(-o.style.margin()); place == "top" {
			top = max(top, r.Max.Y)
		} else {
			foot = max(foot, o.style.Size.Y-r.Min.Y)
		}
	}
	return top, foot
}

// Draw draws the labels of a time in a scene of some length. The picture shows a
// generation, which may lie between two, through a view.
func (o *Overlay) Draw(img *image.NRGBA, at, length time.Duration, v camera.View, generation float64) {
	type shown struct {
		Label
		*sign
		opacity float32
		target  area
		at      image.Point
	}
	var list []shown
	c := colorCanvas{img}
	o.taken = append(o.taken[:0], o.fixed...)
	for i, l := range o.labels {
		s := shown{Label: l, opacity: l.opacity(at, length)}
		if s.opacity <= 0 {
			o.made[i] = nil
			continue
		}
		if o.made[i] == nil {
			o.made[i] = o.sign(l)
		}
		if s.sign, s.target = o.made[i], o.marks(c, l, v, generation, s.opacity); !l.points() {
			s.at = o.stand(s.size, cmp.Or(l.Place, "top"), s.opacity).Min
		}
		list = append(list, s)
	}
	// Signs that point make way for those at places, and every line lies under every sign.
	for i, s := range list {
		if s.points() && s.size.X > 0 {
			list[i].opacity *= o.inView(s.target)
			list[i].at = o.point(c, s.size, s.target, list[i].opacity)
		}
	}
	for _, s := range list {
		s.draw(c, s.at, s.opacity)
	}
}

// stand finds a sign its room at a place, past whatever stands there already.
func (o *Overlay) stand(size image.Point, p Place, opacity float32) image.Rectangle {
	at := o.room.Min.Add(o.room.Max).Sub(size).Div(2)
	for word := range strings.SplitSeq(string(p), "-") {
		switch word {
		case "top":
			at.Y = o.room.Min.Y
		case "bottom":
			at.Y = o.room.Max.Y - size.Y
		case "left":
			at.X = o.room.Min.X
		case "right":
			at.X = o.room.Max.X - size.X
		}
	}
	r, rises := image.Rectangle{at, at.Add(size)}, strings.HasPrefix(string(p), "bottom")
	for i := slices.IndexFunc(o.taken, r.Overlaps); i >= 0; i = slices.IndexFunc(o.taken, r.Overlaps) {
		if other := o.taken[i].Inset(-o.style.margin() / 2); rises {
			r = r.Sub(image.Pt(0, r.Max.Y-other.Min.Y))
		} else {
			r = r.Add(image.Pt(0, other.Max.Y-r.Min.Y))
		}
	}
	r = r.Add(image.Pt(0, within(float64(r.Min.Y), o.room.Min.Y, o.room.Max.Y-size.Y)-r.Min.Y))
	// It takes less as it fades, so that the next sign slides into its place.
	held, spared := r, int(float32(size.Y)*(1-opacity))
	if rises {
		held.Min.Y += spared
	} else {
		held.Max.Y -= spared
	}
	o.taken = append(o.taken, held)
	return r
}
