package paint

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"
	"time"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/sim"
)

// labelFade is how long a label takes to appear, and to go.
const labelFade = 250 * time.Millisecond

// edgingAlpha is how dark the edging of a line is.
const edgingAlpha = 0.8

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
	room := s.Safe.Inset(s.margin())
	if s.Safe.Size() == s.Size { // a site's safe area is well clear of the edge already
		room = room.Inset(s.margin())
	}
	top, foot := s.LabelRoom()
	if s.figuresAtTop() {
		top, foot = max(top, room.Min.Y)+foot, 0
	}
	if left := image.Rect(room.Min.X, max(room.Min.Y, top), room.Max.X, room.Max.Y-foot); top < room.Max.Y-foot && left.Dy() > room.Dy()/4 {
		room = left
	}
	return &Overlay{s, room, labels, make([]*sign, len(labels))}
}

// Room is LabelRoom with the labels that stand across the top or the foot.
func (o *Overlay) Room() (top, foot int) {
	top, foot = o.style.LabelRoom()
	for _, l := range o.labels {
		switch {
		case l.points():
		case l.Place == "top" || l.Place == "":
			top = max(top, o.room.Min.Y+o.sign(l).size.Y+o.style.margin())
		case l.Place == "bottom":
			foot = max(foot, o.style.Size.Y-o.room.Max.Y+o.sign(l).size.Y+o.style.margin())
		}
	}
	return top, foot
}

// points reports whether a label stands by its cells, and not at a place.
func (l Label) points() bool { return l.Place == "" && (l.Cell != nil || !l.Box.Empty()) }

func (o *Overlay) sign(l Label) *sign {
	scale := cmp.Or(l.Scale, 1)
	size, room := largeText(o.style.Size)*0.85*scale, image.Pt(o.room.Dx(), int(float64(o.room.Dy())*min(max(scale, 1)/2, 1)))
	if l.points() {
		size, room.X = size*0.85, room.X*3/4
	}
	switch {
	case l.Image != nil:
		// It is a share of the frame, so that a film looks the same at any size.
		own, share := l.Image.Bounds().Size(), min(scale/4, 1)
		fit := share * min(float64(o.room.Dx())/float64(own.X), float64(o.room.Dy())/float64(own.Y))
		filter := imaging.Lanczos
		if fit > 2 {
			filter = imaging.Box // pixel art stays sharp
		}
		picture := imaging.Resize(l.Image, max(int(float64(own.X)*fit), 1), max(int(float64(own.Y)*fit), 1), filter)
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
		var target area
		if !l.Box.Empty() {
			target = o.mark(c, l.around(l.Box, v, generation), false, opacity)
		}
		if l.Cell != nil {
			target = o.mark(c, l.around(sim.Rect{X: l.Cell.X, Y: l.Cell.Y, W: 1, H: 1}, v, generation), true, opacity)
		}
		if s := o.made[i]; !l.points() {
			place := cmp.Or(l.Place, "top")
			s.draw(c, o.placed(s.size, place, taken[place]), opacity)
			taken[place] += int(float32(s.size.Y+o.style.margin()/2) * opacity) // the next slides as this one fades
		} else if s.size.X > 0 {
			o.point(c, s, target, opacity)
		}
	}
}

// around returns where some cells are in the picture, once they have moved with the label.
func (l Label) around(r sim.Rect, v camera.View, generation float64) area {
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
		case "top":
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
	at := image.Pt(within(x-float64(s.size.X)/2, o.room.Min.X, o.room.Max.X-s.size.X), within(top, o.room.Min.Y, o.room.Max.Y-s.size.Y))
	// Beside the safe area the sign cannot stand over its target, so the line turns a corner.
	w, colors := o.stroke(), o.style.markColors()
	edge, side := float64(within(tip, at.Y, at.Y+s.size.Y)), float64(within(x, at.X+int(gap/2), at.X+s.size.X-int(gap/2)))
	lines := []area{{x, min(edge, tip), x, max(edge, tip)}}
	if middle := float64(at.Y + s.size.Y/2); math.Abs(side-x) > gap/2 {
		lines = []area{{x, min(middle, tip), x, max(middle, tip)}, area{min(x, side), middle, max(x, side), middle}.grown(0, w/2)}
	}
	for _, line := range lines {
		c.fill(line.grown(w, 0), colors.plate, opacity*edgingAlpha)
	}
	for _, line := range lines {
		c.fill(line.grown(w/2, 0), colors.letters, opacity)
	}
	s.draw(c, at, opacity)
}

func (o *Overlay) stroke() float64 { return max(smallText(o.style.Size)/14, 1) }

// mark draws a box or a ring just clear of an area, with an edging that shows it over live cells. It returns what it covers.
func (o *Overlay) mark(c colorCanvas, a area, ring bool, opacity float32) area {
	w, colors := o.stroke(), o.style.markColors()
	a, radius := a.grown(1.5*w, 1.5*w).atLeast(6*w), 2*w
	if ring {
		a = a.atLeast(max((a.right-a.left-3*w)*math.Sqrt2+2*w, 9*w))
		radius = (a.right - a.left) / 2
	}
	c.outline(a, radius, 2*w, colors.plate, opacity*edgingAlpha)
	c.outline(a, radius, w, colors.letters, opacity)
	return a.grown(w/2, w/2)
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
