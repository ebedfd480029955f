package film

import (
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

// isWhole reports whether a flag concerns the whole file, and so cannot change from scene to scene.
func isWhole(name string) bool {
	f, _ := request.Named(name)
	return f.Group == "Output" || name == "size" || name == "plays"
}

// gatherWhole moves such flags to the top level, if every scene agrees on them.
func (p *part) gatherWhole() error {
	for _, name := range slices.DeleteFunc(request.Names(), func(name string) bool { return !isWhole(name) }) {
		givers := p.givers(name, p)
		for _, other := range givers {
			if !slices.Equal(other.flags.Values(name), givers[0].flags.Values(name)) {
				if other == p {
					other = givers[0]
				}
				return other.places[name].errorf("%s is for the whole film, and cannot differ between scenes or panels; give it once, above the first [[scene]]", name)
			}
		}
		if values := givers[0].flags.Values(name); values != nil {
			at := givers[0].places[name]
			p.forget(name)
			p.flags, p.places[name] = p.flags.With(name, values...), at
		}
	}
	return nil
}

// givers returns, for each panel under p, the part that it takes a flag from.
func (p *part) givers(name string, above *part) (list []*part) {
	if p.flags.Has(name) {
		above = p
	}
	if len(p.parts) == 0 {
		return []*part{above}
	}
	for _, below := range p.parts {
		list = append(list, below.givers(name, above)...)
	}
	return list
}

func (p *part) forget(name string) {
	p.flags = p.flags.Without(name)
	delete(p.places, name)
	for _, below := range p.parts {
		below.forget(name)
	}
}
