package main_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// mp4Boxes returns the names of a file's top-level boxes in order, and their contents.
func mp4Boxes(file []byte) (names []string, contents map[string][]byte) {
	contents = map[string][]byte{}
	for len(file) >= 8 {
		size, name := max(int(binary.BigEndian.Uint32(file)), 8), string(file[4:8])
		names, contents[name], file = append(names, name), file[8:size], file[size:]
	}
	return names, contents
}

func TestReels(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	d := newDesk(t)
	d.lifegif("acorn --for reels --duration 15s")
	want := probed{"h264", 1080, 1920, "yuv420p", "30/1", 450, "bt709", "bt709", "bt709", "tv", 15}
	if got := d.probe("acorn.mp4"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	names, contents := mp4Boxes(d.read("acorn.mp4"))
	if index := slices.Index(names, "moov"); index < 0 || index > slices.Index(names, "mdat") {
		t.Errorf("the index is not at the front: %q", names)
	}
	if bytes.Contains(contents["moov"], []byte("elst")) {
		t.Error("it has an edit list")
	}
}

// flatGreen is a clip that is (0,200,80) all over.
const flatGreen = "block --view 100,100,16,16 --cell 4 -n 3 --grid none --palette #00c850,#ffffff"

// isGreenBT709 checks a video of flatGreen.
func (d desk) isGreenBT709(name string) {
	d.Helper()
	if p := d.probe(name); p.Matrix != "bt709" || p.Primaries != "bt709" || p.Transfer != "bt709" || p.Range != "tv" {
		d.Errorf("%s is tagged %+v", name, p)
	}
	pixels := d.decode(name)
	for i, want := range []int{0, 200, 80} {
		if got := int(pixels[i]); got < want-4 || got > want+4 {
			d.Errorf("%s: (0,200,80) decodes as %v", name, pixels[:3])
		}
	}
}

func TestVideoIsBT709(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	d := newDesk(t)
	for _, name := range []string{"out.mp4", "out.webm"} {
		d.lifegif(flatGreen, "-o", name)
		d.isGreenBT709(name)
	}
}

func TestOddOutputNames(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	for _, stem := range []string{"-y", "a:b", "two words", "100%", "f%03d", "it's $HOME", "ü"} {
		if runtime.GOOS == "windows" && strings.Contains(stem, ":") {
			continue
		}
		t.Run(stem, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.must(os.Mkdir(d.path(stem), 0o777))
			magic := map[string]string{stem + ".gif": "GIF89a", stem + ".mp4": "ftyp", stem + ".webp": "WEBP", stem + "/in.webm": "\x1a\x45\xdf\xa3"}
			for name, mark := range magic {
				d.lifegif("blinker -n 2 --cell 4 -o", name)
				if !bytes.Contains(d.read(name)[:16], []byte(mark)) {
					t.Errorf("%s is not in its format", name)
				}
			}
			if files := d.contents(); len(files) != len(magic)+2 {
				t.Errorf("there are %d files and folders", len(files))
			}
		})
	}
}

func TestStandInFFmpegs(t *testing.T) {
	// Not parallel: a process started elsewhere while a script is open for writing would make it busy.
	testtool.Need(t, "sh")
	const lists = "#!/bin/sh\ncase \"$*\" in *-encoders*) printf ' V..... libx264 \\n V..... libvpx-vp9 \\n V..... libwebp \\n'; exit;; esac\n"
	for name, c := range map[string]struct{ script, says string }{
		"floods and fails": {lists + "yes noise | head -c 3000000 >&2; cat >/dev/null; echo its last words >&2; exit 1", "its last words"},
		"dies early":       {lists + "echo its last words >&2; exit 1", "its last words"},
		"is killed":        {lists + "head -c 100 >/dev/null; kill -9 $$", "ffmpeg failed"},
		"writes nothing":   {lists + "cat >/dev/null", "ffmpeg"},
		"lacks the codec":  {"#!/bin/sh\necho ' V..... mpeg4 '", "which work without it"},
	} {
		for _, out := range []string{"out.mp4", "out.webm", "out.webp"} {
			t.Run(name+"/"+out, func(t *testing.T) {
				d := newDesk(t)
				d.write("ffmpeg", c.script)
				d.must(os.Chmod(d.path("ffmpeg"), 0o755))
				d.write(out, "earlier")
				before := d.contents()
				o := d.try("lifegif", "--seed", "1", "-n", "20", "--ffmpeg", "./ffmpeg", "-o", out)
				if o.status != 1 || !strings.Contains(o.stderr, c.says) || len(o.stderr) > 4000 {
					t.Errorf("status %d: %.500s", o.status, o.stderr)
				}
				d.unchanged(before)
			})
		}
	}
}

func TestMaxSize(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	fitted := regexp.MustCompile(`(?m)^to fit `)
	for _, c := range []struct {
		flags                    string
		generations, least, most int64
		ffmpeg, seamless         bool
	}{
		{flags: "--seed 1 --board 256x256 -n 500 --max-size 5MB -o out.gif", generations: 500, least: 2.5e6, most: 5e6},
		{flags: "--seed 1 -n 40 --max-size 200kB -o out.apng", generations: 40, least: 80e3, most: 200e3},
		{flags: "--seed 1 --max-size 10kB -o out.png", generations: 1, least: 1e3, most: 10e3},
		{flags: "gosper-gun --max-size 10KiB -o out.gif", generations: 30, least: 3e3, most: 10240, seamless: true},
		{flags: "--seed 1 --board 64x48 --cell 4 -n 45 --max-size 60kB -o out.mp4", generations: 45, least: 30e3, most: 60e3, ffmpeg: true},
		{flags: "--seed 1 --board 64x48 --cell 4 -n 45 --max-size 100kB -o out.webm", generations: 45, least: 40e3, most: 100e3, ffmpeg: true},
		{flags: "--seed 1 --board 64x48 --cell 8 -n 20 --max-size 15kB -o out.webp", generations: 20, least: 5e3, most: 15e3, ffmpeg: true},
	} {
		t.Run(c.flags, func(t *testing.T) {
			t.Parallel()
			if c.ffmpeg {
				testtool.Need(t, "ffmpeg")
			}
			d := newDesk(t)
			r := d.render(c.flags)
			if size := int64(len(d.read(r.Output))); size < c.least || size > c.most || r.Generations != c.generations || r.Seamless != c.seamless {
				t.Errorf("the file has %d bytes: %+v", size, r)
			}
			if len(fitted.FindAllString(strings.Join(r.Notes, "\n"), -1)) != 1 {
				t.Errorf("want one line on what was given up, got %q", r.Notes)
			}
		})
	}
}

func TestMaxSizeHoldsInAPipe(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	before := d.contents()
	out := d.lifegif("--seed 1 -n 40 --max-size 200kB --format gif -o -").stdout
	if len(out) > 200e3 || !strings.HasPrefix(out, "GIF89a") || !strings.HasSuffix(out, ";") {
		t.Errorf("got %d bytes, or no whole GIF", len(out))
	}
	d.unchanged(before)
}
