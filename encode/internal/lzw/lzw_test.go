package lzw

import (
	"bytes"
	"compress/lzw"
	"io"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// A band is a row, and how often it comes.
type band struct {
	row   []byte
	count int
}

// noise returns bands of cells, of which a share has a random colour.
func noise(rng *rand.Rand, o Options, rows, cell int, share float64) (bands []band) {
	for range rows {
		var row []byte
		for len(row) < o.Width {
			colour := 0
			if rng.Float64() < share {
				colour = rng.IntN(1 << o.LitWidth)
			}
			row = append(row, bytes.Repeat([]byte{byte(colour)}, cell)...)
		}
		bands = append(bands, band{row[:o.Width], cell})
	}
	return bands
}

// mostStrings returns the largest table of a decoder that never stops adding to it.
func mostStrings(data []byte, litWidth int) (most int) {
	clearCode := 1 << litWidth
	width, size := litWidth+1, clearCode+1
	for at := 0; ; {
		code := 0
		for bit := range width {
			code |= int(data[(at+bit)/8]>>((at+bit)%8)&1) << bit
		}
		switch at += width; code {
		case clearCode:
			width, size = litWidth+1, clearCode+1
		case clearCode + 1:
			return most
		default:
			size++
			most, width = max(most, size), min(bits.Len(uint(size)), maxWidth)
		}
	}
}

// compress checks that the standard decoder gets the pixels back. It returns
// our bytes, and those of the standard encoder.
func compress(t *testing.T, e *Encoder, o Options, bands []band) (ours, plain []byte) {
	t.Helper()
	var pixels []byte
	e.Start(nil, o)
	for _, b := range bands {
		var runs []raster.Run
		for x, colour := range b.row {
			if x+1 == len(b.row) || b.row[x+1] != colour {
				runs = append(runs, raster.NewRun(x+1, int(colour)))
			}
		}
		e.WriteRows(runs, b.count)
		pixels = append(pixels, bytes.Repeat(b.row, b.count)...)
	}
	ours = e.Finish()
	got, err := io.ReadAll(lzw.NewReader(bytes.NewReader(ours), lzw.LSB, o.LitWidth))
	if err != nil || !bytes.Equal(got, pixels) {
		t.Fatalf("%+v: decoded %d pixels of %d, error %v", o, len(got), len(pixels), err)
	}
	if n := mostStrings(ours, o.LitWidth); n > 8192 {
		t.Fatalf("%+v: stb_image would need %d strings", o, n)
	}
	var standard bytes.Buffer
	w := lzw.NewWriter(&standard, lzw.LSB, o.LitWidth)
	if _, err := w.Write(pixels); err != nil || w.Close() != nil {
		t.Fatal("the standard encoder failed:", err)
	}
	return ours, standard.Bytes()
}

// The end code must have the right width wherever the input stops, and on noise
// there is nothing to choose until the table is full.
func TestEveryLengthUpToAFullTable(t *testing.T) {
	var e Encoder
	stride := 1
	if testing.Short() {
		stride = 37
	}
	for _, o := range []Options{{LitWidth: 2, Width: 600}, {LitWidth: 8, Width: 4300}} {
		row := noise(rand.New(rand.NewPCG(1, 1)), o, 1, 1, 1)[0].row
		for ; o.Width > 0; o.Width -= stride {
			ours, plain := compress(t, &e, o, []band{{row[:o.Width], 1}})
			if o.Width < 3800 && !bytes.Equal(ours, plain) {
				t.Fatalf("%+v: the bytes differ from the standard encoder's", o)
			}
		}
	}
}

func randomPicture(t *testing.T, e *Encoder, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 2))
	o := Options{LitWidth: 2 + rng.IntN(7), Width: 1 + rng.IntN(1<<rng.IntN(12)), Thorough: rng.IntN(2) == 0}
	var bands []band
	for range 1 + rng.IntN(4) {
		cell := 1 + rng.IntN(1<<rng.IntN(6))
		bands = append(bands, noise(rng, o, 1+rng.IntN(150_000/o.Width/cell+1), cell, []float64{0, 0.01, 0.2, 1}[rng.IntN(4)])...)
	}
	compress(t, e, o, bands)
}

func FuzzPicturesThatChangeCharacter(f *testing.F) {
	seeds := uint64(80)
	if testing.Short() {
		seeds = 20
	}
	for seed := range seeds {
		f.Add(seed)
	}
	var e Encoder
	f.Fuzz(func(t *testing.T, seed uint64) { randomPicture(t, &e, seed) })
}

func TestManyBatches(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	o := Options{LitWidth: 2, Width: 65535}
	bands := []band{{make([]byte, o.Width), 300}} // one run, longer than a batch and than the table can learn
	bands = append(bands, noise(rng, o, 3, 1, 1)...)
	bands = append(bands, band{noise(rng, o, 1, 1, 1)[0].row, 9})
	compress(t, new(Encoder), o, append(bands, noise(rng, o, 4, 40, 0.5)...))
}

func TestFullTableIsKeptOnlyWhileItServes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	o := Options{LitWidth: 3, Width: 1024}
	soup := func() []band { return noise(rng, o, 256, 4, 0.1) }
	for name, c := range map[string]struct {
		bands []band
		limit float64
	}{
		"the same throughout": {soup(), 0.92},
		"noise, then flat":    {append(noise(rng, o, 40, 1, 1), band{make([]byte, o.Width), 3000}), 1.1},
		"noise, then soup":    {append(noise(rng, o, 20, 1, 1), soup()...), 1},
		"sparse, then soup":   {append(noise(rng, o, 600, 4, 0.003), soup()...), 1},
		"soup, then noise":    {append(soup(), noise(rng, o, 200, 1, 1)...), 1},
	} {
		ours, plain := compress(t, new(Encoder), o, c.bands)
		if ratio := float64(len(ours)) / float64(len(plain)); ratio > c.limit {
			t.Errorf("%s: %.2f of the standard encoder's bytes, want at most %v", name, ratio, c.limit)
		}
	}
}
