package ffmpeg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"time"
)

// A first start can be slow, behind a virus scanner for one.
const listTimeout = 30 * time.Second

// Find returns the path of the program name, or if that is empty, of the ffmpeg
// on PATH.
func Find(name string) (string, error) {
	path, err := exec.LookPath(cmp.Or(name, "ffmpeg"))
	if err == nil {
		return path, nil
	}
	if name == "" {
		return "", fmt.Errorf("ffmpeg: %w", errors.Unwrap(err))
	}
	return "", fmt.Errorf("no ffmpeg at %q: %w", name, errors.Unwrap(err))
}

// HasEncoder fails unless the ffmpeg at path was built with that encoder.
func HasEncoder(ctx context.Context, path, encoder string) error {
	listing, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	var log tail
	cmd := command(listing, path, "-hide_banner", "-encoders")
	cmd.Stderr = &log
	list, err := cmd.Output()
	if err != nil {
		return log.explain(fmt.Errorf("%q could not list its encoders (%w)", path, err))
	}
	// Each line has flags, a name and a description, which may name other encoders.
	if !regexp.MustCompile(`(?m)^\s*[VA]\S*\s+` + regexp.QuoteMeta(encoder) + `(\s|$)`).Match(list) {
		return fmt.Errorf("%q was built without %s", path, encoder)
	}
	return nil
}

// InstallAdvice is the usual way to get an ffmpeg with that encoder on this system.
func InstallAdvice(encoder string) string { return installAdvice(runtime.GOOS, encoder) }

func installAdvice(system, encoder string) string {
	switch {
	case system == "darwin" && encoder == "libwebp":
		// Homebrew's plain ffmpeg has no libwebp, and the full one is not put on PATH.
		return `brew install ffmpeg-full, then add --ffmpeg "$(brew --prefix ffmpeg-full)/bin/ffmpeg"`
	case system == "darwin":
		return "brew install ffmpeg"
	case system == "windows":
		return "winget install Gyan.FFmpeg"
	}
	return "sudo apt install ffmpeg"
}
