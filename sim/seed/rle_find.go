package seed

import (
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// An rleHeader is the line "x = 3, y = 3, rule = B3/S23".
type rleHeader struct {
	start, end    int // the runs follow end
	width, height int64
	rule          source.Span
}

var (
	headerSize  = lazy.Regexp(`(?i)(?:^|[^\w]|all)(([xy])\s*=\s*(-?\d+)[\s,;]*([xy])\s*=\s*(-?\d+))`)
	headerExtra = lazy.Regexp(`^[\s,;"]*([a-zA-Z]+)\s*[=:][ \t]*`)
	wrappedRule = lazy.Regexp(`^\n[ \t]*[^\s$!#]*[^\s$!#\d.boA-X][^\s$!]*(\s|$)|^\n[ \t]*B\d*S\d*\s`)
	nextExtra   = lazy.Regexp(`[,;]\s*[a-zA-Z]+\s*=|\s#|\s+[\d.boA-X]*[$!]|\s+(\d*[bo.])+\d*(\s|$)|\n`)
	bareRuns    = lazy.Regexp(`^(?:[\d\s.boxyzA-X]*\$|[\d\sbo]*[bo][\d\s]*!|[\d.A-F]*[A-F]!|[bo]*\d+[bo][\dbo]*$)`)
	runsInProse = lazy.Regexp(`(?m)(?:^|[\s:"'\x60])((?:\d*[bo$][\dbo$]*\n)*[\dbo]*[bo]\d*\$[\dbo$\s]*!)`)
)

// findRLEHeader looks for a header on any line that is no comment; failing that, on a
// comment that a chat has run together with the rest.
func findRLEHeader(text source.Span) (h rleHeader, found bool) {
	if !strings.Contains(text.Text, "=") {
		return h, false
	}
	tries := 0
	for line := range text.Lines() {
		line = line.Trim()
		isComment := strings.HasPrefix(line.Text, "#") || strings.HasPrefix(line.Text, "!")
		if !strings.Contains(line.Text, "=") || isComment && (line.End() < text.Trim().End() || !strings.HasSuffix(line.Text, "!")) {
			continue
		}
		rest := text.From(line.At - text.At)
		window := source.Head(rest.Text, min(len(line.Text), 4096)+64)
		if m := headerSize().FindStringSubmatchIndex(window); m != nil && m[2] < len(line.Text) {
			return parseRLEHeader(rest, m)
		}
		if tries++; tries == 1000 {
			break
		}
	}
	return h, false
}

// parseRLEHeader reads on from a match of headerSize.
func parseRLEHeader(text source.Span, m []int) (h rleHeader, ok bool) {
	group := func(i int) string { return strings.ToLower(text.Text[m[2*i]:m[2*i+1]]) }
	h.start = text.At + m[2]
	h.width, h.height = sizeHint(group(3)), sizeHint(group(5))
	if group(2) == "y" {
		h.width, h.height = h.height, h.width
	}
	rest := text.From(m[3])
	for range 16 {
		key := headerExtra().FindStringSubmatch(source.Head(rest.Text, 256))
		if key == nil {
			break
		}
		name := strings.ToLower(key[1])
		if name == "x" || name == "y" {
			return h, false // a list of coordinates
		}
		value := rest.From(len(key[0]))
		value.Text = source.Head(value.Text, 4096)
		if wrappedRule().MatchString(value.Text) {
			value = value.From(value.Trim().At - value.At)
		}
		if end := nextExtra().FindStringIndex(value.Text); end != nil {
			value = value.Slice(0, end[0])
		}
		if rest = text.From(value.End() - text.At); strings.HasPrefix(name, "rule") {
			h.rule = source.Span{At: value.At, Text: strings.Trim(value.Text, " \t,;\"")}
		}
	}
	h.end = rest.End() - len(strings.TrimLeft(rest.Text, " \t,;\""))
	return h, group(2) != group(4) && !strings.ContainsAny(source.Head(text.Text[h.end-text.At:], 1), ")]}")
}

// sizeHint reads a header's size, which binds nothing: one that cannot be is 0.
func sizeHint(digits string) int64 {
	if n, ok := coordinate(digits); ok && n > 0 {
		return n
	}
	return 0
}

func coordinate(digits string) (int64, bool) {
	n, err := strconv.ParseInt(digits, 10, 64)
	return n, err == nil && n >= -sim.Reach && n <= sim.Reach
}

// findBareRLE returns the offset of runs that have no header.
func findBareRLE(text source.Span) (int, bool) {
	first := firstContent(text)
	rest := source.Head(text.Text[first.At-text.At:], 4096)
	if bareRuns().MatchString(strings.TrimSpace(rest)) && strings.ContainsAny(rest, "boABCDEFO") {
		return first.At, true
	}
	if strings.HasPrefix(rest, "!") || !strings.Contains(rest, "$") {
		return first.At, false
	}
	if m := runsInProse().FindStringSubmatchIndex(rest); m != nil {
		return first.At + m[2], true
	}
	return first.At, false
}
