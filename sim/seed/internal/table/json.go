package table

import (
	"encoding/json"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var (
	assignment = regexp.MustCompile(`^\s*(?:[\w. ]+=\s*)?[\[{]`)
	pythonic   = strings.NewReplacer("'", `"`, "True", "true", "False", "false", "None", "null", "(", "[", ")", "]")
)

// findJSON returns the JSON that a text is, or assigns to a name. Python's spelling of it
// has the same length, so offsets hold.
func findJSON(text string) (source.Span, bool) {
	at := len(assignment.FindString(source.Head(text, 1024))) - 1
	if at < 0 {
		return source.Span{}, false
	}
	if text = strings.TrimRight(text[at:], "; \t\n"); json.Valid([]byte(text)) {
		return source.Span{At: at, Text: text}, true
	}
	text = pythonic.Replace(text)
	return source.Span{At: at, Text: text}, json.Valid([]byte(text))
}

// members yields the keys and values of an object, or the values of an array. The JSON
// is known to be valid.
func members(v source.Span) iter.Seq2[string, source.Span] {
	return func(yield func(string, source.Span) bool) {
		d := json.NewDecoder(strings.NewReader(v.Text))
		open, _ := d.Token()
		var raw json.RawMessage
		for _, nests := open.(json.Delim); nests && d.More(); {
			var key string
			if open == json.Delim('{') {
				token, _ := d.Token()
				key, _ = token.(string)
			}
			if d.Decode(&raw) != nil || !yield(key, v.Slice(int(d.InputOffset())-len(raw), int(d.InputOffset()))) {
				return
			}
		}
	}
}

// stringOf returns the text of a JSON string, or "" for any other value.
func stringOf(v source.Span) source.Span {
	var text string
	_ = json.Unmarshal([]byte(v.Text), &text)
	return source.Span{At: v.At + 1, Text: strings.ReplaceAll(text, "\r", "")}
}

// A jsonTable is a value that could be the cells.
type jsonTable struct {
	source.Span
	key   string
	rows  []source.Span
	sep   separator // drawn, if it is yet to be chosen
	isMap bool
}

// jsonSearch is what has been found in a document.
type jsonSearch struct {
	*sheet
	tables []jsonTable
	flat   source.Span // the longest array of plain values
	keys   int         // outside the tables
	roles  map[string]role
}

var (
	pairKey  = regexp.MustCompile(`^[(\[]?\s*(-?\d+\s*,\s*-?\d+)\s*[)\]]?$`)
	cellsKey = regexp.MustCompile(`(?i)^(initial|start)?_?(cells|grid|board|pattern|seed|state|points|coord\w*|a?liv(e|ing)_?(cells)?)$`)
)

// splitJSON finds the one table in a document, however deep it lies.
func (s *sheet) splitJSON(document source.Span, want Form) error {
	j := jsonSearch{sheet: s, roles: map[string]role{}}
	j.search("", document, 0)
	if named := slices.DeleteFunc(slices.Clone(j.tables), func(t jsonTable) bool { return !cellsKey.MatchString(t.key) }); len(named) == 1 {
		j.tables = named
	}
	switch {
	case len(j.tables) > 1:
		return s.Errorf(j.tables[1].At, notOneList, "a second table")
	case len(j.tables) == 0 && j.flat.Text == "":
		return notAPattern(s.File)
	case len(j.tables) == 0 && want == Any:
		return s.Errorf(j.flat.At, flatList)
	case len(j.tables) == 0:
		j.tables = []jsonTable{{Span: j.flat, rows: []source.Span{j.flat}, sep: ','}}
	}
	t := j.tables[0]
	if j.keys > 1 {
		s.notef(aroundNote, s.Line(t.At))
	}
	if s.rows, s.sep, s.listed = slices.Values(t.rows), t.sep, t.sep != drawn; t.isMap {
		s.setMap(t.rows, want, false)
	}
	return nil
}

func (j *jsonSearch) search(key string, v source.Span, depth int) {
	const maxDepth, maxKeys = 8, 10_000
	if h, ok := headerOf(v.Slice(min(1, len(v.Text)-1), len(v.Text)-1)); ok && isFlat(v) {
		j.header = h
	} else if strings.EqualFold(key, "rule") && v.Text[0] == '"' {
		j.findRule(fmt.Sprintf("rule: %q", stringOf(v).Text))
	} else if t := j.table(v); slices.ContainsFunc(t.rows, func(row source.Span) bool { return t.sep != drawn || len(row.Text) > 1 }) {
		t.Span, t.key = v, key
		j.tables = append(j.tables, t)
	} else if isFlat(v) && len(v.Text) > len(j.flat.Text)+2 {
		j.flat = v.Slice(1, len(v.Text)-1)
	} else if depth < maxDepth && !isFlat(v) {
		for key, member := range members(v) {
			if j.keys++; j.keys > maxKeys {
				return
			}
			j.search(key, member, depth+1)
		}
	}
}

func isFlat(v source.Span) bool { return v.Text[0] == '[' && !strings.ContainsAny(v.Text[1:], "[{") }

// table returns the rows of a value whose members are all of one kind: arrays of values,
// strings of cells, objects with an x and a y, or states under keys such as "1,0".
func (j *jsonSearch) table(v source.Span) (t jsonTable) {
	if v.Text[0] == '"' {
		return jsonTable{rows: drawingIn(stringOf(v))}
	}
	for key, member := range members(v) {
		row, sep := source.Span{At: member.At}, separator(',')
		if pair := pairKey.FindStringSubmatch(key); pair != nil && !strings.ContainsAny(member.Text, "[{") {
			row.Text, t.isMap = pair[1]+","+member.Text, true
		} else if v.Text[0] == '{' {
			return jsonTable{}
		} else if isFlat(member) {
			row = member.Slice(1, len(member.Text)-1)
		} else if member.Text[0] == '"' {
			row, sep = stringOf(member), drawn
		} else if row.Text = j.place(member, 2); !strings.Contains(row.Text, "x=") || !strings.Contains(row.Text, "y=") {
			return jsonTable{}
		}
		// Words, such as tags, are no cells.
		if len(t.rows) > 0 && sep != t.sep || sep == drawn && isProse(row.Text) && !isComment(row) {
			return jsonTable{}
		}
		t.rows, t.sep = append(t.rows, row), sep
	}
	return t
}

// place spells the members of an object that have a role, and those of the objects in
// it, as "x=1,y=2".
func (j *jsonSearch) place(object source.Span, depth int) string {
	var fields []string
	for key, v := range members(object) {
		r, known := j.roles[key]
		if !known {
			r = roleOf(key)
			j.roles[key] = r
		}
		if v.Text[0] == '{' && depth > 1 {
			fields = append(fields, j.place(v, depth-1))
		} else if name, _, _ := strings.Cut(roleWords[r], " "); r != other && r != index {
			fields = append(fields, name+"="+v.Text)
		}
	}
	return strings.Join(fields, ",")
}

var dottedRows = regexp.MustCompile(`^[.O*o]+( [.O*o]+)+$`)

// drawingIn returns the rows of a string that draws cells, on lines or between spaces.
func drawingIn(text source.Span) []source.Span {
	if dottedRows.MatchString(text.Text) && len(text.Text) > 2*strings.Count(text.Text, " ")+1 {
		text.Text = strings.ReplaceAll(text.Text, " ", "\n")
	}
	if !strings.Contains(strings.TrimSpace(text.Text), "\n") || isProse(text.Text) {
		return nil
	}
	return slices.Collect(lines(text))
}
