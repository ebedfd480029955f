package player

import (
	"fmt"
	"os"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim/seed"
)

// take is a GIF of what is on screen.
type take struct {
	seed    Seed
	request request.Request
	path    string
}

// newTake returns the take of a scene, under a name that is free.
func newTake(s Seed, o Options, at scene) take {
	// --cell was in the terminal's pixels, which would make a tiny GIF.
	r := s.fixed().Without("cell", "start", "view")
	if at.generation != 0 {
		r = r.With("start", fmt.Sprint(at.generation))
	}
	if o.Timing.FPS != 0 {
		r = r.With("fps", fmt.Sprint(o.Timing.FPS))
	}
	if s.Format == seed.Words || s.Format == seed.Picture {
		r = r.With("hold", "0")
	}
	if !at.view.Empty() {
		r = r.With("view", flags.View(at.view).String())
	}
	if o.Palette != ownColors {
		r = r.With("palette", o.Palette)
	}
	path := freeName(s.Stem)
	return take{s, r.With("output", path), path}
}

func freeName(stem string) string {
	if strings.HasPrefix(stem, "-") {
		stem = "./" + stem
	}
	name := stem + ".gif"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d.gif", stem, n)
	}
}

// suggest prints the command.
func (t take) suggest(con *console.Console) {
	if t.seed.Path == "-" {
		con.Note("give this command the same standard input:")
	}
	con.Say(t.request.Command())
}
