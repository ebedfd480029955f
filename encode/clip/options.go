package clip

import (
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// Options says what clip to make. The zero Options makes a GIF that is framed,
// paced and looped to suit the seed. Most fields mirror a flag of the lifegif
// command, and errors and notes speak of them by that flag's name.
type Options struct {
	Timing
	Picture
	Subject Subject
	World   sim.Options

	Output encode.Options // the plan fills in Frames, and raises Rate to FPS
	Music  bool           // made from the run, for MP4, WebM and MOV
	Sync   bool           // generations step on the hits of Output.Sound, and the glow swells with it
	Site   *Site

	// MaxBytes is a budget for the file. Quality is given up to meet it, never length.
	MaxBytes int64
	// MaxFrames bounds the frames drawn, where Generations or Step is left to the plan.
	MaxFrames int
	// MaxWork bounds the simulation, in the units of sim.World.Work. A clip whose
	// length is left to the plan is shortened to suit; any other fails.
	MaxWork int64
	// Progress, if set, is called often, from the calling goroutine.
	Progress func(Progress)
}

// Subject says what a seed is, beyond its cells.
type Subject struct {
	// Legible is for words or a picture. The clip shows them large, and rests on them.
	Legible bool
	// PastStatic says that Start only skips a soup's opening static. A site's video of one
	// that is nearly over by then starts at 0.
	PastStatic bool
	// Assembly is for the gliders of seed.Assemble. The clip ends on what they build.
	Assembly *seed.Assembly
	// Colors gives the seed's cells their colours under ByOrigin. Where it is nil,
	// or gives a colour of alpha 0, a cell takes one from its place.
	Colors func(sim.Point) color.RGBA
	// Artwork, if set, is what the cells resolve into while the clip rests on them.
	Artwork *seed.Artwork
	// Exact lists a logo's chief colours, if the background shows them. They then come out unchanged.
	Exact []color.RGBA
}

// Site is where a clip will be posted. It decides only what the other options leave
// open. A video for a site is paced to fill its length, and framed for a phone.
type Site struct {
	Safe     image.Rectangle // where words may go, in a picture of exact Size; zero means anywhere
	MaxBytes int64           // a clip that cannot be brought within it is written as it is
	Duration time.Duration   // the usual length
	// MinDuration and MaxDuration bound a length that is rounded to whole loops, or
	// drawn out by a slow pace.
	MinDuration, MaxDuration time.Duration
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
	Duration    time.Duration // the exact length, Hold and EndHold included, or SoundLength
	// Hold and EndHold are rests on the first frame and the last, or NoHold. 0 means what suits the Subject.
	Hold, EndHold time.Duration
	OnCycle       OnCycle
	// FrameRate, if set, is the frames a second. They may fall between drawn generations.
	FrameRate float64
	Tween     Tween
	Direction Direction
}

// The values that are no amount.
const (
	UntilSettled = -1 // as Generations, covers the run until the seed settles
	SoundLength  = -1 // as Duration, that of Output.Sound; in a film, a share of what other scenes leave
	NoHold       = -1 // as Hold or EndHold, turns it off
	NoTrail      = -1 // as Trail, turns it off
)

// OnCycle says what to do about a seed that repeats.
type OnCycle string

// The choices. The zero OnCycle loops a periodic seed and stops any other, in
// formats that play by themselves for ever, and continues in the rest.
const (
	Continue OnCycle = "continue" // every frame asked for
	Stop     OnCycle = "stop"     // until the picture repeats, then a short ending
	Loop     OnCycle = "loop"     // only the cycle, with no seam
)

// Tween is how cells look between two drawn generations.
type Tween string

// The tweens. The zero Tween is Fade.
const (
	NoTween Tween = "none"
	Fade    Tween = "fade"
	Grow    Tween = "grow" // births swell, and deaths shrink
)

// Direction is the order in which frames are played.
type Direction string

// The directions. The zero Direction is Forward.
const (
	Forward Direction = "forward"
	Reverse Direction = "reverse"
	Bounce  Direction = "bounce" // forward, then back without repeating either end
)
