//go:build unix

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	soupTrails = "--seed 1 --density 0.35 --board 256x256 --cell 4 -n 500 --on-cycle continue"
	soupMono   = soupTrails + " --palette mono --trail 0 --grid none"
	gun        = "gosper-gun --view=-4,-4,64,48 --cell 8 -n 120 --on-cycle continue"
	hd         = "--seed 1 --density 0.35 --size 1920x1080 --cell 4 -n 600"
)

type gifWork struct {
	name, flags  string
	speed, bytes float64 // the targets
}

var gifWorks = []gifWork{{"soup-mono", soupMono, 11, 0.97}, {"soup-trails", soupTrails, 9, 0.93}, {"gun", gun, 0, 1}}

// gif takes all the times first. What is left is slow, and is done side by side.
func (b *bench) gif() error {
	for _, w := range gifWorks {
		if err := b.gifTimes(w); err != nil {
			return err
		}
	}
	var untimed errgroup.Group
	for _, w := range gifWorks {
		untimed.Go(func() error { return b.gifRivals(w) })
	}
	if err := untimed.Wait(); err != nil {
		return err
	}
	for _, w := range gifWorks {
		sizeRow(w.name+" as GIF", "`gifsicle -O3`", b.size(w.name+".gif"), b.size(w.name+"-gifsicle.gif"), w.bytes)
	}
	for _, w := range gifWorks {
		sizeRow(w.name+" as APNG", "our own GIF", b.size(w.name+".apng"), b.size(w.name+".gif"), 0)
	}
	return nil
}

func (b *bench) gifTimes(w gifWork) error {
	ours, err := b.timed(b.ours(w.flags + " -o " + w.name + ".gif")...)
	if err != nil {
		return err
	}
	standard, err := b.encodeAll(w.name+".gif", w.name+"-standard.gif")
	if err != nil {
		return err
	}
	speedRow(w.name+" as GIF", "`gif.EncodeAll` alone", ours, standard, w.speed)
	if w.speed > 0 {
		if err := b.againstBaseline(w.name+" as GIF", w.flags+" -o either.gif"); err != nil {
			return err
		}
	}
	if w.flags == soupTrails {
		return nil // ffmpeg takes long, and about as long as on soup-mono
	}
	ffmpeg, err := b.timed("ffmpeg", "-y", "-i", w.name+"-standard.gif", "-fps_mode", "passthrough",
		"-lavfi", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none", "ffmpeg.gif")
	if err != nil {
		return err
	}
	speedRow(w.name+" as GIF", "ffmpeg's palettegen and paletteuse", ours, ffmpeg, 0)
	return b.samePictures(w.name+".gif", "ffmpeg.gif")
}

// gifRivals makes the files whose sizes are compared.
func (b *bench) gifRivals(w gifWork) error {
	if _, err := b.once("gifsicle", "-O3", w.name+"-standard.gif", "-o", w.name+"-gifsicle.gif"); err != nil {
		return err
	}
	if _, err := b.once(b.ours(w.flags + " -o " + w.name + ".apng")...); err != nil {
		return err
	}
	return b.samePictures(w.name+".gif", w.name+"-standard.gif", w.name+"-gifsicle.gif", w.name+".apng")
}

// encodeAll writes a GIF's frames again, whole, with image/gif, and times only that.
func (b *bench) encodeAll(from, to string) (time.Duration, error) {
	data, err := os.ReadFile(b.path(from))
	if err != nil {
		return 0, err
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	whole := &gif.GIF{Image: flatten(g), Delay: g.Delay}
	var file bytes.Buffer
	took, err := best(func() (time.Duration, error) {
		file.Reset()
		began := time.Now()
		err := gif.EncodeAll(&file, whole)
		return time.Since(began), err
	})
	if err != nil {
		return 0, fmt.Errorf("image/gif: %w", err)
	}
	return took, os.WriteFile(b.path(to), file.Bytes(), 0o666)
}

// flatten lays each frame over those before it, in a palette of only the colours used.
func flatten(g *gif.GIF) (frames []*image.Paletted) {
	var palette color.Palette
	canvas := image.NewPaletted(image.Rect(0, 0, g.Config.Width, g.Config.Height), nil)
	for _, patch := range g.Image {
		var indexes [256]int // each plus 1, once known
		for i, index := range patch.Pix {
			c := patch.Palette[index]
			if _, _, _, alpha := c.RGBA(); alpha == 0 {
				continue
			}
			if indexes[index] == 0 {
				if !slices.Contains(palette, c) {
					palette = append(palette, c)
				}
				indexes[index] = slices.Index(palette, c) + 1
			}
			canvas.SetColorIndex(patch.Rect.Min.X+i%patch.Stride, patch.Rect.Min.Y+i/patch.Stride, uint8(indexes[index]-1))
		}
		frame := *canvas
		frame.Pix = slices.Clone(canvas.Pix)
		frames = append(frames, &frame)
	}
	for _, frame := range frames {
		frame.Palette = palette
	}
	return frames
}
