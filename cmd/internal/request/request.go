// Package request says what to render. The command line, a film's scene, a
// gallery's card, the player and the studio each make a Request, which gives a
// seed and a clip's options, and prints itself as the command that does the same.
package request

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
)

// Request is some flags and their values. It never changes: its methods return
// another, and its fields are for reading. Start from New or Typed.
//
// A wrong name or value makes a request whose Err, Options and Prepare report it.
type Request struct {
	Flags
	given []Setting
	err   error
}

// Setting is a flag that was given, as text. A list of them is a whole request.
type Setting struct {
	Name   string   `json:"name"`
	Values []string `json:"values"` // just one, unless the flag repeats
}

// New returns the request that has only those settings.
func New(settings ...Setting) Request {
	_, defaults := declared()
	return Request{Flags: defaults}.WithAll(settings)
}

// Err returns the first wrong name or value that went into r.
func (r Request) Err() error { return r.err }

// Given returns the flags that were given, in order.
func (r Request) Given() []Setting { return slices.Clone(r.given) }

// Values returns the text of a flag, or nil if it was not given.
func (r Request) Values(name string) []string {
	if i := slices.IndexFunc(r.given, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return r.given[i].Values
	}
	return nil
}

// Has reports whether a flag was given.
func (r Request) Has(name string) bool { return r.Values(name) != nil }

// With gives a flag, in place of any earlier value. A switch takes "true" or "false".
func (r Request) With(name string, values ...string) Request {
	f, ok := Named(name)
	if !ok {
		return r.failed(fmt.Errorf("no flag %q%s", name, console.DidYouMean(name, Names())))
	}
	// The same text keeps its value, since a palette in a pipe can be read only once.
	if !r.Has(name) || !slices.Equal(r.Values(name), values) {
		if err := f.decode(values, f.in(&r.Flags)); err != nil {
			return r.failed(err)
		}
	}
	r.given = append(r.others(name), Setting{name, values})
	return r
}

// WithAll lays settings over r. With another request's Given, that one wins.
func (r Request) WithAll(settings []Setting) Request {
	for _, s := range settings {
		r = r.With(s.Name, s.Values...)
	}
	return r
}

// Without takes flags back to their defaults.
func (r Request) Without(names ...string) Request {
	_, defaults := declared()
	for _, name := range names {
		if f, ok := Named(name); ok {
			f.in(&r.Flags).Set(f.in(&defaults))
			r.given = r.others(name)
		}
	}
	return r
}

// Only keeps the flags of some groups.
func (r Request) Only(groups ...string) Request {
	for _, s := range r.given {
		if f, _ := Named(s.Name); !slices.Contains(groups, f.Group) {
			r = r.Without(s.Name)
		}
	}
	return r
}

func (r Request) others(name string) []Setting {
	return slices.DeleteFunc(r.Given(), func(s Setting) bool { return s.Name == name })
}

func (r Request) failed(err error) Request {
	r.err = cmp.Or(r.err, flags.Usagef("%w", err))
	return r
}

func (f Flag) in(all *Flags) reflect.Value { return reflect.ValueOf(all).Elem().FieldByIndex(f.field) }

// decode reads values as the command line would, and sets the field if they are right.
func (f Flag) decode(values []string, field reflect.Value) error {
	if len(values) == 0 || len(values) > 1 && !f.Repeats {
		return fmt.Errorf("--%s takes one value, not %d", f.Name, len(values))
	}
	reader, fresh := *f.value, reflect.New(field.Type()).Elem() // Parse writes to its receiver
	for _, text := range values {
		if f.Kind == Choice && !reader.EnumMap()[text] {
			return fmt.Errorf("--%s: found %q, but it takes one of %s%s", f.Name, text, strings.Join(f.Choices, ", "), console.DidYouMean(text, f.Choices))
		}
		if err := reader.Parse(kong.ScanAsType(kong.FlagValueToken, text), fresh); err != nil {
			return err
		}
	}
	field.Set(fresh)
	return nil
}
