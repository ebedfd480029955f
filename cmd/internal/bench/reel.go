//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"strings"
)

const reel = "acorn --for reels --duration 15s -o reel.mp4"

// recorder stands in for ffmpeg. Asked to encode, it only keeps the inputs and the
// arguments, so the run's peak memory is lifegif's own.
const recorder = `#!/bin/sh
case "$*" in *rawvideo*pipe:0*) ;; *) exec ffmpeg "$@" ;; esac
for word; do
	case $word in
	pipe:0) cat >frames.yuv; echo frames.yuv ;;
	file:*.pcm) cp "${word#file:}" sound.pcm; echo sound.pcm ;;
	file:*) echo none >"${word#file:}"; echo alone.mp4 ;;
	*) printf '%s\n' "$word" ;;
	esac
done >arguments
`

// reel compares a whole run with what ffmpeg needs for its part alone.
func (b *bench) reel() error {
	if err := os.WriteFile(b.path("recorder"), []byte(recorder), 0o777); err != nil {
		return err
	}
	defer os.Remove(b.path("frames.yuv"))
	recorded, err := b.once(b.ours(reel + " --ffmpeg ./recorder")...)
	if err != nil {
		return err
	}
	arguments, err := os.ReadFile(b.path("arguments"))
	if err != nil {
		return err
	}
	ours, alone, err := inTurn(b.timer(b.ours(reel)), b.timer(strings.Fields("ffmpeg "+string(arguments))))
	if err != nil {
		return err
	}
	// Under a limit on its bit rate, x264 does not give quite the same bytes twice.
	if whole, part := b.size("reel.mp4"), b.size("alone.mp4"); math.Abs(float64(whole)/float64(part)-1) > 0.02 {
		return fmt.Errorf("the reel has %d bytes, but ffmpeg alone wrote %d", whole, part)
	}
	timeRow("A 15 s reel with tween and glow", "ffmpeg alone, on the same frames", ours, alone, 1.3)
	limitRow("Peak memory of lifegif, without ffmpeg", float64(recorded.peak)/1e6, 300, " MB")
	return nil
}
