package table

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var (
	quoted      = lazy.Regexp(`"[^"]*"|'[^']*'`)
	codeComment = lazy.Regexp(`(?m)(^|[\s,;\])}])(# |#\w|//)[^"'\n]*(["'].*[^\s,;\])}"'])?$`)
	// numpy 2 prints a list's items as np.int64(1), np.True_ or array([0, 1]).
	numpyItem = lazy.Regexp(`np\.(?:u?int|float)\d+\(([^()]*)\)|np\.(True|False)_|(?:np\.)?array\((\[[^][()]*\])(?:,\s*dtype=[\w.]+)?\)`)
	rounded   = strings.NewReplacer("[", "(", "{", "(", "]", ")", "}", ")")
	boxedRow  = lazy.Regexp(`(?m)^[ \t]*(?:\[[^][,\n]\] ?){2,}[ \t]*$`)
	// A map gives a state for each pair: "(0, 1)	1" as scipy prints a sparse matrix, or
	// "(1, 0): True" as Python prints a dict.
	mapItem = lazy.Regexp(`[("'] *(-?\d+ *, *-?\d+) *((?:\)["']?[ \t]*(?:[:=,\t ]|->)|["'] *:)[ \t"']*)([\w.+]+)`)
)

// pad puts spaces in place of each match, after what a template keeps of it, so that
// the offsets in a text still hold.
func pad(text string, match *regexp.Regexp, keep string) string {
	return match.ReplaceAllStringFunc(text, func(old string) string {
		kept := match.ReplaceAllString(old, keep)
		return kept + strings.Repeat(" ", len(old)-len(kept))
	})
}

// withoutNumpyTypes leaves the values of what numpy prints around each item.
func withoutNumpyTypes(text string) string {
	// numpy.nonzero gives a tuple of arrays, which are columns and not rows.
	if !strings.Contains(text, "np.") && strings.Count(text, "array(") < 2 || strings.Contains(text, "(array(") {
		return text
	}
	return pad(text, numpyItem(), "$1$2$3")
}

// withoutBoxes turns rows such as "[ ][X][ ]" into fields, so that offsets hold.
func withoutBoxes(text string) string {
	if !boxedRow().MatchString(source.Head(text, 4096)) {
		return text
	}
	fields := strings.NewReplacer("[", " ", "]", ",")
	return boxedRow().ReplaceAllStringFunc(text, func(row string) string {
		end := strings.LastIndexByte(row, ']')
		return fields.Replace(row[:end]) + " " + row[end+1:]
	})
}

// isMap reports whether a text has two items of a map near its top.
func isMap(text string) bool {
	items := mapItem().FindAllStringSubmatch(source.Head(text, 4096), 2)
	return len(items) == 2 && isValue(items[0][3])
}

// splitMap makes a row of three fields from each item.
func (s *sheet) splitMap(want Form) error {
	items := mapItem().FindAllStringSubmatchIndex(s.Text, -1)
	var rows []source.Span
	end := items[0][0]
	s.Around = []source.Span{{Text: s.Text[:end]}}
	for _, m := range append(items, []int{len(s.Text)}) {
		odd := strings.TrimLeft(s.Text[end:m[0]], ",; \t\n\"'(){}[]")
		if len(m) > 1 && odd != "" || strings.ContainsAny(odd, "0123456789") {
			return s.Errorf(m[0]-len(odd), "found %s, but each item is a pair and its state, such as (1, 0): 1", source.Quote(odd))
		} else if len(m) > 1 {
			rows, end = append(rows, source.Span{At: m[2], Text: s.Text[m[2]:m[3]] + "," + s.Text[m[6]:m[7]]}), m[1]
		}
	}
	s.rows, s.sep, s.header = slices.Values(rows), ',', header{"x", "y", "state"}
	if s.Text[items[0][4]:items[0][5]] == ")\t" {
		s.header = header{"row", "col", "state"}
	} else if want == Any {
		s.notef(PairsNote)
	}
	return nil
}

// isArray reports whether a text keeps its values in brackets, as programs write them.
// It does not if a row of values stands outside them all.
func isArray(text string) bool {
	depth, valued := 0, false
	for line := range (source.Span{Text: source.Head(text, 1<<20)}).Lines() {
		if isComment(line) {
			continue
		}
		outside := strings.Map(func(r rune) rune {
			switch {
			case strings.ContainsRune("[({", r):
				depth++
			case strings.ContainsRune("])}", r):
				depth--
			case depth > 0:
				valued = true
			default:
				return r
			}
			return -1
		}, line.Text)
		if strings.Trim(outside, " \t,;\"-") != "" && !isProse(outside) && !strings.Contains(outside, "=") && !IsHeader(outside) {
			return false
		}
	}
	return valued
}

// innermost yields what stands in each pair of brackets that holds no other, and how
// deep that pair is.
func innermost(text string) iter.Seq2[source.Span, int] {
	return func(yield func(source.Span, int) bool) {
		depth, start := 0, -1
		for i := range len(text) {
			switch text[i] {
			case '[', '(', '{':
				depth, start = depth+1, i+1
			case ']', ')', '}':
				if start >= 0 && !yield(source.Span{At: start, Text: text[start:i]}, depth) {
					return
				}
				depth, start = depth-1, -1
			}
		}
	}
}

// splitArray finds the rows of an array as Python, numpy, MATLAB, C and their like write
// it: the deepest brackets that hold values, which must stand side by side.
func (s *sheet) splitArray(want Form) error {
	var first, last source.Span
	code, deepest := pad(s.Text, codeComment(), "$1"), 0
	for g, depth := range innermost(code) {
		if text := source.Head(g.Text, 256); depth < deepest || !strings.ContainsAny(text, `0123456789"'`) && (text == "" || isProse(text)) {
			continue
		}
		if last = g; depth > deepest {
			first, deepest = g, depth
		}
	}
	if deepest == 0 {
		return notAPattern(s.File)
	}
	before, after := s.Text[:first.At], s.Text[last.End():]
	if tail := rounded.Replace(code[last.End():]); strings.Count(tail, ")")-strings.Count(tail, "(") < deepest {
		return s.Errorf(s.From(0).Trim().End(), "found the end of the file inside a list; it may be cut short")
	}
	for line := range strings.Lines(before) {
		if h, ok := headerOf(source.Span{Text: strings.Trim(line, "#[({ \n")}); ok {
			s.header = h
		}
	}
	around := source.Head(before, 4096) + " " + source.Head(after, 4096)
	if s.Around = []source.Span{{Text: around}}; strings.Count(around, ":") > 1 || strings.Count(around, "=") > 2 || strings.Contains(around, ".T") {
		s.notef(AroundNote, s.Line(first.At))
	}
	if first == last {
		return s.splitFlat(first, want)
	}
	var rows []source.Span
	for g := range innermost(code[:last.End()+1]) {
		if n := len(rows); n > 0 {
			// Rows are parted by punctuation, YAML's dash or R's c().
			between := source.Span{At: rows[n-1].End() + 1, Text: code[rows[n-1].End()+1 : g.At-1]}
			if between.Text == "" && len(g.Text) == 1 || strings.Trim(between.Text, ",; \t\n\"-c") != "" {
				return s.Errorf(between.Trim().At, NotOneList, source.Quote(s.Text[between.Trim().At:]))
			}
		}
		if g.At >= first.At {
			rows = append(rows, g)
		}
	}
	s.rows = slices.Values(rows)
	return nil
}

// splitFlat splits a list with no lists in it: strings that each draw a row, or MATLAB's
// rows, which end at a semicolon or a line end.
func (s *sheet) splitFlat(list source.Span, want Form) error {
	text, before := list.Trim(), strings.TrimSpace(s.Text[:list.At-1])
	if first := quoted().FindString(text.Text); len(first) > 3 && strings.HasPrefix(text.Text, first) && !hasKey(text.Text) {
		var rows []source.Span
		for _, m := range quoted().FindAllStringIndex(text.Text, MaxSide+1) {
			rows = append(rows, text.Slice(m[0]+1, m[1]-1))
		}
		s.rows, s.listed = slices.Values(rows), false
		return nil
	}
	onlyRow := strings.HasSuffix(before, "[") || strings.HasSuffix(before, "{")
	// R fills a matrix by columns, whatever the lines look like.
	if strings.HasSuffix(s.Text[:list.At], "c(") || !strings.ContainsAny(text.Text, ";\n") && !onlyRow && want == Any {
		return s.Errorf(list.At, NotOneList, "a flat list")
	}
	s.rows = lines(source.Span{At: text.At, Text: strings.NewReplacer(";\n", " \n", ";", "\n").Replace(text.Text)})
	return nil
}
