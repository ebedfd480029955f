package jsoncells

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// Values stay spans of the file, so that an error can name their place.

var (
	assignment = lazy.Regexp(`^\s*(?:[\w. ]+=\s*)?[\[{]`)
	pythonic   = strings.NewReplacer("'", `"`, "True", "true", "False", "false", "None", "null", "(", "[", ")", "]")
)

// Find returns the JSON that a text is, or assigns to a name. Python's spelling of it
// has the same length, so offsets hold.
func Find(text string) (document source.Span, ok bool) {
	at := len(assignment().FindString(source.Head(text, 1024))) - 1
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

// stringOf returns the text of a string.
func stringOf(v source.Span) source.Span {
	var text string
	_ = json.Unmarshal([]byte(v.Text), &text)
	return source.Span{At: v.At + 1, Text: strings.ReplaceAll(text, "\r", "")}
}

// isFlat reports whether v is an array of plain values.
func isFlat(v source.Span) bool { return v.Text[0] == '[' && !strings.ContainsAny(v.Text[1:], "[{") }

// inside returns an array without its brackets.
func inside(array source.Span) source.Span { return array.Slice(1, len(array.Text)-1) }
