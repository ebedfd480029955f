package film_test

import (
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
)

func TestAStoredFilmTipsAStackOver(t *testing.T) {
	j := openStored(t, "looks.toml")
	first := j.Scenes[0].Panels[0]
	stack, key := first.Look.(clip.Stack), first.Keys[0]
	if stack.Depth != 6 || *stack.Tilt != 90 || *stack.Yaw != 0 || *stack.Orbit != 10 || *key.Tilt != 35 || *key.Yaw != -22.5 {
		t.Errorf("the stack is %+v, and its key %+v", stack, key)
	}
	p, _, err := j.Plan(t.Context(), nil)
	must(t, err)
	if j.Scenes[1].Panels[0].Look != (clip.Liquid{}) || p.Duration != 2*time.Second || p.Frames != 36 {
		t.Errorf("it has %d frames in %v", p.Frames, p.Duration)
	}
}
