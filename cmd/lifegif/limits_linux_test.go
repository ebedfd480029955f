package main_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"strings"
	"testing"
)

// pngClaiming returns a tiny PNG whose header gives another size.
func (d desk) pngClaiming(width, height uint32) string {
	var file bytes.Buffer
	d.must(png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 1, 1))))
	data := file.Bytes()
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return string(data)
}

// zipped returns text in gzip, whose streams can be joined.
func (d desk) zipped(text string) string {
	var file bytes.Buffer
	z := gzip.NewWriter(&file)
	_, err := z.Write([]byte(text))
	d.must(err)
	d.must(z.Close())
	return file.String()
}

func TestLimitsAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("huge.rle.gz", d.zipped("x = 1, y = 1\n")+strings.Repeat(d.zipped(strings.Repeat("\n", 1<<20)), 257))
	d.write("crowded.rle", "x = 20000, y = 20000\n"+strings.Repeat("20000o$", 20000)+"!")
	d.write("wide.png", d.pngClaiming(16385, 1))
	d.write("vast.png", d.pngClaiming(16000, 16000))
	before := d.contents()
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"huge.rle.gz", 1, "256 MiB"},
		{"crowded.rle", 1, "100 million live cells"},
		{"wide.png", 1, "16384"},
		{"vast.png", 1, "64 megapixels"},
		{"glider --board 65537x65536", 1, "2^32 cells"},
		{"glider --rule B3/S23:T70000,70000", 1, "2^32 cells"},
		{"--seed 1 --board 40000x40000", 1, "2^30 cells"},
		{"glider --size 16385x10", 2, "16384 px a side"},
		{"glider --size 9000x9000", 2, "64 megapixels"},
		{"glider --view 0,0,100000,100000 --cell 1", 1, "16384 px a side"},
		{"glider -n 1e12 --on-cycle continue", 2, "frames are too many"},
		{"--seed 1 --board 2000x2000 --max-memory 100kB", 1, "--max-memory"},
		{"convert o1000000000$o! -o out.csv", 1, "256 MiB"},
	} {
		t.Run(c.line, func(t *testing.T) {
			d := desk{t, d.dir}
			// The memory covers the Go runtime's own reservations, and the time is the processor's.
			capped := "--data=250000000 --cpu=10 --core=0 env GOMAXPROCS=2 lifegif "
			d.refused(d.try("prlimit", strings.Fields(capped+c.line)...), c.status, c.says)
			d.unchanged(before)
		})
	}
}

func TestTheLongestRowFitsInLittleMemory(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	d.succeed("prlimit", strings.Fields("--data=750000000 --core=0 env GOMAXPROCS=2 lifegif 99999999o! -n 3 --max-memory 500MB -o out.gif")...)
	if frames := len(d.gif("out.gif").Image); frames != 3 {
		t.Errorf("got %d frames", frames)
	}
}
