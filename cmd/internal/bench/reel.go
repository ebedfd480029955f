//go:build unix

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

const reelLength = 15 * time.Second

// A reel is a row of the part "reel". A plain one is timed against ffmpeg alone,
// and any other against the plain reel that it varies.
type reel struct {
	name, words string
	plain       string  // the words of that reel, or ""
	atMost      float64 // times as long as its peer; 0 is no target
	megabytes   float64 // the target for lifegif's own peak memory
}

const acornReel, soupReel = "acorn", "--seed 1"

var reels = []reel{
	{"acorn", acornReel, "", 1.4, 300},
	{"soup", soupReel, "", 1.4, 300},
	{"budget", soupReel + " --max-size 10MB", soupReel, 2.2, 300},
	{"stack", acornReel + " --look stack", acornReel, 2.5, 400},
	{"liquid", acornReel + " --look liquid", acornReel, 2.5, 400},
	{"soup-stack", soupReel + " --look stack", soupReel, 2.5, 400},
	{"soup-liquid", soupReel + " --look liquid", soupReel, 2.5, 400},
}

func reelWords(words, output string) string {
	return fmt.Sprintf("%s --for reels --duration %v -o %s", words, reelLength, output)
}

func (b *bench) chooseReels(names string) error {
	b.reels = nil
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(reels, func(r reel) bool { return r.name == name })
		if i < 0 {
			return fmt.Errorf("there is no reel %q", name)
		}
		b.reels = append(b.reels, reels[i])
	}
	return nil
}

func (b *bench) reel() error {
	defer os.Remove(b.path("frames.yuv"))
	for _, r := range b.reels {
		if err := b.reelRows(r); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) reelRows(r reel) error {
	work, words := "`"+r.words+"`", reelWords(r.words, "reel.mp4")
	peer, peak, err := b.record(words)
	if err != nil {
		return err
	}
	against := "ffmpeg alone, on every core"
	if r.plain != "" {
		against, peer = "`"+r.plain+"`", b.ours(reelWords(r.plain, "peer.mp4"))
	}
	var busy float64
	ours, peers, err := inTurn(func() (time.Duration, error) {
		o, err := b.once(b.ours(words)...)
		busy = max(busy, o.processor.Seconds()/o.wall.Seconds())
		return o.wall, err
	}, b.timer(peer))
	if err != nil {
		return err
	}
	timeRow(work, against, ours, peers, r.atMost)
	lengths := 0.0
	if r.plain == "" {
		lengths = 1
	}
	limitRow(work+": time, as a multiple of its length", ours.Seconds()/reelLength.Seconds(), lengths, "×")
	limitRow(work+": cores kept busy", busy, 0, "")
	limitRow(work+": peak memory, without ffmpeg", float64(peak)/1e6, r.megabytes, " MB")
	if r.plain != "" {
		return nil
	}
	// The number of threads changes the bytes a little.
	if whole, part := b.size("reel.mp4"), b.size("peer.mp4"); math.Abs(float64(whole)/float64(part)-1) > 0.02 {
		return fmt.Errorf("the reel has %d bytes, but ffmpeg alone wrote %d", whole, part)
	}
	return b.againstBaseline(work, words)
}

// recorder stands in for ffmpeg. Asked to encode, it keeps the frames and the
// arguments, and fails. So the run's peak memory is lifegif's own.
const recorder = `#!/bin/sh
case "$*" in *rawvideo*pipe:0*) ;; *) exec ffmpeg "$@" ;; esac
cat >frames.yuv
echo "$*" >arguments
echo recorded >&2
exit 1
`

// record returns the command with which ffmpeg does its part of a reel alone, on as
// many threads as it likes, and lifegif's peak memory.
func (b *bench) record(words string) (ffmpeg []string, peak int64, err error) {
	if err := os.WriteFile(b.path("recorder"), []byte(recorder), 0o777); err != nil {
		return nil, 0, err
	}
	o, err := b.once(b.ours(words + " --ffmpeg ./recorder")...)
	if !strings.Contains(fmt.Sprint(err), "recorded") {
		return nil, 0, errors.Join(errors.New("no frames were recorded"), err)
	}
	arguments, err := os.ReadFile(b.path("arguments"))
	arguments = regexp.MustCompile(`-threads \d+|file:.*`).ReplaceAll(arguments, nil)
	return strings.Fields("ffmpeg " + strings.Replace(string(arguments), "pipe:0", "frames.yuv", 1) + " -threads 0 peer.mp4"), o.peak, err
}
