package encode

import (
	"cmp"
	"image"
	"io"
	"runtime"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// A job is one frame on its way through a pipeline.
type job struct {
	index int
	delay int64 // in the format's own ticks
	frame raster.Frame
	prev  *raster.Frame // nil for the first
	out   []byte
	done  chan struct{}

	// For a transparent GIF: what the frame is drawn over, and what is cleared after it.
	canvas  raster.Frame
	cleared image.Rectangle
}

// A compressor sets a job's out from the rest. It keeps its scratch memory from
// one job to the next, but nothing that would change the bytes.
type compressor interface{ compress(*job) }

// A pipeline compresses frames in parallel and emits them in order. Its jobs
// form a ring, which bounds memory. Only compression leaves the caller's
// goroutine, so errors need no channel.
type pipeline struct {
	ring           []job
	idle           chan compressor
	emit           func(*job) error
	added, emitted int
}

const (
	// Beyond this many workers, the caller cannot make frames fast enough.
	maxWorkers = 16
	// Huge frames get fewer workers and a shorter queue, to stay near this.
	maxBytesQueued = 64 << 20
)

func newPipeline(p picture, o Options, newCompressor func() compressor, emit func(*job) error) *pipeline {
	frameBytes := p.size.X * p.size.Y
	if p.trueColor() {
		frameBytes *= 4
	}
	fit := max(2, maxBytesQueued/frameBytes)
	workers := min(cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), maxWorkers, fit)
	// One more job than is queued stays in the ring, as the prev of the oldest.
	l := &pipeline{ring: make([]job, min(2*workers+2, fit)+1), idle: make(chan compressor, workers), emit: emit}
	for range workers {
		l.idle <- newCompressor()
	}
	return l
}

func (l *pipeline) job(index int) *job { return &l.ring[index%len(l.ring)] }

// add copies img and starts to compress it, once there is room.
func (l *pipeline) add(img image.Image, delay int64) error {
	j, err := l.reserve(delay)
	if err != nil {
		return err
	}
	if err := capture(&j.frame, img, j.index); err != nil {
		return err
	}
	l.start(j)
	return nil
}

// reserve waits for room, and returns the next job for its frame to be filled in.
func (l *pipeline) reserve(delay int64) (*job, error) {
	if err := l.emitUntil(l.added - len(l.ring) + 2); err != nil {
		return nil, err
	}
	j := l.job(l.added)
	j.index, j.delay, j.done = l.added, delay, make(chan struct{})
	if j.index > 0 {
		j.prev = &l.job(j.index - 1).frame
	}
	return j, nil
}

func (l *pipeline) start(j *job) {
	l.added++
	go func() {
		c := <-l.idle
		c.compress(j)
		l.idle <- c
		close(j.done)
	}()
}

// emitUntil waits until the first n frames have been emitted.
func (l *pipeline) emitUntil(n int) error {
	for ; l.emitted < n; l.emitted++ {
		j := l.job(l.emitted)
		<-j.done
		if err := l.emit(j); err != nil {
			return err
		}
	}
	return nil
}

func (l *pipeline) finish() error { return l.emitUntil(l.added) }

func (l *pipeline) release() {
	for i := l.emitted; i < l.added; i++ {
		<-l.job(i).done
	}
}

func emitTo(w io.Writer) func(*job) error {
	return func(j *job) error {
		_, err := w.Write(j.out)
		return err
	}
}
