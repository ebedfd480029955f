package studio

import (
	"context"
	"fmt"
	"time"
)

// music is the --sound that is no file.
const music = "life"

// maxPreviewSound bounds what the page holds, which is 23 MB a minute.
const maxPreviewSound = 10 * time.Minute

// sound sends the samples of the clip's sound.
func (s *Studio) sound(ctx context.Context, c call) error {
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	_, plan, _, err := planClip(ctx, c.real, nil)
	if err != nil {
		return err
	}
	if plan.Duration > maxPreviewSound {
		return fmt.Errorf("the preview plays the sound of clips of up to %v minutes; an export has no such limit", maxPreviewSound.Minutes())
	}
	return plan.WriteSound(ctx, soundSender(c.send))
}

type soundSender func(reply) error

// Write implements io.Writer.
func (send soundSender) Write(samples []byte) (int, error) {
	return len(samples), send(reply{Sound: samples})
}
