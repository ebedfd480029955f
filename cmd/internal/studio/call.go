package studio

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
)

const (
	maxCallBytes = 8 << 20
	policy       = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// guard lets in only the studio's own page. The token keeps out other users of the
// machine, and Host and Origin keep out other sites in the user's browser.
func (s *Studio) guard(next http.Handler) http.Handler {
	host := s.listener.Addr().String()
	next = http.StripPrefix("/"+s.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		if subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1 || r.Host != host || origin != "" && origin != "http://"+host {
			http.Error(w, "This is a lifegif studio. Open the whole address that it printed.", http.StatusForbidden)
			return
		}
		if rest == "" && !strings.HasSuffix(r.URL.Path, "/") {
			http.Redirect(w, r, s.Address(), http.StatusFound)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// call is what the page sends.
type call struct {
	Settings []request.Setting `json:"settings"`
	Drawing  string            `json:"drawing"` // the seed as RLE, if it was drawn
	Files    map[string]string `json:"files"`   // the address of the upload that each name means
	At       float64           `json:"at"`      // seconds into the clip
	Size     image.Point       `json:"size"`    // of a sketch

	uploads map[string]upload // by name
	shown   request.Request   // as the command has it
	real    request.Request   // the same, with the paths at which its files are kept
	send    func(reply) error
}

// reply is one line of an answer. The page acts on the fields that are set.
type reply struct {
	Error    string    `json:"error,omitempty"`
	Command  *command  `json:"command,omitempty"`
	Clip     *facts    `json:"clip,omitempty"`
	Frame    *frame    `json:"frame,omitempty"`
	Still    *frame    `json:"still,omitempty"`
	Sound    []byte    `json:"sound,omitempty"` // the next of its samples
	Notes    []string  `json:"notes,omitempty"`
	Soup     string    `json:"soup,omitempty"` // its number
	Paper    *paper    `json:"paper,omitempty"`
	Progress *progress `json:"progress,omitempty"`
	Export   *exported `json:"export,omitempty"`
	Document *document `json:"document,omitempty"`
}

// answer makes a handler of work, which replies in lines of JSON as it goes. The
// page cancels it by closing the connection.
func (s *Studio) answer(work func(context.Context, call) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		lines := json.NewEncoder(w)
		c := call{send: func(line reply) error {
			line.Error = s.files.hideFolder(line.Error)
			var notes []string
			for _, note := range line.Notes {
				notes = append(notes, s.files.hideFolder(note))
			}
			line.Notes = notes
			if err := lines.Encode(line); err != nil {
				return err
			}
			return http.NewResponseController(w).Flush()
		}}
		err := func() (err error) {
			defer console.Catch(&err)
			if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxCallBytes)).Decode(&c); err != nil {
				return fmt.Errorf("the studio cannot read what the page sent: %w", err)
			}
			if err := s.resolve(&c); err != nil {
				return err
			}
			return work(r.Context(), c)
		}()
		if err != nil && r.Context().Err() != nil {
			panic(http.ErrAbortHandler) // a broken answer tells the page that the studio has stopped
		} else if err != nil {
			_ = c.send(reply{Error: err.Error()}) // the page may have gone
		}
	})
}

// resolve makes the requests of a call.
func (s *Studio) resolve(c *call) (err error) {
	c.uploads = s.files.uploads(c.Files)
	r := request.New(c.Settings...).Without("output", "ffmpeg").WithAll(s.commandLineOnly())
	if c.Drawing != "" {
		drawn, err := s.files.seedOfDrawing(c.Drawing, c.uploads)
		if err != nil {
			return err
		}
		r = r.With(request.Pattern, drawn)
	}
	c.shown = withSoundFormat(withSoupNumber(withoutIdle(r)))
	c.real, err = s.files.locate(c.shown, c.uploads)
	for _, file := range c.ruleFiles() {
		c.real = c.real.With("rule-dir", append([]string{filepath.Dir(s.files.path(file))}, c.real.World.RuleDir...)...)
	}
	return err
}

// commandLineOnly returns what the page may not choose: the program to run.
func (s *Studio) commandLineOnly() []request.Setting {
	if !s.opening.Has("ffmpeg") {
		return nil
	}
	return []request.Setting{{Name: "ffmpeg", Values: s.opening.Values("ffmpeg")}}
}

// withoutIdle drops the flags that wait on another, whose controls the page hides meanwhile.
func withoutIdle(r request.Request) request.Request {
	if r.Picture.Idle() {
		r = r.Without("depth", "tilt", "yaw", "orbit")
	}
	if r.Sound == "" || r.Sound == music {
		r = r.Without("sync", "sound-start")
	}
	return r
}

// withSoundFormat makes a video of a clip that was to be a GIF only by default, once it has sound.
func withSoundFormat(r request.Request) request.Request {
	if to, err := r.Destination(); err == nil && to.Format == encode.GIF && r.Has("sound") && !r.Has("format") {
		return r.With("format", string(encode.MP4))
	}
	return r
}

// withSoupNumber makes a soup the same in the preview, the export and the command.
func withSoupNumber(r request.Request) request.Request {
	if r.Source.IsSoup() && !r.Has("seed") {
		return r.With("seed", "1")
	}
	return r
}
