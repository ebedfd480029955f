package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// previewTime bounds the work on one preview. An export has no such limit.
const previewTime = 2 * time.Minute

// facts are what the page says of a clip.
type facts struct {
	Name       string        `json:"name"`
	Fate       string        `json:"fate"`
	Rule       string        `json:"rule"`
	Population int64         `json:"population"`
	Format     encode.Format `json:"format"`
	Width      int           `json:"width"`
	Height     int           `json:"height"`
	Area       [4]int        `json:"area"` // the pixels that show cells: x, y, width and height
	Frames     int           `json:"frames"`
	Duration   float64       `json:"duration"`
	Seamless   bool          `json:"seamless"`
	Hexagonal  bool          `json:"hexagonal"`
	Sound      bool          `json:"sound"`
	Artwork    bool          `json:"artwork"` // it has words or a picture to finish on
	Angles     *angles       `json:"angles"`  // null unless its look can be turned
	Chosen     chosen        `json:"chosen"`
}

type angles struct {
	Tilt float64 `json:"tilt"`
	Yaw  float64 `json:"yaw"`
}

func anglesOf(plan *clip.Plan) *angles {
	tilt, yaw, ok := plan.Angles()
	if !ok {
		return nil
	}
	return &angles{tilt, yaw}
}

// chosen holds what lifegif gives to flags that are left open.
type chosen struct {
	Glow    float64 `json:"glow"`
	Palette *string `json:"palette"` // empty for a rule's own colours, and null for the flag's default
}

func chosenFor(job *request.Job) chosen {
	c := chosen{Glow: job.Options.Glow}
	if job.Seed.Rule.Colors() != nil {
		c.Palette = new("")
	}
	return c
}

// preview sends the command, the facts, the frame at c.At, and then the frames in order.
func (s *Studio) preview(ctx context.Context, c call) error {
	if err := c.send(reply{Command: c.command(sim.Rule{})}); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	job, plan, notes, err := planClip(ctx, c.real, nil)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the preview gave up after %v of planning; an export has no such limit", previewTime)
	} else if err != nil {
		return err
	}
	area := plan.Area()
	err = c.send(reply{Command: c.command(job.Seed.Rule), Notes: slices.Concat(notes, plan.Notes, job.Breaches(plan, 0)), Clip: &facts{
		Name: cmp.Or(job.Seed.Name, flags.Or(c.shown.Source.Text, job.Seed.Stem)), Fate: report.Describe(plan.Cycle), Rule: job.Seed.Rule.String(), Population: job.Seed.Pattern.Population(),
		Format: job.To.Format, Width: plan.Size.X, Height: plan.Size.Y, Frames: plan.Frames, Duration: plan.Duration.Seconds(),
		Seamless: plan.Seamless, Hexagonal: job.Seed.Rule.Hexagonal(), Sound: c.shown.Has("sound"), Chosen: chosenFor(job),
		Area: [4]int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}, Artwork: job.Seed.Assembly != nil || job.Options.Subject.Legible, Angles: anglesOf(plan),
	}})
	if err == nil && c.At > 0 {
		err = sendStill(ctx, c, plan)
	}
	if err != nil {
		return err
	}
	frames := newFrameSender(plan, c.send)
	err = plan.Encode(ctx, frames)
	if errors.Is(err, errPreviewFull) || errors.Is(err, context.DeadlineExceeded) {
		return c.send(reply{Notes: []string{fmt.Sprintf("the preview plays only the first %.1f s; scrub to see any later frame", frames.at.Seconds())}})
	}
	if err == nil && plan.Output.Traits().Vector {
		return plan.Write(ctx, io.Discard) // pixels can show what shapes cannot hold
	}
	return err
}

// still sends the frame at c.At alone.
func (s *Studio) still(ctx context.Context, c call) error {
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	_, plan, _, err := planClip(ctx, c.real, nil)
	if err != nil {
		return err
	}
	return sendStill(ctx, c, plan)
}

// sketch is still, for a hand that is turning the picture. It takes the preview's size
// and skips any budget, whose search costs many times what a frame does.
func sketch(ctx context.Context, c call) error {
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	job, err := prepare(ctx, c.real)
	if err != nil {
		return err
	}
	o := job.Options
	o.Size, o.MaxBytes = c.Size, 0
	if o.Site != nil {
		o.Site.MaxBytes = 0
	}
	plan, err := clip.NewPlan(ctx, job.Seed.Setup, o)
	if err != nil {
		return err
	}
	return sendStill(ctx, c, plan)
}

func sendStill(ctx context.Context, c call, plan *clip.Plan) error {
	at := time.Duration(max(min(c.At, plan.Duration.Seconds()-1e-3), 0) * float64(time.Second))
	img, err := plan.Still(ctx, at)
	if err != nil {
		return err
	}
	f, err := newFrame(plan, img, at, at)
	if err != nil {
		return err
	}
	return c.send(reply{Still: f})
}

// planClip does what render does before it writes, and returns the notes so far.
func planClip(ctx context.Context, r request.Request, progress func(clip.Progress)) (*request.Job, *clip.Plan, []string, error) {
	job, err := prepare(ctx, r)
	if err != nil {
		return nil, nil, nil, err
	}
	job.Options.Progress = progress
	plan, edge, err := job.Plan(ctx)
	return job, plan, slices.Concat(job.Notes, edge), err
}
