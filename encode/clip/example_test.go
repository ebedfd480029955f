package clip_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"log"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim/seed"
)

func Example() {
	glider, err := seed.Parse("bo$2bo$3o!", seed.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var gif bytes.Buffer
	plan, err := clip.Render(context.Background(), &gif, glider.Setup, clip.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s of a %s: %d frames, seamless %v\n", gif.Bytes()[:3], plan.Cycle.Kind, plan.Frames, plan.Seamless)
	// Output: GIF of a spaceship: 16 frames, seamless true
}

func ExamplePlan_Each() {
	blinker, err := seed.Parse("3o!", seed.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	plan, err := clip.NewPlan(ctx, blinker.Setup, clip.Options{
		Timing:  clip.Timing{Generations: 3, FPS: 4, OnCycle: clip.Continue},
		Picture: clip.Picture{Size: image.Pt(90, 90)},
	})
	if err != nil {
		log.Fatal(err)
	}
	err = plan.Each(ctx, func(f clip.Frame) error {
		fmt.Println(f.Generation, f.Image.Bounds().Size(), f.Delay)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 (90,90) 250ms
	// 1 (90,90) 250ms
	// 2 (90,90) 250ms
}

func ExampleNewFilm() {
	glider, err := seed.Parse("bo$2bo$3o!", seed.Options{})
	if err != nil {
		log.Fatal(err)
	}
	scene := func(words string, length time.Duration) clip.Scene {
		panel := clip.Panel{Seed: glider.Setup, Timing: clip.Timing{Duration: length}}
		return clip.Scene{Panels: []clip.Panel{panel}, Labels: []clip.Label{{Text: words}}, FadeIn: true}
	}
	scenes := []clip.Scene{scene("A glider", time.Second), scene("The end", 2*time.Second)}
	plan, err := clip.NewFilm(context.Background(), scenes, clip.Options{Picture: clip.Picture{Size: image.Pt(320, 180)}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Duration, plan.Frames)
	// Output: 3s 45
}
