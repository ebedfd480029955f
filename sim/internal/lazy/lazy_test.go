package lazy

import "testing"

func TestRegexpCompilesOnceAndOnlyWhenUsed(t *testing.T) {
	Regexp(`(`) // would panic
	digits := Regexp(`\d+`)
	if first := digits(); first != digits() || first.FindString("B36") != "36" {
		t.Errorf("got %v, and then %v", first, digits())
	}
}
