package studio_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

func TestASavedFilmWritesTheBytesOfTheCommand(t *testing.T) {
	t.Parallel()
	s := start(t, map[string]string{"given.rle": "b2o$2o$bo!"}, "given.rle")
	for command, flags := range map[string][]string{
		"given.rle -n 12 --cell 3 --counter":                {"pattern", "given.rle", "generations", "12", "cell", "3", "counter", "true"},
		"--seed 9 --density 30% --for slack-emoji -n 9":     {"seed", "9", "density", "30%", "for", "slack-emoji", "generations", "9"},
		`--text '"A"' --cell 1 --duration 2s --format apng`: {"text", `"A"`, "cell", "1", "duration", "2s", "format", "apng"},
		"'bo$2bo$3o!' --view=-2,-2,9,9 --format png":        {"pattern", "bo$2bo$3o!", "view", "-2,-2,9,9", "format", "png"},
	} {
		_, answer := fetch(t, http.MethodPost, s.address+"film", callBody(t, flags...), nil)
		var saved struct{ Document struct{ Name, Text string } }
		must(t, json.Unmarshal([]byte(answer), &saved))
		must(t, os.WriteFile(filepath.Join(s.folder, "saved.toml"), []byte(saved.Document.Text), 0o666))
		if s.shell(t, "lifegif film saved.toml -o out && cat out") != s.shell(t, "lifegif "+command+" -o out && cat out") {
			t.Errorf("%s differs from its film:\n%s", command, saved.Document.Text)
		}
	}
}
