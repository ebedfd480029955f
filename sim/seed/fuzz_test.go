package seed_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/sim/seed"
)

func texts(lists ...[]form) (all []string) {
	for _, forms := range lists {
		for _, f := range forms {
			all = append(all, f.text)
		}
	}
	return all
}

// fuzzFormat checks that whatever is read lies on its board, has clean words, and
// survives a trip through RLE; and that errors are safe to print.
func fuzzFormat(f *testing.F, format seed.Format, samples ...string) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := read(text, seed.Options{Format: format})
		words := s.Name + s.Author + strings.Join(s.Comments, "") + strings.Join(s.Notes, "")
		if err != nil {
			words = err.Error()
		}
		if !utf8.ValidString(words) || strings.ContainsFunc(words, unicode.IsControl) {
			t.Fatalf("unsafe text: %q", words)
		}
		if err != nil || s.Pattern.Population() > 1e5 {
			return
		}
		if box := s.Pattern.Bounds(); !box.In(s.Board.Bounds()) || !box.In(s.Frame) {
			t.Fatalf("cells at %v, with the frame %v and the board %q", box, s.Frame, s.Board)
		} else if max(box.W, box.H) > 1e18 {
			return
		}
		rle, _ := write(t, s, seed.RLE)
		if back := mustRead(t, rle, seed.Options{}); !sameSetup(back.Setup, s.Setup) {
			t.Fatalf("does not read back:\n%s", rle)
		}
	})
}

func FuzzDetect(f *testing.F) {
	fuzzFormat(f, "", append(texts(gridForms, plaintextForms, xyForms, rleForms), life105, life106, mcell, "xq4_153")...)
}

func FuzzRLE(f *testing.F) {
	fuzzFormat(f, seed.RLE, append(texts(rleForms), "#CXRLE Pos=-2,1 Gen=3\nx = 3, y = 1, rule = /2/99:T9,0\nApBqC!")...)
}

func FuzzGrid(f *testing.F)        { fuzzFormat(f, seed.Grid, texts(gridForms)...) }
func FuzzPlaintext(f *testing.F)   { fuzzFormat(f, seed.Cells, texts(plaintextForms)...) }
func FuzzCoordinates(f *testing.F) { fuzzFormat(f, seed.RowCol, texts(xyForms)...) }
func FuzzLife(f *testing.F)        { fuzzFormat(f, seed.Life105, life105, life106) }
func FuzzMCell(f *testing.F)       { fuzzFormat(f, seed.MCell, mcell, mcell+"#BOARD 9x9\n#WRAP 1\n") }
func FuzzApgcode(f *testing.F)     { fuzzFormat(f, seed.Apgcode, "xq4_153/b3s23", "xp2_1w1x1y01z1") }

func FuzzJSON(f *testing.F) {
	fuzzFormat(f, "", `{"rule": "B36/S23", "cells": [{"x": 1, "y": 2, "at": {"alive": true}}, {"x": 0, "y": 0}]}`,
		`[[{"alive": 1}, {"alive": 0}]]`, `[{"pos": [1, 2]}]`, `{"1,0": true}`, `{"a": [".O", "O."], "b": ".O. ..O", "c": ["x", "y"]}`)
}

func FuzzPicture(f *testing.F) {
	samples := []string{"P1\n# a\n2 2\n0110\n", "P4\n8 1\n#", "P2 2 1 15 0 15\n", "P6 1 1 255\nabc"}
	for _, format := range []imaging.Format{imaging.PNG, imaging.GIF, imaging.BMP, imaging.TIFF, imaging.JPEG} {
		samples = append(samples, encode(f, squares(6, 1, white, black, silver), format))
	}
	fuzzFormat(f, seed.Picture, samples...)
}
