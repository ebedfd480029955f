package fit

import (
	"fmt"
	"slices"
	"strings"
)

// explain returns now with a note of what was given up.
func (b *Budget) explain(now Clip) Clip {
	was := b.asked
	var changes []string
	say := func(changed bool, format string, args ...any) {
		if changed {
			changes = append(changes, fmt.Sprintf(format, args...))
		}
	}
	from, to := was.Output.Size(was.Size), now.Output.Size(now.Size)
	p, q := was.First, now.First
	say(q.Style.Glow != p.Style.Glow, "no glow")
	say(q.Request.FrameRate != p.Request.FrameRate || now.Rate != was.Rate, "frames a second %.3g → %.3g", was.Output.Rate, now.Output.Rate)
	say(q.Style.Shades != p.Style.Shades, "shades %d → %d", p.Style.Shades, q.Style.Shades)
	say(q.Style.Trail != p.Style.Trail, "trail %d → %d", p.Style.Trail, q.Style.Trail)
	say(q.Request.Grid != p.Request.Grid, "no grid")
	say(cell(q) != cell(p), "pixels a cell %.3g → %.3g", cell(p), cell(q))
	say(from != to, "size %dx%d → %dx%d", from.X, from.Y, to.X, to.Y)
	say(q.Timeline.Step != p.Timeline.Step && was.Rate == 0, "step %d → %d", p.Timeline.Step, q.Timeline.Step)
	say(now.Output.BitRate != was.Output.BitRate, "bit rate held to %d kbit/s", now.Output.BitRate/1000)
	say(len(changes) == 0 && now.Output.Thorough != was.Output.Thorough, "compressed harder")
	if len(changes) > 0 {
		now.Notes = append(slices.Clip(now.Notes), fmt.Sprintf("to fit %s: %s", ByteSize(b.limit.Bytes), strings.Join(changes, ", ")))
	}
	return now
}

// ByteSize writes a size in decimal units.
func ByteSize(n int64) string {
	switch {
	case n >= 999.95e6:
		return fmt.Sprintf("%.2f GB", float64(n)/1e9)
	case n >= 999.5e3:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	case n >= 1e3:
		return fmt.Sprintf("%.0f kB", float64(n)/1e3)
	case n == 1:
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}
