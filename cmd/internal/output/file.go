// Package output writes results so that nothing is lost: a file appears whole or
// not at all, and an older one of that name survives any failure.
package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// File is an output in the making. It is either a temporary file beside its
// target, or a stream that is written directly.
type File struct {
	name   string // as the user gave it
	target string
	temp   string // "" for a stream
	stream *Stream
	stop   func() bool
	made   newFolders
}

// Create prepares to write the file at path; "-" is standard output. Nothing is
// left behind if ctx is cancelled, or if Discard is called before Commit.
func Create(ctx context.Context, path string) (*File, error) {
	f := &File{name: path, target: path}
	info, err := os.Stat(path)
	switch {
	case IsStdout(path):
		f.stream = &Stream{file: os.Stdout}
		return f, nil
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it is a folder", path)
	case err == nil:
		// Opening it proves that we may change it, which a rename alone would not.
		existing, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, f.Explain(err)
		}
		if !info.Mode().IsRegular() {
			f.stream = &Stream{file: existing}
			return f, nil
		}
		_ = existing.Close() // nothing was written
		if f.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, f.Explain(err)
		}
	case errors.Is(err, fs.ErrNotExist):
		f.target = linkEnd(path)
	default:
		return nil, f.Explain(err)
	}

	f.temp = tempName(filepath.Dir(f.target))
	temp, err := os.OpenFile(f.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(f.target))
	} else if err != nil {
		return nil, f.Explain(err)
	}
	if info != nil {
		_ = temp.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	f.stop = context.AfterFunc(ctx, func() { _ = os.Remove(f.temp) })
	return f, f.Explain(temp.Close())
}

// linkEnd returns where a link to a file that is yet to be made leads, or else path.
func linkEnd(path string) string {
	next, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(next) {
		next = filepath.Join(folder, next)
	}
	return next
}

// IsStdout reports whether path means standard output.
func IsStdout(path string) bool {
	if path == "-" {
		return true
	}
	stdout, err := os.Stdout.Stat()
	return err == nil && path != os.DevNull && isFile(path, stdout)
}

// Same reports whether two paths lead to one file that exists.
func Same(a, b string) bool {
	info, err := os.Stat(a)
	return err == nil && isFile(b, info)
}

func isFile(path string, want fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, want)
}

// Stream returns the pipe or device to write to, or nil if the output is a file.
func (f *File) Stream() *Stream { return f.stream }

// TempPath returns where to write an output that is not a Stream.
func (f *File) TempPath() string { return f.temp }

// Fill hands write a writer for the output, whichever kind it is.
func (f *File) Fill(write func(io.Writer) error) error {
	if f.stream != nil {
		return f.Explain(write(f.stream))
	}
	temp, err := os.OpenFile(f.temp, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return f.Explain(err)
	}
	err = write(temp)
	if closing := temp.Close(); err == nil {
		err = closing
	}
	return f.Explain(err)
}

// Commit puts the output in place, and returns its size.
func (f *File) Commit() (int64, error) {
	if f.stream != nil {
		return f.stream.written, nil
	}
	info, err := os.Stat(f.temp)
	if err != nil {
		return 0, f.Explain(err)
	}
	return info.Size(), f.Explain(os.Rename(f.temp, f.target))
}

// Discard removes whatever was not committed. It is meant to be deferred.
func (f *File) Discard() {
	if f.stream == nil {
		f.stop()
		_ = os.Remove(f.temp) // it is gone already after Commit
		f.made.removeEmpty()
	} else if f.stream.file != os.Stdout {
		_ = f.stream.file.Close() // every write has been checked
	}
}

// Explain words a failure to write in terms of the output, not its temporary file.
func (f *File) Explain(err error) error {
	if f.stream != nil && f.stream.broken {
		return ErrClosedPipe
	}
	if f.name == "-" {
		return explain("standard output", err)
	}
	return explain(f.name, err)
}

func explain(name string, err error) error {
	if errors.Is(err, syscall.ENOSPC) { // which ffmpeg reports at length
		return fmt.Errorf("cannot write %s: %w", name, syscall.ENOSPC)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, failed.Err)
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, failed.Err)
	}
	return err
}

// WriteFile writes the whole of a file through write, and returns its size.
func WriteFile(ctx context.Context, path string, write func(io.Writer) error) (int64, error) {
	f, err := Create(ctx, path)
	if err != nil {
		return 0, err
	}
	defer f.Discard()
	if err := f.Fill(write); err != nil {
		return 0, err
	}
	return f.Commit()
}

// Extension returns a path's extension, in lower case and without its dot.
func Extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}
