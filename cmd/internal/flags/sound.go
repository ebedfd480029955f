package flags

import (
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/encode/clip"
)

// Length is a Duration, or clip.SoundLength.
type Length Duration

// Decode implements kong.MapperValue.
func (l *Length) Decode(ctx *kong.DecodeContext) error {
	if strings.TrimSpace(ctx.Scan.Peek().String()) != "sound" {
		return (*Duration)(l).Decode(ctx)
	}
	ctx.Scan.Pop()
	*l = clip.SoundLength
	return nil
}

// String spells l as the flag reads it.
func (l Length) String() string {
	if l == clip.SoundLength {
		return "sound"
	}
	return Duration(l).String()
}
