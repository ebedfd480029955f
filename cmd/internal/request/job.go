package request

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// Job is a request with its seed loaded, ready to be planned.
type Job struct {
	Seed    flags.Loaded
	Options clip.Options
	To      Destination
	Notes   []string // on the seed, and on flags that do nothing

	request   Request
	site      *preset.Preset // nil without --for
	forgotten bool
}

// Prepare loads the seed, and works out the options of its clip.
func (r Request) Prepare(ctx context.Context) (*Job, error) {
	j, err := r.Outline()
	if err != nil {
		return nil, err
	}
	return j.load(ctx)
}

// PrepareIn is Prepare for a panel of some size in a film. It leaves the notes on the format to the film.
func (r Request) PrepareIn(ctx context.Context, size image.Point) (*Job, error) {
	j, err := r.Outline()
	if err != nil {
		return nil, err
	}
	j.Options.Size, j.Notes = size, nil
	return j.load(ctx)
}

func (j *Job) load(ctx context.Context) (_ *Job, err error) {
	r := j.request
	j.Seed, err = r.Source.Load(ctx, r.World, j.soupBoard())
	if err == nil && j.Seed.Format == seed.Picture && j.Seed.Assembly == nil {
		j.Seed, err = r.suitPicture(ctx, j.Seed, j.Options.Picture)
	}
	if err != nil {
		return nil, err
	}
	j.suit(j.Seed)
	j.Seed.Artwork = nil // it holds on to a whole picture
	j.fillWithSoup()
	j.Notes = slices.Concat(j.Seed.Notes, scriptNotes(j.Seed.Comments), j.Notes)
	if r.Source.Text != nil && j.Options.OnCycle == clip.Loop {
		j.Notes = append(j.Notes, "a loop shows only what the words turn into; --direction bounce loops from the words and back")
	}
	return j, nil
}

// Palette returns --palette as it was given.
func (j *Job) Palette() string { return j.request.Picture.Palette.String() }

// LifeViewer wants a space inside each pair of brackets, which tells its scripts from a wiki's links.
var viewerScript = regexp.MustCompile(`(?s)\[\[\s.*\s\]\]`)

func scriptNotes(comments []string) []string {
	if !viewerScript.MatchString(strings.Join(comments, "\n")) {
		return nil
	}
	return []string{"the LifeViewer script ([[ … ]]) in the seed's comments is not run; for labels and camera moves, use lifegif film"}
}

// Plan plans the clip. The notes are on a grid's edge; the plan has its own too.
func (j *Job) Plan(ctx context.Context) (plan *clip.Plan, notes []string, err error) {
	if plan, err = clip.NewPlan(ctx, j.Seed.Setup, j.Options); err != nil {
		return nil, nil, err
	}
	notes, err = j.EdgeNotes(ctx, plan.Reach(0, 0))
	return plan, notes, err
}

// EdgeNotes returns a line if a grid's edge changes any generation up to last.
func (j *Job) EdgeNotes(ctx context.Context, last int64) ([]string, error) {
	if !j.Seed.Grid {
		return nil, nil
	}
	s, err := j.whole(ctx)
	if err != nil {
		return nil, err
	}
	return j.request.World.EdgeNotes(ctx, s, last)
}

// Panel returns the job as a panel of a film.
func (j *Job) Panel() clip.Panel {
	o := j.Options
	o.Size = image.Point{}
	p := clip.Panel{Seed: j.Seed.Setup, Timing: o.Timing, Picture: o.Picture, Subject: o.Subject, World: o.World}
	if j.forgotten {
		p.Load = func(ctx context.Context) (sim.Setup, error) {
			s, err := j.whole(ctx)
			return s.Setup, err
		}
	}
	return p
}

// Forget drops the seed's cells and artwork, if they can be loaded again when they are needed.
func (j *Job) Forget() {
	if j.Seed.Path == "" || j.Seed.Rereadable() {
		j.Seed.Pattern, j.Seed.Colors, j.forgotten = sim.Pattern{}, nil, true
		j.forgetArtwork()
	}
}

// whole returns the seed with its cells.
func (j *Job) whole(ctx context.Context) (seed.Seed, error) {
	if !j.forgotten {
		return j.Seed.Seed, nil
	}
	again := *j
	_, err := again.load(ctx)
	return again.Seed.Seed, err
}

// Breaches returns a warning for each limit of the --for site that a clip of size bytes breaks.
func (j *Job) Breaches(plan *clip.Plan, size int64) []string {
	if j.site == nil || j.To.Sequence {
		return nil
	}
	return j.site.Breaches(plan, size)
}

// suitPicture reads a picture again if it has more cells than the output has
// pixels for, since cells that share a pixel would lose its tones.
func (r Request) suitPicture(ctx context.Context, loaded flags.Loaded, p clip.Picture) (_ flags.Loaded, err error) {
	w, h := float64(loaded.Frame.W), float64(loaded.Frame.H)
	scale := min(float64(p.Size.X)/w, float64(p.Size.Y)/h)
	if world := r.World; scale > 0 && scale < 1 && world.Board == (flags.Size{}) && p.Cell == 0 && loaded.Rereadable() {
		world.Board = world.Unturned(flags.Size{X: max(int(w*scale), 1), Y: max(int(h*scale), 1)})
		if loaded, err = r.Source.Load(ctx, world, flags.Size{}); err != nil {
			return loaded, err
		}
		loaded.Notes = append(loaded.Notes, fmt.Sprintf("the picture is fitted to %v cells, one for each pixel; --board overrides that", world.Board))
	}
	if colors := p.Palette.Complete(); r.World.Dither && !r.World.Invert && grey(colors.Alive[0]) > grey(colors.Background) {
		loaded.Notes = append(loaded.Notes, "dark is alive, so in this palette the picture is a negative; --invert turns it round")
	}
	return loaded, nil
}
