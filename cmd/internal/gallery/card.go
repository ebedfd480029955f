package gallery

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/sim/seed"
)

// A file may have a book in its comments, but every card's text is in the one page.
const (
	maxNameRunes    = 200
	maxCommentRunes = 2000
)

// seedError is the failure of one seed. Any other error ends the run.
type seedError struct {
	error
	lasting bool // it would be the same next time
}

// inputsOf covers all that a card depends on, but for the build.
func (r *run) inputsOf(e *entry) digest {
	return digestOfWords(append(printed(r.Request).Words(), string(e.content), e.String(), r.animationFile(e.id),
		fmt.Sprint(e.builtIn, r.MaxBytes, r.palette))...)
}

func (e *entry) blankCard() card {
	return card{Source: console.Clean(e.String()), Name: shorten(console.Clean(e.stem()), maxNameRunes)}
}

func (c card) failed(err error) card {
	message := console.Clean(err.Error())
	if !strings.HasPrefix(message, c.Source+":") {
		message = c.Source + ": " + message
	}
	return card{Source: c.Source, Name: c.Name, Error: message}
}

// render makes a seed's card, and puts its files in the folder.
func (r *run) render(ctx context.Context, e *entry) (card, error) {
	b := r.folder.newBatch()
	defer b.discard()
	c := e.blankCard()
	err := r.draw(ctx, e, &c, b)
	failure, ok := errors.AsType[seedError](err)
	switch {
	case ctx.Err() != nil:
		return c, ctx.Err()
	case ok && failure.lasting:
		c = c.failed(failure)
		c.Inputs = r.inputsOf(e)
		return c, r.folder.journal.add(manifest{Patterns: []card{c}})
	case ok:
		return c.failed(failure), nil
	case err != nil:
		return c, err
	}
	c.Inputs, c.Files = r.inputsOf(e), b.files
	return c, b.commit(manifest{Patterns: []card{c}})
}

// draw fills in a card, and writes its files to a batch.
func (r *run) draw(ctx context.Context, e *entry, c *card, b *batch) error {
	s, content, err := r.read(e.source)
	if err == nil && content != e.content {
		err = errors.New("it changed while the gallery was being made; run the command again")
	}
	if err != nil {
		return seedError{error: err}
	}
	// Many files give a file's name as the pattern's.
	c.Name = shorten(cmp.Or(strings.TrimSuffix(strings.TrimSuffix(s.Name, ".rle"), ".cells"), c.Name), maxNameRunes)
	animation, err := b.create(ctx, r.animationFile(e.id))
	if err != nil {
		return err
	}
	t, err := r.shoot(ctx, s, animation.TempPath())
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return animation.Explain(err)
	} else if err != nil {
		return seedError{err, *r.Request.Format != encode.WebP} // ffmpeg may fail by chance
	}
	t.describe(c)
	c.Output, c.Poster, c.Cells = r.animationFile(e.id), posterFile(e.id), cellsFile(e.id)
	c.Command = command(e.source, s.Rule, t.recipe.Request, path.Base(c.Output))
	if err := b.write(ctx, c.Poster, func(w io.Writer) error { return writePNG(ctx, w, t.poster) }); err != nil {
		return err
	}
	return b.write(ctx, c.Cells, func(w io.Writer) error { return writeCells(w, c.Cells, t.seed) })
}

func (t *take) describe(c *card) {
	s, p := t.seed, t.plan
	world := report.NewWorld(s.Setup, nil, t.cycle, nil)
	c.Cycle, c.Seamless = &world.Cycle, p.Seamless
	for _, note := range s.Notes {
		c.Notes = append(c.Notes, console.Clean(note))
	}
	c.Rendering = &Rendering{
		Author: shorten(s.Author, maxNameRunes), Comments: []string{},
		Rule: world.Rule, Edges: world.Edges, Board: world.Board, AsGiven: t.cycle.AsGiven,
		Bounds: [2]int64{s.Pattern.Bounds().W, s.Pattern.Bounds().H}, Population: s.Pattern.Population(),
		Width: p.Size.X, Height: p.Size.Y, Frames: p.Frames, Duration: p.Duration.Seconds(), Bytes: t.bytes,
		Start: p.Start, Step: p.Step, PosterAt: t.posterAt,
	}
	if len(s.Comments) > 0 {
		c.Comments = strings.Split(shorten(strings.Join(s.Comments, "\n"), maxCommentRunes), "\n")
	}
}

func shorten(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func writePNG(ctx context.Context, w io.Writer, img *image.Paletted) error {
	enc, err := encode.New(ctx, w, encode.Options{Format: encode.PNG, Jobs: 1})
	if err != nil {
		return err
	}
	return cmp.Or(enc.WriteFrame(img, 0), enc.Close())
}

// writeCells writes a seed's RLE as a script, the one thing that a page on file://
// may load on demand. A seed that is too large for RLE is given as null.
func writeCells(w io.Writer, file string, s seed.Seed) error {
	var rle *string
	if s.Pattern.Population() <= maxListed {
		var text strings.Builder
		if _, err := seed.Write(&text, s, seed.RLE); err == nil {
			rle = new(text.String())
		}
	}
	arguments, err := json.Marshal([]*string{&file, rle})
	if err == nil {
		_, err = fmt.Fprintf(w, "receiveCells(%s);\n", arguments)
	}
	return err
}
