package flags

import "testing"

func TestLongTextIsWrapped(t *testing.T) {
	const sentence = "The quick brown fox jumps over the lazy dog"
	for _, c := range []struct {
		world      World
		text, want string
	}{
		{World{}, "Happy birthday", "Happy birthday"},
		{World{}, "Donaudampfschifffahrt", "Donaudampfschifffahrt"},
		{World{}, sentence, "The quick brown\nfox jumps over\nthe lazy dog"},
		{World{}, "С днём рождения тебя", "С днём рождения\nтебя"},
		{World{}, sentence + `\n`, sentence + `\n`},
		{World{Board: Size{X: 600, Y: 40}}, sentence, sentence},
		{World{Rule: "B3/S23:T600,40"}, sentence, sentence},
	} {
		if got := c.world.layOut(c.text, Size{}); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTextIsWrappedToTheFrame(t *testing.T) {
	const text = "Happy new year"
	for frame, want := range map[Size]string{{X: 9, Y: 16}: "Happy\nnew\nyear", {X: 16, Y: 9}: "Happy\nnew year", {X: 8, Y: 1}: text} {
		if got := (World{}).layOut(text, frame); got != want {
			t.Errorf("in %v it became %q, want %q", frame, got, want)
		}
	}
}
