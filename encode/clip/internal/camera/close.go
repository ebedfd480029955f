package camera

import "slices"

const (
	// A close camera eases over a closeEase-th of its sightings, each way.
	closeEase = 48
	// closestOfAll is the fewest cells that it shows across, at which two are still large.
	closestOfAll = 5
)

// Close keeps the action large, by moving more than Zoom does. It gives up ground as soon as the action has left.
func (f Framing) Close(s Sightings) Track { return f.close(s, len(s)/closeEase) }

func (f Framing) close(s Sightings, radius int) Track {
	wanted := slices.Clone(s)
	for i := range s {
		near := s[max(i-radius, 0):min(i+radius+1, len(s))].Union()
		wanted[i].Core = near.Grown(1 + side(near)/8)
	}
	return f.through(wanted, radius, closestOfAll)
}

// CloseLoop is Close for a loop, whose last sighting is its first again. So is the last key.
func (f Framing) CloseLoop(s Sightings) Track {
	n := len(s) - 1
	t := f.close(slices.Concat(s[:n], s[:n], s), len(s)/closeEase)
	t.Keys = t.Keys[n : 2*n+1]
	t.Keys[n].Beat = float64(s[n].Frame)
	return t
}
