package clip

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/music"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
)

const (
	// maxSound is the longest sound that may set a length, or move the picture.
	maxSound = time.Hour
	// syncRate is the usual frames a second under Sync, which must draw a frame at any hit.
	syncRate = 30
)

func (s Scene) voiced() bool { return s.Voice != "" }

func (s Scene) lastsAsSound() bool {
	return slices.ContainsFunc(s.Panels, func(p Panel) bool { return p.Duration == SoundLength })
}

func (o Options) checkSound(scenes []Scene) error {
	format, video, file := cmp.Or(o.Output.Format, encode.GIF), o.Output.Traits().Video, o.Output.Sound != ""
	var problem string
	switch {
	case (o.Music || file) && !video:
		problem = fmt.Sprintf("%s cannot hold sound; --sound is for mp4, webm and mov", format)
	case slices.ContainsFunc(scenes, Scene.voiced) && !video:
		problem = fmt.Sprintf("%s cannot hold a scene's voice; use mp4, webm or mov", format)
	case o.Music && file:
		problem = "a clip has Music or a Sound, not both"
	case o.Sync && !file:
		problem = "--sync needs an audio file to follow, as in --sound song.mp3"
	case o.Output.SoundStart != 0 && !file:
		problem = "--sound-start needs an audio file, as in --sound song.mp3"
	case slices.ContainsFunc(scenes, Scene.lastsAsSound) && !file:
		problem = "--duration sound needs an audio file, as in --sound song.mp3"
	default:
		return nil
	}
	return plan.RequestError(problem)
}

// recordings is what is known of a film's audio files.
type recordings struct {
	voices []time.Duration // of each scene, or 0
	notes  []string
}

// measure returns how long the Sound of o lasts. Unless all of it is needed, it reads only the start.
func (m *recordings) measure(ctx context.Context, o encode.Options, all bool) (time.Duration, error) {
	most := time.Second
	if all {
		most = maxSound + time.Second
	}
	length, tracks, err := o.MeasureSound(ctx, most)
	if err == nil && length > maxSound {
		err = fmt.Errorf("%q is past the limit of an hour for a sound that sets a length; cut it, or give the length", o.Sound)
	}
	note := fmt.Sprintf("%s has %d sound tracks; this is its main one, or if that is silent, the first that is not", o.Sound, tracks)
	if tracks > 1 && !slices.Contains(m.notes, note) {
		m.notes = append(m.notes, note)
	}
	return length, err
}

// timeBySound gives a Duration to each panel of r that takes it from a voice or from the sound.
func (o Options) timeBySound(ctx context.Context, r plan.Request, scenes []Scene) (m recordings, err error) {
	m.voices = make([]time.Duration, len(scenes))
	var left time.Duration // of the sound, for the scenes that share it
	if o.Output.Sound != "" {
		left, err = m.measure(ctx, o.Output, slices.ContainsFunc(scenes, Scene.lastsAsSound))
		if err != nil {
			return m, err
		}
	}
	sharers, open := time.Duration(0), false
	for i, s := range scenes {
		if s.voiced() {
			m.voices[i], err = m.measure(ctx, encode.Options{Sound: s.Voice, FFmpeg: o.Output.FFmpeg}, true)
			if err != nil {
				return m, fmt.Errorf("scene %d: %w", i+1, err)
			}
		}
		length := r.Scenes[i].Voiced(m.voices[i])
		if s.lastsAsSound() {
			sharers++
		} else {
			left, open = left-length, open || length == 0
		}
	}
	if sharers > 0 && (open || left <= 0) {
		return m, plan.RequestError(`scenes with duration = "sound" share what the others leave of it, so each of those needs a duration, and they must leave some`)
	}
	for i, s := range scenes {
		for j, p := range s.Panels {
			if p.Duration == SoundLength {
				r.Scenes[i].Panels[j].Duration = left / sharers
			}
		}
	}
	return m, r.Check()
}

// withSound returns a clip with its voices placed, and its picture moved by the sound.
func (o Options) withSound(ctx context.Context, c fit.Clip, scenes []Scene, m recordings) (fit.Clip, error) {
	c.Notes = slices.Concat(c.Notes, m.notes)
	c.Output.SoundNoFade = c.Output.SoundNoFade || c.Seamless || slices.ContainsFunc(scenes, Scene.lastsAsSound)
	for i, s := range c.Scenes {
		if scenes[i].voiced() {
			c.Output.Voices = append(slices.Clip(c.Output.Voices), encode.Voice{Path: scenes[i].Voice, From: s.Start, To: s.Start + s.Length})
		}
		if m.voices[i] > s.Length+10*time.Millisecond {
			c.Notes = append(c.Notes, fmt.Sprintf("scene %d lasts %v, so its voice of %v is cut short", i+1, s.Length.Round(time.Millisecond), m.voices[i].Round(time.Millisecond)))
		}
	}
	if !o.Sync {
		return c, nil
	}
	if c.Duration() > maxSound {
		return c, plan.RequestError("--sync is for a clip of at most an hour")
	}
	pulse := &music.Pulse{Step: encode.LevelStep}
	err := c.Output.SoundLevels(ctx, c.Duration(), pulse.Hear)
	if err == nil {
		c.Plan = c.Synced(pulse)
	}
	return c, err
}
