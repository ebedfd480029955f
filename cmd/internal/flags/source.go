package flags

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// Source says where the one seed of a command comes from.
type Source struct {
	Seed string `arg:"" optional:"" help:"A file, - for standard input, a built-in pattern, an apgcode or RLE text." predictor:"seed" path:"maybe"`

	Random   bool        `help:"Start from a random soup."`
	Number   *SoupNumber `name:"seed" help:"The soup's number; the same number always gives the same soup. Default: a fresh one, printed." placeholder:"N"`
	Density  *Share      `help:"The share of a soup's cells that are alive, as 0.35 or 35%. Default: 0.5." placeholder:"D"`
	Symmetry *string     `help:"Make the soup a kaleidoscope." enum:"none,C2,C4,D2,D4,D8,c2,c4,d2,d4,d8" placeholder:"S"`
	Text     *string     `help:"Draw these words in cells, as the seed." placeholder:"WORDS"`
	Assemble bool        `help:"Build the seed out of gliders, which fly in and leave a block for each live cell."`
	Dots     Positive    `help:"With --assemble, scale a picture to at most this many dots. Default: up to 900, or pixel art's own." placeholder:"N"`
}

// Loaded is a seed on its board, and where it came from.
type Loaded struct {
	seed.Seed
	Soup     *seed.Soup     // nil for any other seed
	Assembly *seed.Assembly // what the seed builds; nil without --assemble
	Path     string         // the file, or "-"; "" for any other seed
	Files    []string       // that one, its rule's and its font's
	Stem     string         // what to name an output after
}

// NoSeedError reports a SEED that is no file and no pattern.
type NoSeedError struct{ Name string }

func (e NoSeedError) Error() string {
	if strings.ContainsAny(e.Name, `./\`) {
		return e.Name + ": no such file" + console.DidYouMean(e.Name, append(neighbours(e.Name), PatternNames()...))
	}
	return fmt.Sprintf("no file or built-in pattern %q%s (lifegif patterns lists them)",
		e.Name, console.DidYouMean(e.Name, append(PatternNames(), neighbours(e.Name)...)))
}

func neighbours(path string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // without them there is only no hint
	for _, entry := range entries {
		if !entry.IsDir() {
			paths = append(paths, filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	return paths
}

// PatternNames lists the built-in patterns.
func PatternNames() []string {
	names, _ := fs.Glob(examples.Patterns, "*.rle") // the glob is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".rle")
	}
	return names
}

// IsSoup reports whether the flags ask for a soup.
func (s Source) IsSoup() bool {
	return s.Random || s.Number != nil || s.Density != nil || s.Symmetry != nil
}

// Given reports whether the flags name any seed.
func (s Source) Given() bool { return s.Seed != "" || s.Text != nil || s.IsSoup() }

func (s Source) load(ctx context.Context, w World, soupBoard Size) (l Loaded, err error) {
	// A file may bring the rule that --rule names, so that is held against it only if it fails.
	flagsAlone := w
	if s.Seed != "" {
		flagsAlone.Rule = ""
	}
	if err := cmp.Or(s.check(), flagsAlone.Check(), s.checkAssembly(w)); err != nil {
		return l, err
	}
	switch {
	case s.IsSoup() && s.Number == nil:
		return s.lastingSoup(ctx, w, soupBoard)
	case s.IsSoup():
		l, err = s.roll(w, w.Unturned(soupBoard))
	case s.Text != nil:
		l.Stem = wordsStem(*s.Text)
		l.Seed, err = s.write(w, w.Unturned(soupBoard))
	default:
		l, err = s.open(w)
	}
	if l.Path != "" && l.Path != "-" {
		w = w.Beside(l.Path)
	}
	if err != nil {
		return l, cmp.Or(w.Check(), err)
	}
	if s.Seed == "" && w.Rule != "" {
		if l.Seed, err = w.applyRule(l.Seed); err != nil {
			return l, err
		}
	}
	if l.Format != seed.Picture && (w.Threshold > 0 || w.Dither || w.Invert) {
		l.Notes = append(l.Notes, "--threshold, --dither and --invert do nothing here, as the seed is not a picture")
	}
	if name := l.Rule.String(); w.Marks && !strings.HasSuffix(name, "History") && !strings.HasSuffix(name, "Super") {
		l.Notes = append(l.Notes, fmt.Sprintf("--marks does nothing here, as %s has no marks; --rule LifeHistory has", name))
	}
	if s.Assemble {
		return s.assemble(ctx, w, l)
	}
	l.Seed, err = w.Place(ctx, l.Seed)
	return l, err
}

func (s Source) check() error {
	switch {
	case !s.Given():
		return Usagef("no seed was given: name a file or a pattern (such as gosper-gun), or use --random or --text")
	case s.Seed != "" && s.IsSoup():
		return Usagef("--random, --seed, --density and --symmetry make a soup, so they cannot go with the seed %q; drop one or the other", s.Seed)
	case s.Text != nil && strings.TrimSpace(*s.Text) == "":
		return Usagef("--text is empty; give it some words, in quotes")
	case s.Text != nil && (s.Seed != "" || s.IsSoup()):
		return Usagef("--text is a seed itself, so it cannot go with another; put several words in quotes, or for a title over the picture, use --caption")
	}
	return nil
}

// applyRule gives --rule to a seed that had no file, and centres it on the board
// of the rule's suffix.
func (w World) applyRule(s seed.Seed) (seed.Seed, error) {
	rule, board, err := w.rules().Parse(w.Rule)
	if s.Rule = rule; err != nil || board == (sim.Board{}) || Or(w.Edges, "") == string(seed.Infinite) {
		return s, err
	}
	if w.Board != (Size{}) {
		board.Width, board.Height = int64(w.Board.X), int64(w.Board.Y)
	}
	s, err = s.Place(seed.Placement{Width: cmp.Or(board.Width, s.Frame.W), Height: cmp.Or(board.Height, s.Frame.H)})
	s.Board = board
	return s, err
}

// wordsStem names a file after some words.
func wordsStem(text string) string {
	stem := output.Slug(strings.NewReplacer(`\n`, " ", "'", "", "’", "", ".", " ", "\ufe0f", "").Replace(text))
	return cmp.Or(stem, "life")
}

// open finds what SEED names: standard input, a file, a built-in or typed text.
func (s Source) open(w World) (l Loaded, err error) {
	name := s.Seed
	l.Stem = "life"
	if name == "-" {
		l.Path = name
		l.Seed, err = seed.Read(os.Stdin, s.readOptions(w, "standard input"))
		return l, err
	}
	info, statErr := os.Stat(name)
	if statErr == nil && !info.IsDir() {
		return s.openFile(w)
	}
	if f, err := examples.Patterns.Open(strings.ToLower(name) + ".rle"); err == nil {
		defer f.Close()
		l.Stem = strings.ToLower(name)
		l.Seed, err = seed.Read(f, w.ReadOptions(name))
		return l, err
	}
	switch {
	case statErr == nil:
		return l, fmt.Errorf("%s is a folder; to render every pattern in it, use: %s", name, console.Command("lifegif", "gallery", name, "-o", "site/"))
	case errors.Is(statErr, fs.ErrPermission):
		return l, fmt.Errorf("%s: %w", name, fs.ErrPermission)
	}
	l.Seed, err = seed.Parse(name, w.ReadOptions("the seed"))
	if errors.Is(err, seed.ErrNotAPattern) {
		return l, NoSeedError{name}
	}
	// A shell that eats $2 and $3 leaves runs side by side, which no program writes.
	if l.Format == seed.RLE && !strings.Contains(name, "$") && (strings.Contains(name, "oo") || strings.Contains(name, "bb")) {
		l.Notes = append(l.Notes, fmt.Sprintf("read %q as RLE of one row; single quotes keep a shell from removing each $", name))
	}
	if l.Format == seed.Apgcode && len(name) <= 100 && filepath.IsLocal(name) && filepath.Base(name) == name {
		l.Stem = name
	}
	return l, err
}

func (s Source) openFile(w World) (l Loaded, err error) {
	path := s.Seed
	f, err := openToRead(path)
	if err != nil {
		return l, err
	}
	defer f.Close()
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	l.Path, l.Stem = path, cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), "life")
	l.Seed, err = seed.Read(f, s.readOptions(w.Beside(path), path))
	return l, err
}

func (s Source) readOptions(w World, name string) seed.Options {
	o := w.ReadOptions(name)
	o.Target, o.Dots = s.Assemble, int(s.Dots)
	return o
}

// openToRead is os.Open for a file, with errors that lead with its name.
func openToRead(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return f, nil
}

// Rereadable reports whether loading the seed again would give it again, as a pipe would not.
func (l Loaded) Rereadable() bool {
	info, err := os.Stat(l.Path)
	return err == nil && l.Path != "-" && info.Mode().IsRegular()
}
