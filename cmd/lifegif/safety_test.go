package main_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goitalic"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

const (
	tinyPalette = "background = '#000'\nalive = '#fff'\n"
	tinyRule    = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"
	tinyScene   = "[[scene]]\ngenerations = 2\n"
)

// stock fills a folder with one input of each kind.
func (d desk) stock(folder string) {
	d.Helper()
	for name, content := range map[string]string{
		"seed.rle": "x = 3, y = 1\n3o!", "ruled.rle": "x = 1, y = 1, rule = Mine\no!", "Mine.rule": tinyRule, "colours": tinyPalette,
		"font.ttf": string(goitalic.TTF), "logo.png": "P1 1 1 1", "song.wav": tinyWAV,
	} {
		d.write(folder+name, content)
	}
}

var tinyWAV = "RIFF\x24\x10\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x00\x10\x00\x00" +
	strings.Repeat("az", 2048)

func (d desk) link(target, name string) {
	d.Helper()
	if err := os.Symlink(target, d.path(name)); err != nil {
		d.Skip(err)
	}
}

func (d desk) fails(line string, status int, says string) {
	d.Helper()
	d.refused(d.try("lifegif", strings.Fields(line)...), status, says)
}

func TestNoInputIsWrittenOver(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.stock("")
	d.write("f.toml", "font = 'font.ttf'\n"+tinyScene+"pattern = 'ruled.rle'\n"+tinyScene+"pattern = 'glider'\npalette = 'colours'\nlabel = [{image = 'logo.png'}]")
	d.write("sung.toml", "sound = 'song.wav'\n"+strings.Repeat(tinyScene+"pattern = 'glider'\n", 2))
	d.link("font.ttf", "soft.gif")
	d.link("Mine.rule", "rule.csv")
	d.must(os.Link(d.path("colours"), d.path("hard.gif")))
	d.must(os.Link(d.path("colours"), d.path("f1.png")))
	d.link("font.ttf", "font.csv")
	before := d.contents()
	lines := []string{
		"convert --text a --font font.ttf -o font.csv", "info --text a --font font.ttf -n 2 --population font.csv",
		"glider --font font.ttf -o soft.gif", "glider --palette colours -o hard.gif", "glider --palette colours -n 2 -o f%d.png",
		"glider --palette colours --at 0 -o f1.png", "ruled.rle --format gif -o Mine.rule", "--seed 1 --rule Mine --rule-dir . --format gif -o Mine.rule",
		"convert ruled.rle -o rule.csv", "info ruled.rle -n 2 --population rule.csv", "film f.toml -o soft.gif", "film f.toml -o hard.gif",
		"film f.toml --format gif -o Mine.rule", "film f.toml --format gif -o ruled.rle", "film f.toml --at 0 -o logo.png",
	}
	if !testing.Short() {
		testtool.Need(t, "ffmpeg")
		lines = append(lines, "glider --sound song.wav --format mp4 -o song.wav", "film sung.toml --format mp4 -o song.wav")
	}
	for _, line := range lines {
		d.fails(line+" -q", 2, "not overwritten")
	}
	d.unchanged(before)
}

func TestAGallerySparesASeedThatItWrote(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.lifegif("gallery block --size 16x16 -o site")
	before := d.contents()
	d.fails("gallery site/posters/block.png --size 16x16 -o site -q", 1, "not overwritten")
	d.unchanged(before)
}

func TestAPickedNameReplacesOnlyOurOwnFile(t *testing.T) {
	t.Parallel()
	for name, line := range map[string]string{
		"block.gif": "block", "block.apng": "block --format apng", "block.png": "block --at 0", "out/block.y4m": "block -n 2 --format y4m -o out/",
		"f.gif": "film f.toml", "block.mp4": "block -n 2 --format mp4",
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			if strings.HasSuffix(name, "mp4") {
				testtool.Need(t, "ffmpeg")
			}
			d.write("f.toml", tinyScene+"pattern = 'block'")
			d.write(name, "a holiday, made with lifegif")
			before := d.contents()
			d.fails(line, 1, "with -o")
			d.unchanged(before)
			d.lifegif(line + " --cell 2 -o " + name)
			first := string(d.read(name))
			d.lifegif(line + " --cell 4")
			if string(d.read(name)) == first {
				t.Error("our own file was not replaced")
			}
		})
	}
}

func TestASequenceReplacesTheEarlierOneWhole(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.lifegif("block --cell 1 -n 5 -o a/")
	d.lifegif("block --cell 1 -n 5 -o b%d.png")
	d.write("a/frame-00003.png", string(d.read("b0.png"))) // of a sequence with more digits
	d.write("b004.png", string(d.read("b0.png")))
	for _, name := range []string{"a/notes.txt", "a/frame-0900.png", "b2024.png", "b1.png"} {
		d.write(name, "mine")
	}
	d.lifegif("block --cell 1 -n 2 -o a/")
	d.lifegif("block --cell 1 -n 2 -o b%d.png")
	want := strings.Fields("./ a/ a/frame-0000.png a/frame-0001.png a/frame-0900.png a/notes.txt b0.png b004.png b1.png b2024.png")
	if got := slices.Sorted(maps.Keys(d.contents())); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}

	d.write("a/frame-0002.png", "mine")
	d.write("b2.png", "mine")
	before := d.contents()
	d.fails("block -n 3 -o a/", 1, "frame-0002.png is already there")
	d.fails("block -n 2 -o b%d.png", 1, "b2.png is already there")
	d.fails("b1.png -n 1 -o b%d.png -q", 2, "not overwritten")
	d.unchanged(before)
}

func TestAFilmReadsOnlyWhereItMay(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.stock("private/")
	d.write("here", "x = 1, y = 1\no!")
	d.write("private/a,b", "x = 1, y = 1\no!")
	d.write("film/sub/own.rle", "x = 1, y = 1, rule = Mine\no!")
	d.link("../private", "film/door")
	d.link(d.path("private/seed.rle"), "film/link.rle")
	d.link("../../private/Mine.rule", "film/sub/Mine.rule")
	d.link(d.path("here"), "film/plain")
	const glider = "pattern = 'glider'\n"
	for _, keys := range []string{
		"pattern = '../private/seed.rle'", "pattern = 'link.rle'", "pattern = 'door/seed.rle'", "pattern = 'here'", "pattern = 'plain'",
		"pattern = '" + d.path("private/a,b") + "'", "pattern = 'sub/own.rle'", glider + "rule = 'Mine'\nrule-dir = ['sub']",
		glider + "rule-dir = ['.', '../private']", glider + "palette = '../private/colours'", glider + "font = 'door/font.ttf'",
		glider + "label = [{image = '" + d.path("private/logo.png") + "'}]", glider + "[[scene.panel]]\n[[scene.panel]]\npattern = 'link.rle'",
	} {
		d.write("film/f.toml", "size = '32x32'\n"+tinyScene+keys)
		d.fails("film film/f.toml -o out.gif", 1, "--allow")
		d.lifegif("film film/f.toml -o out.gif --allow film/sub --allow .")
	}
	for text, says := range map[string]string{
		"sound = '../private/song.wav'\nformat = 'mp4'\n" + tinyScene + glider + tinyScene + glider: "--allow",
		tinyScene + "pattern = 'door/seed.rl'":                                                      "--allow", tinyScene + "pattern = 'none.rle'": "no such file", tinyScene + "pattern = '-'": "standard input",
	} {
		d.write("film/f.toml", text)
		d.fails("film film/f.toml", 1, says)
	}

	// From inside its folder, a ".." after a link must not pass for a step back.
	d.write("film/#/keep", "")
	d.write("film/f.toml", tinyScene+"pattern = '#/../door/../here'")
	desk{t, d.path("film")}.fails("film f.toml", 1, "--allow")

	// What the command line names is the user's own, and so is a film that is reached by a link.
	d.write("film/f.toml", "pattern = '/nowhere.rle'\n"+tinyScene)
	d.lifegif("film film/f.toml private/ruled.rle --palette private/colours -o out.gif")
	d.write("private/f.toml", tinyScene+"pattern = 'ruled.rle'")
	d.lifegif("film film/door/f.toml -o out.gif")
	d.fails("film film/f.toml --allow none", 2, "no folder none")
}
