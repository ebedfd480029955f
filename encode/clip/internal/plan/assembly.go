package plan

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
)

const (
	// assemblyRest is the time to take in a finished picture.
	assemblyRest = 2 * time.Second
	// longestTail is the most generations that a glider's trail shows. More would hide the picture.
	longestTail = 64
)

// directAssembly fills in what was left open of a clip of gliders that build a picture.
func (r *PanelRequest) directAssembly(asked Timing) {
	a := r.Assembly
	if r.Camera == "" || r.Camera == Fixed {
		r.frameAssembly()
	}
	r.Palette.Alive = boldestLast(r.Palette)
	if r.Generations > 0 || r.EndStep > 0 || r.OnCycle == Loop {
		return
	}
	r.Duration = asked.Duration // a site's length gives way to the picture's
	r.paceAssembly(asked, max(a.Generations-r.Start, 0))
}

// boldestLast returns a palette's ages, turned round if its newborns stand out most.
// The blocks are the only cells that grow old, and they are what is to be read.
func boldestLast(p palettes.Palette) []color.RGBA {
	grey := func(c color.RGBA) float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) }
	contrast := func(c color.RGBA) float64 { return math.Abs(grey(c) - grey(p.Background)) }
	ages := slices.Clone(p.Alive)
	if contrast(ages[0]) > contrast(ages[len(ages)-1]) {
		slices.Reverse(ages)
	}
	return ages
}

// paceAssembly covers the generations of the building, and then some frames in which
// nothing moves, for the last trails to fade.
func (r *PanelRequest) paceAssembly(asked Timing, building int64) {
	fps := cmp.Or(r.FPS, r.assemblyFPS(building))
	still := float64(max(r.Palette.AgeFrames, cmp.Or(r.Trail, r.Palette.TrailFrames)) + 1)
	rest := r.restWithin(assemblyRest, 4)
	passes := 1.0
	switch {
	case r.Direction == timeline.Bounce:
		// The picture falls in the middle of the clip, where there is no frame to hold.
		passes, still = 2, still+math.Floor(rest.Seconds()*fps/2)
	case r.Direction == timeline.Reverse && asked.Hold == 0:
		r.Hold = rest
	case r.Direction != timeline.Reverse && asked.EndHold == 0:
		r.EndHold = rest
	}

	frames := assemblySeconds(building, passes) * fps
	if r.Duration > 0 {
		frames = (r.Duration - r.Hold - r.EndHold).Seconds() * fps / passes
	}
	frames = math.Floor(min(frames, float64(cmp.Or(r.MaxFrames, math.MaxInt32))/passes))
	step := cmp.Or(r.Step, max(int64(math.Ceil(float64(building)/max(frames-still, frames/2, 1))), 1))
	covered := building + step*int64(still)
	switch {
	case r.Duration == 0:
		r.Generations, r.Step, r.FPS = covered, step, fps
	case r.FPS == 0:
		r.Generations = covered // the plan finds the pace that fills the length
	default:
		r.Step = step
	}
	r.OnCycle = cmp.Or(r.OnCycle, Continue)
	r.Palette.TrailFrames = min(r.Palette.TrailFrames, int(max(longestTail/step, 1)))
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
func (r PanelRequest) assemblyFPS(building int64) float64 {
	const shortest = 4 // seconds
	fps := 25.0        // a GIF's delays are whole hundredths of a second
	if r.Medium.ConstantRate {
		fps = 30
	}
	if float64(building) < shortest*fps {
		fps /= 2
	}
	if r.MaxFrames > 0 {
		fps = min(fps, max(math.Floor(float64(r.MaxFrames)/shortest), 1))
	}
	return fps
}
