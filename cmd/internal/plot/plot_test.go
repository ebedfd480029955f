package plot

import "testing"

func TestAPeakOfOneGenerationIsDrawnInItsPlace(t *testing.T) {
	const count = 100_000
	p := New("Peak", 0, count)
	for g := range int64(count) {
		if g == count*3/4 {
			p.Add(g, 1000)
		} else {
			p.Add(g, 200)
		}
	}
	img := p.Draw()
	left, right, peakX, peakY, levelY := width, 0, 0, height, 0
	for i := range width * height {
		if x, y := i%width, i/width; img.RGBAAt(x, y).R == line.R && img.RGBAAt(x, y).B == line.B {
			if left, right, levelY = min(left, x), max(right, x), y; y < peakY {
				peakX, peakY = x, y
			}
		}
	}
	along, rise := float64(peakX-left)/float64(right-left), float64(levelY-peakY)/float64(height-6*margin)
	if along < 0.745 || along > 0.755 || rise < 0.79 || rise > 0.81 {
		t.Errorf("the peak is %.3f of the way along, and %.3f of the plot above the rest", along, rise)
	}
}
