package encode

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"io/fs"
	"math"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// eachFormat runs a test for each format that can hold many frames.
func eachFormat(t *testing.T, test func(*testing.T, Format)) {
	for _, f := range Formats() {
		if f == PNG || f == SVG {
			continue
		}
		t.Run(string(f), func(t *testing.T) {
			if f.codec() != "" {
				slow(t)
				need(t, "ffmpeg")
			}
			test(t, f)
		})
	}
}

func TestSameBytesForAnyJobs(t *testing.T) {
	l := smallSoup
	l.w, l.h, l.frames = 96, 96, 10
	c := steady(l.draw(), 30)
	eachFormat(t, func(t *testing.T, f Format) {
		for _, o := range []Options{{Format: f}, {Format: f, BitRate: 2e6, Thorough: true}} {
			want := readFile(t, encodedFile(t, o, c))
			for _, o.Jobs = range []int{1, 7} {
				if !bytes.Equal(readFile(t, encodedFile(t, o, c)), want) {
					t.Errorf("%+v gave other bytes", o)
				}
			}
		}
	})
}

func TestFrameIsNotKept(t *testing.T) {
	c := steady(smallSoup.draw(), 30)
	eachFormat(t, func(t *testing.T, f Format) {
		path, o := tempPath(t, "out"), Options{Format: f, Frames: len(c.frames)}
		e, err := NewFile(t.Context(), path, o)
		must(t, err)
		img := image.NewPaletted(c.frames[0].Rect, c.frames[0].Palette)
		for i, frame := range c.frames {
			copy(img.Pix, frame.Pix)
			must(t, e.WriteFrame(img, c.delays[i]))
			clear(img.Pix)
		}
		must(t, e.Close())
		must(t, e.Close())
		wantError(t, e.WriteFrame(img, 0), "after Close")
		if !bytes.Equal(readFile(t, path), readFile(t, encodedFile(t, o, c))) {
			t.Error("reusing the frame changed the file")
		}
	})
}

func TestMemoryDoesNotGrow(t *testing.T) {
	frames := smallSoup.draw()
	for _, f := range []Format{GIF, APNG, Raw, Y4M} {
		e, err := New(t.Context(), io.Discard, Options{Format: f, Frames: 3000, Jobs: 2})
		must(t, err)
		heapAfter := func(n int) int64 {
			for i := range n {
				must(t, e.WriteFrame(frames[i%len(frames)], time.Second/30))
			}
			runtime.GC()
			var m runtime.MemStats
			runtime.ReadMemStats(&m)
			return int64(m.HeapAlloc)
		}
		if before, after := heapAfter(300), heapAfter(2700); after-before > 256<<10 {
			t.Errorf("%s: the heap grew from %d to %d bytes", f, before, after)
		}
		must(t, e.Close())
	}
}

// A fullDisk takes room bytes, and then fails; it also fails to close.
type fullDisk struct{ room int }

func (d *fullDisk) Write(b []byte) (int, error) {
	n := min(len(b), d.room)
	if d.room -= n; n < len(b) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (*fullDisk) Close() error { return syscall.EIO }

func TestFailingWriter(t *testing.T) {
	c := steady(smallSoup.draw(), 30)
	eachFormat(t, func(t *testing.T, f Format) {
		if f == MP4 {
			wantError(t, encodeTo(t.Context(), io.Discard, Options{Format: f}, c), "cannot go to a pipe")
			return
		}
		size := len(encoded(t, Options{Format: f}, c))
		for _, room := range []int{0, size / 2, size - 1} {
			if err := encodeTo(t.Context(), &fullDisk{room}, Options{Format: f}, c); !errors.Is(err, syscall.ENOSPC) {
				t.Errorf("with room for %d bytes of %d, got %v", room, size, err)
			}
		}
	})
	for want, room := range map[error]int{fs.ErrPermission: 0, syscall.ENOSPC: 10, syscall.EIO: 1e6} {
		create := func(int) (io.WriteCloser, error) {
			if room == 0 {
				return nil, fs.ErrPermission
			}
			return &fullDisk{room}, nil
		}
		if err := c.play(NewSequence(create, Options{})); !errors.Is(err, want) {
			t.Errorf("a sequence failed with %v, want %v", err, want)
		}
	}
	if _, err := NewFile(t.Context(), tempPath(t, "no/folder"), Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestCancel(t *testing.T) {
	img := flat(1, 16, 16, green)[0]
	eachFormat(t, func(t *testing.T, f Format) {
		ctx, cancel := context.WithCancel(t.Context())
		e, err := NewFile(ctx, tempPath(t, "out"), Options{Format: f, Frames: 2})
		must(t, err)
		must(t, e.WriteFrame(img, time.Second))
		cancel()
		for _, err := range []error{e.WriteFrame(img, time.Second), e.Close()} {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want it cancelled", err)
			}
		}
	})
}

// An impatient writer cancels as soon as it is written to.
type impatient context.CancelFunc

func (cancel impatient) Write(b []byte) (int, error) { cancel(); return len(b), nil }

func TestCancelDuringALongHold(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := clip{flat(1, 640, 480, green), []time.Duration{1000 * time.Hour}}
	if err := encodeTo(ctx, impatient(cancel), Options{Format: Raw}, c); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func TestBadFrames(t *testing.T) {
	good := flat(1, 4, 4, green)[0]
	stray, short := flat(1, 4, 4, green)[0], flat(1, 4, 4, green)[0]
	stray.Pix[9], short.Pix = 1, short.Pix[:15]
	for _, c := range []struct {
		format Format
		second *image.Paletted
		delay  time.Duration
		want   string
	}{
		{GIF, nil, 0, "frame 1: it has no pixels"},
		{GIF, short, 0, "fewer pixels"},
		{GIF, flat(1, 4, 5, green)[0], 0, "it is 4x5, but the first was 4x4"},
		{GIF, flat(1, 65536, 1, green)[0], 0, "at most 65535"},
		{GIF, flat(1, 4, 4, color.White)[0], 0, "palette differs"},
		{GIF, flat(1, 4, 4, color.Transparent)[0], 0, "not opaque"},
		{GIF, flat(1, 4, 4, make(color.Palette, 256)...)[0], 0, "256 colours"},
		{GIF, stray, 0, "frame 1: row 2 uses colour 1"},
		{Raw, stray, 0, "frame 1: row 2 uses colour 1"},
		{GIF, good, -1, "negative"},
		{GIF, good, 11 * time.Minute, "at most 10m55.35s"},
		{GIF, good, math.MaxInt64, "at most 10m55.35s"},
		{APNG, good, 19 * time.Hour, "at most 18h12m15s"},
		{PNG, good, 0, "holds one frame"},
	} {
		frames := clip{[]*image.Paletted{good, c.second}, []time.Duration{time.Second, c.delay}}
		wantError(t, encodeTo(t.Context(), io.Discard, Options{Format: c.format}, frames), c.want)
	}
	wantError(t, encodeTo(t.Context(), io.Discard, Options{}, clip{}), "no frames")
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[string]Options{
		`no format "avi"`:        {Format: "avi"},
		`no pixel format "gray"`: {PixelFormat: "gray"},
		"1 to 65536":             {Plays: 65537},
		"1 to 65535":             {Format: WebP, Plays: 65536},
		"play -1 times":          {Plays: -1},
		"negative":               {Jobs: -1},
		"NaN frames a second":    {Format: Y4M, Rate: math.NaN()},
		"-2 frames a second":     {Format: Raw, Rate: -2},
	} {
		_, err := New(t.Context(), io.Discard, o)
		wantError(t, err, want)
		wantError(t, Check(t.Context(), o), want)
	}
}
