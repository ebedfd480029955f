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
	from, to := was.Output.Size(was.Style.Size), now.Output.Size(now.Style.Size)
	say(now.Style.Shades != was.Style.Shades, "shades %d → %d", was.Style.Shades, now.Style.Shades)
	say(now.Style.Trail != was.Style.Trail, "trail %d → %d", was.Style.Trail, now.Style.Trail)
	say(now.Request.Grid != was.Request.Grid, "no grid")
	say(cell(now.Plan) != cell(was.Plan), "pixels a cell %.3g → %.3g", cell(was.Plan), cell(now.Plan))
	say(from != to, "size %dx%d → %dx%d", from.X, from.Y, to.X, to.Y)
	say(now.Timeline.Step != was.Timeline.Step, "step %d → %d", was.Timeline.Step, now.Timeline.Step)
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
