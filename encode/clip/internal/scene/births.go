package scene

import (
	"context"
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/music"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
)

// Music returns the piece that goes with the film, for a file of some length.
func (f Film) Music(ctx context.Context, length time.Duration) music.Piece {
	piece := music.Piece{Length: length}
	s, plain := f.plain()
	if t := s.Timeline; plain && t.Seamless() && t.Hold+t.EndHold == 0 {
		piece.Loop = length / time.Duration(t.Plays())
	}
	piece.Moments = func(yield func(music.Moment, error) bool) {
		var listeners []*listener
		shot := -1
		for frame := range f.Frames() {
			in, at := f.ShotAt(frame)
			if in != shot {
				shot, listeners = in, nil
				for _, p := range f.Shots[shot].Panels {
					listeners = append(listeners, newListener(p))
				}
			}
			m, heard := music.Moment{At: f.Elapsed(frame)}, false
			for _, l := range listeners {
				fresh, err := l.hear(ctx, at, f.Style.Size, &m)
				if heard = heard || fresh; err != nil {
					yield(m, err)
					return
				}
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
	panel    Panel
	renderer *Renderer
	index    int
}

// newborn is the shade of a birth, in a style that tells nothing else apart.
const newborn = 1

func newListener(p Panel) *listener {
	s := p.Scene
	s.From.Options.Tinting = nil
	s.Style = paint.Style{Size: s.Style.Size, Moves: s.Style.Moves, States: s.Style.States, Shades: 2, Tween: paint.NoTween}
	s.Style.Palette.Alive, s.Style.Palette.Dying, s.Style.Palette.AgeFrames = make([]color.RGBA, 2), make([]color.RGBA, 1), 2
	return &listener{p, s.Renderer(), -1}
}

// hear adds the births at a time to m, and reports whether a new generation is shown.
func (l *listener) hear(ctx context.Context, at time.Duration, picture image.Point, m *music.Moment) (bool, error) {
	t := l.panel.Timeline
	frame := t.FrameAt(at)
	index := t.Frame(frame).Index
	if index == l.index {
		return false, nil
	}
	if l.index = index; frame == 0 && t.Loop > 0 {
		frame = t.Frames() // which has a generation before it
	}
	f, err := l.renderer.Frame(ctx, frame)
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
