package request

import (
	"cmp"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/sim/seed"
)

// Destination is where a clip goes, and in what form.
type Destination struct {
	Path     string
	Unnamed  bool // Path is "" or a folder, and the file is to be named after its seed
	Format   encode.Format
	Sequence bool
	pixels   encode.PixelFormat
}

// Still reports whether it is one picture.
func (d *Destination) Still() bool { return !d.Format.Traits().Timed() && !d.Sequence }

// PatternFormats are the formats that convert writes, by extension.
var PatternFormats = map[string]seed.Format{"rle": seed.RLE, "cells": seed.Cells, "csv": seed.CSV, "mc": seed.Macrocell}

// rawExtensions are those that name a layout of raw frames.
var rawExtensions = map[string]encode.PixelFormat{"rgb": encode.RGB24, "rgba": encode.RGBA, "yuv": encode.YUV420P}

// destination works out what -o, --format and --for mean together.
func (r Request) destination(site *preset.Preset) (*Destination, error) {
	d := &Destination{Path: string(r.Output), Format: flags.Or(r.Format, "")}
	usual := encode.GIF
	if site != nil {
		usual = site.Default
	}
	strip := r.Picture.Strip > 0
	if strip {
		usual = encode.PNG
	}
	switch {
	case d.Path == "":
		d.Format, d.Unnamed = cmp.Or(d.Format, usual), true
	case d.Path == "-":
		if site == nil && !strip || usual.Traits().FileOnly {
			usual = encode.Y4M
		}
		d.Format = cmp.Or(d.Format, usual)
	case output.IsFolder(d.Path):
		if site == nil {
			usual = encode.PNG
		}
		d.Format = cmp.Or(d.Format, usual)
		d.Sequence = d.Format == encode.PNG && !strip
		d.Unnamed = !d.Sequence
	default:
		if err := d.readExtension(usual); err != nil {
			return nil, err
		}
		_, numbered := output.ParseNumbering(d.Path)
		d.Sequence = numbered && d.Format == encode.PNG
	}
	d.pixels = encode.PixelFormat(flags.Or(r.PixFmt, string(d.pixels)))
	return d, r.checkDestination(d)
}

func (d *Destination) readExtension(usual encode.Format) error {
	ext := output.Extension(d.Path)
	if pixels, ok := rawExtensions[ext]; ok {
		d.pixels, ext = pixels, string(encode.Raw)
	}
	for _, known := range encode.Formats() {
		if string(known) == ext {
			d.Format = cmp.Or(d.Format, known)
		}
	}
	if _, isPattern := PatternFormats[ext]; isPattern && d.Format == "" {
		return flags.Usagef("%s would be a pattern file, not an animation; use lifegif convert", d.Path)
	}
	if ext != "" && d.Format == "" {
		return flags.Usagef("%s: lifegif does not write .%s; use .gif, .apng, .png, .svg, .mp4, .webm, .mov, .webp, .y4m or .raw, or give --format",
			d.Path, ext)
	}
	d.Format = cmp.Or(d.Format, usual)
	return nil
}

func (r Request) checkDestination(d *Destination) error {
	switch {
	case d.Still() && r.Picture.Strip == 0 && (r.Time.Generations != 0 || r.Time.Duration != nil):
		return flags.Usagef("a .png is one still, of generation --start; for an animation use -o frames/ or an .apng name")
	case d.Sequence && r.MaxSize > 0:
		return flags.Usagef("--max-size is for a single file, not a PNG sequence")
	case r.PixFmt != nil && d.Format != encode.Raw:
		return flags.Usagef("--pix-fmt is for raw frames, not %s; add --format raw", d.Format)
	case d.Format.Traits().FileOnly && d.Path == "-":
		return ErrMP4Pipe
	}
	return nil
}

// ErrMP4Pipe refuses an MP4 that is not for a file.
var ErrMP4Pipe = flags.Usagef("MP4 cannot go to a pipe, as its index is written last; name a file, or use --format y4m or webm")
