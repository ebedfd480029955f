package main_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"testing"

	"golang.org/x/image/font/gofont/goitalic"
)

// needEmoji skips a test on a system with no colour emoji, but for CI, which installs them.
func needEmoji(t *testing.T) {
	_, err := os.Stat("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
	if testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs fonts-noto-color-emoji, and a scan of the system's fonts")
	}
}

// picture decodes a PNG, or a GIF's first frame.
func (d desk) picture(name string) image.Image {
	img, _, err := image.Decode(bytes.NewReader(d.read(name)))
	d.must(err)
	return img
}

func countPixels(img image.Image, matches func(color.NRGBA) bool) (count int) {
	for i := range img.Bounds().Dx() * img.Bounds().Dy() {
		if matches(color.NRGBAModel.Convert(img.At(i%img.Bounds().Dx(), i/img.Bounds().Dx())).(color.NRGBA)) {
			count++
		}
	}
	return count
}

func TestEmojiKeepTheirColours(t *testing.T) {
	t.Parallel()
	needEmoji(t)
	d := newDesk(t)
	d.write("f.toml", "size = '400x300'\n[[scene]]\npattern = 'blinker'\nlabel = [{text = 'go 💚'}]")
	for _, line := range []string{"blinker --size 400x300 --caption go💚 -o a.gif", "blinker --size 400x300 --caption go💚 -o a.png", "film f.toml -o a.gif"} {
		d.lifegif(line)
		green := func(c color.NRGBA) bool { return int(c.G) > int(max(c.R, c.B))+30 }
		if n := countPixels(d.picture(line[len(line)-5:]), green); n < 200 {
			t.Errorf("%s: %d green pixels", line, n)
		}
	}
}

func TestAFontSetsTextInEveryCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("italic.ttf", string(goitalic.TTF))
	for _, line := range []string{"convert --format rle -o -", "info", "play -n 1", "-n 1 --format raw -o -", "convert --assemble --format rle -o -"} {
		line += " --text l"
		if d.lifegif(line).stdout == d.lifegif(line+" --font italic.ttf").stdout {
			t.Errorf("%s: --font changes nothing", line)
		}
	}
}

func TestALetterThatNoFontHasIsAnError(t *testing.T) {
	t.Parallel()
	needEmoji(t)
	d := newDesk(t)
	d.write("f.toml", "[[scene]]\npattern = 'blinker'\nlabel = [{text = 'a\U0010fffd'}]")
	d.refused(d.try("lifegif", "film", "f.toml"), 1, "U+10FFFD")
	d.refused(d.try("lifegif", "blinker", "--caption", "a\U0010fffd"), 2, "U+10FFFD")
}
