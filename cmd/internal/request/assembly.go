package request

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	// assemblyRest is the time to take in a finished picture.
	assemblyRest = 2 * time.Second
	// longestTail is the most generations that a glider's trail shows. More would hide the picture.
	longestTail = 64
)

// directAssembly fills in what was left open of a clip of gliders that build a picture.
func (j *Job) directAssembly(a seed.Assembly) {
	o := &j.Options
	if o.View.Empty() && (o.Camera == "" || o.Camera == clip.Fixed) {
		o.View = stage(a.Bounds, o.Size)
		// At one pixel a cell, a large picture's blocks would be too faint.
		const usualSide, largestSide = 720, 1440
		if side := 2*max(o.View.W, o.View.H) + 1; j.site == nil && side > usualSide && side <= largestSide {
			o.Within = image.Pt(int(side), int(side))
		}
	}
	o.Palette.Alive = boldestLast(o.Palette)
	if o.Generations > 1 && o.Start+o.Generations <= a.Generations {
		j.Notes = append(j.Notes, fmt.Sprintf("the last block stands at generation %d, after the clip ends; without -n it runs until then", a.Generations))
	}
	if o.Generations > 0 || o.EndStep > 0 || o.OnCycle == clip.Loop {
		return
	}
	if !j.request.Has("duration") {
		o.Duration = 0 // a preset's length gives way to the picture's
	}
	j.paceAssembly(max(a.Generations-o.Start, 0))
}

// boldestLast returns a palette's ages, turned round if its newborns stand out most.
// The blocks are the only cells that grow old, and they are what is to be read.
func boldestLast(p palettes.Palette) []color.RGBA {
	contrast := func(c color.RGBA) float64 { return math.Abs(float64(grey(c)) - float64(grey(p.Background))) }
	ages := slices.Clone(p.Alive)
	if contrast(ages[0]) > contrast(ages[len(ages)-1]) {
		slices.Reverse(ages)
	}
	return ages
}

// stage returns the finished picture, with room around it to see the gliders come.
func stage(r sim.Rect, frame image.Point) sim.Rect {
	const leastMargin = 12
	x := max(max(r.W, r.H)/12, leastMargin)
	y := x
	if frame == (image.Point{}) {
		x, y = max(x, (r.H/2-r.W)/2+x), max(y, (r.W/2-r.H)/2+y/2)
	} else {
		// Cells take whole pixels, so giving up some of the room can make them much larger.
		w, h := int64(frame.X), int64(frame.Y)
		larger := min(w/(r.W+2*x), h/(r.H+2*y)) + 1
		if room := min(w/larger-r.W, h/larger-r.H) / 2; room >= x/3 {
			x, y = room, room
		}
	}
	return sim.Rect{X: r.X - x, Y: r.Y - y, W: r.W + 2*x, H: r.H + 2*y}
}

// paceAssembly covers the generations of the building, and then some frames in which
// nothing moves, for the last trails to fade.
func (j *Job) paceAssembly(building int64) {
	o := &j.Options
	fps := cmp.Or(o.FPS, assemblyFPS(*o, building))
	still := float64(max(o.Palette.AgeFrames, cmp.Or(o.Trail, o.Palette.TrailFrames)) + 1)
	rest := restWithin(o.Timing, assemblyRest, 4)
	passes := 1.0
	switch r := j.request; {
	case o.Direction == clip.Bounce:
		// The picture falls in the middle of the clip, where there is no frame to hold.
		passes, still = 2, still+math.Floor(rest.Seconds()*fps/2)
	case o.Direction == clip.Reverse && !r.Has("hold"):
		o.Hold = rest
	case o.Direction != clip.Reverse && !r.Has("end-hold"):
		o.EndHold = rest
	}

	frames := assemblySeconds(building, passes) * fps
	if o.Duration > 0 {
		frames = (o.Duration - o.Hold - o.EndHold).Seconds() * fps / passes
	}
	frames = math.Floor(min(frames, float64(cmp.Or(o.MaxFrames, math.MaxInt32))/passes))
	step := cmp.Or(o.Step, max(int64(math.Ceil(float64(building)/max(frames-still, frames/2, 1))), 1))
	covered := building + step*int64(still)
	switch {
	case o.Duration == 0:
		o.Generations, o.Step, o.FPS = covered, step, fps
	case o.FPS == 0:
		o.Generations = covered // the plan finds the pace that fills the length
	default:
		o.Step = step
	}
	o.OnCycle = cmp.Or(o.OnCycle, clip.Continue)
	o.Palette.TrailFrames = min(o.Palette.TrailFrames, int(max(longestTail/step, 1)))
}

// assemblySeconds returns the most time that one pass through the building should take.
func assemblySeconds(building int64, passes float64) float64 {
	const (
		usual, longest     = 8, 13
		generationsASecond = 350 // the most, until the clip is at its longest
	)
	return min(max(float64(building)/generationsASecond, usual), longest/passes)
}

// assemblyFPS returns a rate that is smooth, unless there is too little to show at it.
func assemblyFPS(o clip.Options, building int64) float64 {
	const shortest = 4 // seconds
	fps := 25.0        // a GIF's delays are whole hundredths of a second
	if o.Output.Format.Traits().ConstantRate {
		fps = 30
	}
	if float64(building) < shortest*fps {
		fps /= 2
	}
	if o.MaxFrames > 0 {
		fps = min(fps, max(math.Floor(float64(o.MaxFrames)/shortest), 1))
	}
	return fps
}
