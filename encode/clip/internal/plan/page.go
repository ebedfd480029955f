package plan

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
)

// A page of free size wraps at stripWidth, and leaves its words at least leastFigureWidth.
const stripWidth, leastFigureWidth = 1700, 540

// page lays out a title, rows of pictures with their numbers, and a lesson's legend.
type page struct {
	style    overlay.Style
	lesson   *overlay.Lesson
	title    string
	count    int
	numbered bool

	room, picture  image.Point
	columns        int
	gutter, under  int // the pixels beside a picture and, for its number, below it
	text           float64
	heading, rules []overlay.Legend // none or one of each
}

// usualPicture returns what a picture of free size fits in, and its largest cell.
func (p *page) usualPicture() (image.Point, float64) {
	switch {
	case !p.numbered:
		return image.Pt(1080, 640), 96
	case p.lesson != nil:
		return image.Pt(800, 500), 48
	}
	return image.Pt(500, 310), 40
}

// layOut finds the room for pictures of some size, or if the room is given, the largest pictures of that shape.
func (p *page) layOut(picture image.Point) {
	free := p.room == image.Point{}
	p.picture, p.columns, p.text = picture, 1, 22
	if !free {
		share := 26.0
		if p.numbered {
			share = 34
		}
		p.text = max(float64(min(p.room.X, p.room.Y))/share, 9)
	}
	if p.numbered {
		p.gutter, p.under = int(p.text*1.2), int(p.text*2.4)
	}
	if free {
		rows := p.rows(max((stripWidth-p.gutter)/(picture.X+p.gutter), int(math.Sqrt(float64(p.count*picture.Y/picture.X))), 1))
		p.columns = p.rows(rows) // the fewest that need no more rows
		p.room.X = max(p.columns*(picture.X+p.gutter)+p.gutter, leastFigureWidth)
	}
	words := p.write()
	if free {
		p.room.Y = words + p.rows(p.columns)*(picture.Y+p.under)
		return
	}
	best := math.Inf(-1)
	for columns := 1; columns <= p.count; columns++ {
		slot := image.Pt((p.room.X-p.gutter)/columns-p.gutter, (p.room.Y-words)/p.rows(columns)-p.under)
		scale := min(float64(slot.X)/float64(max(picture.X, 1)), float64(slot.Y)/float64(max(picture.Y, 1)))
		if score := scale / math.Cbrt(float64(p.rows(columns))); score > best { // one row reads best
			best, p.columns, p.picture = score, columns, slot
		}
	}
}

// write sets the title and the rule, and returns the height that is not for pictures or their numbers.
func (p *page) write() int {
	height := p.gutter
	if p.title != "" {
		p.heading = []overlay.Legend{p.style.Legend(p.title, p.text*1.4, p.room.X)}
		height += p.heading[0].Size().Y + p.gutter/2
	}
	if p.lesson != nil {
		p.rules = []overlay.Legend{p.style.RuleLegend(p.lesson, p.text, p.room.X)}
		height += p.rules[0].Size().Y
	}
	return height
}

func (p *page) rows(columns int) int { return (p.count + columns - 1) / columns }

// arrange centres it all in the room, whose corner is given.
func (p *page) arrange(panel scene.Panel, corner image.Point) (panels []scene.Panel, legends []overlay.Legend) {
	pitch, y := p.picture.Add(image.Pt(p.gutter, p.under)), p.gutter
	put := func(l overlay.Legend, middle, top int) {
		l.At = image.Pt(middle-l.Size().X/2, top)
		legends = append(legends, l)
	}
	for _, l := range p.heading {
		put(l, p.room.X/2, y)
		y += l.Size().Y + p.gutter/2
	}
	number := func(name string, i int) overlay.Legend {
		return p.style.Legend(name+overlay.Grouped(panel.Timeline.Generation(i)), p.text, pitch.X)
	}
	name := "Generation "
	if float64(len(name+overlay.Grouped(panel.Timeline.Generation(p.count-1))))*0.6*p.text > float64(p.picture.X) {
		name = ""
	}
	for i := range p.count {
		panel.At = image.Pt((p.room.X+p.gutter-p.columns*pitch.X)/2+i%p.columns*pitch.X, y+i/p.columns*pitch.Y)
		if p.numbered {
			panel.Only = &i
			put(number(name, i), panel.At.X+p.picture.X/2, panel.At.Y+p.picture.Y+p.gutter/4)
		}
		panels = append(panels, panel)
	}
	y += p.rows(p.columns) * pitch.Y
	for _, l := range p.rules {
		put(l, p.room.X/2, y)
		y += l.Size().Y
	}
	corner.Y += (p.room.Y - y) / 2
	for i := range panels {
		panels[i].At = panels[i].At.Add(corner)
	}
	for i := range legends {
		legends[i].At = legends[i].At.Add(corner)
	}
	return panels, legends
}
