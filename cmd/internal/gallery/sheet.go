package gallery

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/palettes"
)

// The layout of a contact sheet, in pixels.
const (
	sheetColumns = 12
	sheetCards   = 8 * sheetColumns
	thumbSide    = cardSide / 2
	labelSize    = 12
	labelHeight  = 22
	gutter       = 8
)

// sheets returns the pages of the contact sheet, and draws those that the folder lacks.
func (r *run) sheets(ctx context.Context, cards []card) ([]sheet, error) {
	pages := slices.Collect(slices.Chunk(cards, sheetCards))
	sheets := make([]sheet, len(pages))
	for i, page := range pages {
		s := &sheets[i]
		for n := 1; n == 1 || !r.mayWrite(s.Output); n++ {
			s.Output = sheetFile(numbered(fmt.Sprintf("sheet-%02d", i+1), n))
		}
		inputs := []string{s.Output}
		for _, c := range page {
			inputs = append(inputs, c.Name, string(c.Files[c.Poster]))
		}
		s.Inputs = digestOfWords(inputs...)
	}
	return sheets, r.each(ctx, "contact sheets", len(pages), func(ctx context.Context, i int) error {
		s := &sheets[i]
		if old, ok := r.folder.sheet(s.Inputs); ok {
			*s = old
			return nil
		}
		b := r.folder.newBatch()
		defer b.discard()
		if err := b.write(ctx, s.Output, func(w io.Writer) error { return r.writeSheet(ctx, w, pages[i]) }); err != nil {
			return err
		}
		s.Files = b.files
		return b.commit(manifest{Sheets: []sheet{*s}})
	})
}

// writeSheet lays out the cards' posters, each above its name.
func (r *run) writeSheet(ctx context.Context, w io.Writer, cards []card) error {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: labelSize, DPI: 72})
	if err != nil {
		return err
	}
	paper := r.palette.Background
	ink := inkOn(paper)
	columns := min(int(math.Ceil(math.Sqrt(1.5*float64(len(cards))))), sheetColumns, len(cards))
	rows := (len(cards) + columns - 1) / columns
	pitch := image.Pt(thumbSide+gutter, thumbSide+labelHeight+gutter)
	page := image.NewRGBA(image.Rect(0, 0, gutter+columns*pitch.X, gutter+rows*pitch.Y))
	fill(page, page.Rect, palettes.Ramp(0.1, paper, ink))
	pen := font.Drawer{Dst: page, Src: image.NewUniform(ink), Face: face}

	for i, c := range cards {
		poster, err := readPoster(r.folder.path(c.Poster))
		if err != nil {
			return err
		}
		tile := image.Rect(0, 0, thumbSide, thumbSide).Add(image.Pt(gutter+i%columns*pitch.X, gutter+i/columns*pitch.Y))
		thumb := thumbnail(poster, thumbSide)
		fill(page, tile, paper)
		draw.Draw(page, thumb.Rect.Add(tile.Min).Add(tile.Size().Sub(thumb.Rect.Size()).Div(2)), thumb, image.Point{}, draw.Over)

		label := c.Name
		for n := len(label); pen.MeasureString(label).Ceil() > thumbSide; n-- {
			label = shorten(c.Name, n)
		}
		pen.Dot = fixed.P(tile.Min.X+(thumbSide-pen.MeasureString(label).Ceil())/2, tile.Max.Y+labelSize+4)
		pen.DrawString(label)
	}
	enc, err := encode.New(ctx, w, encode.Options{Format: encode.PNG, Jobs: 1})
	if err != nil {
		return err
	}
	// The page is opaque, so its pixels are the same in either form.
	return cmp.Or(enc.(encode.ColorEncoder).WriteColorFrame((*image.NRGBA)(page), 0), enc.Close())
}

func fill(img draw.Image, r image.Rectangle, c color.RGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// inkOn returns a grey that can be read on paper.
func inkOn(paper color.RGBA) color.RGBA {
	if color.GrayModel.Convert(paper).(color.Gray).Y < 128 {
		return color.RGBA{220, 220, 226, 255}
	}
	return color.RGBA{32, 32, 38, 255}
}
