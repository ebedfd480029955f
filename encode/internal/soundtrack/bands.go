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

// Bands is how many bands of pitch are told apart.
const Bands = 8

// splitBands gives each its own channel. They are about an octave wide, which is
// narrow enough to part a kick drum from a bass note.
const splitBands = "pan=7.1|c0<c0+c1|c1<c0+c1|c2<c0+c1|c3<c0+c1|c4<c0+c1|c5<c0+c1|c6<c0+c1|c7<c0+c1," +
	"lowpass=70:c=FL,bandpass=125:w=1.4:c=FR,bandpass=250:w=1.4:c=FC,bandpass=550:w=1.2:c=LFE," +
	"bandpass=1300:w=1.2:c=BL,bandpass=2800:w=1.2:c=BR,bandpass=5600:w=1.4:c=SL,highpass=9000:c=SR"

// Levels calls each for every Step of the track, with the root mean square of each band, from low to high.
func (t *Track) Levels(ctx context.Context, program string, each func([]float64)) error {
	if t.err != nil {
		return t.err
	}
	return pipeFrom(ctx, program, Flags, t.Path(), "-af "+splitBands+" -f s16le", func(r io.Reader) error {
		block := make([]int16, Bands*Step)
		for {
			err := binary.Read(r, binary.LittleEndian, block)
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil
			}
			if err != nil {
				return err
			}
			var levels [Bands]float64
			for i, v := range block {
				levels[i%Bands] += float64(v) * float64(v)
			}
			for band, sum := range levels {
				levels[band] = math.Sqrt(sum/Step) / math.MaxInt16
			}
			each(levels[:])
		}
	})
}
