package film

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

type key struct {
	place
	clip.Key
}

type label struct {
	place
	clip.Label
	image   string // the path of the picture, which is not yet read
	imageAt place
}

// readers has a function for each key of a table.
type readers map[string]func(*node) error

func (r readers) read(table *node) error {
	for _, n := range table.fields {
		read, ok := r[n.name]
		if ok {
			if err := read(n); err != nil {
				return err
			}
			continue
		}
		known := slices.Sorted(maps.Keys(r))
		hint := console.DidYouMean(n.name, known)
		if _, isFlag := request.Named(n.name); isFlag && hint == "" {
			hint = "; if it is the scene's, move it up, to just under [[scene]]"
		}
		return n.errorf("a %s has no %q%s (it takes %s)", table.name, n.name, hint, strings.Join(known, ", "))
	}
	return nil
}

func readKey(table *node) (key, error) {
	k := key{place: table.place}
	err := readers{
		"at":   like((*flags.Duration)(&k.At)),
		"view": like((*flags.View)(&k.View)),
		"tilt": angle(&k.Tilt),
		"yaw":  angle(&k.Yaw),
		"generation": func(n *node) error {
			k.Generation = new(int64)
			return like((*flags.Whole)(k.Generation))(n)
		},
		"ease": func(n *node) (err error) {
			k.Ease, err = choice(n, clip.Linear, clip.EaseIn, clip.EaseOut, clip.EaseInOut)
			return err
		},
	}.read(table)
	if err == nil && table.field("at") == nil {
		err = k.errorf(`a key needs its time, such as at = "2s"`)
	}
	return k, err
}

func angle(into **float64) func(*node) error {
	return func(n *node) error {
		*into = new(float64)
		return like((*flags.Degrees)(*into))(n)
	}
}

func readLabel(table *node) (label, error) {
	l := label{place: table.place}
	err := readers{
		"from":     like((*flags.Duration)(&l.From)),
		"to":       like((*flags.Duration)(&l.To)),
		"box":      like((*flags.View)(&l.Box)),
		"velocity": like((*flags.Velocity)(&l.Velocity)),
		"scale":    like((*flags.Amount)(&l.Scale)),
		"cell": func(n *node) error {
			l.Cell = new(sim.Point)
			return like((*flags.Point)(l.Cell))(n)
		},
		"place": func(n *node) (err error) {
			l.Place, err = choice(n, clip.Places()...)
			return err
		},
		"color": func(n *node) error {
			name, err := text(n)
			if err != nil {
				return err
			}
			if l.Color, err = palettes.ParseColor(name); err != nil {
				return n.errorf("color: %v", err)
			}
			return nil
		},
		"text": func(n *node) (err error) {
			l.Text, err = text(n)
			l.Text = strings.ReplaceAll(l.Text, `\n`, "\n") // as in a caption
			return err
		},
		"image": func(n *node) (err error) {
			l.image, err = text(n)
			l.image, l.imageAt = request.InFolder(filepath.Dir(n.path), l.image), n.place
			return err
		},
	}.read(table)
	if to := table.field("to"); err == nil && to != nil && l.To <= l.From {
		err = to.errorf("a label must end after it begins, at %v; times count from the start of its scene", l.From)
	}
	return l, err
}

// like returns a reader that takes a value as a flag of that type would.
func like(into kong.MapperValue) func(*node) error {
	return func(n *node) error {
		words, err := request.TOMLText(n.value)
		if err == nil {
			err = into.Decode(&kong.DecodeContext{Scan: kong.ScanAsType(kong.FlagValueToken, strings.Join(words, ","))})
		}
		if err != nil {
			return n.errorf("%s: %v", n.name, err)
		}
		return nil
	}
}

func text(n *node) (string, error) {
	s, ok := n.value.(string)
	if !ok || strings.TrimSpace(s) == "" {
		return "", n.errorf("%s takes some text, in quotes", n.name)
	}
	return s, nil
}

func choice[T ~string](n *node, choices ...T) (T, error) {
	var names []string
	for _, c := range choices {
		names = append(names, string(c))
	}
	word, err := text(n)
	if err == nil && !slices.Contains(names, word) {
		err = n.errorf("%s: found %q, but it takes one of %s%s", n.name, word, strings.Join(names, ", "), console.DidYouMean(word, names))
	}
	return T(word), err
}
