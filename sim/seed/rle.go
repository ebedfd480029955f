package seed

import (
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var (
	gollyPlace = lazy.Regexp(`Pos\s*=\s*(-?\d+)\s*,\s*(-?\d+)`)
	gollyCount = lazy.Regexp(`Gen\s*=\s*[\d,]*(\d)`)
)

func (d *draft) readRLE() error {
	text := d.file.From(0)
	h, headed := findRLEHeader(text)
	if !headed {
		h.start, _ = findBareRLE(text)
		h.end = h.start
	}
	place, positioned, err := d.readRLEComments(text.Slice(0, h.start), &h)
	if err != nil {
		return err
	}
	body := text.From(h.end)
	if h.rule.Text == "" {
		h.rule = d.strayRule(restOfRecord(body, headed))
	}
	if err := d.setRule(h.rule); err != nil {
		return err
	}
	end, closed, err := d.readRuns(body)
	if err != nil && d.options.Format == "" && d.live == 0 && h.rule.Text == "" && !strings.ContainsAny(body.Text, "$!") {
		return d.file.Errorf(h.start, "%w: found a line like an RLE header, but no runs after it", ErrNotAPattern)
	} else if err != nil {
		return err
	}
	d.Pattern, d.Frame = d.pattern(), sim.Rect{W: h.width, H: h.height}
	if drawn := d.Pattern.Bounds(); d.Frame.Empty() && !drawn.Empty() {
		d.Frame = sim.Rect{W: drawn.X + drawn.W, H: drawn.Y + drawn.H}
	} else if !drawn.In(d.Frame) {
		d.notef("the cells reach to %dx%d, past the header's %dx%d; read them all", drawn.X+drawn.W, drawn.Y+drawn.H, h.width, h.height)
	}
	if !closed && body.Trim().Text == "" && (h.width > 0 || !headed) {
		return d.file.Errorf(h.end, "found the end of the file, but expected runs such as bo$2bo$3o!")
	} else if !closed && headed {
		d.notef(`the RLE has no closing "!", so it may be cut short`)
	}
	d.readRLETail(text.From(end))
	if !positioned {
		place = gollyDefaultPlace(d.Board, h)
	}
	d.moveTo(place)
	return nil
}

// gollyDefaultPlace centres the header's size on a board. If that is 0 or too large,
// the pattern goes to the top left.
func gollyDefaultPlace(b sim.Board, h rleHeader) sim.Point {
	fits := func(side, limit int64) bool { return side > 0 && (side <= limit || limit == 0) }
	if b != (sim.Board{}) && fits(h.width, b.Width) && fits(h.height, b.Height) {
		return sim.Point{X: -(h.width / 2), Y: -(h.height / 2)}
	}
	origin := gollyOrigin(b)
	return sim.Point{X: -origin.X, Y: -origin.Y}
}

// readRLEComments reads what stands before the header, and returns the position it gives.
func (d *draft) readRLEComments(text source.Span, h *rleHeader) (place sim.Point, positioned bool, err error) {
	skipped := false
	for line := range text.Lines() {
		line = line.Trim()
		tag, rest := cutTag(line)
		switch {
		case line.Text == "" || line.Text == `"`:
		case tag == "":
			if h.rule.Text == "" {
				h.rule = d.strayRule(line)
			}
			if !skipped {
				d.notef("skipped the text before the RLE, from line %d", d.file.Line(line.At))
			}
			skipped = true
		case tag == "C" && h.rule.Text == "" && d.options.Rule == "" && len(d.Notes) < 10 && statesRule(source.Head(rest.Text, 256)):
			d.notef("ignored the rule in the comment on line %d, as Golly does; --rule sets one", d.file.Line(line.At))
		case tag == "CXRLE":
			if m := gollyCount().FindStringSubmatch(rest.Text); m != nil {
				d.OddStart = m[1][0]%2 == 1
			}
			if m := gollyPlace().FindStringSubmatch(rest.Text); m != nil {
				if place, positioned = pointOf(m[1], m[2]); !positioned {
					return place, false, d.file.Errorf(rest.At, "%w", sim.ErrTooFar)
				}
			}
		case tag == "r", tag == "R" && !strings.Contains(rest.Text, " "):
			if h.rule.Text == "" {
				h.rule = rest
			}
		case tag != "P" && tag != "R": // XLife's offsets, which Golly ignores
			d.tagged(tag, rest.Text)
		}
	}
	return place, positioned, nil
}

func pointOf(x, y string) (sim.Point, bool) {
	px, okX := coordinate(x)
	py, okY := coordinate(y)
	return sim.Point{X: px, Y: py}, okX && okY
}

// readRLETail keeps the comments after the closing "!".
func (d *draft) readRLETail(text source.Span) {
	if h, ok := findRLEHeader(text); ok {
		d.notef("read the first pattern, and skipped another on line %d", d.file.Line(h.start))
		return
	}
	if next := firstContent(text); bareRuns().MatchString(source.Head(next.Text, 256)) || runsInProse().MatchString(source.Head(next.Text, 4096)) {
		d.notef(`skipped more runs after the closing "!", on line %d`, d.file.Line(next.At))
	}
	for line := range text.Lines() {
		if tag, rest := cutTag(line.Trim()); tag == "C" {
			d.comment(rest.Text)
		}
	}
}

// cutTag splits "#N Glider" after its tag. A comment with no tag is given "C".
func cutTag(line source.Span) (tag string, rest source.Span) {
	if !strings.HasPrefix(line.Text, "#") {
		return "", line
	}
	end := strings.IndexAny(line.Text, " \t")
	if end < 0 {
		end = len(line.Text)
	}
	if tag = line.Text[1:end]; len(tag) == 1 || tag != "" && tag == strings.ToUpper(tag) {
		return tag, line.From(end).Trim()
	}
	return "C", line.From(1).Trim()
}

// tagged keeps a comment as the name, the author, or a line of description.
func (d *draft) tagged(tag, text string) {
	switch {
	case tag == "N" && d.Name == "":
		d.Name = oneLine(text)
	case tag == "O" && d.Author == "":
		d.Author = oneLine(text)
	default:
		d.comment(text)
	}
}
