package main_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// liveCells is a generation, for a stepper that shares nothing with lifegif's.
type liveCells map[image.Point]bool

func (live liveCells) next(board image.Rectangle, edges string) liveCells {
	neighbours := map[image.Point]int{}
	for cell := range live {
		for _, offset := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			at := cell.Add(offset)
			if edges == "wrap" {
				at = at.Mod(board)
			}
			if edges == "infinite" || at.In(board) {
				neighbours[at]++
			}
		}
	}
	born := liveCells{}
	for at, n := range neighbours {
		if n == 3 || n == 2 && live[at] {
			born[at] = true
		}
	}
	return born
}

// appendMono draws a view in white on black, as rgb24.
func (live liveCells) appendMono(pixels []byte, view image.Rectangle, cell int) []byte {
	for y := range view.Dy() * cell {
		for x := range view.Dx() * cell {
			var level byte
			if live[view.Min.Add(image.Pt(x/cell, y/cell))] {
				level = 255
			}
			pixels = append(pixels, level, level, level)
		}
	}
	return pixels
}

func randomCSV(rng *rand.Rand, size image.Point) (string, liveCells) {
	var csv strings.Builder
	live := liveCells{}
	for y := range size.Y {
		row := slices.Repeat([]string{"0"}, size.X)
		for x := range row {
			if rng.IntN(5) < 2 {
				row[x], live[image.Pt(x, y)] = "1", true
			}
		}
		fmt.Fprintln(&csv, strings.Join(row, ","))
	}
	return csv.String(), live
}

func appendRGB24(pixels []byte, img image.Image) []byte {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			pixels = append(pixels, byte(r>>8), byte(g>>8), byte(b>>8))
		}
	}
	return pixels
}

func (d desk) gif(name string) *gif.GIF {
	d.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(d.read(name)))
	d.must(err)
	return g
}

// gifPixels returns each frame as a viewer would show it, in rgb24.
func (d desk) gifPixels(name string) (pixels []byte) {
	d.Helper()
	g := d.gif(name)
	canvas := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for _, frame := range g.Image {
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		pixels = appendRGB24(pixels, canvas)
	}
	return pixels
}

func (d desk) sequencePixels(frames int) (pixels []byte) {
	d.Helper()
	for i := range frames {
		img, err := png.Decode(bytes.NewReader(d.read(fmt.Sprintf("frames/frame-%04d.png", i))))
		d.must(err)
		pixels = appendRGB24(pixels, img)
	}
	return pixels
}

func TestEveryFormatShowsTheCellsOfANaiveStepper(t *testing.T) {
	t.Parallel()
	const frames, cell = 6, 2
	rng := rand.New(rand.NewPCG(2, 9))
	for _, edges := range []string{"dead", "wrap", "infinite"} {
		sides := []int{1, 2, 63, 64, 65, 129}
		for i, j := range rng.Perm(len(sides)) {
			board := image.Rect(0, 0, sides[i], sides[j])
			csv, live := randomCSV(rng, board.Max)
			t.Run(fmt.Sprint(edges, board.Max), func(t *testing.T) {
				t.Parallel()
				d, view := newDesk(t), board
				d.write("seed.csv", csv)
				line := fmt.Sprintf("seed.csv --edges %s -n %d --on-cycle continue --cell %d --palette mono --trail 0 --grid none", edges, frames, cell)
				if edges == "infinite" {
					view = board.Inset(-4)
					line += fmt.Sprintf(" --view %d,%d,%d,%d", view.Min.X, view.Min.Y, view.Dx(), view.Dy())
				}
				var want []byte
				for range frames {
					want, live = live.appendMono(want, view, cell), live.next(board, edges)
				}
				d.sameFrames(line, frames, want)
			})
		}
	}
}

func TestEveryFormatShowsTheSameTrails(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const line = "--seed 1 --board 65x33 -n 24 --start 5 --cell 7 --shades 4 --on-cycle continue --counter"
	want := []byte(d.lifegif(line + " --format raw -o -").stdout)
	if len(want) != 24*65*7*33*7*3 {
		t.Fatalf("the raw stream has %d bytes", len(want))
	}
	d.sameFrames(line, 24, want)

	// Few colours, and changes that start away from the picture's edges.
	const gun = "gosper-gun -n 24 --cell 3 --shades 3 --on-cycle continue"
	d = newDesk(t)
	d.sameFrames(gun, 24, []byte(d.lifegif(gun+" --format raw -o -").stdout))
}

// sameFrames checks the GIF, the PNG sequence and the raw stream of a command.
func (d desk) sameFrames(line string, frames int, want []byte) {
	d.Helper()
	check := func(what string, got []byte) {
		if !bytes.Equal(got, want) {
			d.Errorf("%s: %s differs (%d bytes, want %d)", line, what, len(got), len(want))
		}
	}
	d.lifegif(line + " -o out.gif")
	d.lifegif(line + " -o frames/")
	check("the raw stream", []byte(d.lifegif(line+" --format raw -o -").stdout))
	check("the PNG sequence", d.sequencePixels(frames))
	check("the GIF", d.gifPixels("out.gif"))
	check("the GIF in ffmpeg", d.decode("out.gif"))
	d.lifegif(line + " -o out.apng")
	check("the APNG in ffmpeg", d.decode("out.apng"))
}

func TestGIFDelays(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		flags        string
		centiseconds int
		note         string
	}{
		{"-n 300 --fps 30", 1000, ""},
		{"-n 300 --fps 100", 600, "50 frames a second"},
		{"--duration 7s --hold 1s", 700, ""},
	} {
		d := newDesk(t)
		said := d.lifegif("--seed 1 --board 16x16 --cell 1 --on-cycle continue -o out.gif " + c.flags).stderr
		delays, total := d.gif("out.gif").Delay, 0
		for _, delay := range delays {
			total += delay
		}
		if total != c.centiseconds || slices.Min(delays) < 2 || !strings.Contains(said, c.note) {
			t.Errorf("%s: lasts %d cs, the shortest delay is %d cs, and it said %q", c.flags, total, slices.Min(delays), said)
		}
	}
}

func TestPlays(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for plays, want := range map[string]int{"0": 0, "1": -1, "3": 2} {
		d.lifegif("blinker --plays", plays)
		if got := d.gif("blinker.gif").LoopCount; got != want {
			t.Errorf("--plays %s: the loop count is %d, want %d", plays, got, want)
		}
	}
}

func TestPulsarIsASeamlessLoopOfThreeFrames(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	r := d.render("pulsar")
	if r.Frames != 3 || !r.Seamless {
		t.Fatalf("got %+v", r)
	}
	d.lifegif("pulsar -n 6 -o twice.gif " + r.asFlags())
	if !bytes.Equal(d.gifPixels("twice.gif"), bytes.Repeat(d.gifPixels("pulsar.gif"), 2)) {
		t.Error("six frames from the loop's start are not the loop twice")
	}
}

// asFlags gives a report back as the flags that draw the same frames.
func (r rendered) asFlags() string {
	return fmt.Sprintf("--on-cycle continue --start %d --step %d --cell %v --trail %d --view %d,%d,%d,%d",
		r.Start, r.Step, r.Cell, r.Trail, r.View[0], r.View[1], r.View[2], r.View[3])
}

func TestJSONGivenBackAsFlagsDrawsTheSameFrames(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, c := range []struct{ seed, more string }{
		{"gosper-gun", ""},
		{"pentadecathlon --palette wiki", ""},
		{"diehard", "--camera fixed --step 7"},
		{"--seed 3 --board 40x30", "-n 20 --start 9"},
		{"--seed 3 --board 900x900", "-n 4"},
		{"acorn", "--camera fixed -n 3000 --step 300"},
	} {
		t.Run(c.seed, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			r := d.render(c.seed + " -o first.gif " + c.more)
			again := fmt.Sprintf("%s -o again.gif -n %d %s", c.seed, r.Generations, r.asFlags())
			d.lifegif(again)
			if !bytes.Equal(d.gifPixels("first.gif"), d.gifPixels("again.gif")) {
				t.Errorf("%s draws other frames", again)
			}
			g := d.gif("first.gif")
			if len(g.Image) != r.Frames || g.Config.Width != r.Width || g.Config.Height != r.Height || int64(len(d.read(r.Output))) != r.Bytes {
				t.Errorf("%+v does not describe the file", r)
			}
		})
	}
}

func TestBytesDoNotDependOnWorkers(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, format := range []string{"gif", "apng", "y4m"} {
		const line = "--seed 1 -n 30 -o - --format"
		if d.lifegif(line, format, "--jobs", "1").stdout != d.lifegif(line, format, "--jobs", "5").stdout {
			t.Errorf("%s differs between 1 worker and 5", format)
		}
	}
}

func TestDefaultSoupIsUnder10MB(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	d.lifegif("--seed 1 -o a.gif")
	if size, frames := len(d.read("a.gif")), len(d.gif("a.gif").Image); size >= 10e6 || frames != 500 {
		t.Errorf("it has %d frames in %d bytes", frames, size)
	}
}

func TestPipesToFFmpegWorkAsTyped(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	d := newDesk(t)
	const odd = "lifegif --seed 1 --board 21x15 --cell 3 -n 300 --fps 30"
	d.succeed("bash", "-o", "pipefail", "-c", odd+" -o - | ffmpeg -i - out.mp4")
	if p := d.probe("out.mp4"); p.Width != 64 || p.Height != 46 || p.Frames != 300 || p.Seconds != 10 || p.Pixels != "yuv420p" {
		t.Errorf("y4m: got %+v", p)
	}
	for _, pixels := range []string{"rgb24", "rgba", "yuv420p"} {
		d := newDesk(t)
		raw := odd + " --format raw -o - --pix-fmt " + pixels
		_, printed, _ := strings.Cut(d.succeed("bash", "-c", raw).stderr, "pipe them to: ")
		printed, _, _ = strings.Cut(printed, "\n")
		d.succeed("bash", "-o", "pipefail", "-c", raw+" | "+printed)
		if p := d.probe("out.mp4"); p.Width != 64 || p.Height != 46 || p.Frames != 300 || p.Seconds != 10 || p.Pixels != "yuv420p" {
			t.Errorf("%s: got %+v", printed, p)
		}
	}
}
