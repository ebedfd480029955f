package paint

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/disintegration/imaging"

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

// Overlay draws a film's labels over one picture.
type Overlay struct {
	style  Style
	room   image.Rectangle // the safe area, less the scene's own labels
	labels []Label
	made   []*sign // each while it is shown
}

// sign is a label's words or picture, ready to draw.
type sign struct {
	words   *plate
	picture *image.NRGBA
	size    image.Point
}

// NewOverlay returns the overlay of a picture in a style.
func NewOverlay(s Style, labels []Label) *Overlay {
	top, foot := s.LabelRoom()
	room := s.Safe.Inset(s.margin())
	if room.Dy() > 2*(top+foot-s.Safe.Min.Y) {
		room.Min.Y, room.Max.Y = max(room.Min.Y, top), room.Max.Y-foot
	}
	return &Overlay{s, room, labels, make([]*sign, len(labels))}
}

func (o *Overlay) sign(l Label) *sign {
	size, room := largeText(o.style.Size)*0.85, image.Pt(o.room.Dx(), o.room.Dy()/2)
	if l.Place == "" && (l.Cell != nil || !l.Box.Empty()) {
		size, room.X = size*0.8, room.X*3/4
	}
	switch {
	case l.Image != nil:
		most := o.room.Size().Div(3)
		if l.Place == "center" {
			most = most.Mul(2)
		}
		picture := imaging.Fit(l.Image, max(most.X, 1), max(most.Y, 1), imaging.Lanczos)
		return &sign{picture: picture, size: picture.Rect.Size()}
	case l.Text != "":
		words := o.style.words(l.Text, size, room)
		return &sign{words: words, size: words.mask.Rect.Size()}
	}
	return &sign{}
}

// opacity is 0 outside a label's time. It does not fade at the scene's own ends.
func (l Label) opacity(at, length time.Duration) float32 {
	to := length
	if l.To > 0 {
		to = l.To
	}
	fade, shown := float32(min(labelFade, (to-l.From)/3)), float32(1)
	if l.From > 0 {
		shown = float32(at-l.From) / fade
	}
	if to < length {
		shown = min(shown, float32(to-at)/fade)
	}
	if at < l.From || at > to {
		return 0
	}
	return min(shown, 1)
}

// Draw draws the labels of a time in a scene of some length. The picture shows a
// generation, which may lie between two, through a view.
func (o *Overlay) Draw(img *image.NRGBA, at, length time.Duration, v camera.View, generation float64) {
	c, taken := colorCanvas{img}, map[Place]int{}
	for i, l := range o.labels {
		opacity := l.opacity(at, length)
		if opacity <= 0 {
			o.made[i] = nil
			continue
		}
		if o.made[i] == nil {
			o.made[i] = o.sign(l)
		}
		s, target := o.made[i], l.target(v, generation)
		if !l.Box.Empty() {
			o.drawBox(c, target, opacity)
		}
		if l.Place != "" || l.Cell == nil && l.Box.Empty() {
			s.draw(c, o.placed(s.size, l.Place, taken[l.Place]), opacity)
			taken[l.Place] += s.size.Y + o.style.margin()/2
		} else if s.size.X > 0 {
			if l.Cell != nil {
				target = Label{Cell: l.Cell, Velocity: l.Velocity}.target(v, generation)
			}
			o.point(c, s, target, opacity)
		}
	}
}

// target returns where a label's box, or else its cell, is in the picture.
func (l Label) target(v camera.View, generation float64) area {
	r := l.Box
	if r.Empty() && l.Cell != nil {
		r = sim.Rect{X: l.Cell.X, Y: l.Cell.Y, W: 1, H: 1}
	}
	place := func(x, y int64) (float64, float64) {
		return v.PlaceCell(sim.Point{X: x, Y: y}, l.Velocity[0]*generation, l.Velocity[1]*generation)
	}
	left, bottom := place(r.X, r.Y+r.H) // these corners are the outermost among hexagons too
	right, top := place(r.X+r.W, r.Y)
	return area{left, top, right, bottom}
}

// placed returns the corner of a sign at a place, past those that already stand there.
func (o *Overlay) placed(size image.Point, p Place, taken int) image.Point {
	at := o.room.Min.Add(o.room.Max).Sub(size).Div(2).Add(image.Pt(0, taken))
	for word := range strings.SplitSeq(string(p), "-") {
		switch word {
		case "top", "":
			at.Y = o.room.Min.Y + taken
		case "bottom":
			at.Y = o.room.Max.Y - size.Y - taken
		case "left":
			at.X = o.room.Min.X
		case "right":
			at.X = o.room.Max.X - size.X
		}
	}
	return at
}

// point stands a sign over a target, or under it, with a line between them. It fades as the target leaves the picture.
func (o *Overlay) point(c colorCanvas, s *sign, t area, opacity float32) {
	frame, gap := o.style.Size, largeText(o.style.Size)*0.55
	outside := max(-t.right, -t.bottom, t.left-float64(frame.X), t.top-float64(frame.Y), 0)
	if opacity *= float32(1 - outside/gap); opacity <= 0 {
		return
	}
	x := (max(t.left, 0) + min(t.right, float64(frame.X))) / 2
	top, tip := t.top-gap-float64(s.size.Y), t.top
	if top < float64(o.room.Min.Y) && t.bottom+gap+float64(s.size.Y) <= float64(o.room.Max.Y) {
		top, tip = t.bottom+gap, t.bottom
	}
	within := func(v float64, least, most int) int { return int(max(min(v, float64(most)), float64(least))) }
	at := image.Pt(within(x-float64(s.size.X)/2, o.room.Min.X, o.room.Max.X-s.size.X), within(top, o.room.Min.Y, o.room.Max.Y-s.size.Y))
	half, edge := o.stroke()/2, float64(within(tip, at.Y, at.Y+s.size.Y))
	c.fill(area{x - half, min(edge, tip), x + half, max(edge, tip)}, o.strokeColor(), opacity)
	s.draw(c, at, opacity)
}

func (o *Overlay) stroke() float64 { return max(smallText(o.style.Size)/14, 1) }

func (o *Overlay) strokeColor() color.RGBA {
	if Dark(o.style.Palette.Background) {
		return captionColors.letters
	}
	return captionColors.plate
}

func (o *Overlay) drawBox(c colorCanvas, t area, opacity float32) {
	w := o.stroke()
	for _, side := range []area{
		{t.left - w, t.top - w, t.right + w, t.top}, {t.left - w, t.bottom, t.right + w, t.bottom + w},
		{t.left - w, t.top, t.left, t.bottom}, {t.right, t.top, t.right + w, t.bottom},
	} {
		c.fill(side, o.strokeColor(), opacity)
	}
}

func (s *sign) draw(c colorCanvas, at image.Point, opacity float32) {
	if s.words != nil {
		c.draw(*s.words, at, opacity)
	}
	visible := c.img.Rect.Intersect(image.Rectangle{at, at.Add(s.size)})
	for y := visible.Min.Y; s.picture != nil && y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			p := s.picture.NRGBAAt(x-at.X, y-at.Y)
			c.blend(image.Pt(x, y), color.RGBA(p), float32(p.A)/255*opacity)
		}
	}
}
