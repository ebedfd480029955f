package main_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	// recipeOutput matches each file that a recipe names.
	recipeOutput = regexp.MustCompile(`[\w/-]+\.(gif|png|mp4|mkv|mov|webm|webp)\b`)
)

// recipes returns the commands of each section of docs/recipes.md, up to its marker.
func recipes(t *testing.T) map[string]string {
	page, err := os.ReadFile("../../docs/recipes.md")
	if err != nil {
		t.Fatal(err)
	}
	tested, _, _ := strings.Cut(string(page), "<!-- The test stops here")
	scripts := map[string]string{}
	for section := range strings.SplitSeq(tested, "\n## ") {
		title, _, _ := strings.Cut(section, "\n")
		for _, block := range shellBlock.FindAllStringSubmatch(section, -1) {
			scripts[title] += block[1]
		}
	}
	return scripts
}

func TestRecipes(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	scripts := recipes(t)
	checks := map[string]func(d desk, script string){
		"Converting and tagging BT.709": func(d desk, script string) {
			_, pipe, _ := strings.Cut(script, " -o - ")
			d = newDesk(d.T)
			d.succeed("bash", "-c", "lifegif "+strings.Replace(flatGreen, "#", `\#`, 1)+" -o - "+pipe)
			d.isGreenBT709("tagged.mp4")
		},
		"Adding sound": func(d desk, _ string) {
			codecs := d.succeed("ffprobe", "-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", "sound.mp4").stdout
			if p := d.probe("sound.mp4"); strings.Join(strings.Fields(codecs), " ") != "h264 aac" || p.Frames != 120 || p.Seconds > 4.1 {
				d.Errorf("got %q and %+v", codecs, p)
			}
		},
	}
	const pieces = "Five finished pieces" // which are slow at full size
	scripts[pieces] = strings.ReplaceAll(scripts[pieces], " -o ", " --size 90x160 --frame-rate 5 -o ")
	checks[pieces] = func(d desk, _ string) {
		if !strings.Contains(d.succeed("bash", "-c", regexp.MustCompile(`.*wallpaper.mp4`).FindString(scripts[pieces])).stderr, "seamless") {
			d.Error("the wallpaper does not loop")
		}
	}
	logo, err := os.ReadFile("../../examples/logo.svg")
	if err != nil {
		t.Fatal(err)
	}
	for title := range checks {
		if scripts[title] == "" {
			t.Errorf("there is no recipe %q", title)
		}
	}
	for title, script := range scripts {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.succeed("ffmpeg", "-f", "lavfi", "-i", "sine=duration=1", "song.wav")
			d.must(os.Mkdir(d.path("examples"), 0o755))
			d.write("examples/logo.svg", string(logo))
			d.succeed("bash", "-e", "-o", "pipefail", "-c", script)
			for _, name := range recipeOutput.FindAllString(script, -1) {
				if p := d.probe(name); p.Frames == 0 {
					t.Errorf("%s has no frames", name)
				}
			}
			if check := checks[title]; check != nil {
				check(d, script)
			}
		})
	}
}
