package flags

import (
	"cmp"
	"image"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/encode/clip"
)

// Look says how cells are shown.
type Look struct {
	Name  string   `name:"look" help:"Cells from above, time as a tower of cubes, or cells that melt into drops." enum:"flat,stack,liquid" default:"flat" placeholder:"L"`
	Depth Positive `help:"The layers in a stack, up to 500. Default: enough to fill the picture." placeholder:"N"`
	Tilt  *Degrees `help:"The camera's height over a stack; 90 looks straight down. Default: 30." placeholder:"DEG"`
	Yaw   *Degrees `help:"Its bearing; at 0, x runs to the right. Default: what shows the pattern best." placeholder:"DEG"`
	Orbit *Degrees `help:"How far the bearing turns over the clip; in a loop, whole turns or a sway. Default: a slow drift, and 0 in a GIF." placeholder:"DEG"`
}

func (l Look) look() clip.Look {
	switch l.Name {
	case "stack":
		return clip.Stack{Depth: int(min(l.Depth, 1<<30)), Tilt: (*float64)(l.Tilt), Yaw: (*float64)(l.Yaw), Orbit: (*float64)(l.Orbit)}
	case "liquid":
		return clip.Liquid{}
	}
	return clip.Flat{}
}

// Idle reports whether a flag was given that the look has no use for.
func (l Look) Idle() bool { return l.Name != "stack" && l != Look{Name: l.Name} }

// SoupBoard returns the board of a soup in a picture of some size, or of none, if the
// look needs fewer and larger cells than flat squares do.
func (l Look) SoupBoard(picture image.Point) (Size, bool) {
	const block, drops = 44, 30 // cells across
	switch {
	case l.Name == "stack" && Or(l.Tilt, 0) < 90:
		return Size{X: block, Y: block}, true
	case l.Name == "liquid":
		picture = cmp.Or(picture, image.Pt(4, 3))
		return Size(picture.Mul(drops).Div(min(picture.X, picture.Y))), true
	}
	return Size{}, false
}

// Degrees is an angle.
type Degrees float64

// Decode implements kong.MapperValue.
func (d *Degrees) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, d, "degrees, such as 45 or -22.5", func(text string) (Degrees, bool) {
		angle, ok := parseReal(text)
		return Degrees(angle), ok
	})
}
