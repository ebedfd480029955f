package player

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/encode/clip"
)

// saving is a take that is being written, or has been.
type saving struct {
	take
	done chan struct{} // closed once the rest is set

	summary string
	notes   []string
	err     error
}

func (s *saving) write(ctx context.Context) error {
	o, err := s.request.Options(s.seed.Loaded)
	if err != nil {
		return err
	}
	var plan *clip.Plan
	size, err := output.WriteFile(ctx, s.path, func(w io.Writer) (err error) {
		if plan, err = clip.NewPlan(ctx, s.seed.Setup, o); err != nil {
			return err
		}
		return plan.Write(ctx, w)
	})
	if err != nil {
		return err
	}
	s.notes = plan.Notes
	s.summary = fmt.Sprintf("wrote %s: %dx%d, %s, %s", s.path, plan.Size.X, plan.Size.Y, console.Count(plan.Frames, "frame"), clip.ByteSize(size))
	return nil
}

// album is the takes that were saved. They are written apart from the screen, so
// that quitting loses none.
type album struct{ takes []*saving }

func (a *album) save(ctx context.Context, t take) *saving {
	s := &saving{take: t, done: make(chan struct{})}
	a.takes = append(a.takes, s)
	go func() {
		defer close(s.done)
		s.err = safely(func() error { return s.write(ctx) })
	}()
	return s
}

// busy reports whether the latest take is still being written.
func (a *album) busy() bool {
	if len(a.takes) == 0 {
		return false
	}
	select {
	case <-a.takes[len(a.takes)-1].done:
		return false
	default:
		return true
	}
}

// report waits for the takes, and gives the command of each.
func (a *album) report(con *console.Console) (err error) {
	if a.busy() {
		con.Say("finishing " + a.takes[len(a.takes)-1].path + "; Ctrl-C gives it up")
	}
	for _, s := range a.takes {
		if <-s.done; s.err == nil {
			con.Note(s.notes...)
			con.Say(s.summary)
		}
		s.suggest(con)
		err = errors.Join(err, s.err)
	}
	return err
}
