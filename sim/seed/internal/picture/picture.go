// Package picture turns a picture into cells.
package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

const (
	// With no board, a picture is shrunk to this many cells a side, unless it is small
	// and has only two tones: then someone chose each pixel.
	defaultSide = 240
	twoToneSide = 1024

	smallestLogo = 32 // pixels a side
)

// Options are as in package seed.
type Options struct {
	Width, Height  int
	Threshold      float64
	Dither, Invert bool
	Target         bool
	Dots, MaxDots  int
}

// Cells is a picture as a grid.
type Cells struct {
	Pattern cell.Pattern
	Frame   cell.Rect
	Colors  *image.RGBA // of the live cells; nil if they are all greys
	Artwork func() Artwork
	Notes   []string // how pixels became cells, where that may surprise
}

// Read decodes a picture, and makes live cells of its dark parts, or of all but a logo's ground.
func Read(data string, o Options) (Cells, error) {
	if !(o.Threshold >= 0 && o.Threshold <= 1) {
		return Cells{}, fmt.Errorf("a threshold is from 0 to 1, not %v", o.Threshold)
	}
	img, err := Decode(data)
	if err != nil {
		return Cells{}, err
	}
	paper := whitePaper // the tone that is dead
	if o.Invert {
		paper = blackPaper
	}
	tones := img
	if o.Target && !o.Dither {
		tones = withoutHues(img, paper)
	}
	pixels, silhouette := onPaper(tones, paper)
	level := otsu(pixels)
	if o.Threshold > 0 {
		level = int(math.Ceil(o.Threshold * 255))
	}
	isBitmap := isNetpbm(data) && isTwoTone(pixels)
	// In a board, pale parts may be grid lines or trails, and a dark margin may be alive.
	isBoard := sync.OnceValue(func() bool { return !o.Target && (isBitmap || showsCells(pixels, level)) })
	var mark *logo
	if !o.Invert && !o.Dither && o.Threshold == 0 && !isBitmap {
		mark = findLogo(img)
	}
	if mark != nil && isBoard() {
		mark = nil
	}
	if mark != nil && mark.differs(pixels, level) {
		pixels, level = mark.ink, 128
	}
	grey, origins, note, err := toCells(pixels, level, o, isBitmap)
	if err != nil {
		return Cells{}, err
	}
	cut := level
	if o.Dither {
		grey, cut = dither(grey, o.Threshold), 128
	}
	var cells cell.Builder
	size := grey.Rect.Size()
	for y := range size.Y {
		for x, v := range row(grey, y) {
			if (int(v) < cut) != o.Invert {
				cells.Set(int64(x), int64(y), cell.Alive)
			}
		}
	}
	c := Cells{Pattern: cells.Pattern(), Frame: cell.Rect{W: int64(size.X), H: int64(size.Y)}}
	if c.Pattern.Population() == 0 && slices.Max(pixels.Pix)-slices.Min(pixels.Pix) >= faintLine {
		return Cells{}, errors.New("no cell of the picture came out alive; a larger --board keeps thin parts, and --threshold or --invert picks other tones")
	}
	c.Colors = origins.colors(c, img, func(p image.Point) bool {
		return p.In(pixels.Rect) && (int(pixels.GrayAt(p.X, p.Y).Y) < level) != o.Invert
	})
	c.Artwork = func() Artwork {
		switch {
		case isBoard():
			return Artwork{}
		case mark == nil:
			return origins.artwork(img, findLogo(img))
		}
		return origins.artwork(img, mark)
	}
	for _, text := range []string{note, c.doubt(o, silhouette, mark != nil)} {
		if text != "" {
			c.Notes = append(c.Notes, text)
		}
	}
	return c, nil
}

// showsCells reports whether a picture is pixel art, or so small that each pixel was chosen.
func showsCells(grey *image.Gray, level int) bool {
	art, _ := pixelArt(grey, level)
	return art != nil || max(grey.Rect.Dx(), grey.Rect.Dy()) <= smallestLogo
}

// doubt returns a note if the live cells are not likely to be the ones that were meant.
func (c Cells) doubt(o Options, silhouette, isLogo bool) string {
	switch live := c.Pattern.Population(); {
	case live == 0:
		return "the picture is blank, so no cell came out alive"
	case o.Invert && silhouette:
		return "the picture has no light parts, so --invert made its transparent parts alive"
	case !isLogo && !o.Invert && !o.Dither && o.Threshold == 0 && 3*live > 2*c.Frame.W*c.Frame.H:
		return "most of the picture is dark, and so alive; --invert makes the light parts alive"
	}
	return ""
}

// toCells scales a picture to a pixel for each cell. A bitmap has that already, as
// programs write their boards.
func toCells(grey *image.Gray, level int, o Options, isBitmap bool) (*image.Gray, footprint, string, error) {
	size, board := grey.Rect.Size(), image.Pt(o.Width, o.Height)
	fitted := o.Width > 0 && o.Height > 0
	if o.Target && !fitted {
		dots, origins, note := toDots(grey, level, o)
		return dots, origins, note, nil
	}
	if isBitmap && (!fitted || size.X <= o.Width && size.Y <= o.Height) {
		return grey, stretched(size, size), "", nil
	}
	// A board that divides the picture evenly says how large its squares are.
	divides := fitted && size.X%o.Width == 0 && size == board.Mul(size.X/o.Width)
	if !o.Dither && !divides {
		art, origins := pixelArt(grey, level)
		if art != nil && fitted {
			art, origins = trimMargin(art, origins, board, func(v uint8) bool { return (int(v) < level) != o.Invert })
		}
		if art != nil {
			return art, origins, fmt.Sprintf("read the picture as pixel art, with squares of %.4g px; --board %dx%d reads each pixel as a cell", origins[0].pitch, size.X, size.Y), nil
		}
	}
	if !fitted {
		switch side := max(size.X, size.Y); {
		case side <= defaultSide && isTwoTone(grey) && !seemsEnlarged(grey, level):
			return grey, stretched(size, size), "", nil
		case side <= defaultSide, side <= twoToneSide && isTwoTone(grey):
			return grey, stretched(size, size), fmt.Sprintf("read each of the picture's %dx%d pixels as a cell; --board gives another size", size.X, size.Y), nil
		}
		board = image.Pt(defaultSide, defaultSide)
	}
	scale := min(float64(board.X)/float64(size.X), float64(board.Y)/float64(size.Y), maxSide+1)
	width, height := max(int(math.Round(float64(size.X)*scale)), 1), max(int(math.Round(float64(size.Y)*scale)), 1)
	if err := checkSize(width, height); err != nil {
		return nil, footprint{}, "", fmt.Errorf("fitted to the board: %w", err)
	}
	filter, note := imaging.Box, ""
	if scale > 1 && !isTwoTone(grey) {
		filter = imaging.Linear
	}
	if !fitted {
		note = fmt.Sprintf("shrank the picture to %dx%d cells; --board gives another size", width, height)
	}
	return flatten(imaging.Resize(grey, width, height, filter)), stretched(size, image.Pt(width, height)), note, nil
}

// trimMargin cuts as much from around the live cells as art must lose to fit a board,
// for a plot has a margin that is no part of its grid. It returns nil if they do not fit.
func trimMargin(art *image.Gray, origins footprint, board image.Point, alive func(uint8) bool) (*image.Gray, footprint) {
	live := liveBounds(art, alive)
	if live.Dx() > board.X || live.Dy() > board.Y {
		return nil, origins
	}
	kept := art.Rect
	corner := live.Min.Sub(board.Sub(live.Size()).Div(2))
	if kept.Dx() > board.X {
		kept.Min.X, kept.Max.X = corner.X, corner.X+board.X
	}
	if kept.Dy() > board.Y {
		kept.Min.Y, kept.Max.Y = corner.Y, corner.Y+board.Y
	}
	return flatten(art.SubImage(kept)), origins.from(kept.Min)
}

// dither makes each pixel black or white, and passes the error on to its neighbours.
// A threshold moves the grey at which half are black.
func dither(grey *image.Gray, threshold float64) *image.Gray {
	var img image.Image = grey
	if threshold > 0 && threshold < 1 {
		img = imaging.AdjustGamma(grey, math.Log(threshold)/math.Log(0.5))
	}
	dots := image.NewPaletted(grey.Rect, color.Palette{color.Black, color.White})
	draw.FloydSteinberg.Draw(dots, dots.Rect, img, image.Point{})
	return flatten(dots)
}
