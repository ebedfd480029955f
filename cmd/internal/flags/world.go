package flags

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/memory"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// World says how a seed is read, and where and how it runs.
type World struct {
	// AdmitRule is sim.RuleOptions.Admit, and no flag.
	AdmitRule func(path string, installed bool) error `kong:"-"`
	// EveryState keeps marks without Marks, for a command that saves cells. It is no flag.
	EveryState bool `kong:"-"`

	From      *string      `help:"Read the seed as this format, rather than guess." enum:"${seedFormats}" placeholder:"FORMAT"`
	Threshold Brightness   `help:"In a picture, cells darker than this are alive. Default: what best parts dark from light." placeholder:"T"`
	Dither    bool         `help:"Turn a picture's greys into denser and sparser cells."`
	Invert    bool         `help:"Make a picture's light parts alive."`
	Font      Path         `group:"Picture" help:"A font's file, or an installed family, for --text, the caption and labels. Default: Go Bold, then the system's." placeholder:"FONT" predictor:"file" path:"maybe"`
	Rule      string       `help:"A rule or its name, such as B36/S23, HighLife or WireWorld. Default: the file's, else B3/S23." placeholder:"R" predictor:"rule"`
	RuleDir   []string     `help:"A folder that holds Golly's .rule files. Give it again for more. Default: the seed's folder, an installed Golly, and the built-in rules." placeholder:"DIR" predictor:"dir" path:"always" sep:"none"`
	Marks     bool         `help:"Draw and count the marks of a History or Super rule. Walls act and show without it."`
	Edges     *string      `help:"What lies past the board. Default: dead for a grid, wrap for a soup, infinite for a pattern." enum:"infinite,wrap,dead" placeholder:"E"`
	Board     Size         `help:"The board in cells, with the seed centred on it. Default: a grid's own size; 160x120 for a soup, or 120x120 with C4 or D8." placeholder:"WxH"`
	Rotate    QuarterTurns `help:"Turn the seed clockwise, with its board, by 90, 180 or 270 degrees." placeholder:"DEG"`
	Flip      bool         `help:"Mirror the seed left and right, after --rotate."`
	Start     *Whole       `help:"The first generation shown; the seed is 0. Takes 1e9 and 2^30. Default: 0." placeholder:"G"`
	Engine    string       `help:"How to simulate. Every engine gives the same cells." enum:"auto,tiles,hashlife" default:"auto" placeholder:"E"`
	MaxMemory Bytes        `help:"Cap the world's memory. Default: 4GiB." placeholder:"S"`
}

// FirstGeneration returns --start, or 0.
func (w World) FirstGeneration() int64 { return int64(Or(w.Start, 0)) }

// Options returns the engine's options, for some number of workers.
func (w World) Options(jobs int) sim.Options {
	return sim.Options{Engine: sim.Engine(automatic(w.Engine)), MaxMemory: memory.Cap(int64(w.MaxMemory)), Jobs: jobs}
}

// automatic turns "auto" into the zero value, which is what the libraries call it.
func automatic(choice string) string {
	if choice == "auto" {
		return ""
	}
	return choice
}

// Check reports flags that are wrong, unless a seed brings a rule of its own.
func (w World) Check() error {
	for _, dir := range w.RuleDir {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return Usagef("--rule-dir: there is no folder %s", dir)
		}
	}
	if w.Rule == "" {
		return nil
	}
	if _, _, err := w.rules().Parse(w.Rule); err != nil {
		return Usagef("--rule: %w", err)
	}
	return nil
}

func (w World) rules() sim.RuleOptions {
	return sim.RuleOptions{Dirs: w.RuleDir, Admit: w.AdmitRule, Marks: w.Marks || w.EveryState}
}

// Range returns that of --rule, which is 1 if it is absent or wrong.
func (w World) Range() int64 {
	rule, _, _ := w.rules().Parse(w.Rule)
	return rule.Range()
}

// suffix returns the board that follows --rule. It needs no rule file, which only the
// seed may lead to. A wrong one is for Check to report.
func (w World) suffix() sim.Board {
	_, board, err := w.rules().Parse(w.Rule)
	if _, text, ok := strings.Cut(w.Rule, ":"); ok && err != nil {
		_, board, _ = sim.ParseRule("Life:" + text)
	}
	return board
}

// Beside returns w with a pattern's own folder as the first place for rule files.
func (w World) Beside(path string) World {
	w.RuleDir = append([]string{filepath.Dir(path)}, w.RuleDir...)
	return w
}

// ReadOptions returns how to read the file of that name.
func (w World) ReadOptions(name string) seed.Options {
	return seed.Options{
		Name: name, Format: seed.Format(Or(w.From, "")), Rule: w.Rule, Width: w.Board.X, Height: w.Board.Y,
		Threshold: float64(w.Threshold), Dither: w.Dither, Invert: w.Invert, Rules: new(w.rules()),
	}
}
