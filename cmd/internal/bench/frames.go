//go:build unix

package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/disintegration/imaging"
)

const (
	hdFrames, hdFrameBytes = 600, 1920 * 1080 * 3
	// imaging is slow, so it gets one frame in this many.
	pngSample = 6
)

func (b *bench) frames() error {
	if err := b.pngSequence(); err != nil {
		return err
	}
	return b.rawPipe()
}

func (b *bench) pngSequence() error {
	ours, err := b.timed(b.ours(hd + " -o ours/%d.png")...)
	if err != nil {
		return err
	}
	if err := os.Mkdir(b.path("imaging"), 0o777); err != nil {
		return err
	}
	if err := os.Mkdir(b.path("sample"), 0o777); err != nil {
		return err
	}
	var peers time.Duration
	for i := range hdFrames / pngSample {
		sample := b.path(fmt.Sprintf("sample/%d.png", i))
		if err := os.Rename(b.path(fmt.Sprintf("ours/%d.png", i*pngSample+pngSample/2)), sample); err != nil {
			return err
		}
		img, err := imaging.Open(sample)
		if err != nil {
			return err
		}
		drawn := imaging.Clone(img) // as a program that draws with imaging would hold it
		began := time.Now()
		if err := imaging.Save(drawn, b.path(fmt.Sprintf("imaging/%d.png", i))); err != nil {
			return err
		}
		peers += time.Since(began)
	}
	speedRow("hd as PNGs", "`imaging.Save` alone", ours, peers*pngSample, 15)
	sizeRow("A sixth of those", "`imaging.Save`", b.size("sample"), b.size("imaging"), 0.6)
	return b.samePictures("sample/%d.png", "imaging/%d.png")
}

func (b *bench) rawPipe() error {
	if err := os.WriteFile(b.path("frame"), make([]byte, hdFrameBytes), 0o666); err != nil {
		return err
	}
	piped := func(argv ...string) (time.Duration, error) {
		return best(func() (time.Duration, error) {
			o, err := b.once(append([]string{"sh", "-c", `"$@" | wc -c`, "sh"}, argv...)...)
			if got := strings.TrimSpace(o.stdout); err == nil && got != strconv.Itoa(hdFrames*hdFrameBytes) {
				err = fmt.Errorf("%s piped %s bytes", argv[0], got)
			}
			return o.wall, err
		})
	}
	ours, err := piped(b.ours(hd + " --format raw -o -")...)
	if err != nil {
		return err
	}
	cat, err := piped(strings.Fields("cat" + strings.Repeat(" frame", hdFrames))...)
	if err == nil {
		speedRow("hd as raw rgb24 into a pipe", "`cat` of as many bytes", ours, cat, 0.8)
	}
	return err
}
