package player

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestAKeyShowsTheCounts(t *testing.T) {
	for name, want := range map[string]string{
		"blinker":       "1 2 3+2 1|1 1x2=1x1|1 2 3+2 1",
		"hex-snowflake": "1+1+|1+0=1+|1+1+",
	} {
		m := loaded(t, name)
		picture := m.shown.rows
		deliver(m, key('c'))
		var rows []string
		for _, row := range m.shown.rows {
			if row = strings.TrimSpace(ansi.Strip(row)); row != "" {
				rows = append(rows, row)
			}
		}
		if got := strings.Join(rows, "|"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		deliver(m, key('c'))
		if strings.Join(m.shown.rows, "") != strings.Join(picture, "") {
			t.Errorf("%s: the picture does not come back", name)
		}
	}
	m := loaded(t, "wireworld")
	if deliver(m, key('c')); m.counting || m.notice == "" {
		t.Errorf("a rule that does not count gives the notice %q", m.notice)
	}
}
