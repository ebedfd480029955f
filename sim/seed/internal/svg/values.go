package svg

import (
	"math"
	"strconv"
	"strings"

	"github.com/srwiley/rasterx"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

const separators = ", \t\r\n"

var numberShape = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// number reads the number that text starts with, and returns what follows its separator.
func (d *drawing) number(text string) (float64, string) {
	d.spend(stepCost)
	digits := numberShape().FindString(text)
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		d.refuse(source.Quote(text) + " as a number")
	}
	return v, strings.TrimLeft(text[len(digits):], separators)
}

func (d *drawing) numbers(text string) (list []float64) {
	text = strings.TrimLeft(strings.NewReplacer("px", "", "deg", "").Replace(text), separators)
	for text != "" {
		var v float64
		v, text = d.number(text)
		list = append(list, v)
	}
	return list
}

var units = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

// length reads a number with a unit, or a percentage of whole. Nothing is 0.
func (d *drawing) length(text string, whole float64) float64 {
	if text == "" {
		return 0
	}
	v, unit := d.number(text)
	if unit == "%" {
		return v / 100 * whole
	}
	if units[unit] == 0 {
		d.refuse("the length " + source.Quote(text))
	}
	return v * units[unit]
}

func (d *drawing) share(text string) float64 { return min(max(d.length(text, 1), 0), 1) }

// pair reads a length across and a length down.
func (d *drawing) pair(e *element, x, y string, c context) (float64, float64) {
	return d.length(e.own[x], c.viewport[0]), d.length(e.own[y], c.viewport[1])
}

// diagonal is what a percentage with no direction is of.
func (c context) diagonal() float64 { return math.Hypot(c.viewport[0], c.viewport[1]) / math.Sqrt2 }

func (d *drawing) transformed(m rasterx.Matrix2D, transforms string) rasterx.Matrix2D {
	const degree = math.Pi / 180
	for step := range strings.SplitSeq(transforms, ")") {
		name, arguments, _ := strings.Cut(step, "(")
		v := d.numbers(arguments)
		switch strings.Trim(name, separators) + "/" + strconv.Itoa(len(v)) {
		case "/0", "none/0":
		case "matrix/6":
			m = m.Mult(rasterx.Matrix2D{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]})
		case "translate/1", "translate/2":
			m = m.Translate(v[0], append(v, 0)[1])
		case "scale/1", "scale/2":
			m = m.Scale(v[0], v[len(v)-1])
		case "rotate/1", "rotate/3":
			v = append(v, 0, 0)
			m = m.Translate(v[1], v[2]).Rotate(v[0]*degree).Translate(-v[1], -v[2])
		case "skewX/1":
			m = m.SkewX(v[0] * degree)
		case "skewY/1":
			m = m.SkewY(v[0] * degree)
		default:
			d.refuse("the transform " + source.Quote(transforms))
		}
	}
	return m
}
