package seed

import (
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// An apgcode names a still life (xs), oscillator (xp) or spaceship (xq), and then draws
// it in bands five cells high. Each character is a column of a band, with the top cell in
// its lowest bit; "w", "x" and "y" skip columns, and "z" starts the next band.
// Catagolue's addresses put the rule after a slash.
var apgcodeShape = lazy.Regexp(`^(x[spq]|yl)(\d+)_([0-9a-z_]+)(?:/([\w-]+))?$`)

const (
	apgDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	apgBand   = 5
)

func (d *draft) readApgcode() error {
	code := firstContent(d.file.From(0))
	m := apgcodeShape().FindStringSubmatch(code.Text)
	if next := firstContent(d.file.From(code.End())); next.Text != "" {
		return d.file.Errorf(next.At, "found %s, but a file holds one apgcode", source.Quote(next.Text))
	}
	if m == nil || m[1] == "yl" {
		return d.file.Errorf(code.At, "found %s, but an apgcode that holds cells is like xs4_33, xp2_7 or xq4_153", source.Quote(code.Text))
	}
	start := len(m[1]) + len(m[2]) + 1
	for row := range apgBand { // along the rows, which the builder packs
		if err := d.readBands(code.Slice(start, start+len(m[3])), row); err != nil {
			return err
		}
	}
	d.Name, d.Pattern = oneLine(code.Text[:start+len(m[3])]), d.pattern()
	if n := d.Pattern.Population(); m[1] == "xs" && m[2] != strconv.FormatInt(n, 10) {
		return d.file.Errorf(code.At, "found a still life of %s, but its apgcode starts with %s; it may be mistyped", countCells(n), source.Quote("xs"+m[2]))
	}
	return d.setRule(code.From(len(code.Text) - len(m[4])))
}

// readBands adds one row of each band.
func (d *draft) readBands(bands source.Span, row int) error {
	x, y := int64(0), int64(row)
	for i := 0; i < len(bands.Text); i++ {
		switch c := bands.Text[i]; c {
		case '_':
			return d.file.Errorf(bands.At+i, "found a second layer, but only two-state apgcodes are supported; use the pattern's RLE")
		case 'w':
			x += 2
		case 'x':
			x += 3
		case 'y':
			if i++; i == len(bands.Text) || bands.Text[i] == '_' {
				return d.file.Errorf(bands.At+i-1, `found "y" with no count after it; the apgcode may be cut short`)
			}
			x += 4 + int64(strings.IndexByte(apgDigits, bands.Text[i]))
		case 'z':
			x, y = 0, y+apgBand
		default:
			d.cells.Set(x, y, sim.State(strings.IndexByte(apgDigits, c)>>row&1))
			x++
		}
	}
	return nil
}
