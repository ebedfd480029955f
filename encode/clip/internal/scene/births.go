package scene

import (
	"context"
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/music"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/palettes"
)

// Music returns the piece that goes with the film, for a file of some length.
func (f Film) Music(ctx context.Context, length time.Duration) music.Piece {
	piece := music.Piece{Length: length}
	if p := f.alone(); p != nil && p.Timeline.Seamless() && p.Timeline.Hold+p.Timeline.EndHold == 0 {
		piece.Loop = length / time.Duration(p.Timeline.Plays())
	}
	piece.Moments = func(yield func(music.Moment, error) bool) {
		var listeners []*listener
		scene := -1
		for frame := range f.Frames() {
			in, at := f.SceneAt(frame)
			if in != scene {
				scene, listeners = in, nil
				for _, p := range f.Scenes[scene].Panels {
					l, err := newListener(ctx, p)
					if err != nil {
						yield(music.Moment{}, err)
						return
					}
					listeners = append(listeners, l)
				}
			}
			m, heard := music.Moment{At: f.Elapsed(frame)}, false
			for _, l := range listeners {
				fresh, err := l.hear(ctx, at, f.Size, &m)
				if err != nil {
					yield(m, err)
					return
				}
				heard = heard || fresh
			}
			if heard && m.At < length && !yield(m, nil) {
				return
			}
		}
	}
	return piece
}

// listener finds the births in a panel, as its own picture would show them.
type listener struct {
	panel  Panel
	reader *Reader
	index  int
}

// newborn is the shade of a birth, in a style that tells nothing else apart.
const newborn = 1

func newListener(ctx context.Context, p Panel) (*listener, error) {
	p.Style = look.Style{Size: p.Style.Size, Moves: p.Style.Moves, States: p.Style.States, Form: look.Form{Shades: 2}, Tween: look.NoTween}
	p.Style.Palette = palettes.Palette{Alive: make([]color.RGBA, 2), Dying: make([]color.RGBA, 1), AgeFrames: 2}
	p.Overlay = overlay.Style{}
	from, err := p.From(ctx)
	from.Options.Tinting = nil
	return &listener{p, NewReader(p, replay.New(from)), -1}, err
}

// hear adds the births at a time to m, and reports whether a new generation is shown.
func (l *listener) hear(ctx context.Context, at time.Duration, picture image.Point, m *music.Moment) (bool, error) {
	t := l.panel.Timeline
	frame := t.FrameAt(at)
	index := t.Frame(frame).Index
	if index == l.index {
		return false, nil
	}
	l.index = index
	if frame == 0 && t.Loop > 0 {
		frame = t.Frames() // which has a generation before it
	}
	f, err := l.reader.Frame(ctx, frame)
	for i, shade := range f.Shades {
		if shade != newborn {
			continue
		}
		x, y := f.Place(float64(i%f.Cols)+0.5, float64(i/f.Cols)+0.5)
		if p := image.Pt(int(x), int(y)).Add(l.panel.At); p.In(image.Rectangle{Max: picture}) {
			m.Births[p.Y*len(m.Births)/picture.Y][p.X*len(m.Births[0])/picture.X]++
		}
	}
	return true, err
}
