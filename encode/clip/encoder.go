package clip

import (
	"bufio"
	"cmp"
	"context"
	"os"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/music"
)

// encodeTo encodes the clip with an encoder that open makes.
func (p *Plan) encodeTo(ctx context.Context, open func(encode.Options) (encode.Encoder, error)) error {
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
	enc, err := open(o)
	if err != nil {
		return err
	}
	return p.Encode(ctx, enc)
}
