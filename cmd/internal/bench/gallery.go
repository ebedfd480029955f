//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

func (b *bench) gallery() error {
	seeds, err := b.sampleSeeds()
	if err != nil {
		return err
	}
	first, cards, err := b.site(b.lifegif, "site", seeds)
	if err != nil {
		return err
	}
	second, _, err := b.site(b.lifegif, "site", seeds)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("A gallery of %d seeds", cards)
	limitRow(work+", for each", 1000*first.wall.Seconds()/float64(cards), 72, " ms")
	limitRow("Its peak memory", float64(first.peak)/1e6, 1000, " MB")
	limitRow("A second run, with nothing changed", second.wall.Seconds(), 3, " s")
	if b.baseline == "" {
		return nil
	}
	earlier, earlierCards, err := b.site(b.baseline, "earlier", seeds)
	if err != nil {
		return err
	}
	if earlierCards != cards {
		work += fmt.Sprintf(" (the peer made %d)", earlierCards)
	}
	speedRow(work, "the previous release", first.wall, earlier.wall, 1)
	return nil
}

// sampleSeeds copies some of the patterns, and returns the gallery's words for them.
func (b *bench) sampleSeeds() ([]string, error) {
	if b.patterns == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(b.patterns)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(b.path("seeds"), 0o777); err != nil {
		return nil, err
	}
	for i := 0; i < len(entries); i += max(b.sample, 1) {
		if entries[i].IsDir() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(b.patterns, entries[i].Name()))
		if err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(b.path("seeds"), entries[i].Name()), data, 0o666); err != nil {
			return nil, err
		}
	}
	return []string{"seeds"}, nil
}

// site makes a gallery, and counts its cards.
func (b *bench) site(program, folder string, seeds []string) (o outcome, cards int, err error) {
	// A collection may hold a bad seed, which fails the command but not the site.
	o, failure := b.once(append([]string{program, "gallery", "-q", "-o", folder}, seeds...)...)
	data, err := os.ReadFile(filepath.Join(b.path(folder), "manifest.json"))
	if err != nil {
		return o, 0, fmt.Errorf("%w: %w", err, failure)
	}
	var manifest struct{ Patterns []struct{ Error string } }
	err = json.Unmarshal(data, &manifest)
	for _, p := range manifest.Patterns {
		if p.Error == "" {
			cards++
		}
	}
	return o, cards, err
}
