package plan

import (
	"image"
	"image/color"
	"time"

	"golang.org/x/image/font/opentype"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Request is what is asked of a scene. Package clip says what each field means.
type Request struct {
	Timing
	Picture
	Medium                   Medium
	MaxFrames                int
	MinDuration, MaxDuration time.Duration
	Keys                     []Key
	Labels                   []paint.Label // of a film, for the camera to leave room
	InStep                   bool          // with other panels, so the pace must not depend on the seed
}

// Timing is clip.Timing.
type Timing struct {
	Start, Generations, Step, EndStep int64
	FPS                               float64
	Duration, Hold                    time.Duration
	OnCycle                           OnCycle
	SlowOscillators                   bool
	SuitPace                          bool
	FrameRate                         float64
	Tween                             paint.Tween
	Direction                         timeline.Direction
	EndHold                           time.Duration
}

// Picture is clip.Picture.
type Picture struct {
	Palette       palettes.Palette
	Trail, Shades int
	Grid          palettes.Grid
	Shape         paint.Shape
	Cell          float64
	Size, Within  image.Point
	View, EndView sim.Rect
	Camera        Camera
	ReadSeed      bool
	Caption       string
	Counter       bool
	LabelArea     image.Rectangle
	Graph         bool
	Font          *opentype.Font
	Glow          float64
	ColorBy       ColorBy
	Origin        func(sim.Point) color.RGBA
	RuleColors    bool
}

// Medium is what planning needs to know of a format. The zero Medium is a series of pictures.
type Medium struct {
	SelfPlaying  bool // it repeats by itself, and gives each frame its own delay
	ConstantRate bool
	Video        bool
	Delays       bool // a frame can be held
	Transparent  bool
	MaxFPS       float64
	Rate         float64 // the least constant rate
}

type (
	// OnCycle says what to do about a seed that repeats.
	OnCycle string
	// Camera says how the view moves.
	Camera string
	// ColorBy says what decides a cell's colour.
	ColorBy string
)

// The values that package clip exports.
const (
	UntilSettled = -1
	NoTrail      = -1

	Continue OnCycle = "continue"
	Stop     OnCycle = "stop"
	Loop     OnCycle = "loop"

	Fixed  Camera = "fixed"
	Follow Camera = "follow"
	Zoom   Camera = "zoom"

	ByAge    ColorBy = "age"
	ByTime   ColorBy = "time"
	ByOrigin ColorBy = "origin"
)

// Glides reports whether the step or the view glides.
func (r Request) Glides() bool { return r.EndStep > 0 || !r.EndView.Empty() || len(r.Keys) > 0 }
