package film

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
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
	byName map[string]*node
	items  []*node // of an array
}

// parse reads a TOML file. The decoder checks it and gives the values, but only the parser tells where they are.
func parse(path string, data []byte) (*node, error) {
	root := &node{place: place{path, data[:0]}}
	var parser unstable.Parser
	parser.Reset(data)
	for table := root; parser.NextExpression(); {
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			table.follow(data, e).addParts(data, e.Value())
		} else {
			table = root.follow(data, e)
		}
	}
	var values map[string]any
	err := toml.Unmarshal(data, &values)
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := wrong.Position()
		return nil, fmt.Errorf("%s:%d:%d: this is not TOML: %s", path, line, column, strings.TrimPrefix(wrong.Error(), "toml: "))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	root.fill(values)
	return root, nil
}

// follow returns the node that a dotted key names, and adds it if it is new.
func (n *node) follow(data []byte, e *unstable.Node) *node {
	var first *place
	for keys := e.Key(); keys.Next(); {
		name := string(keys.Node().Data)
		if first == nil {
			first = &place{n.path, data[:keys.Node().Raw.Offset]}
		}
		if n.byName == nil {
			n.byName = map[string]*node{}
		}
		if n.byName[name] == nil {
			n.byName[name] = &node{place: *first, name: name}
			n.fields = append(n.fields, n.byName[name])
		}
		if n = n.byName[name]; e.Kind == unstable.ArrayTable && keys.IsLast() {
			n.items = append(n.items, &node{place: *first, name: name})
		}
		if len(n.items) > 0 {
			n = n.items[len(n.items)-1]
		}
	}
	return n
}

// addParts adds what an inline table or an array of them holds.
func (n *node) addParts(data []byte, value *unstable.Node) {
	for parts := value.Children(); parts.Next(); {
		if part := parts.Node(); value.Kind == unstable.InlineTable {
			n.follow(data, part).addParts(data, part.Value())
		} else if part.Kind == unstable.InlineTable {
			item := &node{place: place{n.path, data[:part.Raw.Offset]}, name: n.name}
			item.addParts(data, part)
			n.items = append(n.items, item)
		}
	}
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
