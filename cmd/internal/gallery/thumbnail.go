package gallery

import (
	"fmt"
	"image"
	"image/png"
	"os"
)

func readPoster(path string) (*image.Paletted, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := png.Decode(file)
	if poster, ok := img.(*image.Paletted); ok || err != nil {
		return poster, err
	}
	return nil, fmt.Errorf("%s is not a poster of this gallery; remove it and run the command again", path)
}

// thumbnail shrinks a poster to fit a square, if it is larger. Each pixel is the mean of
// those under it. A colour is a word with 16 bits to a channel, so one addition sums all
// four; general resizers are slow over a palette.
func thumbnail(poster *image.Paletted, side int) *image.RGBA {
	const mostAcross = 16 // pixels that are summed each way, so that no channel overflows
	var colors [256]uint64
	for i, c := range poster.Palette {
		r, g, b, a := c.RGBA()
		colors[i] = uint64(r>>8) | uint64(g>>8)<<16 | uint64(b>>8)<<32 | uint64(a>>8)<<48
	}
	from := poster.Rect.Size()
	to := from.Mul(side).Div(max(from.X, from.Y, side))
	thumb := image.NewRGBA(image.Rect(0, 0, max(to.X, 1), max(to.Y, 1)))
	edges := func(from, to int) (at []int) {
		for i := range to + 1 {
			at = append(at, i*from/to)
		}
		return at
	}
	columns, rows := edges(from.X, thumb.Rect.Dx()), edges(from.Y, thumb.Rect.Dy())
	for y := range thumb.Rect.Dy() {
		for x := range thumb.Rect.Dx() {
			w, h := min(columns[x+1]-columns[x], mostAcross), min(rows[y+1]-rows[y], mostAcross)
			var sum uint64
			for row := rows[y]; row < rows[y]+h; row++ {
				for _, index := range poster.Pix[row*poster.Stride+columns[x]:][:w] {
					sum += colors[index]
				}
			}
			mean := func(shift int) uint8 { return uint8((uint32(uint16(sum>>shift)) + uint32(w*h/2)) / uint32(w*h)) }
			*(*[4]uint8)(thumb.Pix[y*thumb.Stride+4*x:]) = [4]uint8{mean(0), mean(16), mean(32), mean(48)}
		}
	}
	return thumb
}
