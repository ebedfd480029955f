//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// outcome is what one process did.
type outcome struct {
	wall, processor time.Duration
	peak            int64 // bytes
	stdout          string
}

func (b *bench) once(argv ...string) (outcome, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.folder, &stdout, &stderr
	cmd.Env = append(os.Environ(), "GODEBUG="+b.set.godebug)
	began := time.Now()
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return outcome{}, err
	}
	o := outcome{time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss, stdout.String()}
	if runtime.GOOS != "darwin" {
		o.peak *= 1024
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, &stderr)
	}
	return o, err
}

// A timer does some work, and says how long it took.
type timer func() (time.Duration, error)

// timer times a process.
func (b *bench) timer(argv []string) timer {
	return func() (time.Duration, error) {
		o, err := b.once(argv...)
		return o.wall, err
	}
}

// series is the times of one timer. Quick work is run nine times, and slow work three, or less if very slow.
type series struct {
	times []time.Duration
	spent time.Duration
}

func (s *series) done() bool {
	return len(s.times) == 9 || len(s.times) >= 3 && s.spent > 2*time.Second || s.spent > 12*time.Second
}

func (s *series) add(run timer) error {
	if s.done() {
		return nil
	}
	t, err := run()
	s.times, s.spent = append(s.times, t), s.spent+t
	return err
}

// best returns the least time of a series.
func best(run timer) (time.Duration, error) {
	t, _, err := inTurn(run, func() (time.Duration, error) { return 0, nil })
	return t, err
}

// inTurn is best for two timers. They take turns, so that a slow spell falls on both.
func inTurn(first, second timer) (_, _ time.Duration, err error) {
	var a, b series
	for err == nil && (!a.done() || !b.done()) {
		err = errors.Join(a.add(first), b.add(second))
	}
	return slices.Min(a.times), slices.Min(b.times), err
}

// timed is best for a process.
func (b *bench) timed(argv ...string) (time.Duration, error) { return best(b.timer(argv)) }

// ours returns a lifegif command line, from words parted by spaces.
func (b *bench) ours(words string) []string {
	return append([]string{b.lifegif}, strings.Fields(words+" -q")...)
}

// againstBaseline adds a row for one command in both releases, if there is an earlier one.
func (b *bench) againstBaseline(work, words string) error {
	if b.baseline == "" {
		return nil
	}
	earlier := *b
	earlier.lifegif = b.baseline
	ours, peers, err := inTurn(b.timer(b.ours(words)), b.timer(earlier.ours(words)))
	if err == nil {
		speedRow(work, "the previous release", ours, peers, 1)
	}
	return err
}

// size returns the bytes of a file, or of all in a folder. What is missing has none.
func (b *bench) size(name string) (total int64) {
	_ = filepath.WalkDir(b.path(name), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += info.Size()
		}
		return err
	})
	return total
}

// samePictures fails unless ffmpeg decodes the same frames from every input.
func (b *bench) samePictures(inputs ...string) error {
	sums := make([]string, len(inputs))
	var decoders errgroup.Group
	for i, input := range inputs {
		decoders.Go(func() error {
			o, err := b.once("ffmpeg", "-i", input, "-fps_mode", "passthrough", "-pix_fmt", "rgb24", "-f", "hash", "-hash", "adler32", "-")
			sums[i] = o.stdout
			return err
		})
	}
	if err := decoders.Wait(); err != nil {
		return err
	}
	for i, sum := range sums {
		if sum != sums[0] {
			return fmt.Errorf("%s and %s show different pictures", inputs[0], inputs[i])
		}
	}
	return nil
}
