package typeset

import (
	"image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/srwiley/rasterx"
)

func TestPaintsBecomeFlatLayers(t *testing.T) {
	colored := *builtIn().face.Font
	colored.CPAL = font.CPAL{{{Red: 200, Alpha: 255}, {Blue: 100, Alpha: 255}}}
	f := flattener{face: font.NewFace(&colored)}
	id, _ := colored.NominalGlyph('l')
	const one = 1 << 14
	fade := tables.PaintLinearGradient{ColorLine: tables.ColorLine{ColorStops: []tables.ColorStop{{Alpha: one}, {PaletteIndex: 1, Alpha: one}}}}
	f.add(tables.PaintComposite{
		CompositeMode: tables.CompositeSrcOver,
		BackdropPaint: tables.PaintColrLayersResolved{{GlyphID: uint16(id), PaletteIndex: 1}},
		SourcePaint:   tables.PaintScaleUniformAroundCenter{Scale: one / 2, CenterX: 1000, Paint: tables.PaintGlyph{GlyphID: uint16(id), Paint: fade}},
	}, place{Matrix2D: rasterx.Identity})
	if len(f.layers) != 2 || f.layers[0].Color != (color.NRGBA{0, 0, 100, 255}) || f.layers[1].Color != (color.NRGBA{100, 0, 50, 255}) {
		t.Fatalf("got %v", f.layers)
	}
	plain, halved := f.layers[0].outline[0].Args[0], f.layers[1].outline[0].Args[0]
	if halved.X != plain.X/2+500 || halved.Y != plain.Y/2 {
		t.Errorf("%v became %v", plain, halved)
	}
}
