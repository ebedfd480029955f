package clip

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/music"
)

// WriteSound writes the clip's sound alone, as encode.WriteSound does.
func (p *Plan) WriteSound(ctx context.Context, w io.Writer) error {
	return p.withOutput(ctx, func(o encode.Options) error { return encode.WriteSound(ctx, w, o) })
}

// withOutput calls use with the encoder's options, which name the music if there is any.
func (p *Plan) withOutput(ctx context.Context, use func(encode.Options) error) error {
	o := p.Output
	if p.options.Music { // ffmpeg reads sound from a file
		f, err := os.CreateTemp("", "lifegif-*.wav")
		if err != nil {
			return err
		}
		defer os.Remove(f.Name())
		w := bufio.NewWriter(f)
		if err := cmp.Or(music.Write(w, p.clip.Music(ctx, p.Duration)), w.Flush(), f.Close()); err != nil {
			return err
		}
		o.Sound, o.SoundNoFade = f.Name(), true
	}
	return use(o)
}
