package paint

import (
	"image"
	"strconv"
)

// labels draws the caption at the top of the safe area, and the counter at its foot.
type labels struct {
	style   Style
	table   *table
	caption *image.Alpha
	counter *typeface
}

// textSize is the height in pixels of a caption in a picture of this size.
func textSize(picture image.Point) float64 {
	return max(float64(min(picture.X, 3*picture.Y/2))/18, 11)
}

// counterScale is the counter's size beside the caption's.
const counterScale = 0.72

// LabelRoom returns the pixels that one line of caption, and the counter, take
// from the top and the foot of a picture of this size.
func LabelRoom(picture image.Point) (top, foot int) {
	size := textSize(picture)
	return int(size * 2), int(size * 2 * counterScale)
}

func newLabels(s Style, k *table) *labels {
	l := &labels{style: s, table: k}
	size := textSize(s.Size)
	if s.Caption != "" {
		l.caption = fitText(captionFont(), s.Caption, size, image.Pt(s.Safe.Dx()*19/20, s.Safe.Dy()*2/5))
	}
	if s.Counter {
		l.counter = newTypeface(counterFont(), max(size*counterScale, 9))
	}
	return l
}

func (l *labels) draw(img *image.Paletted, f Frame) {
	safe := l.style.Safe
	margin := int(textSize(l.style.Size) / 3)
	top := safe.Min.Y + margin
	centred := func(text *image.Alpha) image.Point { return image.Pt((safe.Min.X+safe.Max.X-text.Rect.Dx())/2, top) }
	if l.caption != nil {
		l.plate(img, l.caption, centred(l.caption))
		top += l.caption.Rect.Dy()
	}
	if l.counter != nil {
		gen, pop := "gen "+grouped(f.Generation), "pop "+grouped(f.Population)
		lines, width := []string{gen + "  " + pop}, safe.Dx()-2*margin
		// The type only ever shrinks, so that it does not pulse with the numbers.
		for l.counter.plateWidth(lines[0]) > width && l.counter.size > minTextSize {
			l.counter = newTypeface(counterFont(), l.counter.size*0.9)
		}
		if l.counter.plateWidth(lines[0]) > width {
			lines, _ = l.counter.wrap(gen+"\n"+pop, width)
		}
		mask := l.counter.set(lines)
		at := image.Pt(safe.Min.X+margin, safe.Max.Y-margin-mask.Rect.Dy())
		if safe.Max.Y < img.Rect.Dy()*3/4 {
			at = centred(mask) // the foot of the area is in the thick of the picture
		}
		l.plate(img, mask, at)
	}
}

// plate draws text on a rounded patch of background, which keeps it legible over any cells.
func (l *labels) plate(img *image.Paletted, text *image.Alpha, at image.Point) {
	size := text.Rect.Size()
	radius := min(size.Y/4, int(textSize(l.style.Size)/3))
	visible := text.Rect.Intersect(img.Rect.Sub(at))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		dy := max(radius-y, y+radius+1-size.Y, 0)
		for x := visible.Min.X; x < visible.Max.X; x++ {
			if dx := max(radius-x, x+radius+1-size.X, 0); dx*dx+dy*dy <= radius*radius {
				img.Pix[img.PixOffset(at.X+x, at.Y+y)] = l.table.text[(int(text.Pix[y*text.Stride+x])*full+127)/255]
			}
		}
	}
}

// grouped writes n with a comma between thousands.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
