package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// hangLimit is far past what any command here takes, on however busy a machine.
const hangLimit = 3 * time.Minute

// A desk is an empty folder in which a test runs commands.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T) desk { return desk{t, t.TempDir()} }

// An outcome is what a command did.
type outcome struct {
	status         int
	stdout, stderr string
}

// command prepares a program to run on the desk, which is its temporary folder too.
func (d desk) command(name string, args ...string) *exec.Cmd {
	d.Helper()
	ctx, cancel := context.WithTimeout(d.Context(), hangLimit)
	d.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, testtool.Need(d, name), args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = d.dir, append(os.Environ(), "TMPDIR="+d.dir), hangLimit
	return cmd
}

// start starts cmd, and returns a function that waits for it.
func (d desk) start(cmd *exec.Cmd) (wait func() outcome) {
	d.Helper()
	var stdout, stderr bytes.Buffer
	if cmd.Stderr = &stderr; cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	d.must(cmd.Start())
	return func() outcome {
		d.Helper()
		err := cmd.Wait()
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			d.must(err)
		}
		return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func (d desk) try(name string, args ...string) outcome {
	d.Helper()
	return d.start(d.command(name, args...))()
}

// succeed runs a program that must exit with 0.
func (d desk) succeed(name string, args ...string) outcome {
	d.Helper()
	return d.exit(0, name, args...)
}

// exit runs a program that must end with a status.
func (d desk) exit(status int, name string, args ...string) outcome {
	d.Helper()
	o := d.try(name, args...)
	if o.status != status {
		d.Fatalf("%s %q: exit status %d, want %d\n%s", name, args, o.status, status, o.stderr)
	}
	return o
}

// lifegif runs a command that must succeed. line is split at spaces, and more is not.
func (d desk) lifegif(line string, more ...string) outcome {
	d.Helper()
	return d.succeed("lifegif", append(strings.Fields(line), more...)...)
}

// rendered is the part of render's JSON that these tests read.
type rendered struct {
	Output                               string
	Frames, Width, Height, Shades, Trail int
	Bytes, Start, Generations, Step      int64
	Cell, Duration                       float64
	View                                 [4]int64
	Seamless                             bool
	Notes                                []string
	Assembly                             struct{ Dots int }
}

func (d desk) render(line string) (r rendered) {
	d.Helper()
	d.must(json.Unmarshal([]byte(d.lifegif(line+" --json").stdout), &r))
	return r
}

// refused checks that a command ended with a status, and one line that says something.
func (d desk) refused(o outcome, status int, says string) {
	d.Helper()
	line, rest, _ := strings.Cut(o.stderr, "\n")
	if o.status != status || o.stdout != "" || rest != "" || !strings.HasPrefix(line, "lifegif: ") || !strings.Contains(line, says) {
		d.Errorf("got status %d, %d bytes of output and %q; want status %d and one line with %q", o.status, len(o.stdout), o.stderr, status, says)
	}
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) write(name, content string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(content), 0o666))
}

func (d desk) read(name string) []byte {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	d.must(err)
	return data
}

// contents returns each file on the desk, and each folder with a slash after its name.
func (d desk) contents() map[string]string {
	d.Helper()
	files := map[string]string{}
	d.must(fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			files[name+"/"] = ""
		} else if err == nil {
			files[name] = string(d.read(name))
		}
		return err
	}))
	return files
}

// unchanged checks that the desk holds just what it held before.
func (d desk) unchanged(before map[string]string) {
	d.Helper()
	if now := d.contents(); !maps.Equal(now, before) {
		d.Errorf("files were changed or left: there were %q, and are %q", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(now)))
	}
}

// probed is what ffprobe says of a file's video.
type probed struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	Pixels        string `json:"pix_fmt"`
	Rate          string `json:"avg_frame_rate"`
	Frames        int    `json:"nb_read_packets,string"`
	Matrix        string `json:"color_space"`
	Primaries     string `json:"color_primaries"`
	Transfer      string `json:"color_transfer"`
	Range         string `json:"color_range"`
	Seconds       float64
}

func (d desk) probe(name string) probed {
	d.Helper()
	var all struct {
		Streams []probed
		Format  struct {
			Seconds float64 `json:"duration,string"`
		}
	}
	o := d.succeed("ffprobe", "-v", "error", "-select_streams", "v", "-count_packets", "-show_streams", "-show_format", "-of", "json", "file:"+name)
	d.must(json.Unmarshal([]byte(o.stdout), &all))
	all.Streams[0].Seconds = all.Format.Seconds
	return all.Streams[0]
}

// decode has ffmpeg decode each frame of a file to rgb24.
func (d desk) decode(name string) []byte {
	d.Helper()
	return []byte(d.succeed("ffmpeg", "-v", "error", "-i", "file:"+name, "-fps_mode", "passthrough",
		"-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgb24", "-").stdout)
}

// skipIfShort leaves a slow test to the full run.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow")
	}
}
