package flags

import (
	"cmp"
	"image"
	"math"
	"strings"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Time says which generations a clip shows, and how fast.
type Time struct {
	Generations Generations `short:"n" help:"How many generations to cover, or all to run until the seed settles; --on-cycle may end a clip sooner. Default: 500, one loop, or 6s of words or a picture." placeholder:"N"`
	Step        Positive    `help:"Draw every K-th generation. Default: 1." placeholder:"K"`
	EndStep     Positive    `help:"Glide from --step to this step." placeholder:"K"`
	FPS         Amount      `name:"fps" help:"Generations drawn a second. Default: 15, and slower for a short loop." placeholder:"F"`
	FrameRate   Amount      `help:"Frames in the file each second; the camera moves on every one. Default: 30 in a video preset, else --fps." placeholder:"R"`
	Tween       *string     `help:"How cells look between two drawn generations: held, blended, or swelling and shrinking. Default: fade." enum:"none,fade,grow" placeholder:"T"`
	Direction   string      `help:"Play the frames in order, last first, or forward and then back." enum:"forward,reverse,bounce" default:"forward" placeholder:"D"`
	Duration    *Length     `help:"The exact length, such as 15s, or sound for that of --sound. It sets -n, or beside -n picks the step and rate." placeholder:"T"`
	Hold        *Duration   `help:"Rest this long on the first frame. Default: 2s for words and pictures, or 1s if you set the length; else 0." placeholder:"T"`
	EndHold     *Duration   `help:"Rest this long on the last frame. Default: 2s for words and pictures in reverse, else 0." placeholder:"T"`
	Plays       Plays       `help:"How often a GIF, APNG or WebP plays. Default: 0, for ever." placeholder:"N"`
	OnCycle     string      `help:"When the seed repeats: draw every frame, stop soon after, or loop. auto loops or stops a GIF, APNG or WebP." enum:"auto,continue,stop,loop" default:"auto" placeholder:"M"`
}

// Timing returns the clip's timing, from a first generation.
func (t Time) Timing(start int64) (clip.Timing, error) {
	timing := clip.Timing{
		Start: start, Generations: int64(t.Generations), Step: int64(t.Step), EndStep: int64(t.EndStep), FPS: float64(t.FPS),
		Duration: time.Duration(Or(t.Duration, 0)), Hold: hold(t.Hold), OnCycle: clip.OnCycle(automatic(t.OnCycle)),
		FrameRate: float64(t.FrameRate), Tween: clip.Tween(Or(t.Tween, "")), Direction: clip.Direction(t.Direction), EndHold: hold(t.EndHold),
	}
	if t.Duration != nil && timing.Duration == 0 {
		return timing, Usagef("--duration must be more than 0")
	}
	return timing, nil
}

func hold(given *Duration) time.Duration {
	if given == nil {
		return 0
	}
	return cmp.Or(time.Duration(*given), clip.NoHold)
}

// Colors says what cells are painted with.
type Colors struct {
	Palette Palette  `help:"A built-in palette, a TOML file, or '#background,#alive[,#trail]'." default:"ember" placeholder:"P" predictor:"palette" path:"maybe"`
	Trail   *Whole   `help:"Frames for which a dead cell glows; 0 is off. Default: the palette's." placeholder:"N"`
	Shades  Positive `help:"The most shades for ages, and for trails. Default: 3 in a GIF, APNG or WebP, else 16." placeholder:"N"`
}

// Picture returns a picture with only its colours set.
func (c Colors) Picture() (p clip.Picture, err error) {
	p.Shades = int(c.Shades)
	if c.Trail != nil {
		p.Trail = cmp.Or(int(*c.Trail), clip.NoTrail)
	}
	p.Palette, err = c.Palette.load()
	return p, err
}

// Picture says how a clip is framed and painted.
type Picture struct {
	Look
	Colors
	Cell    Amount   `help:"Pixels a cell; below 1, as in 1/8, cells share a pixel. Default: up to 32, within 720x720." placeholder:"PX"`
	Size    Size     `help:"The exact size of the picture; cells stay square." placeholder:"WxH"`
	View    View     `help:"A fixed window, in cells. Default: the board, or what the camera picks." placeholder:"X,Y,W,H"`
	EndView View     `help:"Glide from --view to this window." placeholder:"X,Y,W,H"`
	Camera  string   `help:"Hold one view, track the action, or ease out as it grows." enum:"auto,fixed,follow,zoom" default:"auto" placeholder:"C"`
	Grid    *string  `help:"What parts the cells. Default: the palette's, from 6 px a cell." enum:"none,gap,lines" placeholder:"G"`
	Shape   string   `help:"The shape of a cell." enum:"square,round,dot" default:"square" placeholder:"S"`
	Glow    *Share   `help:"How much light spills from live cells, from 0 to 1. Default: 0.5 in a video preset with a dark palette, else 0." placeholder:"G"`
	ColorBy string   `help:"Colour a cell by its age, by when it was born, or by the seed's cells that it comes from." enum:"age,time,origin" default:"age" placeholder:"C"`
	Finish  *string  `help:"What words or a picture rest on: the thing itself, or its cells. Default: solid with --assemble or a video preset, else dots." enum:"solid,dots" placeholder:"F"`
	Caption string   `help:"A title over the picture." placeholder:"TEXT"`
	Counter bool     `help:"Show the generation and population."`
	Graph   bool     `help:"Draw the population so far."`
	Explain bool     `help:"Teach the rule: slowly, each cell's count of neighbours, then its fate, then the change."`
	Strip   Positive `help:"One PNG or SVG of this many drawn generations, side by side." placeholder:"N"`
}

// Picture returns the clip's picture.
func (f Picture) Picture() (clip.Picture, error) {
	p, err := f.Colors.Picture()
	p.Cell, p.Size, p.View, p.EndView = float64(f.Cell), image.Point(f.Size), sim.Rect(f.View), sim.Rect(f.EndView)
	p.Camera, p.Grid, p.Shape = clip.Camera(automatic(f.Camera)), palettes.Grid(Or(f.Grid, "")), clip.Shape(f.Shape)
	p.Caption, p.Counter = strings.ReplaceAll(f.Caption, `\n`, "\n"), f.Counter
	p.Explain, p.Strip = f.Explain, int(min(f.Strip, math.MaxInt32))
	p.Look = f.look()
	p.Graph, p.Glow, p.ColorBy = f.Graph, float64(Or(f.Glow, 0)), clip.ColorBy(f.ColorBy)
	return p, err
}

// Messages says what a command reports.
type Messages struct {
	JSON  bool `name:"json" help:"Print one JSON object on standard output (on standard error with -o -)."`
	Quiet bool `short:"q" help:"Say only errors."`
}

// Workers says how much runs at once.
type Workers struct {
	Jobs Positive `help:"How many workers to run. Default: one for each core." placeholder:"N"`
}

// maxJobs keeps a slip of the finger from taking a frame's memory a million times.
const maxJobs = 256

// Count returns --jobs, or 0 for all cores.
func (w Workers) Count() int { return int(min(w.Jobs, maxJobs)) }
