// Package gallery renders many seeds into a folder, with a web page, contact
// sheets and a manifest.
//
// What a run leaves in the folder depends only on its seeds, its request and the
// files of others that lie in the way: not on the number of workers, nor on what
// earlier runs left, however they ended.
package gallery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/memory"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/palettes"
)

// Options says what gallery to build.
type Options struct {
	Paths    []string // files, folders, zip archives and built-in names; none means every built-in
	Folder   string
	Title    string
	Request  request.Request // for every card, with its --format
	MaxBytes int64           // of each animation
	Version  string          // of lifegif
	Jobs     int             // 0 means one for each core
}

// Summary counts what a run did. Its JSON keys are a promise.
type Summary struct {
	Page       string   `json:"output"`
	Rendered   int      `json:"rendered"`
	Unchanged  int      `json:"unchanged"`
	Failed     int      `json:"failed"`
	Duplicates int      `json:"duplicates"` // files that share another's card
	Skipped    int      `json:"skipped"`    // what a scan passed over
	Removed    int      `json:"removed"`    // files that earlier runs wrote, and that are no longer needed
	Notes      []string `json:"notes"`
}

// String says it all in a line.
func (s Summary) String() string {
	line := fmt.Sprintf("wrote %s: %s", s.Page, console.Count(s.Rendered+s.Unchanged, "card"))
	add := func(n int, format, thing string) {
		if n > 0 {
			line += fmt.Sprintf(format, console.Count(n, thing))
		}
	}
	if s.Unchanged > 0 {
		line += fmt.Sprintf(", %d unchanged", s.Unchanged)
	}
	add(s.Duplicates, "; joined %s", "duplicate")
	add(s.Skipped, "; passed over %s", "other file")
	add(s.Removed, "; removed %s", "old file")
	return line
}

// run is one Build.
type run struct {
	Options
	con     *console.Console
	folder  *folder
	palette palettes.Palette

	mu      sync.Mutex
	summary Summary
}

// Build brings a gallery up to date. A seed that fails is reported and counted;
// an error means that the run as a whole did not finish.
func Build(ctx context.Context, con *console.Console, o Options) (Summary, error) {
	defer con.Done()
	defer memory.CollectRarely()()
	look, err := o.Request.Picture.Picture()
	if err != nil {
		return Summary{}, err
	}
	r := &run{Options: o, con: con, palette: look.Palette}
	r.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))

	found, err := scan(ctx, o.Paths, o.Folder)
	defer found.close()
	if err != nil {
		return Summary{}, err
	}
	r.summary.Skipped = found.skipped
	seeds, err := r.survey(ctx, found.sources)
	if err != nil {
		return Summary{}, err
	}
	if len(seeds) == 0 {
		return Summary{}, fmt.Errorf("found no patterns, and passed over %s; a picture is a seed only when it is named by itself",
			console.Count(r.summary.Skipped, "file"))
	}

	unlock, err := claim(o.Folder)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	if r.folder, err = openFolder(ctx, o.Folder, buildID(o.Version), r.Jobs); err != nil {
		return Summary{}, err
	}
	defer r.folder.close()
	if err := r.folder.spare(o.Paths); err != nil {
		return Summary{}, err
	}
	m := manifest{Format: manifestFormat, Version: manifestVersion, Lifegif: o.Version, Title: console.Clean(o.Title)}
	if m.Patterns, err = r.cards(ctx, seeds); err != nil {
		return Summary{}, err
	}
	if m.Sheets, err = r.sheets(ctx, m.shown()); err != nil {
		return Summary{}, err
	}
	if m.Files, err = r.page(ctx, m); err != nil {
		return Summary{}, err
	}
	r.summary.Removed, err = r.folder.finish(ctx, m)
	r.summary.Page, r.summary.Notes = r.folder.path(pageFile), con.Notes()
	return r.summary, err
}

// cards returns a card for each seed, and renders those that the folder lacks.
func (r *run) cards(ctx context.Context, seeds []*entry) ([]card, error) {
	r.name(seeds)
	cards := make([]card, len(seeds))
	var missing []int
	for i, e := range seeds {
		if e.err != nil {
			cards[i] = e.blankCard().failed(e.err)
		} else if old, ok := r.folder.card(r.inputsOf(e)); ok {
			cards[i] = old
		} else {
			missing = append(missing, i)
			continue
		}
		r.tally(cards[i], &r.summary.Unchanged)
	}
	err := r.each(ctx, "rendering", len(missing), func(ctx context.Context, n int) (err error) {
		i := missing[n]
		if cards[i], err = r.render(ctx, seeds[i]); err == nil {
			r.tally(cards[i], &r.summary.Rendered)
		}
		return err
	})
	noted := 0
	for i := range cards {
		cards[i].Duplicates = seeds[i].duplicates
		noted += min(len(cards[i].Notes), 1)
	}
	if noted > 0 && err == nil {
		r.con.Note(fmt.Sprintf("%s has notes on %s, such as a guess made in reading it", manifestFile, console.Count(noted, "seed")))
	}
	return cards, err
}

// tally counts a card as one more success, or else reports its failure.
func (r *run) tally(c card, successes *int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c.Error == "" {
		*successes++
		return
	}
	r.summary.Failed++
	r.con.Error(errors.New(c.Error))
}
