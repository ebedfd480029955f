package player

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

func TestANewSoupKeepsTheSeedsRule(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.rle":      "x = 1, y = 1, rule = Rest\nB!\n",
		"b.rle":      "x = 1, y = 1, rule = LifeHistory\nB!\n",
		"Rest.table": "n_states:3\nneighborhood:Moore\nsymmetries:none\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a.rle", "b.rle"} {
		s, err := Load(t.Context(), request.New().With(request.Pattern, filepath.Join(dir, name)).With("marks", "true"), flags.Size{})
		if err != nil {
			t.Fatal(err)
		}
		if soup, err := s.another(t.Context(), flags.Size{}); err != nil || soup.Rule != s.Rule || s.Rule.States() == 2 {
			t.Errorf("%s is under %s, and its soup under %s; error %v", name, s.Rule, soup.Rule, err)
		}
	}
}
