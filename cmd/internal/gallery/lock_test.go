package gallery

import (
	"strings"
	"testing"
)

func TestOneRunAtATime(t *testing.T) {
	workIn(t, threeSeeds)
	build(t, options("in"))
	before := readTree(t, "site")

	unlock, err := claim("site")
	must(t, err)
	if _, err := tryBuild(t, options("glider")); err == nil || !strings.Contains(err.Error(), "another lifegif") {
		t.Errorf("a second run got %v", err)
	}
	sameTrees(t, readTree(t, "site"), before)

	unlock()
	if s, _ := build(t, options("in")); s.Unchanged != 3 {
		t.Errorf("afterwards: %v", s)
	}
}
