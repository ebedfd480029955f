// Package film reads a film's file, and turns it into the scenes that package clip draws.
//
// The top level, each scene and each panel is a request, which inherits from the one
// above. So this package knows only the keys that no flag has.
package film

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

// The limits of a film. Those of panels, labels and keys are for each table that has them.
const (
	maxFileBytes = 1 << 20
	maxScenes    = 200
	maxPanels    = 16
	maxLabels    = 100
	maxKeys      = 1000
	maxLength    = time.Hour
)

// Film is a film's file, with every key known and every value of the right kind.
type Film struct {
	top *part
}

// part is the top level, a scene or a panel.
type part struct {
	place
	flags  request.Request
	places map[string]place // of each flag
	fade   *bool
	voice  *voice
	keys   []key
	labels []label
	parts  []*part
}

// level is how deep a part lies.
type level int

const (
	topLevel level = iota
	sceneLevel
	panelLevel
)

var (
	headers = [...]string{sceneLevel: "scene", panelLevel: "scene.panel"}
	ownKeys = [...][]string{
		topLevel:   {"scene", "transition"},
		sceneLevel: {"panel", "key", "label", "transition", "voice"},
		panelLevel: {"key", "label"},
	}
	// commandLineOnly is what names a program to run or a file to write, or is about one run of lifegif.
	commandLineOnly = []string{"output", "ffmpeg", "at", "json", "quiet", "allow"}
)

// Open reads the film in a file.
func Open(path string) (*Film, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer f.Close()
	return Read(f, path)
}

// Read reads a film. Paths in it start from the folder of path. It opens none of them.
func Read(r io.Reader, path string) (*Film, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is past the limit of %d MiB for a film; keep a large pattern in a file of its own", path, maxFileBytes>>20)
	}
	root, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	top, err := readPart(root, topLevel)
	if err != nil {
		return nil, err
	}
	if len(top.parts) == 0 {
		return nil, top.errorf(`a film needs a scene: add a line [[scene]], and under it a seed, such as pattern = "glider"`)
	}
	return &Film{top}, top.gatherWhole()
}

func readPart(table *node, l level) (*part, error) {
	p := &part{place: table.place, flags: request.New(), places: map[string]place{}}
	for _, n := range table.fields {
		if err := p.read(n, l); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *part) read(n *node, l level) (err error) {
	_, isFlag := request.Named(n.name)
	switch {
	case slices.Contains(commandLineOnly, n.name):
		return n.errorf("%s is for the command line only, as --%[1]s; a film says what to draw, and not what may be run, read or written", n.name)
	case isFlag:
		p.flags, p.places[n.name] = p.flags.WithTOML(n.name, n.value, filepath.Dir(n.path)), n.place
		err = n.blame(p.flags.Err())
	case !slices.Contains(ownKeys[l], n.name):
		err = unknownKey(n, l)
	case n.name == "transition":
		var transition string
		transition, err = choice(n, "cut", "fade")
		p.fade = new(transition == "fade")
	case n.name == "voice":
		p.voice, err = readVoice(n)
	case n.name == "key":
		p.keys, err = readEach(n, headers[l]+".key", maxKeys, readKey)
	case n.name == "label":
		p.labels, err = readEach(n, headers[l]+".label", maxLabels, readLabel)
	default:
		most := [...]int{topLevel: maxScenes, sceneLevel: maxPanels}[l]
		p.parts, err = readEach(n, headers[l+1], most, func(n *node) (*part, error) { return readPart(n, l+1) })
	}
	return err
}

func readEach[T any](n *node, header string, most int, read func(*node) (T, error)) (list []T, err error) {
	tables, err := n.tables(header, most)
	for i := 0; i < len(tables) && err == nil; i++ {
		var item T
		item, err = read(tables[i])
		list = append(list, item)
	}
	return list, err
}

func unknownKey(n *node, l level) error {
	switch name := n.name; {
	case name == "transition":
		return n.errorf("a transition opens a whole scene; move it above the first [[scene.panel]]")
	case name == "voice":
		return n.errorf("a voice starts with its scene; move it to just under [[scene]]")
	case slices.Contains(ownKeys[sceneLevel], name):
		return n.errorf("a %s belongs to a scene; write [[scene.%[1]s]]", name)
	case name == "n":
		return n.errorf(`no key "n"; did you mean "generations"?`)
	}
	known := slices.DeleteFunc(slices.Concat(ownKeys[l], request.Names()), func(name string) bool { return slices.Contains(commandLineOnly, name) })
	return n.errorf("no key %q%s (each flag in lifegif --help is a key, without its dashes)", n.name, console.DidYouMean(n.name, known))
}
