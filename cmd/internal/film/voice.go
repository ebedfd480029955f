package film

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
)

// voice is a scene's audio file, which is not yet read.
type voice struct {
	place
	file string
}

func readVoice(n *node) (*voice, error) {
	file, err := text(n)
	return &voice{n.place, request.InFolder(filepath.Dir(n.path), file)}, err
}

// voice returns the path of a voice, if it may and can be read.
func (j *Job) voice(ctx context.Context, v *voice) (string, error) {
	if v == nil {
		return "", nil
	}
	err := j.bounds.folders.admit(v.file)
	if err == nil {
		_, _, err = encode.Options{Sound: v.file, FFmpeg: j.Options.Output.FFmpeg}.MeasureSound(ctx, time.Second/10)
	}
	j.Inputs = append(j.Inputs, v.file)
	return v.file, v.blame(err)
}

// timedBySound reports whether a sound bears on the frames of p, or of a part of it.
func (p *part) timedBySound() bool {
	return p.voice != nil || p.flags.TimedBySound() || slices.ContainsFunc(p.parts, (*part).timedBySound)
}
