package music

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"
)

// piece has 15 moments a second, whose births fill sets.
func piece(length, loop time.Duration, fill func(n int, m *Moment)) Piece {
	return Piece{length, loop, func(yield func(Moment, error) bool) {
		for n := 0; time.Duration(n)*time.Second/15 < length; n++ {
			m := Moment{At: time.Duration(n) * time.Second / 15}
			if fill(n, &m); !yield(m, nil) {
				return
			}
		}
	}}
}

func blinker(n int, m *Moment) { m.Births[7+n%2*2][7], m.Births[7][7+n%2*2] = 1, 1 }

func gun(n int, m *Moment) {
	m.Births[3][3+n%30/4] = uint32(6 + n%30)
	m.Births[5+n%30/3][5+n%30/3] = 2
}

func soup(n int, m *Moment) {
	rng := rand.New(rand.NewPCG(uint64(n), 0))
	for i := range parts * parts {
		m.Births[i/parts][i%parts] = rng.Uint32N(uint32(2 + 4000/(n+20)))
	}
}

func burst(n int, m *Moment) {
	if n == 100 {
		m.Births[0][0] = math.MaxUint32
	}
}

var pieces = map[string]Piece{
	"blinker": piece(6*time.Second, 2*time.Second/15, blinker),
	"gun":     piece(16*time.Second, 2*time.Second, gun),
	"soup":    piece(15*time.Second, 0, soup),
	"burst":   piece(10*time.Second, 0, burst),
	"still":   piece(3*time.Second, 0, func(int, *Moment) {}),
	"brief":   piece(time.Second, 0, soup),
	"flicker": piece(2*time.Second/3, 2*time.Second/15, blinker),
}

func written(t *testing.T, p Piece) (wav []byte, left, right []float64) {
	t.Helper()
	var b bytes.Buffer
	if err := Write(&b, p); err != nil {
		t.Fatal(err)
	}
	for s := range slices.Chunk(b.Bytes()[44:], 4) {
		left = append(left, float64(int16(binary.LittleEndian.Uint16(s)))/(1<<15))
		right = append(right, float64(int16(binary.LittleEndian.Uint16(s[2:])))/(1<<15))
	}
	return b.Bytes(), left, right
}

// With LIFEGIF_SOUNDS set to a folder, the pieces are kept there to be heard.
func TestFFmpegMeasuresTheLoudness(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil && os.Getenv("CI") == "" {
		t.Skip("ffmpeg is not on PATH")
	}
	for name, p := range pieces {
		wav, _, _ := written(t, p)
		if dir := os.Getenv("LIFEGIF_SOUNDS"); dir != "" {
			if err := os.WriteFile(filepath.Join(dir, name+".wav"), wav, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		cmd := exec.Command("ffmpeg", "-i", "-", "-af", "ebur128=peak=true", "-f", "null", "-")
		cmd.Stdin = bytes.NewReader(wav)
		log, err := cmd.CombinedOutput()
		found := regexp.MustCompile(`(?s)48000 Hz, (?:stereo|2 channels).*Summary:.*?I: +(\S+) LUFS.*Peak: +(\S+) dBFS`).FindSubmatch(log)
		if err != nil || found == nil {
			t.Fatalf("%v: %s", err, log)
		}
		lufs, _ := strconv.ParseFloat(string(found[1]), 64)
		peak, _ := strconv.ParseFloat(string(found[2]), 64)
		if t.Logf("%s: %v LUFS, peak %v dB", name, lufs, peak); math.Abs(lufs+16) > 1 || peak > -1 {
			t.Fail()
		}
	}
}

func TestLengthEndingAndSeam(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	for name, p := range pieces {
		wav, left, _ := written(t, p)
		if again, _, _ := written(t, p); !bytes.Equal(wav, again) {
			t.Errorf("%s differs from run to run", name)
		}
		n := len(left)
		if want := int(math.Round(p.Length.Seconds() * 48000)); n != want {
			t.Errorf("%s has %d samples, want %d", name, n, want)
		}
		if p.Loop == 0 {
			if tail := slices.Max(left[n-200:]); tail > 0.002 || left[0] != 0 {
				t.Errorf("%s starts at %v, and ends at %v", name, left[0], tail)
			}
			continue
		}
		// A click is a sudden bend in the wave.
		bend := func(i int) float64 { return math.Abs(left[(i+n-1)%n] - 2*left[i] + left[(i+1)%n]) }
		usual := 0.0
		for i := 2; i < 200; i++ {
			usual = max(usual, bend(i), bend(n-i))
		}
		if seam := max(bend(0), bend(n-1)); seam > usual+1e-4 || slices.Max(left[n-2000:]) < 0.01 {
			t.Errorf("%s bends by %v at its seam, and by %v around it", name, seam, usual)
		}
	}
}

func TestALoopInThePictureIsALoopInTheSound(t *testing.T) {
	_, left, _ := written(t, piece(12*time.Second, 4*time.Second, gun))
	for i, v := range left[4*rate:] {
		if math.Abs(v-left[i]) > 0.002 {
			t.Fatalf("sample %d is %v, and %v a loop later", i, left[i], v)
		}
	}
}

// power is the strength of the notes with the given semitones from concert A.
func power(wave []float64, semitones ...int) (sum float64) {
	for _, semitone := range semitones {
		turn := cmplx.Rect(1, 2*math.Pi*440*math.Exp2(float64(semitone)/12)/rate)
		for window := range slices.Chunk(wave, rate/4) {
			var z complex128
			for i, v := range window {
				z = z*turn + complex(v*float64(i*(len(window)-i)), 0)
			}
			sum += real(z)*real(z) + imag(z)*imag(z)
		}
	}
	return sum
}

func TestOneScale(t *testing.T) {
	_, left, _ := written(t, pieces["soup"])
	in, out := power(left, 0, 3, 5, 7, 10, 12, 15, 17, 19, 22), power(left, 1, 2, 4, 6, 8, 9, 11, 13, 14, 16, 18, 20, 21, 23)
	if out > in/30 {
		t.Errorf("notes outside the scale have %.3f of its power", out/in)
	}
}

func TestPlaceSetsPitchAndSide(t *testing.T) {
	at := func(x, y int) (high, leftward float64) {
		_, left, right := written(t, piece(5*time.Second, 0, func(_ int, m *Moment) { m.Births[y][x] = 50 }))
		low, top := []int{-12, -9, -7, -5, -2}, []int{12, 15, 17, 19, 22}
		all := slices.Concat(low, top)
		return (power(left, top...) + power(right, top...)) / (power(left, low...) + power(right, low...)), power(left, all...) / power(right, all...)
	}
	if high, leftward := at(0, 0); high < 1 || leftward < 2 {
		t.Errorf("at the top left, high to low is %.2f and left to right %.2f", high, leftward)
	}
	if high, leftward := at(15, 15); high > 0.1 || leftward > 0.5 {
		t.Errorf("at the bottom right, high to low is %.2f and left to right %.2f", high, leftward)
	}
}

func TestErrors(t *testing.T) {
	stopped := errors.New("stopped")
	p := Piece{Length: time.Second, Moments: func(yield func(Moment, error) bool) { yield(Moment{}, stopped) }}
	if err := Write(io.Discard, p); !errors.Is(err, stopped) {
		t.Errorf("got %v from moments that fail", err)
	}
	for _, length := range []time.Duration{0, -time.Second, 7 * time.Hour} {
		if Write(io.Discard, piece(length, 0, soup)) == nil {
			t.Errorf("music can last %v", length)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		if err := Write(io.Discard, pieces["soup"]); err != nil {
			b.Fatal(err)
		}
	}
}
