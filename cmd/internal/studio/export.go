package studio

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	progressInterval = 100 * time.Millisecond
	maxSavedCells    = 2_000_000
)

type progress struct {
	Stage clip.Stage `json:"stage"`
	Share float64    `json:"share"`
}

// exported is a file that is ready to download.
type exported struct {
	Address string `json:"address"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// document is a small file of text, for the page to save.
type document struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// exports keeps the latest export, which has a folder to itself.
type exports struct {
	mu   sync.Mutex
	path string
}

func exportID(path string) string { return filepath.Base(filepath.Dir(path)) }

func (e *exports) keep(path string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.path != "" {
		_ = os.RemoveAll(filepath.Dir(e.path)) // at worst it goes when the studio stops
	}
	e.path = path
}

func (e *exports) download(w http.ResponseWriter, r *http.Request) {
	e.mu.Lock()
	path := e.path
	e.mu.Unlock()
	if r.PathValue("id") != exportID(path) {
		http.NotFound(w, r)
		return
	}
	attach(w, r, path)
}

// export writes the clip as render would, and sends where to fetch it.
func (s *Studio) export(ctx context.Context, c call) (err error) {
	if err := c.real.Check(ctx); err != nil {
		return err
	}
	var told time.Time
	job, plan, notes, err := planClip(ctx, c.real, func(p clip.Progress) {
		if time.Since(told) > progressInterval {
			told = time.Now()
			_ = c.send(reply{Progress: &progress{p.Stage, float64(p.Done) / float64(max(p.Total, 1))}}) // if the page has gone, ctx ends
		}
	})
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp(s.folder, "export-")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(folder)
		}
	}()
	name := job.Seed.Stem + "." + string(job.To.Format)
	path := filepath.Join(folder, name)
	if err := plan.WriteFile(ctx, path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	s.exports.keep(path)
	return c.send(reply{
		Export: &exported{"exports/" + exportID(path), name, report.Summary(name, plan, info.Size())},
		Notes:  slices.Concat(notes, plan.Notes, job.Breaches(plan, info.Size())),
	})
}

// rle sends the request's own seed as convert would write it.
func (s *Studio) rle(ctx context.Context, c call) error {
	job, err := prepareOwnSeed(ctx, c.real)
	if err != nil {
		return err
	}
	if n := job.Seed.Pattern.Population(); n > maxSavedCells {
		return fmt.Errorf("the studio saves seeds of up to %d cells, and this one has %d; use lifegif convert", maxSavedCells, n)
	}
	var text strings.Builder
	warnings, err := seed.Write(&text, job.Seed.Seed, seed.RLE)
	if err != nil {
		return err
	}
	return c.send(reply{Document: &document{job.Seed.Stem + ".rle", text.String()}, Notes: warnings})
}

// film sends the request as a film of one scene. The seed goes in the scene, and
// the rest at the top, where scenes that the user adds will inherit it.
func (s *Studio) film(ctx context.Context, c call) error {
	job, err := prepare(ctx, c.real)
	if err != nil {
		return err
	}
	scene := c.shown.Only("Seed")
	top := c.withRule(job.Seed.Rule).Without("ffmpeg")
	for _, setting := range scene.Given() {
		top = top.Without(setting.Name)
	}
	text := strings.TrimLeft(top.TOML()+"\n[[scene]]\n"+scene.TOML(), "\n")
	name := job.Seed.Stem + ".toml"
	if strings.EqualFold(name, filepath.Base(c.shown.Picture.Palette.String())) {
		name = job.Seed.Stem + "-film.toml" // the two are to lie in one folder
	}
	return c.send(reply{Document: &document{name, text}})
}
