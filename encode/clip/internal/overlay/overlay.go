// Package overlay draws words, marks and graphs over a picture of any look.
package overlay

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

// Overlay draws over the pictures of one style, in any order.
type Overlay struct {
	style    Style
	fixtures *fixtures
	room     image.Rectangle   // where signs may stand
	fixed    []image.Rectangle // what the fixtures take
	taken    []image.Rectangle // that, and the signs of this frame so far
	made     [][]*sign         // each label's at ever smaller sizes, while it is shown
}

// Frame is what labels need to know of a picture.
type Frame struct {
	At, Length time.Duration // the time in a scene, and the scene's length
	Generation float64       // which may lie between two
	Project    camera.Projection
}

// New returns the overlay of a style.
func New(s Style) *Overlay {
	o := &Overlay{style: s, fixtures: newFixtures(s), room: s.Safe.Inset(s.margin()), made: make([][]*sign, len(s.Labels))}
	if s.Safe.Size() == s.Size { // a site's safe area is well clear of the edge already
		o.room = o.room.Inset(s.margin() / 2)
	}
	if len(s.Labels) > 0 {
		const roomyCount = 99_999 // labels must not shift as the counter grows
		o.fixtures.layOut(Figures{Generation: roomyCount, Population: roomyCount}.After(Figures{}), func(s *sign, at image.Point) {
			o.fixed = append(o.fixed, image.Rectangle{at, at.Add(s.size)})
		})
	}
	return o
}

// Room returns the pixels that are taken from the top and the foot of the picture for a whole scene.
func (o *Overlay) Room() (top, foot int) {
	top, foot = o.style.fixtureRoom()
	o.taken = slices.Clone(o.fixed)
	for _, l := range o.style.Labels {
		place := cmp.Or(l.Place, "top")
		if l.Marks() || l.From+l.To > 0 || place != "top" && place != "bottom" {
			continue
		}
		if r := o.stand(o.sign(l, 1).size, place, 1).Inset(-o.style.margin()); place == "top" {
			top = max(top, r.Max.Y)
		} else {
			foot = max(foot, o.style.Size.Y-r.Min.Y)
		}
	}
	return top, foot
}

// DrawFixtures draws the caption, the counter and the graph, which change only with the cells.
func (o *Overlay) DrawFixtures(c raster.Canvas, f Figures) {
	o.fixtures.layOut(f, func(s *sign, at image.Point) { s.draw(c, at, 1) })
}

// DrawLegends draws the words that stand beside the cells.
func (o *Overlay) DrawLegends(c raster.Canvas) {
	for _, l := range o.style.Legends {
		l.sign.draw(c, l.At, 1)
	}
}

// DrawLabels draws the labels of a frame.
func (o *Overlay) DrawLabels(c raster.Canvas, f Frame) {
	type shown struct {
		*sign
		index   int
		opacity float32
		target  target
		own     []area
		at      image.Point
	}
	var list []shown
	var marked []area
	o.taken = append(o.taken[:0], o.fixed...)
	for i, l := range o.style.Labels {
		s := shown{index: i, opacity: l.opacity(f.At, f.Length)}
		if s.opacity <= 0 {
			o.made[i] = nil
			continue
		}
		s.sign = o.madeSign(i, 0)
		s.target, s.own = o.marks(c, l, f, s.opacity)
		if !l.Marks() {
			s.at = o.stand(s.size, cmp.Or(l.Place, "top"), s.opacity).Min
		}
		list, marked = append(list, s), append(marked, s.own...)
	}
	// Signs that point make way for those at places, and every line lies under every sign.
	for i := range list {
		s, l := &list[i], o.style.Labels[list[i].index]
		if !l.Marks() || s.size.X == 0 {
			continue
		}
		s.opacity *= o.inView(s.target.area)
		if s.opacity <= 0 {
			continue
		}
		r, placed := o.beside(s.size, l.Place, s.own, marked)
		for n := 1; !placed && n < len(shrinking); n++ {
			smaller := o.madeSign(s.index, n)
			if other, fits := o.beside(smaller.size, l.Place, s.own, marked); fits {
				s.sign, r, placed = smaller, other, true
			}
		}
		s.at, o.taken = r.Min, append(o.taken, r)
		o.lead(c, areaOf(r), s.target, o.style.labelColors(l), s.opacity)
	}
	for _, s := range list {
		s.draw(c, s.at, s.opacity)
	}
}

// shrinking is the shares of its width that a sign is tried at, until it keeps off its cells.
var shrinking = []float64{1, 0.55, 0.3, 0.15}

// madeSign returns a label's sign at one of those.
func (o *Overlay) madeSign(label, n int) *sign {
	for len(o.made[label]) <= n {
		o.made[label] = append(o.made[label], o.sign(o.style.Labels[label], shrinking[len(o.made[label])]))
	}
	return o.made[label][n]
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
