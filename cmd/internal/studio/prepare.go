package studio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

var (
	// missingRule matches the end of the error for a rule that no file defines.
	missingRule = regexp.MustCompile(`; looked for (.+?\.rule) in .*?(; did you mean .*)?$`)
	sceneTable  = regexp.MustCompile(`(?m)^\s*\[\[\s*scene\b`)
)

// prepare is r.Prepare, with advice that suits the page.
func prepare(ctx context.Context, r request.Request) (*request.Job, error) {
	job, err := r.Prepare(ctx)
	if err == nil {
		return job, nil
	}
	// Its own words would suggest files that the user never handed over.
	if missing, ok := errors.AsType[flags.NoSeedError](err); ok {
		return nil, fmt.Errorf("%q is no built-in pattern, apgcode or RLE%s", missing.Name, console.DidYouMean(missing.Name, flags.PatternNames()))
	}
	if missingRule.MatchString(err.Error()) {
		return nil, errors.New(missingRule.ReplaceAllString(err.Error(), "; drop $1 on the page$2"))
	}
	if path := r.Picture.Palette.String(); isFilm(path) {
		return nil, fmt.Errorf("%s is a film, and the studio makes single clips; render it with lifegif film", path)
	}
	return nil, err
}

func isFilm(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && sceneTable.Match(text)
}

// checkSound fails if a request has a sound that cannot be read. Without one, a preview needs no ffmpeg.
func checkSound(ctx context.Context, r request.Request) error {
	if !r.Has("sound") {
		return nil
	}
	return r.Check(ctx)
}

// check tells the page whether a change can be read, before it takes the place of the present work.
func (s *Studio) check(ctx context.Context, c call) error {
	if _, err := prepare(ctx, c.real); err != nil {
		return err
	}
	if err := checkSound(ctx, c.real); err != nil {
		return err
	}
	return c.send(reply{})
}

// roll sends the number of a soup that lasts.
func roll(_ context.Context, c call) error { return c.send(reply{Soup: c.shown.SoupNumber()}) }

// prepareOwnSeed loads a request's own seed, and not the gliders that would build it.
func prepareOwnSeed(ctx context.Context, r request.Request) (*request.Job, error) {
	return prepare(ctx, r.Without("assemble", "dots"))
}
