package plan

import (
	"context"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// Request is what is asked of a film. Package clip says what each field means.
type Request struct {
	Delivery
	Scenes []SceneRequest
	Size   image.Point
	// LookSized is set if a look chose the Size. It then has a budget of its own, of MaxBytes.
	LookSized bool
	MaxBytes  int64
	// Rate, if set, is the frames a second at which the scenes are sampled.
	Rate float64
	// Only, if set, is the one time that will be drawn. Scenes that cannot bear on it are left unplanned.
	Only *time.Duration
}

// SceneRequest is what is asked of one scene.
type SceneRequest struct {
	Panels []PanelRequest
	Labels []overlay.Label
	FadeIn bool
}

// PanelRequest is what is asked of one world in a scene.
type PanelRequest struct {
	Timing
	Picture
	Subject
	Load   func(context.Context) (sim.Setup, error)
	Replay replay.Options
	Keys   []Key
	Labels []overlay.Label

	// The film fills in the rest.
	Delivery
	siteLength bool // the Duration is the site's
	briefly    bool // it is of words or a picture, and its length is ours
	openHold   bool // the Hold is ours
	openRate   bool // a lesson's FrameRate is ours
	wants      look.Wants
	asClip     bool            // it is planned as it would be with no film around it
	inStep     bool            // with other panels, so the pace must not depend on the seed
	ruleColors bool            // no palette was chosen
	within     image.Point     // what a picture of free size should fit in, if not the usual
	largest    float64         // and its largest cell, likewise
	taught     *overlay.Lesson // under Explain
}

// Timing is clip.Timing.
type Timing struct {
	Start, Generations, Step, EndStep int64
	FPS, FrameRate                    float64
	Duration, Hold, EndHold           time.Duration
	OnCycle                           OnCycle
	Tween                             look.Tween
	Direction                         timeline.Direction
}

// Picture is clip.Picture.
type Picture struct {
	Look look.Choice
	look.Form
	Palette        palettes.Palette
	Shape          look.Shape
	ColorBy        ColorBy
	Cell           float64
	Size           image.Point
	View, EndView  sim.Rect
	Camera         Camera
	Caption        string
	Counter, Graph bool
	Explain        bool
	Strip          int
	Font           *typeset.Font
}

// Subject is clip.Subject.
type Subject struct {
	Legible    bool
	PastStatic bool
	Assembly   *seed.Assembly
	Colors     func(sim.Point) color.RGBA
	Artwork    *seed.Artwork
	Exact      []color.RGBA
}

// Delivery is where a film is going.
type Delivery struct {
	Medium    Medium
	Site      Site
	MaxFrames int
}

// Medium is what planning needs to know of a format. The zero Medium is a series of pictures.
type Medium struct {
	SelfPlaying  bool // it repeats by itself, and gives each frame its own delay
	ConstantRate bool
	Video        bool
	Delays       bool // a frame can be held
	Transparent  bool
	Vector       bool // frames are shapes
	MaxFPS       float64
	Rate         float64 // the least constant rate
}

// Site is clip.Site, or zero for none.
type Site struct {
	Given bool
	// Feed is set for a site's video, which must hold the eye on a phone: the pace is
	// shaped to fill the length, and the camera keeps closer.
	Feed                               bool
	Safe                               image.Rectangle
	Duration, MinDuration, MaxDuration time.Duration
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
	NoHold       = -1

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

// glides reports whether the step or the view glides.
func (r PanelRequest) glides() bool { return r.EndStep > 0 || !r.EndView.Empty() || len(r.Keys) > 0 }

// Clone returns a request whose panels can be changed.
func (r Request) Clone() Request {
	r.Scenes = slices.Clone(r.Scenes)
	for i := range r.Scenes {
		r.Scenes[i].Panels = slices.Clone(r.Scenes[i].Panels)
	}
	return r
}

// Panels returns those of every scene.
func (r Request) Panels() (list []*PanelRequest) {
	for _, s := range r.Scenes {
		for i := range s.Panels {
			list = append(list, &s.Panels[i])
		}
	}
	return list
}
