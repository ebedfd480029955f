package request

import (
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func prepared(t *testing.T, r Request) *Job {
	t.Helper()
	job, err := r.Prepare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestAViewNeverChangesTheSeed(t *testing.T) {
	logo, path := image.NewGray(image.Rect(0, 0, 200, 200)), filepath.Join(t.TempDir(), "logo.png")
	for i := range logo.Pix {
		if x, y := i%200-100, i/200-100; x*x+y*y > 80*80 {
			logo.Pix[i] = 255
		}
	}
	file, err := os.Create(path)
	if err != nil || png.Encode(file, logo) != nil || file.Close() != nil {
		t.Fatal("cannot write the logo", err)
	}
	for _, r := range []Request{
		New().With("text", "Happy birthday to you").With("for", "reels"),
		New().With(Pattern, path).With("for", "slack-emoji"),
		New().With("seed", "1").With("size", "200x100"),
	} {
		want, got := prepared(t, r).Seed, prepared(t, r.With("view", "3,3,40,40")).Seed
		if got.Board != want.Board || !maps.Equal(maps.Collect(got.Pattern.Cells()), maps.Collect(want.Pattern.Cells())) {
			t.Errorf("%s has %d cells, and others with a view: %d", r.Command(), want.Pattern.Population(), got.Pattern.Population())
		}
	}
}

func TestACloseViewStillFillsThePicture(t *testing.T) {
	for _, camera := range []string{"auto", "follow"} {
		plan, _, err := prepared(t, New().With(Pattern, "glider").With("view", "0,0,3,2").With("camera", camera)).Plan(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if plan.Size.X < 717 || plan.Size.X > 720 {
			t.Errorf("with --camera %s the picture is %v", camera, plan.Size)
		}
	}
}

func TestAnAssemblyKeepsItsSizeInAViewOfItsOwn(t *testing.T) {
	r := New().With(Pattern, "o70bo!").With("assemble", "true")
	free, _, err := prepared(t, r).Plan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	v := free.View
	moved, _, err := prepared(t, r.With("view", fmt.Sprint(v.X+5, ",", v.Y, ",", v.W, ",", v.H))).Plan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if moved.Size != free.Size || free.Size.X <= 720 {
		t.Errorf("the picture went from %v to %v", free.Size, moved.Size)
	}
}
