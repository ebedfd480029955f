package studio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"time"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode/clip"
)

// The page keeps every frame that it is sent, so that it can scrub.
const (
	maxPreviewFrames = 1800
	maxPreviewBytes  = 256 << 20
	// A larger picture is halved until it is within this.
	maxPreviewPixels = 1080 * 1920
	// True colour costs far more to compress, so it has less.
	maxPreviewColorPixels = 1280 * 720
)

var errPreviewFull = errors.New("the preview is full")

// frame is a picture, and the seconds between which it shows.
type frame struct {
	From    float64    `json:"from"`
	To      float64    `json:"to"`
	View    [4]float64 `json:"view"`    // the cells that it spans, margins included: x, y, width and height
	Picture []byte     `json:"picture"` // a PNG or a JPEG
}

func newFrame(plan *clip.Plan, img image.Image, from, to time.Duration) (*frame, error) {
	most := maxPreviewColorPixels
	if _, paletted := img.(*image.Paletted); paletted {
		most = maxPreviewPixels
	}
	for img.Bounds().Dx()*img.Bounds().Dy() > most {
		img = halve(img)
	}
	var file bytes.Buffer
	var err error
	if rgba, ok := img.(*image.NRGBA); ok && rgba.Opaque() {
		// With no transparency the two types hold the same bytes, and package jpeg is quick only with this one.
		err = jpeg.Encode(&file, (*image.RGBA)(rgba), &jpeg.Options{Quality: 92})
	} else {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	}
	return &frame{from.Seconds(), to.Seconds(), viewAt(plan, from), file.Bytes()}, err
}

func viewAt(plan *clip.Plan, at time.Duration) [4]float64 {
	v, cell := plan.ViewAt(at)
	w, h := float64(plan.Size.X)/cell, float64(plan.Size.Y)/cell
	ends := plan.Area().Min.Add(plan.Area().Max) // the view's middle lies half way between them
	return [4]float64{float64(v.X) + (float64(v.W)-float64(ends.X)/cell)/2, float64(v.Y) + (float64(v.H)-float64(ends.Y)/cell)/2, w, h}
}

// halve takes the mean of each four pixels. A library's resizing costs as much as
// painting a reel's frame does, so opaque pictures are done here, a pixel at a time.
func halve(img image.Image) *image.NRGBA {
	size := img.Bounds().Size().Add(image.Pt(1, 1)).Div(2)
	whole, ok := img.(*image.NRGBA)
	if !ok || whole.Rect.Size() != size.Mul(2) || !whole.Opaque() {
		return imaging.Resize(img, size.X, size.Y, imaging.Box)
	}
	const alternate = 0x00ff00ff00ff00ff // bytes, which leaves room for their sums
	half := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		upper, lower, row := whole.Pix[2*y*whole.Stride:], whole.Pix[(2*y+1)*whole.Stride:], half.Pix[y*half.Stride:]
		for x := range size.X {
			a, b := binary.LittleEndian.Uint64(upper[8*x:]), binary.LittleEndian.Uint64(lower[8*x:])
			mean := func(sums uint64) uint32 { return uint32((sums + sums>>32 + 0x00020002) >> 2 & 0x00ff00ff) }
			binary.LittleEndian.PutUint32(row[4*x:], mean(a&alternate+b&alternate)|mean(a>>8&alternate+b>>8&alternate)<<8)
		}
	}
	return half
}

// frameSender is an encoder that sends frames to the page. Of a long clip it sends an even share.
type frameSender struct {
	plan     *clip.Plan
	send     func(reply) error
	interval time.Duration // it sends one frame in each
	at, due  time.Duration
	bytes    int
}

func newFrameSender(plan *clip.Plan, send func(reply) error) *frameSender {
	return &frameSender{plan: plan, send: send, interval: plan.Duration/maxPreviewFrames + 1}
}

// WriteFrame implements encode.Encoder.
func (s *frameSender) WriteFrame(img *image.Paletted, delay time.Duration) error {
	return s.write(img, delay)
}

// WriteColorFrame implements encode.ColorEncoder.
func (s *frameSender) WriteColorFrame(img *image.NRGBA, delay time.Duration) error {
	return s.write(img, delay)
}

// Close implements encode.Encoder.
func (s *frameSender) Close() error { return nil }

func (s *frameSender) write(img image.Image, delay time.Duration) error {
	if s.bytes > maxPreviewBytes {
		return errPreviewFull
	}
	from := s.at
	if s.at += delay; from < s.due {
		return nil
	}
	s.due = (from/s.interval + 1) * s.interval
	f, err := newFrame(s.plan, img, from, s.at)
	if err != nil {
		return err
	}
	s.bytes += len(f.Picture)
	return s.send(reply{Frame: f})
}
