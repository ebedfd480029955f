// Package svg writes frames of shapes as an SVG that plays with no script.
//
// The frames lie side by side on a sheet, and one CSS animation slides the sheet behind
// a window. So exactly one shows at any time, and the first where nothing is animated.
// A shape or a frame that comes again refers to its first appearance.
package svg

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"
	"time"
)

// The limits of a file, past which browsers labour.
const (
	MaxFrames = 10_000
	MaxBytes  = 10_000_000
)

// End is the last bytes of a file.
const End = "</svg><!--lifegif-->\n"

// ErrTooLarge reports a file that is past a limit.
var ErrTooLarge = fmt.Errorf("an SVG may have %d frames and take %d MB, and this one would pass that; "+
	"ask for less with -n, --step, --view or --trail 0, or write a GIF", MaxFrames, MaxBytes/1_000_000)

// Shape is a path in one colour, or else a group.
type Shape struct {
	X, Y  float64 // how far it is moved
	Faded float32 // from 0 for solid to 1 for gone

	Path  Path
	Color color.NRGBA
	Width float64 // of a stroke along the path; 0 fills it
	// Pitch, if set, breaks a stroke into squares, or with Round into discs, one in the middle of each such length.
	Pitch float64
	Round bool
	Sharp bool // edges are not blended, which would leave seams between shapes that touch

	Group []Shape
	Clip  image.Point // if set, the size outside which a group is hidden
}

// Writer gathers frames, and writes them all at the end.
type Writer struct {
	size           image.Point
	body           bytes.Buffer
	shapes, frames map[string]int // their numbers, by their keys
	written        int            // shapes
	cues           []cue
	length         time.Duration
}

// cue is when a frame comes up.
type cue struct {
	at    time.Duration
	frame int
}

// NewWriter returns a writer of frames of some size.
func NewWriter(size image.Point) *Writer {
	return &Writer{size: size, shapes: map[string]int{}, frames: map[string]int{}}
}

// Add adds a frame that is shown for delay.
func (w *Writer) Add(shapes []Shape, delay time.Duration) error {
	start := w.body.Len()
	fmt.Fprintf(&w.body, `<svg x="%d" y="%d" width="%d" height="%d">`, w.place(len(w.frames)).X, w.place(len(w.frames)).Y, w.size.X, w.size.Y)
	key := w.draw(shapes)
	w.body.WriteString("</svg>\n")
	frame, seen := w.frames[key]
	if seen {
		w.body.Truncate(start)
	} else {
		frame = len(w.frames)
		w.frames[key] = frame
	}
	if len(w.cues) == 0 || w.cues[len(w.cues)-1].frame != frame {
		w.cues = append(w.cues, cue{w.length, frame})
	}
	w.length += delay
	const cueBytes = 64
	if w.body.Len()+cueBytes*len(w.cues) > MaxBytes {
		return ErrTooLarge
	}
	return nil
}

// place returns a frame's corner on the sheet. Rows keep the numbers within a float32's precision.
func (w *Writer) place(frame int) image.Point {
	const columns, gap = 100, 16
	return image.Pt(frame%columns*(w.size.X+gap), frame/columns*(w.size.Y+gap))
}

// draw writes some shapes, and returns a key that is equal only for the same ones.
func (w *Writer) draw(shapes []Shape) string {
	var all strings.Builder
	for _, s := range shapes {
		if len(s.Path)+len(s.Group) == 0 || s.Faded >= 1 {
			continue
		}
		placed := optional(s.X != 0 || s.Y != 0, ` transform="translate(%.6g %.6g)"`, s.X, s.Y) + optional(s.Faded > 0, ` opacity="%.3f"`, 1-s.Faded)
		start, id, clipped := w.body.Len(), w.written, s.Clip != image.Point{}
		w.written++
		w.body.WriteString(optional(placed != "", "<g%s>", placed))
		var key string
		if s.Group == nil {
			key = s.attributes()
			fmt.Fprintf(&w.body, `<path id="s%d"%s/>`, id, key)
		} else {
			fmt.Fprintf(&w.body, `<g id="s%d">%s`, id, optional(clipped, `<svg width="%d" height="%d">`, s.Clip.X, s.Clip.Y))
			key = s.Clip.String() + w.draw(s.Group)
			w.body.WriteString(optional(clipped, "</svg>") + "</g>")
		}
		w.body.WriteString(optional(placed != "", "</g>"))
		if first, seen := w.shapes[key]; seen { // and so were its parts
			w.body.Truncate(start)
			fmt.Fprintf(&w.body, `<use xlink:href="#s%d"%s/>`, first, placed)
			w.written, id = id, first
		}
		w.shapes[key] = id
		fmt.Fprintf(&all, "%d%s,", id, placed)
	}
	return all.String()
}

func (s Shape) attributes() string {
	paint, c, dash := "fill", s.Color, s.Width
	if s.Width > 0 {
		paint = "stroke"
	}
	if s.Round {
		dash = 0
	}
	return fmt.Sprintf(` %s="#%02x%02x%02x"`, paint, c.R, c.G, c.B) + optional(c.A < 255, ` %s-opacity="%.3f"`, paint, float64(c.A)/255) +
		optional(s.Width > 0, ` stroke-width="%.5g"`, s.Width) + optional(s.Round, ` stroke-linecap="round" stroke-linejoin="round"`) +
		optional(s.Pitch > 0, ` stroke-dasharray="%.5g %.5g" stroke-dashoffset="%.5g"`, dash, s.Pitch-dash, (s.Pitch+dash)/2) +
		optional(s.Sharp, ` shape-rendering="crispEdges"`) + ` d="` + s.Path.String() + `"`
}

func optional(wanted bool, format string, args ...any) string {
	if !wanted {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// Finish writes the file, which plays some times, or with 0 for ever.
func (w *Writer) Finish(to io.Writer, plays int) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" fill="none">`+"\n",
		w.size.X, w.size.Y)
	if len(w.cues) > 1 {
		fmt.Fprintf(&out, "<style>@media (prefers-reduced-motion:no-preference){#sheet{animation:play %gs step-end %s forwards}}\n@keyframes play{",
			w.length.Seconds(), cmp.Or(optional(plays > 0, "%d", plays), "infinite"))
		for _, c := range append(w.cues, cue{w.length, w.cues[len(w.cues)-1].frame}) {
			// Rounding down brings a frame up by its time, and not just after.
			fmt.Fprintf(&out, "%g%%{transform:translate(%dpx,%dpx)}", float64(int(1e7*float64(c.at)/float64(w.length)))/1e5, -w.place(c.frame).X, -w.place(c.frame).Y)
		}
		out.WriteString("}</style>\n")
	}
	fmt.Fprintf(&out, "<svg width=\"%d\" height=\"%d\"><g id=\"sheet\">\n%s</g></svg>%s", w.size.X, w.size.Y, &w.body, End)
	_, err := out.WriteTo(to)
	return err
}
