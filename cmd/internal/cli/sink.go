package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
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
func outputPath(d request.Destination, stem string, inputs output.Inputs) string {
	if !d.Unnamed {
		return d.Path
	}
	if path := filepath.Join(d.Path, stem+"."+string(d.Format)); !inputs.Has(path) {
		return path
	}
	return filepath.Join(d.Path, stem+"-life."+string(d.Format))
}

func openSink(ctx context.Context, d request.Destination, inputs output.Inputs) (sink, error) {
	if d.Sequence {
		return openSequence(ctx, d.Path, inputs)
	}
	f, err := createOutput(ctx, d, inputs)
	if err != nil {
		return nil, err
	}
	switch stream := f.Stream(); {
	case stream == nil:
	case stream.IsTerminal():
		err = flags.Usagef("%s is not for a terminal; pipe it on, name a file with -o, or watch with lifegif play", d.Format)
	case d.Format.Traits().FileOnly:
		err = request.ErrMP4Pipe
	}
	if err != nil {
		f.Discard()
		return nil, err
	}
	return fileSink{f, d}, nil
}

// createOutput is output.Create for a file that must not take the place of an input, or of a stranger.
func createOutput(ctx context.Context, d request.Destination, inputs output.Inputs) (*output.File, error) {
	if err := checkReplaceable(d, inputs); err != nil {
		return nil, err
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

// checkReplaceable is the one check before a file is written over or removed. An input never
// is, and under a name that lifegif picked, only a file that lifegif wrote.
func checkReplaceable(d request.Destination, inputs output.Inputs) error {
	if inputs.Has(d.Path) {
		return flags.Usagef("%s is the seed itself or another input, so it is not overwritten; choose another name with -o", d.Path)
	}
	if _, err := os.Lstat(d.Path); err == nil && d.Unnamed && !output.IsStdout(d.Path) && !encode.Tagged(d.Path) {
		return fmt.Errorf("%s is already there, and is not tagged as lifegif's, so it is kept; move it, or name the output with -o", d.Path)
	}
	return nil
}

type fileSink struct {
	file *output.File
	to   request.Destination
}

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
	// Another file may have taken the name during a long render.
	if err := checkReplaceable(s.to, nil); err != nil {
		return 0, err
	}
	return s.file.Commit()
}

type sequenceSink struct {
	files  *output.Sequence
	named  bool // by the user, with %d
	inputs output.Inputs
}

func openSequence(ctx context.Context, path string, inputs output.Inputs) (sink, error) {
	numbering, named := output.ParseNumbering(path)
	if output.IsFolder(path) {
		numbering, named = output.InFolder(path, 0), false
	}
	files, err := output.CreateSequence(ctx, numbering)
	if err != nil {
		return nil, err
	}
	output.Sweep(files.Folder, orphanAge)
	return sequenceSink{files, named, inputs}, nil
}

func (s sequenceSink) discard() { s.files.Discard() }

func (s sequenceSink) write(ctx context.Context, _ *console.Console, plan *clip.Plan) (int64, error) {
	if !s.named {
		s.files.Numbering = output.InFolder(s.files.Folder, plan.Frames)
	}
	if _, err := s.earlier(plan.Frames); err != nil {
		return 0, err
	}
	if err := plan.Encode(ctx, encode.NewSequence(s.files.Create, plan.Output)); err != nil {
		return 0, s.files.Explain(err)
	}
	earlier, err := s.earlier(plan.Frames) // the folder may have changed meanwhile
	if err != nil {
		return 0, err
	}
	return s.files.Commit(earlier)
}

// earlier returns the files that give way to a sequence of count frames: those under its
// names, and the rest of an earlier one. A stranger that only has a name like theirs stays.
func (s sequenceSink) earlier(count int) (paths []string, err error) {
	for path, i := range s.files.Present() {
		// A program that reads the sequence would take the next name for a frame too.
		inTheWay := i <= count && path == s.files.Path(i)
		if !inTheWay && !encode.Tagged(path) {
			continue
		}
		if output.IsFolder(path) {
			return nil, fmt.Errorf("cannot write %s: it is a folder", path)
		}
		if err := checkReplaceable(request.Destination{Path: path, Unnamed: !s.named || i >= count}, s.inputs); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
