package request

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
)

// Typed returns the request on a command line: SEED, and those of its flags that
// a request has too.
func Typed(parsed *kong.Context) Request {
	r := New()
	for _, v := range valuesOf(parsed.Selected()) {
		typed := slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Positional == v || p.Flag != nil && p.Flag.Value == v })
		if f, ok := Named(Describe(v).Name); typed && ok && f.value.Name == v.Name {
			r = r.With(f.Name, spell(v)...)
		}
	}
	return r
}

// spell writes a flag's values as the flag reads them.
func spell(v *kong.Value) (values []string) {
	if !v.IsSlice() {
		return []string{fmt.Sprint(reflect.Indirect(v.Target))}
	}
	for _, item := range v.Target.Seq2() {
		values = append(values, fmt.Sprint(item))
	}
	return values
}

// Words returns the arguments of lifegif render that make r, in the order given.
func (r Request) Words() (words []string) {
	if seed := r.Source.Seed; seed != "-" && strings.HasPrefix(seed, "-") {
		words = append(words, "./"+seed)
	} else if seed != "" {
		words = append(words, seed)
	}
	for _, s := range r.others(Pattern) {
		f, _ := Named(s.Name)
		name := "--" + f.Name
		if short := f.value.Flag.Short; short != 0 {
			name = "-" + string(short)
		}
		for _, text := range s.Values {
			if f.Path == "" {
				text = strings.ReplaceAll(text, "\n", `\n`) // the flags that take lines read this too
			}
			switch {
			case f.Kind == Switch:
				if r.isOn(f) {
					words = append(words, name)
				}
			case strings.HasPrefix(text, "-"):
				words = append(words, "--"+f.Name+"="+text) // or the value would be taken for a flag
			default:
				words = append(words, name, text)
			}
		}
	}
	return words
}

// Command returns the line that renders r, for a POSIX shell, with its flags in the order of the help.
func (r Request) Command() string {
	return console.Command(append([]string{"lifegif", "render"}, r.sorted().Words()...)...)
}

func (r Request) isOn(f Flag) bool { return reflect.Indirect(f.in(&r.Flags)).Bool() }

func (r Request) sorted() Request {
	names := Names()
	r.given = slices.SortedFunc(slices.Values(r.given), func(a, b Setting) int {
		return slices.Index(names, a.Name) - slices.Index(names, b.Name)
	})
	return r
}
