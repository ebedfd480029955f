package clip_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheLibraryPageShowsOnlyTestedExamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/library.md")
	must(t, err)
	examples, err := os.ReadFile("example_test.go")
	must(t, err)
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) == 0 {
		t.Error("the page has no examples")
	}
	for _, block := range blocks {
		if !strings.Contains(strings.ReplaceAll(string(examples), "\n\t", "\n"), "{\n"+block[1]+"}") {
			t.Errorf("no example is this:\n%s", block[1])
		}
	}
}
