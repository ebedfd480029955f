package stack_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/look/stack"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// prism is a cube or a hexagonal one, in cells. Its hue has a bit for red, green and blue.
type prism struct {
	x, y, width, top, foot float64
	hue                    int
}

// cast returns the hue of the first prism on a ray, or 0. The ray passes x, y at the
// tower's top, and moves by dx, dy for each unit that it goes down.
func cast(prisms []prism, sides [][2]float64, x, y, dx, dy float64) (hue int) {
	nearest := math.Inf(1)
	for _, p := range prisms {
		in, out := p.top, p.foot
		for i := 0; i < len(sides) && in < out; i++ {
			nx, ny := sides[i][0], sides[i][1]
			room, pace := p.width/2-(x-p.x)*nx-(y-p.y)*ny, dx*nx+dy*ny
			switch {
			case pace > 0:
				out = min(out, room/pace)
			case pace < 0:
				in = max(in, room/pace)
			case room < 0:
				out = in
			}
		}
		if in < out && in < nearest {
			nearest, hue = in, p.hue
		}
	}
	return hue
}

func someTower(random *rand.Rand, v camera.View, phase float64) (f look.Frame, prisms []prism) {
	const side, storeys = 5, 6
	var below [side * side]bool
	for storey := storeys; storey > 0 || storey == 0 && phase > 0; storey-- {
		layer := &history.Layer{Bounds: sim.Rect{W: side, H: side}, Block: 1}
		for i := range below {
			newborn := storey == 0 && !below[i]
			below[i] = random.IntN(3) == 0
			if !below[i] {
				continue
			}
			p := prism{width: 1, top: max(float64(storey)-1+phase, 0), foot: float64(storey) + phase, hue: 1 + random.IntN(7)}
			p.x, p.y = camera.View{Px: 1, Hex: v.Hex}.Place(float64(i%side)+0.5, float64(i/side)+0.5)
			if newborn {
				p.width = phase * (2 - phase)
			}
			tint := [3]uint8{uint8(p.hue & 1 * 255), uint8(p.hue >> 1 & 1 * 255), uint8(p.hue >> 2 * 255)}
			prisms, layer.Cubes = append(prisms, p), append(layer.Cubes, history.Cube{X: uint16(i % side), Y: uint16(i / side), State: 1, Tint: tint})
		}
		if storey == 0 {
			f.Next.Layers = []*history.Layer{layer}
		} else {
			f.Layers = append([]*history.Layer{layer}, f.Layers...)
		}
	}
	f.View, f.Phase = v, phase
	return f, prisms
}

func TestWhatIsSeenIsWhatARayCasterSees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	paper, _ := palettes.Named("paper")
	const px, size = 7, 96
	for trial := range 18 {
		tilt, yaw := 10+55*random.Float64(), 360*random.Float64()
		if trial < 8 { // rays then run along the faces, or through the corners
			tilt, yaw = 30, float64(trial/2)*45
		}
		v := camera.View{X: -4, Y: -5, Block: 1, Px: px, Hex: trial%2 == 1, W: 5, H: 5}
		f, prisms := someTower(random, v, []float64{0, 0, 0.4}[trial%3])
		s := look.Style{Size: image.Pt(size, size), Palette: paper, States: 2, Hex: v.Hex, Tinted: true, Transparent: true}
		s.Grid = palettes.NoGrid
		run := look.Run{Timeline: timeline.Timeline{Step: 1, Drawn: 1}, Track: camera.Track{Keys: []camera.Key{{Scale: px, W: 5, H: 5}}}, OwnScale: true}
		s.Look, s.Needs = stack.Choice{Depth: 40, Tilt: &tilt, Yaw: &yaw}.Direct(s, run)
		img := s.Look.Painter(s).Paint(&f).(*image.NRGBA)

		cornerX, cornerY := s.Look.Project(s, &f)(sim.Point{}, 0, 0)
		rise, fall := math.Sincos(tilt * math.Pi / 180)
		sin, cos := math.Sincos(yaw * math.Pi / 180)
		sides := make([][2]float64, 4+2*(trial%2))
		for i := range sides {
			sides[i][1], sides[i][0] = math.Sincos(2 * math.Pi * float64(i) / float64(len(sides)))
		}
		see := func(x, y float64) int {
			right, near := (x-cornerX)/px, (y-cornerY)/px/rise
			return cast(prisms, sides, right*cos+near*sin, near*cos-right*sin, -sin*fall/rise, -cos*fall/rise)
		}
		var solid, wrong int
		for i := range size * size {
			x, y := float64(i%size), float64(i/size)
			c, got := img.NRGBAAt(i%size, i/size), 0
			for bit, channel := range []uint8{c.R, c.G, c.B} {
				if channel > max(c.R, c.G, c.B)/2 && c.A > 127 {
					got |= 1 << bit
				}
			}
			want := see(x+0.5, y+0.5)
			differs := got != want
			for j := 0; j < 15 && differs; j++ { // a pixel on an edge is a blend
				differs = see(x+(float64(j%3)+0.5)/3, y+float64(j/3)/4) == want
			}
			if differs {
				wrong++
			}
			solid += min(want, 1)
		}
		if wrong > 0 || solid < 300 {
			t.Errorf("at tilt %.1f and yaw %.1f, hexagons %v: %d pixels are wrong, and %d solid", tilt, yaw, v.Hex, wrong, solid)
		}
	}
}

func TestWordsTallerThanThePictureDoNotTurnItInsideOut(t *testing.T) {
	v := camera.View{Block: 1, Px: 4, W: 5, H: 5}
	f, _ := someTower(rand.New(rand.NewPCG(1, 1)), v, 0)
	s := look.Style{Size: image.Pt(20, 20), Palette: palettes.Palette{}.Complete(), States: 2}
	s.Look, s.Needs = stack.Choice{}.Direct(s, look.Run{Timeline: timeline.Timeline{Step: 1, Drawn: 1}, Track: camera.Track{Keys: []camera.Key{{Scale: 4, W: 5, H: 5}}}, Top: 30})
	s.Look.Painter(s).Paint(&f)
	left, _ := s.Look.Project(s, &f)(sim.Point{}, 0, 0)
	right, _ := s.Look.Project(s, &f)(sim.Point{}, 1, 0)
	if left >= right {
		t.Errorf("a cell runs from %v to %v", left, right)
	}
}
