//go:build unix

package encode

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// standIn returns the path of a shell script to run in place of ffmpeg.
func standIn(t *testing.T, script string) string {
	path := tempPath(t, "ffmpeg")
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	return path
}

// moreThanAPipe is a clip that blocks its writer unless ffmpeg reads it.
func moreThanAPipe() clip { return steady(flat(20, 640, 480, green), 30) }

const flood = `yes 'a line of noise' | head -n 200000 >&2; `

func TestFailingFFmpeg(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"dies at once":     {`echo 'Unknown encoder' >&2; exit 1`, "Unknown encoder"},
		"dies midway":      {`head -c 700000 >/dev/null; kill -9 $$`, "killed"},
		"dies at the end":  {`cat >/dev/null; printf 'bad\033[2Jend' >&2; exit 3`, "bad [2Jend"},
		"floods, and dies": {flood + `echo 'last words' >&2; exit 1`, "last words"},
		"quits early":      {`exit 0`, "before it had read every frame"},
		"writes nothing":   {`cat >/dev/null`, "ffmpeg ended"},
	} {
		for _, f := range []Format{MP4, WebM, WebP} {
			t.Run(name+"/"+string(f), func(t *testing.T) {
				err := encodeFile(t.Context(), tempPath(t, "out"), Options{Format: f, FFmpeg: standIn(t, c.script)}, moreThanAPipe())
				wantError(t, err, c.want)
				if errors.Is(err, syscall.EPIPE) || err != nil && len(err.Error()) > 300 {
					t.Errorf("the error should be short, and no broken pipe: %v", err)
				}
			})
		}
	}
}

func TestFFmpegThatStopsReadingButStays(t *testing.T) {
	slow(t)
	o := Options{Format: MP4, FFmpeg: standIn(t, `exec <&-; sleep 600`)}
	wantError(t, encodeFile(t.Context(), tempPath(t, "out"), o, moreThanAPipe()), "ffmpeg failed")
}

func TestFFmpegThatWritesNoWebP(t *testing.T) {
	o := Options{Format: WebP, FFmpeg: standIn(t, `yes`)}
	wantError(t, encodeTo(t.Context(), io.Discard, o, moreThanAPipe()), "lossless WebP")
}

func TestFFmpegOutOfSpace(t *testing.T) {
	o := Options{Format: MP4, FFmpeg: standIn(t, `echo 'Error writing trailer: No space left on device' >&2; exit 1`)}
	if err := encodeFile(t.Context(), tempPath(t, "out"), o, moreThanAPipe()); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want ENOSPC", err)
	}
}

func TestRealFFmpegThatCannotWriteItAll(t *testing.T) {
	slow(t)
	need(t, "ffmpeg")
	cramped := standIn(t, `trap '' XFSZ; ulimit -f 8; exec ffmpeg "$@"`)
	for _, f := range []Format{MP4, WebM} {
		err := encodeFile(t.Context(), tempPath(t, "out"), Options{Format: f, FFmpeg: cramped}, steady(smallSoup.draw(), 30))
		wantError(t, err, "File too large")
	}
}

func TestNoisyFFmpegStillWorks(t *testing.T) {
	slow(t)
	need(t, "ffmpeg")
	o := Options{Format: MP4, FFmpeg: standIn(t, flood+`exec ffmpeg "$@"`)}
	wantProbe(t, encodedFile(t, o, moreThanAPipe()), "nb_read_frames=20")
}

func TestCancelEndsFFmpeg(t *testing.T) {
	for _, f := range []Format{MP4, WebP} {
		pidFile := tempPath(t, "pid")
		t.Setenv("PID_FILE", pidFile)
		ctx, cancel := context.WithCancel(t.Context())
		pid := 0
		go func() {
			defer cancel()
			for ; pid == 0 && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
				text, _ := os.ReadFile(pidFile)
				pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
			}
		}()
		o := Options{Format: f, FFmpeg: standIn(t, `echo $$ >"$PID_FILE"; sleep 600`)}
		if err := encodeFile(ctx, tempPath(t, "out"), o, moreThanAPipe()); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s: got %v, want it cancelled", f, err)
		}
		if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("%s: process %d is still there (%v)", f, pid, err)
		}
	}
}

func TestCheck(t *testing.T) {
	// libwebp appears here only in another encoder's name and description.
	partial := standIn(t, `echo ' V....D libx264  H.264'; echo ' V....D libwebp_anim  libwebp WebP image'`)
	must(t, Check(t.Context(), Options{Format: MP4, FFmpeg: partial}))
	wantError(t, Check(t.Context(), Options{Format: WebP, FFmpeg: partial}), "built without libwebp")
	wantError(t, Check(t.Context(), Options{Format: WebM, FFmpeg: standIn(t, `echo 'no libavcodec' >&2; exit 127`)}), "no libavcodec")
	wantError(t, Check(t.Context(), Options{Format: MP4, FFmpeg: tempPath(t, "none")}), "no ffmpeg at")

	t.Run("none on PATH", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		must(t, Check(t.Context(), Options{}))
		wantError(t, Check(t.Context(), Options{Format: MP4}), "install it")
		_, err := New(t.Context(), io.Discard, Options{Format: WebM})
		wantError(t, err, "gif, apng, png, raw or y4m")
	})

	need(t, "ffmpeg")
	for _, f := range Formats() {
		must(t, Check(t.Context(), Options{Format: f}))
	}
}

func TestVideoIsTheSameOnOneCore(t *testing.T) {
	if testing.Short() || exec.Command("taskset", "-c", "0", "true").Run() != nil {
		t.Skip("it needs taskset, and takes a while")
	}
	l := smallSoup
	l.frames, l.cell = 90, 8
	c, oneCore := steady(l.draw(), 30), standIn(t, `exec taskset -c 0 ffmpeg "$@"`)
	for _, o := range []Options{{Format: MP4}, {Format: MP4, BitRate: 200_000}, {Format: MP4, MaxBitRate: 200_000}, {Format: WebM}, {Format: WebM, BitRate: 400_000}} {
		var files [2][]byte
		for i, program := range []string{need(t, "ffmpeg"), oneCore} {
			path := tempPath(t, "out")
			o.FFmpeg, o.Frames = program, len(c.frames)
			must(t, WriteFile(t.Context(), path, o, c.play))
			files[i] = readFile(t, path)
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%+v differs", o)
		}
	}
}
