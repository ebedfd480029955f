//go:build unix

package main

import (
	"context"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim/seed"
)

func (b *bench) memory() error {
	for _, frames := range []string{"500", "5000"} {
		o, err := b.once(b.ours(soupTrails + " -o ours.gif -n " + frames)...)
		if err != nil {
			return err
		}
		limitRow("Peak memory of soup-trails, "+frames+" frames", float64(o.peak)/1e6, 50, " MB")
	}
	return nil
}

// scale compares soup-trails with itself.
func (b *bench) scale() error {
	if err := b.memory(); err != nil {
		return err
	}
	usual, err := b.timed(b.ours(soupTrails + " -o ours.gif")...)
	if err != nil {
		return err
	}
	for _, variant := range []struct {
		name, flags string
		atMost      float64
	}{
		{"ten times the frames", "-n 5000", 11},
		{"ten times the cells", "--board 810x810", 11},
		{"`--max-size 5MB`", "--max-size 5MB", 4},
	} {
		took, err := b.timed(b.ours(soupTrails + " -o ours.gif " + variant.flags)...)
		if err != nil {
			return err
		}
		limitRow("Time of soup-trails with "+variant.name, took.Seconds()/usual.Seconds(), variant.atMost, "×")
	}
	planning, err := best(planSoup)
	if err == nil {
		limitRow("Planning, as a share of soup-trails", 100*planning.Seconds()/(usual-planning).Seconds(), 20, "%")
	}
	return err
}

func planSoup() (time.Duration, error) {
	soup, err := seed.Soup{Number: 1, Density: 0.35, Width: 256, Height: 256}.Seed()
	if err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = clip.NewPlan(context.Background(), soup.Setup, clip.Options{Timing: clip.Timing{Generations: 500}, Picture: clip.Picture{Cell: 4}})
	return time.Since(began), err
}
