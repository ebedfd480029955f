package film_test

import (
	"image/color"
	"testing"
)

func TestTheStoredLessonOpensWhole(t *testing.T) {
	j := openStored(t, "lesson.toml")
	_, _, err := j.Plan(t.Context(), nil)
	must(t, err)
	lesson, strip := j.Scenes[0].Panels[0], j.Scenes[1].Panels[0]
	if !lesson.Explain || lesson.Labels[0].Color != (color.RGBA{0xd5, 0x5e, 0, 255}) || lesson.Labels[1].Place != "bottom-left" || strip.Strip != 5 {
		t.Errorf("the panels are %+v and %+v", lesson, strip)
	}
}
