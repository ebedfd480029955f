// Package replay gives the world at any generation of a run.
package replay

import (
	"context"
	"errors"
	"slices"

	"github.com/lifegif/lifegif/sim"
)

var errWork = errors.New("it takes more simulation than its budget of work allows")

const (
	// nearby is how many generations cost less to step through than a new world does to make.
	nearby = 64
	// workAllowance is how many times MaxWork may be spent in all. It allows for a plan
	// that is made several times, and a pattern that grows after its cost was judged.
	workAllowance = 32
)

// Options says how a run is simulated.
type Options struct {
	World    sim.Options
	MaxWork  int64
	Tinting  *Tinting                // nil unless cells have colours of their own
	Progress func(done, total int64) // called during a long jump, if set
}

// Checkpoint is a generation from which a run can go on.
type Checkpoint struct {
	Generation int64
	Setup      sim.Setup
	Options    Options
	tints      []Tinted
}

// Replay runs forward from where it is, or from its latest checkpoint if that is nearer.
type Replay struct {
	options     Options
	checkpoints []Checkpoint // in order

	world      *sim.World
	tints      []Tinted // never changed in place, so checkpoints share them
	tintWork   int64
	stale      bool  // a step failed part way, so the tints are not the world's
	origin     int64 // the generation at which world began
	from, goal int64 // of the present jump
	spent      int64 // the work of earlier worlds
	abandon    context.CancelCauseFunc
}

// New returns a replay of all that follows a checkpoint.
func New(first Checkpoint) *Replay {
	return &Replay{options: first.Options, checkpoints: []Checkpoint{first}}
}

func (r *Replay) generation() int64 { return r.origin + r.world.Generation() }

// latest returns the index of the last checkpoint at or before a generation.
func (r *Replay) latest(generation int64) int {
	i := len(r.checkpoints) - 1
	for r.checkpoints[i].Generation > generation {
		i--
	}
	return i
}

// Seek returns the world at a generation. It is good until the next call.
func (r *Replay) Seek(ctx context.Context, generation int64) (*sim.World, error) {
	from := r.checkpoints[r.latest(generation)]
	if r.world == nil || r.stale || r.generation() > generation || r.generation()+nearby < from.Generation {
		if err := r.open(from); err != nil {
			return nil, err
		}
	}
	if r.options.MaxWork > 0 {
		ctx, r.abandon = context.WithCancelCause(ctx)
		defer r.abandon(nil)
	}
	r.from, r.goal = r.generation(), generation
	err := r.advance(ctx)
	if r.overspent() {
		return nil, errWork
	}
	return r.world, err
}

func (r *Replay) advance(ctx context.Context) error {
	t := r.options.Tinting
	if t == nil {
		return r.world.Step(ctx, r.goal-r.from)
	}
	for r.generation() < r.goal {
		n := min(r.goal-r.generation(), longestLeap)
		if n < shortestLeap || !t.leaps(r.checkpoints[0].Setup) {
			n = 1
		}
		r.tintWork += n * int64(len(r.tints))
		if len(r.tints) > maxTinted || r.tintWork > maxTintWork {
			return ErrTinting
		}
		if err := r.stepTinted(ctx, t, n); err != nil {
			r.stale = true
			return err
		}
	}
	return nil
}

func (r *Replay) stepTinted(ctx context.Context, t *Tinting, n int64) error {
	err := r.world.Step(ctx, n)
	switch {
	case err != nil:
	case n == 1:
		r.tints = t.next(r.world.Setup(), r.generation(), r.tints)
	default:
		r.tints, err = t.leap(ctx, r.tints, r.world.Setup().Pattern, n, r.options.World)
	}
	return err
}

// Tints returns the colours of the cells at the generation last sought, row by row.
func (r *Replay) Tints() []Tinted { return r.tints }

func (r *Replay) open(from Checkpoint) (err error) {
	if r.world != nil {
		r.spent += r.world.Work()
	}
	o := r.options.World
	o.Progress = r.stepped
	r.origin, r.tints, r.tintWork, r.stale = from.Generation, from.tints, 0, false
	if t := r.options.Tinting; t != nil && r.tints == nil {
		r.tints = t.next(from.Setup, from.Generation, nil)
	}
	r.world, err = sim.NewWorld(from.Setup, o)
	return err
}

// Opens reports whether the engine that was asked for can run the first checkpoint.
func (r *Replay) Opens() bool { return r.open(r.checkpoints[0]) == nil }

// stepped is called now and then during a long jump.
func (r *Replay) stepped(generation int64) {
	if r.overspent() {
		r.abandon(errWork)
	}
	if r.options.Progress != nil {
		r.options.Progress(r.origin+generation-r.from, r.goal-r.from)
	}
}

func (r *Replay) overspent() bool {
	return r.options.MaxWork > 0 && (r.spent+r.world.Work())/workAllowance > r.options.MaxWork
}

// Save keeps a checkpoint at a generation, and returns it. A replay from it reports no progress.
func (r *Replay) Save(ctx context.Context, generation int64) (Checkpoint, error) {
	i := r.latest(generation)
	if r.checkpoints[i].Generation != generation {
		w, err := r.Seek(ctx, generation)
		if err != nil {
			return Checkpoint{}, err
		}
		i++
		r.checkpoints = slices.Insert(r.checkpoints, i, Checkpoint{generation, w.Setup(), r.options, r.tints})
	}
	saved := r.checkpoints[i]
	saved.Options.Progress = nil
	return saved, nil
}

// Distance returns how far a generation lies past the last checkpoint before it.
func (r *Replay) Distance(generation int64) int64 {
	return generation - r.checkpoints[r.latest(generation)].Generation
}

// Rewind prepares to go backwards from a generation in strides. It drops the checkpoints
// after it, and leaves others at a half, a quarter and so on of the way back. So memory
// grows as the logarithm of a run's length, and time as the length times that.
func (r *Replay) Rewind(ctx context.Context, generation, stride int64) error {
	r.checkpoints = slices.Delete(r.checkpoints, r.latest(generation)+1, len(r.checkpoints))
	for gap := r.Distance(generation); gap > max(stride, nearby); gap /= 2 {
		if _, err := r.Save(ctx, generation-gap/2); err != nil {
			return err
		}
	}
	return nil
}

// Thin drops the checkpoints after a generation, and leaves the rest further apart
// the further back they lie, so that their number grows as a logarithm.
func (r *Replay) Thin(generation int64) {
	kept := r.checkpoints[:r.latest(generation)+1]
	for i := len(kept) - 3; i > 0; i-- {
		if kept[i+1].Generation-kept[i-1].Generation <= generation-kept[i+1].Generation {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	r.checkpoints = kept
}
