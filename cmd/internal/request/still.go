package request

import (
	"context"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

// StillDestination returns where --at writes its PNG, or its SVG.
func (r Request) StillDestination() (Destination, error) {
	path := string(r.Output)
	d := Destination{Path: path, Format: encode.PNG, Unnamed: path == "" || path != "-" && output.IsFolder(path)}
	ext := output.Extension(path)
	if d.Unnamed || ext == "" {
		ext = string(encode.PNG)
		if whole := flags.Or(r.Format, ""); whole.Traits().Vector {
			ext = string(whole)
		}
	}
	d.Format = encode.Format(ext)
	if d.Format != encode.PNG && !d.Format.Traits().Vector {
		return d, flags.Usagef("--at writes one PNG or SVG, not %s; give -o such a name, and with --format say what the whole would be", path)
	}
	return d, nil
}

// ForStill returns the request for the whole clip, of which --at takes a frame.
// Its format is that of --format or --for, as -o names only the PNG.
func (r Request) ForStill() Request {
	if r.TimedBySound() {
		return r.ForVideoStill()
	}
	r = r.Without("output", "sound", "sound-start")
	if flags.Or(r.Format, "") == encode.PNG {
		return r.With("output", "frames/")
	}
	return r
}

// TimedBySound reports whether the sound bears on the frames.
func (r Request) TimedBySound() bool {
	return r.Sync || flags.Or(r.Time.Duration, 0) == clip.SoundLength
}

// ForVideoStill is ForStill for a clip whose frames depend on its sound, and which is therefore a video.
func (r Request) ForVideoStill() Request {
	r = r.Without("output")
	to, err := r.Destination()
	if err == nil && to.Format.Traits().Video {
		return r
	}
	return r.Without("pix-fmt").With("format", string(encode.MOV)) // which takes any size, and transparency
}

// DrawnAs makes the frames of the whole shapes or pixels, as the format of one of them needs.
func (j *Job) DrawnAs(still encode.Format) {
	if whole := &j.Options.Output; still.Traits().Vector {
		whole.Format = still
	} else if whole.Traits().Vector {
		whole.Format = encode.APNG
	}
}

// PlanAt is Plan, or with a time plans only the frame at that time.
func (j *Job) PlanAt(ctx context.Context, at *time.Duration) (plan *clip.Plan, notes []string, err error) {
	if plan, notes, err = j.Plan(ctx); err == nil && at != nil {
		plan, err = plan.At(*at)
	}
	return plan, notes, err
}
