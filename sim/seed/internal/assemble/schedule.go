package assemble

import (
	"context"
	"image"
	"slices"
)

// No more than this many bursts compete at once, which bounds the time to plan.
const maxRivals = 400

// A scheduler takes a picture apart. Each way to burst each block is first
// blocked, then clear, and then a rival for the next free moment.
type scheduler struct {
	dots     []image.Point
	standing standing

	ways    []burst               // the outermost first; the lists below index this
	blocked map[image.Point][]int // by a block that is in their way
	clear   []int                 // in order
	rivals  []int                 // in order

	done    []burst
	traffic traffic
}

// takeApart returns a burst for each dot, in the order of their times.
func takeApart(ctx context.Context, dots []image.Point) ([]burst, error) {
	s := &scheduler{dots: dots, standing: newStanding(dots), blocked: map[image.Point][]int{}, traffic: traffic{}}
	for _, dot := range outermostFirst(dots) {
		for _, r := range recipes() {
			s.ways = append(s.ways, burst{dot: dot, place: dots[dot].Mul(Pitch), recipe: r})
			s.file(len(s.ways) - 1)
		}
	}
	for now := 0; len(s.done) < len(dots); now++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for len(s.rivals) < maxRivals && len(s.clear) > 0 {
			s.rivals, s.clear = insert(s.rivals, s.clear[0]), s.clear[1:]
		}
		for _, way := range s.rivals {
			if b := &s.ways[way]; b.time <= now && !s.gone(way) {
				s.try(b, now)
			}
		}
		s.rivals = slices.DeleteFunc(s.rivals, s.gone)
	}
	return s.done, nil
}

// outermostFirst returns the indices of the dots by their distance from the middle.
func outermostFirst(dots []image.Point) []int {
	box := cells(dots).bounds()
	distance := func(i int) int {
		d := dots[i].Mul(2).Sub(box.Min.Add(box.Max)).Add(image.Pt(1, 1))
		return max(d.X, -d.X, d.Y, -d.Y)
	}
	order := make([]int, len(dots))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return distance(b) - distance(a) })
	return order
}

func insert(list []int, way int) []int {
	i, _ := slices.BinarySearch(list, way)
	return slices.Insert(list, i, way)
}

func (s *scheduler) gone(way int) bool { return !s.standing.dots[s.dots[s.ways[way].dot]] }

// file lists a way as blocked or clear.
func (s *scheduler) file(way int) {
	b := &s.ways[way]
	if other, found := s.standing.obstacle(s.dots[b.dot], b.recipe); found {
		s.blocked[other] = append(s.blocked[other], way)
	} else {
		s.clear = insert(s.clear, way)
	}
}

// try bursts a block now, or else sets the time at which to try again.
func (s *scheduler) try(b *burst, now int) {
	b.time = now
	for earlier := range s.traffic.around(b) {
		for b.meets(earlier) {
			b.time++
		}
		if b.time > now {
			return
		}
	}
	dot := s.dots[b.dot]
	s.done = append(s.done, *b)
	s.traffic.add(b)
	s.standing.remove(dot)
	for _, way := range s.blocked[dot] {
		if !s.gone(way) {
			s.file(way)
		}
	}
	delete(s.blocked, dot)
}
