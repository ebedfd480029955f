package raster

import (
	"bytes"
	"image"
)

// Erased returns the bounds of the pixels that have a colour other than 0 in f,
// and colour 0 in next. A nil next erases everything.
func Erased(f, next *Frame) (r image.Rectangle) {
	blank := make([]byte, f.Size.X)
	left, right := 0, 0
	for y := range f.Size.Y {
		if !f.Repeats(y) || next != nil && !next.Repeats(y) {
			after := blank
			if next != nil {
				after = next.Row(y)
			}
			left, right = erasedSpan(f.Row(y), after)
		}
		r = r.Union(image.Rect(left, y, right, y+1))
	}
	return r
}

func erasedSpan(before, after []byte) (left, right int) {
	if bytes.Equal(before, after) {
		return 0, 0
	}
	for right = len(before); right > 0 && (before[right-1] == 0 || after[right-1] != 0); {
		right--
	}
	for left < right && (before[left] == 0 || after[left] != 0) {
		left++
	}
	return left, right
}

// CopyWithout makes f a copy of a paletted frame, with colour 0 within r.
func (f *Frame) CopyWithout(src *Frame, r image.Rectangle) {
	f.reset(src.Size, 1)
	for y := range f.Size.Y {
		if src.Repeats(y) && y != r.Min.Y && y != r.Max.Y {
			f.repeatRow()
			continue
		}
		f.appendRow(src.Row(y))
		if r.Min.Y <= y && y < r.Max.Y {
			clear(f.Row(y)[r.Min.X:r.Max.X])
		}
	}
}
