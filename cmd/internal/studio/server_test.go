package studio_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func fetch(t *testing.T, method, address string, body io.Reader, change func(*http.Request)) (status int, text string) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, address, body)
	must(t, err)
	if change != nil {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(data)
}

// settingsOf takes flags that are each a name and then a value.
func settingsOf(flags []string) (settings []request.Setting) {
	for i := 0; i < len(flags); i += 2 {
		settings = append(settings, request.Setting{Name: flags[i], Values: []string{flags[i+1]}})
	}
	return settings
}

// callBody is what the page sends for some flags.
func callBody(t *testing.T, flags ...string) io.Reader {
	body, err := json.Marshal(map[string][]request.Setting{"settings": settingsOf(flags)})
	must(t, err)
	return strings.NewReader(string(body))
}

func (s server) call(t *testing.T, route string, flags ...string) string {
	t.Helper()
	_, answer := fetch(t, http.MethodPost, s.address+route, callBody(t, flags...), nil)
	return answer
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	s := start(t, nil)
	address, err := url.Parse(s.address)
	must(t, err)
	if address.Hostname() != "127.0.0.1" || len(address.Path) < 20 || strings.HasSuffix(start(t, nil).address, address.Path) {
		t.Errorf("the address is %s", s.address)
	}
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"as printed":     {nil, http.StatusOK},
		"no last slash":  {func(r *http.Request) { r.URL.Path = strings.TrimSuffix(r.URL.Path, "/") }, http.StatusOK},
		"its own origin": {func(r *http.Request) { r.Header.Set("Origin", "http://"+address.Host) }, http.StatusOK},
		"no token":       {func(r *http.Request) { r.URL.Path = "/" }, http.StatusForbidden},
		"half the token": {func(r *http.Request) { r.URL.Path = r.URL.Path[:12] + "/" }, http.StatusForbidden},
		"another Host":   {func(r *http.Request) { r.Host = "site.invalid" }, http.StatusForbidden},
		"another Origin": {func(r *http.Request) { r.Header.Set("Origin", "http://site.invalid") }, http.StatusForbidden},
	} {
		if status, _ := fetch(t, http.MethodGet, s.address, nil, c.change); status != c.want {
			t.Errorf("%s: status %d, want %d", name, status, c.want)
		}
	}
}

func TestOnlyFilesThatWereHandedOverAreRead(t *testing.T) {
	s := start(t, map[string]string{"given.rle": "3o!", "other.rle": "3o!", "other": "3o!", "look.toml": ""}, "given.rle")
	if answer := s.call(t, "rle", "pattern", "given.rle"); !strings.Contains(answer, "3o!") {
		t.Errorf("the file on the command line: %s", answer)
	}
	if answer := s.call(t, "rle", "pattern", "xq4_153/b36s23"); !strings.Contains(answer, "B36/S23") {
		t.Errorf("an apgcode with a rule: %s", answer)
	}
	for _, flags := range [][]string{
		{"pattern", "other.rle"}, {"pattern", "other"}, {"pattern", filepath.Join(s.folder, "other.rle")}, {"pattern", "-"},
		{"pattern", "glider", "palette", "look.toml"},
	} {
		if answer := s.call(t, "preview", flags...); !strings.Contains(answer, "only the files that you hand it") {
			t.Errorf("%q: %.200s", flags, answer)
		}
	}
	if answer := s.call(t, "preview", "pattern", "othe"); strings.Contains(answer, "other") {
		t.Errorf("a file's name is given away: %s", answer)
	}
	answer := s.call(t, "preview", "pattern", "block", "output", "out.gif", "ffmpeg", "other")
	if !strings.Contains(answer, `"line":"lifegif render block"`) {
		t.Errorf("the page chose a file to write or a program to run: %.200s", answer)
	}
}

func TestUploadsHaveALimitAndAPlainName(t *testing.T) {
	s := start(t, nil)
	for name, size := range map[string]int{"large.rle": 64<<20 + 1, "a%2Fb.rle": 1, "a%0Ab.rle": 1} {
		if status, _ := fetch(t, http.MethodPut, s.address+"files/"+name, strings.NewReader(strings.Repeat("o", size)), nil); status != http.StatusBadRequest {
			t.Errorf("%s: status %d", name, status)
		}
	}
	if kept, _ := filepath.Glob(filepath.Join(s.temp, "*", "files", "*")); len(kept) > 0 {
		t.Errorf("it kept %q", kept)
	}
}

// The command that is shown must do the same in a shell, in a folder that has the files that it lists.
func TestTheCommandStandsForItsUploads(t *testing.T) {
	const stay = "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,1,1,1,1\n"
	contents := map[string]string{"-": "5o!", "glider": "7o!", "Stay.rule": stay, "Other.rule": stay, "acorn.toml": "background = '#000'\nalive = ['#fff']"}
	s, addresses := start(t, contents), map[string]string{}
	for name, content := range contents {
		var file struct{ Name, Address string }
		_, answer := fetch(t, http.MethodPut, s.address+"files/"+url.PathEscape(name), strings.NewReader(content), nil)
		must(t, json.Unmarshal([]byte(answer), &file))
		addresses[file.Name] = file.Address
	}
	call := func(route string, flags ...string) string {
		body, err := json.Marshal(map[string]any{"settings": settingsOf(flags), "files": addresses})
		must(t, err)
		_, answer := fetch(t, http.MethodPost, s.address+route, strings.NewReader(string(body)), nil)
		return answer
	}
	for _, c := range []struct {
		flags       []string
		line, needs string
	}{
		{[]string{"pattern", "./-"}, "./-", "[{./-}]"},
		{[]string{"pattern", "./glider"}, "./glider", "[{./glider}]"},
		{[]string{"pattern", "block", "rule", "stay"}, "block --rule stay --rule-dir .", "[{Stay.rule}]"},
	} {
		var last struct {
			Command struct {
				Line  string
				Files []struct{ Name string }
			}
			Clip struct{ Population int }
		}
		for line := range strings.Lines(call("preview", append(c.flags, "generations", "1")...)) {
			must(t, json.Unmarshal([]byte(line), &last))
		}
		if got := last.Command; got.Line != "lifegif render "+c.line+" -n 1" || fmt.Sprint(got.Files) != c.needs {
			t.Errorf("%q: the command is %q", c.flags, got)
		}
		info := s.shell(t, "lifegif info --json "+c.line)
		if !strings.Contains(info, fmt.Sprintf(`"population":%d,`, last.Clip.Population)) {
			t.Errorf("%q: the preview has %d cells, and the command %s", c.flags, last.Clip.Population, info)
		}
	}
	if answer := call("film", "pattern", "acorn", "palette", "acorn.toml"); !strings.Contains(answer, `"name":"acorn-film.toml"`) {
		t.Errorf("a film may take its palette's name: %s", answer)
	}
}

func TestTheCommandSpellsOutControlCharacters(t *testing.T) {
	const caption = "it's\t\x1b[0m\r\u009b\u202e$x"
	s := start(t, nil)
	var first struct{ Command struct{ Line string } }
	must(t, json.NewDecoder(strings.NewReader(s.call(t, "preview", "pattern", "block", "caption", caption))).Decode(&first))
	line := first.Command.Line
	if read := s.shell(t, `lifegif() { printf %s "$4"; }; `+line); read != caption || line != console.Clean(line) {
		t.Errorf("a shell reads %q in %q", read, line)
	}
}

func TestASeedFromStandardInputCanBeReadAgain(t *testing.T) {
	s := start(t, map[string]string{"stdin": "3o!"}, "-")
	for range 2 {
		if answer := s.call(t, "rle", "pattern", "pattern.txt"); !strings.Contains(answer, "3o!") {
			t.Errorf("got %s", answer)
		}
	}
}

func TestALongPreviewIsThinned(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws thousands of frames")
	}
	answer := start(t, nil).call(t, "preview", "pattern", "blinker", "generations", "5000", "on-cycle", "continue", "size", "8x8")
	if n := strings.Count(answer, `{"frame":`); n < 1700 || n > 1800 {
		t.Errorf("%d frames", n)
	}
}

// A rest and a bounce keep a frame's number from being in proportion to its time.
func TestAStillIsTheFrameThatPlaysThen(t *testing.T) {
	type frame struct {
		From, To float64
		Picture  string
	}
	s := start(t, nil)
	settings := `"settings": [{"name": "pattern", "values": ["r-pentomino"]}, {"name": "generations", "values": ["6"]}, {"name": "hold", "values": ["1s"]},
		{"name": "direction", "values": ["bounce"]}, {"name": "glow", "values": ["0.5"]}, {"name": "format", "values": ["y4m"]}]`
	_, preview := fetch(t, http.MethodPost, s.address+"preview", strings.NewReader("{"+settings+"}"), nil)
	frames := 0
	for line := range strings.Lines(preview) {
		var played, asked struct{ Frame, Still *frame }
		if must(t, json.Unmarshal([]byte(line), &played)); played.Frame == nil {
			continue
		}
		at := (played.Frame.From + played.Frame.To) / 2
		_, still := fetch(t, http.MethodPost, s.address+"still", strings.NewReader(fmt.Sprintf(`{%s, "at": %v}`, settings, at)), nil)
		if must(t, json.Unmarshal([]byte(still), &asked)); asked.Still == nil || asked.Still.Picture != played.Frame.Picture {
			t.Errorf("at %v s the still is not the frame that plays: %.80s", at, still)
		}
		frames++
	}
	if frames != 10 {
		t.Errorf("the preview has %d frames", frames)
	}
}

func TestCtrlCStopsWorkAndLeavesNothing(t *testing.T) {
	s := start(t, nil)
	response, err := http.Post(s.address+"export", "", callBody(t, "pattern", "pulsar", "generations", "1e6", "on-cycle", "continue"))
	must(t, err) // it returns with the first word of progress
	defer response.Body.Close()
	s.stop(t)
	if left, err := os.ReadDir(s.temp); err != nil || len(left) > 0 {
		t.Errorf("it left %v, %v", left, err)
	}
}
