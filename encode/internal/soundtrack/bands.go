package soundtrack

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// Step is the samples that one set of levels stands for: 5 ms.
const Step = Rate / 200

// splitBands makes four channels, for a kick drum, the body of a snare, its crack, and cymbals.
const splitBands = "pan=quad|FL<FL+FR|FR<FL+FR|BL<FL+FR|BR<FL+FR," +
	"lowpass=150:c=FL,bandpass=400:w=0.6:c=FR,bandpass=2200:w=0.6:c=BL,highpass=6000:c=BR"

// Levels calls each for every Step of the track, with the root mean square of each band, from low to high.
func (t *Track) Levels(ctx context.Context, program string, each func([4]float64)) error {
	if t.err != nil {
		return t.err
	}
	return pipeFrom(ctx, program, Flags, t.Path(), "-af "+splitBands+" -f s16le", func(r io.Reader) error {
		block := make([]int16, 4*Step)
		for {
			err := binary.Read(r, binary.LittleEndian, block)
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil
			}
			if err != nil {
				return err
			}
			var levels [4]float64
			for i, v := range block {
				levels[i%4] += float64(v) * float64(v)
			}
			for band, sum := range levels {
				levels[band] = math.Sqrt(sum/Step) / math.MaxInt16
			}
			each(levels)
		}
	})
}
