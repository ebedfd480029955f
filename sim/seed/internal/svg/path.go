package svg

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// pathData spells any shape as a path.
func (d *drawing) pathData(e *element, c context) string {
	switch e.XMLName.Local {
	case "path":
		return e.own["d"]
	case "polyline":
		return "M" + cmp.Or(e.own["points"], "0 0")
	case "polygon":
		return "M" + cmp.Or(e.own["points"], "0 0") + "z"
	case "line":
		x1, y1 := d.pair(e, "x1", "y1", c)
		x2, y2 := d.pair(e, "x2", "y2", c)
		return fmt.Sprintln("M", x1, y1, x2, y2)
	}
	x, y := d.pair(e, "x", "y", c)
	w, h := d.pair(e, "width", "height", c)
	rx, ry := d.pair(e, "rx", "ry", c)
	rx, ry = cmp.Or(rx, ry, d.length(e.own["r"], c.diagonal())), cmp.Or(ry, rx, d.length(e.own["r"], c.diagonal()))
	if e.XMLName.Local != "rect" {
		cx, cy := d.pair(e, "cx", "cy", c)
		x, y, w, h = cx-rx, cy-ry, 2*rx, 2*ry
	}
	if w <= 0 || h <= 0 {
		return ""
	}
	rx, ry = min(rx, w/2), min(ry, h/2)
	arc := fmt.Sprintln("A", rx, ry, 0, 0, 1)
	top := fmt.Sprintln("H", x+w-rx, arc, x+w, y+ry)
	rest := fmt.Sprintln("V", y+h-ry, arc, x+w-rx, y+h, "H", x+rx, arc, x, y+h-ry, "V", y+ry, arc, x+rx, y)
	// Dashes count from a rectangle's top left, and from a circle's right.
	if e.XMLName.Local == "rect" {
		return fmt.Sprintln("M", x+rx, y, top, rest, "z")
	}
	return fmt.Sprintln("M", x+w, y+ry, rest, top, "z")
}

// arguments says what follows each command: places across and down, plain numbers, and flags of one digit.
var arguments = map[rune]string{'M': "xy", 'L': "xy", 'H': "x", 'V': "y", 'C': "xyxyxy", 'S': "xyxy", 'Q': "xyxy", 'T': "xy", 'A': "nnnffxy", 'Z': ""}

// readPath reads path data, through a matrix that only moves and enlarges it.
func (d *drawing) readPath(data string, m rasterx.Matrix2D) (path rasterx.Path) {
	// Points are complex numbers: x + yi.
	var here, start, control complex128
	var command, previous rune
	place := func(p complex128) fixed.Point26_6 {
		x, y := m.Transform(real(p), imag(p))
		return fixed.Point26_6{X: d.toFixed(x), Y: d.toFixed(y)}
	}
	for data != "" {
		if _, known := arguments[unicode.ToUpper(rune(data[0]))]; known {
			command, data = rune(data[0]), strings.TrimLeft(data[1:], separators)
		} else if previous == 0 || previous == 'Z' {
			d.refuse("the path at " + source.Quote(data))
		} else if previous == 'M' {
			command-- // to L or l
		}
		kind := unicode.ToUpper(command)
		var v []float64
		v, data = d.readArguments(data, command, here)
		point := func(i int) complex128 { return complex(v[i], v[i+1]) }
		if kind != 'M' && (previous == 0 || previous == 'Z') {
			path.Start(place(here))
		}
		// S and T go on smoothly from a curve of their own kind.
		mirrored := here
		if kind == 'S' && strings.ContainsRune("CS", previous) || kind == 'T' && strings.ContainsRune("QT", previous) {
			mirrored = 2*here - control
		}
		to := start
		switch {
		case kind == 'H':
			to = complex(v[0], imag(here))
		case kind == 'V':
			to = complex(real(here), v[0])
		case kind != 'Z':
			to = point(len(v) - 2)
		}
		switch {
		case kind == 'M':
			start = to
			path.Start(place(to))
		case kind == 'Z':
			path.Stop(true)
		case kind == 'C':
			control = point(2)
			path.CubeBezier(place(point(0)), place(control), place(to))
		case kind == 'S':
			control = point(0)
			path.CubeBezier(place(mirrored), place(control), place(to))
		case kind == 'Q':
			control = point(0)
			path.QuadBezier(place(control), place(to))
		case kind == 'T':
			control = mirrored
			path.QuadBezier(place(control), place(to))
		case place(to) == place(here):
		case kind == 'A':
			d.addArc(&path, v, m.A, place(here), place(to))
		default:
			path.Line(place(to))
		}
		here, previous = to, kind
	}
	return path
}

// readArguments reads those of one command. Places count from here if it is in lower case.
func (d *drawing) readArguments(data string, command rune, here complex128) (v []float64, rest string) {
	if unicode.IsUpper(command) {
		here = 0
	}
	for _, kind := range arguments[unicode.ToUpper(command)] {
		var n float64
		if kind == 'f' && data != "" {
			n, _ = d.number(data[:1])
			data = strings.TrimLeft(data[1:], separators)
		} else {
			n, data = d.number(data)
		}
		switch kind {
		case 'x':
			n += real(here)
		case 'y':
			n += imag(here)
		}
		v = append(v, n)
	}
	return v, data
}

func (d *drawing) addArc(path *rasterx.Path, v []float64, scale float64, from, to fixed.Point26_6) {
	v[0], v[1], v[5], v[6] = math.Abs(v[0])*scale, math.Abs(v[1])*scale, float64(to.X)/64, float64(to.Y)/64
	if d.toFixed(v[0]) == 0 || d.toFixed(v[1]) == 0 {
		path.Line(to)
		return
	}
	x, y := float64(from.X)/64, float64(from.Y)/64
	cx, cy := rasterx.FindEllipseCenter(&v[0], &v[1], v[2]*math.Pi/180, x, y, v[5], v[6], v[4] == 0, v[3] == 0)
	d.toFixed(max(v[0], v[1])) // they grow, if they must to span the arc
	rasterx.AddArc(v, cx, cy, x, y, path)
}

// toFixed turns pixels into rasterx's numbers, which have a limited range.
func (d *drawing) toFixed(v float64) fixed.Int26_6 {
	if !(math.Abs(v) < 1<<21) {
		d.refuse("a shape that reaches so far outside the picture")
	}
	return fixed.Int26_6(math.Round(v * 64))
}
