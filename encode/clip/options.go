package clip

import (
	"image"
	"image/color"
	"time"

	"golang.org/x/image/font/opentype"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Options says what clip to make. The zero Options makes a GIF that is framed,
// paced and looped to suit the seed. Most fields mirror a flag of the lifegif
// command, and errors and notes speak of them by that flag's name.
type Options struct {
	Timing
	Picture
	Output encode.Options // the plan fills in Frames, and raises Rate to FPS
	World  sim.Options
	Music  bool // made from the run, for MP4, WebM and MOV

	// MaxBytes is a budget for the file. Quality is given up to meet it, never length.
	MaxBytes int64
	// SoftBudget makes MaxBytes yield to the other options: those that are set are
	// kept, and a clip that then cannot fit is written as it is.
	SoftBudget bool
	// MaxFrames bounds the frames drawn, where Generations or Step is left to the plan.
	MaxFrames int
	// MinDuration and MaxDuration bound a length that the plan rounds to whole loops,
	// or draws out with a slow pace.
	MinDuration, MaxDuration time.Duration
	// MaxWork bounds the simulation, in the units of sim.World.Work. A clip whose
	// length is left to the plan is shortened to suit; any other fails.
	MaxWork int64
	// Progress, if set, is called often, from the calling goroutine.
	Progress func(Progress)
}

// Progress tells how far a stage of the work has come.
type Progress struct {
	Stage       Stage
	Done, Total int64
}

// Stage is a kind of work. A stage may be met more than once.
type Stage string

// The stages.
const (
	Simulating Stage = "simulating" // a long jump, counted in generations
	Rendering  Stage = "rendering"  // counted in frames
)

// Timing says which generations to show, and how fast.
type Timing struct {
	Start       int64
	Generations int64         // how many to cover, or UntilSettled; 0 means 500, or a whole loop
	Step        int64         // generations from frame to frame
	EndStep     int64         // if set, the step glides to this
	FPS         float64       // generations drawn a second
	Duration    time.Duration // the exact length, Hold and EndHold included
	Hold        time.Duration // a rest on the first frame
	OnCycle     OnCycle
	// SlowOscillators gives a short oscillator the pace of its loop, even when
	// the clip is not one.
	SlowOscillators bool
	// SuitPace shapes a pace that was left open to fill a Duration: a long run eases
	// in and out, and a short life is slowed. The camera keeps closer, too.
	SuitPace bool

	// FrameRate, if set, is the frames a second. They may fall between drawn generations.
	FrameRate float64
	Tween     Tween
	Direction Direction
	EndHold   time.Duration // a rest on the last frame
}

// UntilSettled is the Timing.Generations that covers the run until the seed settles.
const UntilSettled = plan.UntilSettled

// OnCycle says what to do about a seed that repeats.
type OnCycle = plan.OnCycle

// The choices. The zero OnCycle loops a periodic seed and stops any other, in
// formats that play by themselves for ever, and continues in the rest.
const (
	Continue = plan.Continue // every frame asked for
	Stop     = plan.Stop     // until the picture repeats, then a short ending
	Loop     = plan.Loop     // only the cycle, with no seam
)

// Tween is how cells look between two drawn generations.
type Tween = paint.Tween

// The tweens. The zero Tween is Fade.
const (
	NoTween = paint.NoTween
	Fade    = paint.Fade
	Grow    = paint.Grow // births swell, and deaths shrink
)

// Direction is the order in which frames are played.
type Direction = timeline.Direction

// The directions. The zero Direction is Forward.
const (
	Forward = timeline.Forward
	Reverse = timeline.Reverse
	Bounce  = timeline.Bounce // forward, then back without repeating either end
)

// Picture says how to frame and paint.
type Picture struct {
	Palette palettes.Palette
	Trail   int // frames for which a dead cell glows, or NoTrail; 0 means the palette's
	Shades  int // the most in the age ramp and in the trail ramp
	Grid    palettes.Grid
	Shape   Shape

	Cell    float64     // pixels a cell; below 1, cells share a pixel
	Size    image.Point // the exact size
	Within  image.Point // what the picture should fit in when neither is set; 0 means 720×720
	View    sim.Rect
	EndView sim.Rect // if set, the view glides to this
	Camera  Camera
	// ReadSeed says that the seed is words or a picture, so a camera that is left open shows it large and in the middle.
	ReadSeed bool

	Caption   string
	Counter   bool            // show generation and population
	LabelArea image.Rectangle // where those may go in a picture of exact Size; 0 means anywhere
	Graph     bool            // show the population so far
	Font      *opentype.Font  // of the caption and of a film's labels; nil means Go Bold

	Glow    float64 // how much light spills from live cells, from 0 to 1
	ColorBy ColorBy
	// Origin gives the seed's cells their colours under ByOrigin. Where it is nil,
	// or gives a colour of alpha 0, a cell takes one from its place.
	Origin func(sim.Point) color.RGBA
	// RuleColors draws a rule in its own colours, if it has any. So does the zero Palette.
	RuleColors bool
}

// ColorBy says what decides a cell's colour.
type ColorBy = plan.ColorBy

// The choices. The zero ColorBy is ByAge.
const (
	ByAge    = plan.ByAge
	ByTime   = plan.ByTime   // the hue turns with the generation of birth
	ByOrigin = plan.ByOrigin // a newborn blends the colours of its parents
)

// NoTrail is the Picture.Trail that turns trails off.
const NoTrail = plan.NoTrail

// Shape is the outline of a cell.
type Shape = paint.Shape

// The shapes. The zero Shape is Square.
const (
	Square = paint.Square
	Round  = paint.Round
	Dot    = paint.Dot
)

// Camera says how the view moves.
type Camera = plan.Camera

// The cameras. The zero Camera picks among them.
const (
	Fixed  = plan.Fixed
	Follow = plan.Follow
	Zoom   = plan.Zoom // eases out as the pattern grows
)
