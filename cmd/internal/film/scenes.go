package film

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
)

func (j *Job) prepareScenes(ctx context.Context, film *part, top layer) (err error) {
	if j.Job, err = j.outline(top); err == nil && j.Options.Size.X == 0 && (len(film.parts) > 1 || len(film.parts[0].parts) > 1) {
		top.Request = top.With("size", usualSize)
		j.Job, err = j.outline(top)
	}
	if err != nil {
		return err
	}
	if j.To.Still() {
		return flags.Usagef("a .png is one frame of the film; pick it with --at, or for them all use -o frames/ or an .apng name")
	}
	var length time.Duration
	for i, s := range film.parts {
		scene, err := j.scene(ctx, i+1, s, top.below(s))
		if err != nil {
			return err
		}
		scene.FadeIn = fades(film, s)
		if scene.Voice, err = j.voice(ctx, s.voice); err != nil {
			return err
		}
		j.Scenes = append(j.Scenes, scene)
		length += statedLength(scene)
		if length > maxLength {
			return s.blame(tooLong(length))
		}
	}
	return nil
}

// outline returns the job of the flags that concern the whole file.
func (j *Job) outline(l layer) (*request.Job, error) {
	memory := l.World.MaxMemory
	l.Request = l.Without(slices.DeleteFunc(request.Names(), isWhole)...)
	l.World.MaxMemory = memory
	l, err := j.confine(l)
	if err != nil {
		return nil, err
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	return l.Outline()
}

// statedLength returns the length of a scene, as far as it is known before it is planned.
func statedLength(s clip.Scene) (length time.Duration) {
	for _, p := range s.Panels {
		length = max(length, p.Duration)
		if len(p.Keys) > 0 {
			length = max(length, cmp.Or(p.Duration, min(p.Keys[len(p.Keys)-1].At, 2*maxLength)))
		}
	}
	return length
}

func (j *Job) scene(ctx context.Context, number int, s *part, l layer) (scene clip.Scene, err error) {
	labels, err := j.labels(s.labels)
	if err != nil {
		return scene, err
	}
	panels := s.parts
	if len(panels) == 0 {
		panels = []*part{{place: s.place, flags: request.New()}}
	}
	// A label that points at cells does so in every panel.
	var shared []clip.Label
	for _, label := range labels {
		if len(panels) == 1 || label.Cell != nil || !label.Box.Empty() {
			shared = append(shared, label)
		} else {
			scene.Labels = append(scene.Labels, label)
		}
	}
	for i, p := range panels {
		keys := p.keys
		if keys == nil {
			keys = s.keys
		}
		panel, job, err := j.panel(ctx, l.below(p), keys, clip.PanelSize(j.Options.Size, len(panels)))
		if err != nil {
			return scene, err
		}
		own, err := j.labels(p.labels)
		if err != nil {
			return scene, err
		}
		panel.Labels = slices.Concat(shared, own)
		scene.Panels, j.panels = append(scene.Panels, panel), append(j.panels, job)
		if i == 0 {
			j.Firsts = append(j.Firsts, job)
		}
		for _, note := range job.Notes {
			j.note("scene %d: %s", number, note)
		}
	}
	return scene, nil
}

func (j *Job) panel(ctx context.Context, l layer, keys []key, size image.Point) (clip.Panel, *request.Job, error) {
	job, err := j.load(l, func(r request.Request) (*request.Job, error) { return r.PrepareIn(ctx, size) })
	if err != nil {
		return clip.Panel{}, nil, err
	}
	cells := job.Seed.Pattern.Population()
	if job.Options.Subject.Artwork != nil {
		cells += mostKeptCells / 4 // it takes megabytes
	}
	if cells > mostKeptCells-j.cells {
		job.Forget()
	} else {
		j.cells += cells
	}
	p := job.Panel()
	var all []clip.Key
	for i, k := range keys {
		all = append(all, k.Key)
		p.Keys = all[max(i-1, 0):]
		if err := p.Check(); err != nil {
			return p, nil, k.blame(err)
		}
	}
	p.Keys = all
	return p, job, nil
}

// labels reads the pictures of some labels, and checks each.
func (j *Job) labels(list []label) (labels []clip.Label, err error) {
	for _, l := range list {
		if l.image != "" {
			if l.Image, err = j.picture(l.image); err != nil {
				return nil, l.imageAt.blame(err)
			}
		}
		if err := (clip.Panel{Labels: []clip.Label{l.Label}}).Check(); err != nil {
			return nil, l.blame(err)
		}
		labels = append(labels, l.Label)
	}
	return labels, nil
}
