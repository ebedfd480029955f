package encode

import (
	"image"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// An eraser queues the frames of a transparent GIF. A frame cannot draw a clear
// pixel over a coloured one; it can only have its own rectangle cleared once it
// has been shown. So each frame is held back until the next is known. If any
// pixels must go, its rectangle grows to cover them and is cleared, and the next
// frame draws again what should have stayed.
type eraser struct {
	pipeline   *pipeline
	held, next raster.Frame
	delay      int64 // of held
	frames     int
	canvas     raster.Frame // what held is drawn over
	delta      raster.Delta
}

func (e *eraser) add(img image.Image, delay int64) error {
	if err := capture(&e.next, img, e.frames); err != nil {
		return err
	}
	if e.frames++; e.frames > 1 {
		if err := e.queue(&e.next); err != nil {
			return err
		}
	}
	e.held, e.next, e.delay = e.next, e.held, delay
	return nil
}

// flush queues the last frame, which leaves a clear canvas for the first.
func (e *eraser) flush() error { return e.queue(nil) }

func (e *eraser) queue(next *raster.Frame) error {
	j, err := e.pipeline.reserve(e.delay)
	if err != nil {
		return err
	}
	j.frame.CopyWithout(&e.held, image.Rectangle{})
	if j.index > 0 {
		j.canvas, e.canvas = e.canvas, j.canvas
		j.prev = &j.canvas
	}
	if j.cleared = raster.Erased(&e.held, next); !j.cleared.Empty() {
		e.delta.CompareCovering(j.prev, &j.frame, j.cleared)
		j.cleared = e.delta.Bounds
	}
	e.canvas.CopyWithout(&e.held, j.cleared)
	e.pipeline.start(j)
	return nil
}
