package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

// orphanAge is how long a killed run's temporary file is left alone.
const orphanAge = 10 * time.Minute

// sink is an open destination. It is opened before the clip is planned, so that a
// place that cannot be written costs no waiting.
type sink interface {
	// write renders the plan, puts the result in place and returns its size.
	write(ctx context.Context, con *console.Console, plan *clip.Plan) (int64, error)
	discard()
}

// outputPath gives the file a name, if it has none of its own.
func outputPath(d request.Destination, stem string, seeds ...flags.Loaded) string {
	if !d.Unnamed {
		return d.Path
	}
	if path := filepath.Join(d.Path, stem+"."+string(d.Format)); !isSeed(path, seeds...) {
		return path
	}
	return filepath.Join(d.Path, stem+"-life."+string(d.Format))
}

func openSink(ctx context.Context, d request.Destination, seeds ...flags.Loaded) (sink, error) {
	if d.Sequence {
		return openSequence(ctx, d.Path, seeds...)
	}
	f, err := createOutput(ctx, d, seeds...)
	if err != nil {
		return nil, err
	}
	switch stream := f.Stream(); {
	case stream == nil:
	case stream.IsTerminal():
		err = flags.Usagef("%s is not for a terminal; pipe it on, name a file with -o, or watch with lifegif play", d.Format)
	case d.Format == encode.MP4:
		err = request.ErrMP4Pipe
	}
	if err != nil {
		f.Discard()
		return nil, err
	}
	return fileSink{f}, nil
}

// createOutput is output.Create for a file that must not be the seed.
func createOutput(ctx context.Context, d request.Destination, seeds ...flags.Loaded) (*output.File, error) {
	if isSeed(d.Path, seeds...) {
		return nil, errOverwritesSeed(d.Path)
	}
	create := output.Create
	if d.Unnamed {
		create = output.CreateWithFolder
	}
	f, err := create(ctx, d.Path)
	if err == nil && f.Stream() == nil {
		output.Sweep(filepath.Dir(f.TempPath()), orphanAge)
	}
	return f, err
}

func isSeed(path string, seeds ...flags.Loaded) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && slices.ContainsFunc(seeds, func(s flags.Loaded) bool { return s.IsFile(info) })
}

func errOverwritesSeed(path string) error {
	return flags.Usagef("%s is the seed itself or another input, so it is not overwritten; choose another name with -o", path)
}

type fileSink struct{ file *output.File }

func (s fileSink) discard() { s.file.Discard() }

func (s fileSink) write(ctx context.Context, con *console.Console, plan *clip.Plan) (size int64, err error) {
	if plan.Output.Format == encode.Raw {
		con.Note("to encode these raw frames, pipe them to: " + plan.Output.FFmpegCommand(plan.Size))
	}
	if stream := s.file.Stream(); stream != nil {
		err = plan.Write(ctx, stream)
	} else {
		err = plan.WriteFile(ctx, s.file.TempPath())
	}
	if err != nil {
		return 0, s.file.Explain(err)
	}
	return s.file.Commit()
}

type sequenceSink struct {
	files *output.Sequence
	named bool // by the user, with %d
	seeds []flags.Loaded
}

func openSequence(ctx context.Context, path string, seeds ...flags.Loaded) (sink, error) {
	numbering, named := output.ParseNumbering(path)
	if output.IsFolder(path) {
		numbering, named = output.InFolder(path, 0), false
	}
	files, err := output.CreateSequence(ctx, numbering)
	if err != nil {
		return nil, err
	}
	output.Sweep(files.Folder, orphanAge)
	return sequenceSink{files, named, seeds}, nil
}

func (s sequenceSink) discard() { s.files.Discard() }

func (s sequenceSink) write(ctx context.Context, con *console.Console, plan *clip.Plan) (int64, error) {
	if !s.named {
		s.files.Numbering = output.InFolder(s.files.Folder, plan.Frames)
	}
	for _, path := range s.files.Replaced(plan.Frames) {
		if isSeed(path, s.seeds...) {
			return 0, errOverwritesSeed(path)
		}
		if output.IsFolder(path) {
			return 0, fmt.Errorf("cannot write %s: it is a folder", path)
		}
	}
	if err := plan.Encode(ctx, encode.NewSequence(s.files.Create, plan.Output)); err != nil {
		return 0, s.files.Explain(err)
	}
	size, stale, err := s.files.Commit()
	if stale > 0 {
		con.Note(fmt.Sprintf("%s also holds %s left from an earlier sequence; remove them before making a video",
			s.files.Folder, console.Count(stale, "frame")))
	}
	return size, err
}
