package film

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// place is a spot in a film's file. The zero place is the command line.
type place struct {
	path   string
	before []byte // the file up to the spot
}

func (p place) String() string {
	line := p.before[bytes.LastIndexByte(p.before, '\n')+1:]
	return fmt.Sprintf("%s:%d:%d", p.path, bytes.Count(p.before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%v: %s", p, fmt.Sprintf(format, args...))
}

// blame gives an error its place. One that comes of the file is no longer a usage error.
func (p place) blame(err error) error {
	if err == nil || p.path == "" {
		return err
	}
	return p.errorf("%s", strings.TrimPrefix(err.Error(), "--"))
}

// node is a TOML value, with its place and those of its parts.
type node struct {
	place
	name  string
	value any // as package toml decodes it

	fields []*node // of a table, in the file's order
	items  []*node // of an array
}

const backslashAdvice = `a backslash in double quotes starts an escape, so put a Windows path in single quotes, as 'C:\films\a.png'`

// decode turns a file into UTF-8.
func decode(path string, file []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	// The decoder leaves U+FFFD for what it cannot read, though a file may also spell that out.
	if i := bytes.IndexAny(data, "\x00\ufffd"); i >= 0 && !bytes.Contains(file, []byte("\ufffd")) {
		return nil, place{path, data[:i]}.errorf("this letter cannot be read; save the film as UTF-8")
	}
	return data, err
}

// parse reads a TOML file. The decoder checks it and gives the values, but only the parser tells where they are.
func parse(path string, file []byte) (*node, error) {
	data, err := decode(path, file)
	if err != nil {
		return nil, err
	}
	root, o := &node{place: place{path, data[:0]}}, outliner{data: data}
	var parser unstable.Parser
	parser.Reset(data)
	for table := root; o.err == nil && parser.NextExpression(); {
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			o.addParts(o.follow(table, e), e.Value())
		} else {
			table = o.follow(root, e)
		}
	}
	if o.err != nil {
		return nil, o.err
	}
	var values map[string]any
	err = toml.Unmarshal(data, &values)
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := wrong.Position()
		cause := strings.TrimPrefix(wrong.Error(), "toml: ")
		if strings.Contains(cause, "escape") {
			cause = backslashAdvice
		}
		return nil, fmt.Errorf("%s:%d:%d: this is not TOML: %s", path, line, column, cause)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	root.fill(values)
	return root, nil
}

// outliner makes the nodes of a file, without their values.
type outliner struct {
	data []byte
	err  error
}

// follow returns the node that a dotted key names, and adds it if it is new.
func (o *outliner) follow(n *node, e *unstable.Node) *node {
	// The decoder's time grows as the square of a table's keys. No film comes near these.
	const mostKeys, mostDots = 200, 8
	var at place
	for keys, dots := e.Key(), 0; keys.Next() && o.err == nil; dots++ {
		name := string(keys.Node().Data)
		if dots == 0 {
			at = place{n.path, o.data[:keys.Node().Raw.Offset]}
		}
		if len(n.fields) > mostKeys || dots > mostDots {
			o.err = at.errorf("this is not a film, which has at most %d keys in a table and %d dots in a key", mostKeys, mostDots)
		}
		if n.field(name) == nil {
			n.fields = append(n.fields, &node{place: at, name: name})
		}
		if n = n.field(name); e.Kind == unstable.ArrayTable && keys.IsLast() {
			n.items = append(n.items, &node{place: at, name: name})
		}
		if len(n.items) > 0 {
			n = n.items[len(n.items)-1]
		}
	}
	return n
}

// addParts adds what an inline table or an array of them holds.
func (o *outliner) addParts(n *node, value *unstable.Node) {
	for parts := value.Children(); parts.Next() && o.err == nil; {
		if part := parts.Node(); value.Kind == unstable.InlineTable {
			o.addParts(o.follow(n, part), part.Value())
		} else if item := (&node{place: n.place, name: n.name}); part.Kind == unstable.InlineTable {
			item.before, n.items = o.data[:part.Raw.Offset], append(n.items, item)
			o.addParts(item, part)
		} else {
			o.addParts(item, part) // of no use, but held to the same limits
		}
	}
}

// field returns a table's value of that name, or nil.
func (n *node) field(name string) *node {
	if i := slices.IndexFunc(n.fields, func(f *node) bool { return f.name == name }); i >= 0 {
		return n.fields[i]
	}
	return nil
}

func (n *node) fill(value any) {
	n.value = value
	if table, ok := value.(map[string]any); ok {
		for _, field := range n.fields {
			field.fill(table[field.name])
		}
	}
	if list, ok := value.([]any); ok && len(list) == len(n.items) {
		for i, item := range n.items {
			item.fill(list[i])
		}
	}
}

// tables returns the tables of an array, which a header such as scene.label opens.
func (n *node) tables(header string, most int) ([]*node, error) {
	if list, ok := n.value.([]any); !ok || len(list) != len(n.items) {
		return nil, n.errorf("a %s is a table that opens with [[%s]], in double brackets", n.name, header)
	}
	if len(n.items) > most {
		return nil, n.items[most].errorf("this is past the limit of %d [[%s]] tables", most, header)
	}
	return n.items, nil
}
