package film

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// usualSize is that of a film whose scenes or panels cannot each choose their own.
const usualSize = "1280x720"

// mostKeptCells is how many a film holds of its seeds. Any more are loaded again when they are needed.
const mostKeptCells = 1 << 20

// Job is a film with its seeds, fonts and pictures loaded, ready to be planned.
type Job struct {
	*request.Job                // for the whole file. It has a seed only if the film is plain
	Scenes       []clip.Scene   // nil for a plain film: one scene, with nothing that flags could not say
	Firsts       []*request.Job // of each scene's first panel
	Inputs       output.Inputs  // the files that it reads

	path     string
	bounds   bounds
	panels   []*request.Job // of every scene
	cells    int64          // that those hold
	notes    []string
	pictures map[string]image.Image
	pixels   int
	used     map[string]bool // the command line's flags that some panel has
}

// opening returns the top level with the command line's flags, which win over it.
// So the format that -o names wins over the file's, and so does the size that --for brings.
func (f *Film) opening(typed request.Request) layer {
	l := layer{request.New(), f.top.place, map[string]place{}, ""}.under(f.top.flags, f.top.places)
	if ext := output.Extension(string(typed.Output)); typed.Has("format") || ext != "" {
		l.Request = l.Without("format", "pix-fmt")
	}
	if typed.Has("for") {
		if site, err := request.New().With("for", typed.For).Options(flags.Loaded{}); err == nil && site.Size.X > 0 {
			l.Request = l.Without("size")
		}
	}
	return l.under(typed, nil).numbered()
}

// Prepare checks the whole film, and loads all that it names. typed is the command
// line. With still, it is for --at. The film reads only in its own folder and those of allow.
func (f *Film) Prepare(ctx context.Context, typed request.Request, still bool, allow ...string) (*Job, error) {
	granted, err := newBounds(f.top.path, typed, allow)
	if err != nil {
		return nil, err
	}
	j := &Job{
		Inputs: output.Inputs{f.top.path}, path: f.top.path, bounds: granted,
		pictures: map[string]image.Image{}, used: map[string]bool{},
	}
	top := f.opening(typed)
	if still {
		top = f.opening(typed.Without("output"))
		if f.top.timedBySound() {
			top.Request = top.ForVideoStill()
		} else {
			top.Request = top.ForStill()
		}
	}
	if f.plain() {
		err = j.preparePlain(ctx, top.below(f.top.parts[0]))
	} else {
		err = j.prepareScenes(ctx, f.top, top)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range typed.Given() {
		if name := s.Name; !j.used[name] && !isWhole(name) && name != "max-memory" {
			j.note("%s on the command line does nothing, as every scene has its own", console.Command(request.New(s).Words()...))
		}
	}
	j.Notes = append(j.Notes, j.notes...)
	return j, nil
}

func (f *Film) plain() bool {
	s := f.top.parts[0]
	return len(f.top.parts) == 1 && len(s.parts)+len(s.keys)+len(s.labels) == 0 && s.voice == nil && !fades(f.top, s)
}

func fades(top, scene *part) bool { return flags.Or(scene.fade, flags.Or(top.fade, false)) }

func (j *Job) preparePlain(ctx context.Context, l layer) (err error) {
	j.Job, err = j.load(l, func(r request.Request) (*request.Job, error) { return r.Prepare(ctx) })
	j.Firsts = []*request.Job{j.Job}
	return err
}

// load checks a panel's flags and loads its seed.
func (j *Job) load(l layer, prepare func(request.Request) (*request.Job, error)) (*request.Job, error) {
	l, err := j.confine(l)
	if err != nil {
		return nil, err
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	if !l.Source.Given() {
		return nil, l.at.errorf(`this has no seed; give it one, such as pattern = "glider", random = true or text = "Hello"`)
	}
	job, err := prepare(l.Request)
	if err != nil {
		return nil, l.blameSeed(err)
	}
	if l.rolled != "" && l.Source.IsSoup() {
		j.note("%s", l.rolled)
	}
	for name, at := range l.places {
		j.used[name] = j.used[name] || l.Has(name) && at.path == ""
	}
	j.Inputs = append(j.Inputs, job.Inputs()...)
	return job, nil
}

func (j *Job) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(j.notes, note) {
		j.notes = append(j.notes, note)
	}
}

// Plan plans the film, or with a time only its frame at that time.
func (j *Job) Plan(ctx context.Context, at *time.Duration) (plan *clip.Plan, notes []string, err error) {
	if j.Scenes == nil {
		return j.PlanAt(ctx, at)
	}
	o := j.Options
	o.Timing, o.Picture, o.World = clip.Timing{}, clip.Picture{Size: o.Size}, sim.Options{}
	if at != nil {
		plan, err = clip.FilmAt(ctx, j.Scenes, o, *at)
	} else if plan, err = clip.NewFilm(ctx, j.Scenes, o); err == nil && plan.Duration > maxLength {
		err = tooLong(plan.Duration)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", j.path, err)
	}
	notes, err = j.edgeNotes(ctx, plan)
	return plan, notes, err
}

func (j *Job) edgeNotes(ctx context.Context, plan *clip.Plan) (notes []string, _ error) {
	jobs := j.panels
	for i, s := range j.Scenes {
		for panel, job := range jobs[:len(s.Panels)] {
			said, err := job.EdgeNotes(ctx, plan.Reach(i, panel))
			if err != nil {
				return nil, err
			}
			for _, note := range said {
				notes = append(notes, fmt.Sprintf("scene %d: %s", i+1, note))
			}
		}
		jobs = jobs[len(s.Panels):]
	}
	return slices.Compact(notes), nil
}

func tooLong(length time.Duration) error {
	return fmt.Errorf("the film would last %v or more, past the limit of an hour; make it in parts", length.Round(time.Second))
}
