package examples_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

func Example() {
	data, err := fs.ReadFile(examples.Patterns, "glider.rle")
	if err != nil {
		log.Fatal(err)
	}
	s, err := seed.Read(bytes.NewReader(data), seed.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Name, "by", s.Author)
	// Output: Glider by Richard Guy, 1969
}

// A fate is a pattern's published figures. Speeds have no direction, and the larger is first.
type fate struct {
	cells                 int64
	kind                  sim.Kind
	settles, period, a, b int64
}

var published = map[string]fate{
	"block":             {4, sim.Still, 0, 1, 0, 0},
	"beehive":           {6, sim.Still, 0, 1, 0, 0},
	"loaf":              {7, sim.Still, 0, 1, 0, 0},
	"boat":              {5, sim.Still, 0, 1, 0, 0},
	"eater":             {7, sim.Still, 0, 1, 0, 0},
	"blinker":           {3, sim.Oscillator, 0, 2, 0, 0},
	"toad":              {6, sim.Oscillator, 0, 2, 0, 0},
	"beacon":            {6, sim.Oscillator, 0, 2, 0, 0},
	"pulsar":            {48, sim.Oscillator, 0, 3, 0, 0},
	"octagon":           {16, sim.Oscillator, 0, 5, 0, 0},
	"figure-eight":      {18, sim.Oscillator, 0, 8, 0, 0},
	"galaxy":            {48, sim.Oscillator, 0, 8, 0, 0},
	"tumbler":           {16, sim.Oscillator, 0, 14, 0, 0},
	"pentadecathlon":    {12, sim.Oscillator, 0, 15, 0, 0},
	"queen-bee-shuttle": {20, sim.Oscillator, 0, 30, 0, 0},
	"twin-bees-shuttle": {28, sim.Oscillator, 0, 46, 0, 0},
	"glider":            {5, sim.Spaceship, 0, 4, 1, 1},
	"lwss":              {9, sim.Spaceship, 0, 4, 2, 0},
	"mwss":              {11, sim.Spaceship, 0, 4, 2, 0},
	"hwss":              {13, sim.Spaceship, 0, 4, 2, 0},
	"loafer":            {20, sim.Spaceship, 0, 7, 1, 0},
	"copperhead":        {28, sim.Spaceship, 0, 10, 1, 0},
	"weekender":         {36, sim.Spaceship, 0, 7, 2, 0},
	"canada-goose":      {36, sim.Spaceship, 0, 4, 1, 1},
	"schick-engine":     {39, sim.Spaceship, 0, 12, 6, 0},
	"sir-robin":         {282, sim.Spaceship, 0, 6, 2, 1},
	"gosper-gun":        {36, sim.Gun, 0, 30, 0, 0},
	"simkin-gun":        {36, sim.Gun, 0, 120, 0, 0},
	"puffer-train":      {22, sim.Puffer, 0, 140, 70, 0},
	"blinker-puffer":    {37, sim.Puffer, 0, 8, 4, 0},
	"space-rake":        {65, sim.Puffer, 0, 20, 10, 0},
	"ten-cell-growth":   {10, sim.Puffer, 0, 288, 24, 24},
	"r-pentomino":       {5, sim.Ash, 1103, 2, 0, 0},
	"pi-heptomino":      {7, sim.Oscillator, 173, 2, 0, 0},
	"thunderbird":       {6, sim.Oscillator, 243, 2, 0, 0},
	"diehard":           {7, sim.Dies, 130, 1, 0, 0},
	"acorn":             {7, sim.Ash, 5206, 2, 0, 0},
	"rabbits":           {9, sim.Ash, 17331, 2, 0, 0},
	"herschel-history":  {7, sim.Ash, 128, 1, 0, 0},
	"bosco":             {65, sim.Oscillator, 0, 166, 0, 0},
	"bug":               {69, sim.Spaceship, 0, 16, 8, 8},
	"hex-glider":        {7, sim.Spaceship, 0, 4, 2, 0},
	"wireworld":         {127, sim.Oscillator, 0, 36, 0, 0},
}

// multiplies lists the patterns that never repeat: by the given generation, each has grown
// at least so many times.
var multiplies = map[string]struct{ generation, times int64 }{
	"highlife-replicator": {12, 2},
	"fredkin-replicator":  {8, 9},
	"brians-brain":        {200, 50},
	"seeds-bloom":         {200, 50},
	"star-wars":           {200, 50},
	"maze":                {200, 50},
	"snowflake":           {200, 50},
	"hex-snowflake":       {200, 50},
	"rule-30":             {200, 50},
	"langtons-ant":        {11_000, 800},
}

func load(t *testing.T, files fs.FS, path string) seed.Seed {
	t.Helper()
	data, err := fs.ReadFile(files, path)
	if err != nil {
		t.Fatal(err)
	}
	s, err := seed.Read(bytes.NewReader(data), seed.Options{Name: path})
	if err == nil {
		s, err = s.Place(seed.Placement{})
	}
	if err != nil || len(s.Notes) > 0 {
		t.Fatal(err, s.Notes)
	}
	return s
}

func fateOf(t *testing.T, s seed.Seed) fate {
	t.Helper()
	c, err := sim.FindCycle(t.Context(), s.Setup, sim.Search{})
	if err != nil {
		t.Fatal(err)
	}
	dx, dy := max(c.DX, -c.DX), max(c.DY, -c.DY)
	return fate{s.Pattern.Population(), c.Kind, c.Settles, c.Period, max(dx, dy), min(dx, dy)}
}

func TestPatternsDoWhatIsPublished(t *testing.T) {
	paths, err := fs.Glob(examples.Patterns, "*")
	if err != nil || len(paths) != len(published)+len(multiplies) {
		t.Errorf("%d patterns, but figures for %d (%v)", len(paths), len(published)+len(multiplies), err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".rle")
		t.Run(name, func(t *testing.T) {
			s := load(t, examples.Patterns, path)
			if s.Name == "" || len(s.Comments) != 1 {
				t.Errorf("the title is %q, and the description %q", s.Name, s.Comments)
			}
			growth, grows := multiplies[name]
			if !grows {
				if got := fateOf(t, s); got != published[name] {
					t.Errorf("got %+v, want %+v", got, published[name])
				}
				return
			}
			w, err := sim.NewWorld(s.Setup, sim.Options{})
			if err == nil {
				err = w.Step(t.Context(), growth.generation)
			}
			if err != nil {
				t.Fatal(err)
			}
			if w.Population() < growth.times*s.Pattern.Population() {
				t.Errorf("%d cells became %d", s.Pattern.Population(), w.Population())
			}
		})
	}
}

func TestSampleGridIsLivelyFor500Generations(t *testing.T) {
	s := load(t, os.DirFS("."), "seed.csv")
	if got := fateOf(t, s); s.Board.String() != "P64,48" || got.settles <= 500 {
		t.Errorf("on %s: %+v", s.Board, got)
	}
	w, err := sim.NewWorld(sim.Setup{Pattern: s.Pattern}, sim.Options{})
	for err == nil && w.Generation() < 1000 && w.Bounds().In(s.Board.Bounds()) {
		err = w.Step(t.Context(), 1)
	}
	if err != nil || w.Generation() < 1000 {
		t.Errorf("it does not stay clear of its edge; error %v", err)
	}
}
