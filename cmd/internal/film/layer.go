package film

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

// layer is a part's request with all that it inherits, and where each flag came from.
type layer struct {
	request.Request
	at     place // of the part
	places map[string]place
	rolled string // a note, if a soup's number was picked for it
}

// seedKinds has the flags of each way to give a seed.
var seedKinds = [][]string{{request.Pattern}, {"text"}, {"random", "seed", "density", "symmetry"}}

// under returns l with some flags laid over it. A seed among them takes the place of one of another kind.
func (l layer) under(given request.Request, places map[string]place) layer {
	if given.Source.Given() {
		for _, kind := range seedKinds {
			if !slices.ContainsFunc(kind, given.Has) {
				l.Request = l.Without(kind...)
			}
		}
	}
	if given.Has("seed") || !l.Has("seed") {
		l.rolled = ""
	}
	l.Request, l.places = l.WithAll(given.Given()), maps.Clone(l.places)
	for _, s := range given.Given() {
		l.places[s.Name] = places[s.Name]
	}
	return l
}

// below returns the layer of a part that inherits from l.
func (l layer) below(p *part) layer {
	l.at = p.place
	return l.under(p.flags, p.places).numbered()
}

// numbered gives a soup its number, so that all the panels which inherit it have the same.
func (l layer) numbered() layer {
	if l.Source.IsSoup() && !l.Has("seed") {
		number := l.SoupNumber()
		l.places["seed"] = l.at
		l.Request, l.rolled = l.With("seed", number), fmt.Sprintf("this is soup %s; seed = %[1]s makes it again", number)
	}
	return l
}

// check reports what is wrong whatever the seed, at the flag without which the fault would go.
func (l layer) check() error {
	fault := func(r request.Request) error {
		_, err := r.Options(flags.Loaded{})
		return err
	}
	err := fault(l.Request)
	if err == nil {
		return nil
	}
	for _, s := range slices.Backward(l.Given()) {
		if other := fault(l.Without(s.Name)); other == nil || other.Error() != err.Error() {
			return l.places[s.Name].blame(err)
		}
	}
	return l.at.blame(err)
}

var flagName = regexp.MustCompile(`^--([a-z-]+)`)

// blameSeed places an error in loading the seed: at the flag that it opens with, or else at the seed.
func (l layer) blameSeed(err error) error {
	suspects := slices.Concat(seedKinds...)
	if m := flagName.FindStringSubmatch(err.Error()); m != nil {
		suspects = slices.Insert(suspects, 0, m[1])
	}
	for _, name := range suspects {
		if at, ok := l.places[name]; ok && l.Has(name) {
			return at.blame(err)
		}
	}
	return l.at.blame(err)
}
