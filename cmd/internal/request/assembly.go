package request

import (
	"cmp"
	"math"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// directAssembly fills in what was left open of a clip of gliders that build a picture.
func (j *Job) directAssembly(a seed.Assembly) {
	o := &j.Options
	if o.View.Empty() && (o.Camera == "" || o.Camera == clip.Fixed) {
		o.View = stage(a, o.Size.X > 0)
	}
	if o.Generations == 0 && o.EndStep == 0 && o.OnCycle != clip.Loop {
		j.paceAssembly(max(a.Generations-o.Start, 0))
	}
}

// stage is the finished picture, with room around it to see the gliders come.
// A frame of exact size has its own room above and below.
func stage(a seed.Assembly, sized bool) sim.Rect {
	const leastMargin = 12
	r := a.Bounds
	x := max(max(r.W, r.H)/12, leastMargin)
	y := x
	if !sized {
		x, y = max(x, (r.H/2-r.W)/2+x), max(y, (r.W/2-r.H)/2+y/2)
	}
	return sim.Rect{X: r.X - x, Y: r.Y - y, W: r.W + 2*x, H: r.H + 2*y}
}

// paceAssembly covers the generations of the building, and then some in which
// nothing moves: they let the last trails fade, and the eye rest.
func (j *Job) paceAssembly(building int64) {
	const (
		rest               = 2.5 // seconds
		usual, longest     = 7.5, 12.0
		generationsASecond = 400 // the most, until the clip is at its longest
	)
	r, o := j.request, &j.Options
	if r.Has("duration") {
		o.Generations = building + building/3 + 1
		return
	}
	fps := 25.0 // a GIF's delays are whole hundredths of a second
	if o.Output.Format.ConstantRate() {
		fps = 30
	}
	if building < int64(4*fps) {
		fps /= 2
	}
	seconds := min(max(float64(building)/generationsASecond, usual), longest)
	if o.MaxFrames > 0 {
		fps = min(fps, math.Floor(float64(o.MaxFrames)/(seconds+rest+1)))
	}
	o.Duration, o.FPS, o.OnCycle = 0, cmp.Or(o.FPS, fps), cmp.Or(o.OnCycle, clip.Continue)
	o.Step = cmp.Or(o.Step, max(int64(math.Ceil(float64(building)/(seconds*o.FPS))), 1))
	o.Generations = building + o.Step*int64(max(rest*o.FPS-1, 2))
}
