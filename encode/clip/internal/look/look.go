// Package look says how cells become light. It holds the interface of a look, and what
// looks share: inks, and a backdrop of glow and lines. Each look is a folder below it.
package look

import (
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
)

// Choice is a look as it was asked for.
type Choice interface {
	// Wants returns what suits the look, for choices that a request leaves open. The
	// pixels a cell are those asked for, or 0.
	Wants(cell float64) Wants
	// Direct returns the look as it will show a run, and what it then needs.
	Direct(s Style, r Run) (Look, Needs)
}

// Look is one way to show cells. Nothing outside its own folder asks which is on.
type Look interface {
	// Cheaper lists savings, each on top of the last. The mild ones come before a
	// smaller picture, and the drastic ones after.
	Cheaper(s Style) (mild, drastic []Saving)
	// Project says where the cells of a frame land.
	Project(s Style, f *Frame) camera.Projection
	// Painter returns a painter. Several may work at once.
	Painter(s Style) Painter
}

// Turnable is a Look that can be seen from any side.
type Turnable interface {
	// Angles returns the camera's tilt and yaw as the run starts, in degrees.
	Angles() (tilt, yaw float64)
}

// Painter paints frames in one style, in any order.
type Painter interface {
	// Paint returns an *image.NRGBA if the style needs true colour, and else an
	// *image.Paletted. The next call overwrites it.
	Paint(f *Frame) image.Image
}

// Run is what has been decided of a panel before its style.
type Run struct {
	Asked       Form // with zero for what was left open
	Timeline    timeline.Timeline
	Track       camera.Track
	Stream      [2]float64 // the way that a gun fires, as a unit vector; zero for any other seed
	Top         int        // the pixels that words take there, if the look is to make room
	OwnScale    bool       // the size of a cell was asked for
	Marked      bool       // each cell will carry a mark, which must not hide the next
	SelfPlaying bool       // a GIF or the like, which pays for every pixel that changes
}

// Wants is a look's defaults. The zero Wants leaves them as they are for flat squares.
type Wants struct {
	Size     image.Point
	Drawn    int64   // generations
	FPS      float64 // generations drawn a second
	Smooth   bool    // a slow pace gets frames between its generations
	Grid     palettes.Grid
	MaxBytes int64 // for a GIF or the like, if its size is open too
	// Lasting is how many drawn generations stay in sight. The camera then keeps close
	// on them all, and leaves words for the look to make room for.
	Lasting int
	// Loop is how long a loop should last at least, in any format.
	Loop time.Duration
}

// Needs is what a look asks of the rest.
type Needs struct {
	TrueColor bool
	// Colors is the table of a paletted picture, the background first. In true colour
	// it is those that a GIF must have exactly, beside at most Blends more.
	Colors color.Palette
	Blends int
	history.Layering
	Notes []string // on what was asked for that it cannot do
}

// Form is the part of a style that can be given up for a smaller file.
type Form struct {
	Glow   float64
	Shades int // the most in each ramp
	Grid   palettes.Grid
	Trail  int // in drawn generations
}

// NoTrail turns the trail off in a form that is asked for. There 0 leaves a choice open.
const NoTrail = -1

// Saving changes one part of a form.
type Saving func(*Form)

// Frame is all that a look may show in one picture.
type Frame struct {
	history.Cells
	Next  history.Cells // the next drawn generation through the same view, if Phase is not 0
	Phase float64       // how far towards that it is
	Swell float64       // the share by which the glow is stronger than the style says
	Beat  float64       // the camera's clock
	Along float64       // from 0 at the start of the run to 1 at its end, where a loop begins again
}

// Clone returns a copy that outlasts the next frame.
func (f Frame) Clone() Frame {
	f.Cells, f.Next = f.Cells.Clone(), f.Next.Clone()
	return f
}
