package flags

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// The exponents are short, so that no text costs much to work out.
var (
	decimal = regexp.MustCompile(`^-?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][-+]?\d{1,2})?$`)
	power   = regexp.MustCompile(`^(-?)(\d{1,19})\^(\d{1,2})$`)
)

// parseNumber reads 1500, 1_500, 0.5, 1e9 or 2^30, exactly.
func parseNumber(text string) (*big.Rat, bool) {
	text = strings.ReplaceAll(text, "_", "")
	if m := power.FindStringSubmatch(text); m != nil {
		base, _ := new(big.Int).SetString(m[2], 10)
		exponent, _ := new(big.Int).SetString(m[3], 10)
		text = m[1] + base.Exp(base, exponent, nil).String()
	} else if !decimal.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

func parseWhole(text string, least, most int64) (int64, bool) {
	n, ok := parseNumber(strings.TrimSpace(text))
	if !ok || !n.IsInt() || !n.Num().IsInt64() {
		return 0, false
	}
	return n.Num().Int64(), n.Num().Int64() >= least && n.Num().Int64() <= most
}

// parseReal reads a number or a fraction, such as 0.125 or 1/8.
func parseReal(text string) (float64, bool) {
	above, below, isFraction := strings.Cut(text, "/")
	n, ok := parseNumber(above)
	if ok && isFraction {
		d, valid := parseNumber(below)
		if ok = valid && d.Sign() > 0; ok {
			n.Quo(n, d)
		}
	}
	if !ok {
		return 0, false
	}
	f, _ := n.Float64()
	return f, !math.IsInf(f, 0)
}

func wholeFrom[T ~int64](least, most int64) func(string) (T, bool) {
	return func(text string) (T, bool) {
		n, ok := parseWhole(text, least, most)
		return T(n), ok
	}
}

// Whole is a count from 0 up.
type Whole int64

// Decode implements kong.MapperValue.
func (w *Whole) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, w, "a whole number from 0 to 2^60, such as 30, 1e9 or 2^30", wholeFrom[Whole](0, sim.Reach))
}

// Positive is a count from 1 up. It is 0 if not given.
type Positive int64

// Decode implements kong.MapperValue.
func (p *Positive) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, p, "a whole number from 1 to 2^60, such as 4, 1e6 or 2^20", wholeFrom[Positive](1, sim.Reach))
}

// Plays is how often an animation plays, or 0 for ever.
type Plays int64

// Decode implements kong.MapperValue.
func (p *Plays) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, p, "a count from 1 to 65535, or 0 to play for ever", wholeFrom[Plays](0, math.MaxUint16))
}

// Port is a TCP port, or 0 for any.
type Port int64

// Decode implements kong.MapperValue.
func (p *Port) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, p, "a port from 1 to 65535, or 0 for any that is free", wholeFrom[Port](0, math.MaxUint16))
}

// Generations is a Positive, or clip.UntilSettled for "all".
type Generations int64

// Decode implements kong.MapperValue.
func (g *Generations) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, g, `a whole number from 1 to 2^60, or "all"`, func(text string) (Generations, bool) {
		if strings.EqualFold(text, "all") {
			return clip.UntilSettled, true
		}
		return wholeFrom[Generations](1, sim.Reach)(text)
	})
}

// String spells g as the flag reads it.
func (g Generations) String() string {
	if g == clip.UntilSettled {
		return "all"
	}
	return strconv.FormatInt(int64(g), 10)
}

// SoupNumber picks a soup.
type SoupNumber uint64

// Decode implements kong.MapperValue.
func (s *SoupNumber) Decode(ctx *kong.DecodeContext) error {
	const want = "a soup's number, from 0 to 2^64-1; to load a file or a pattern, drop --seed and give its name alone"
	return decode(ctx, s, want, func(text string) (SoupNumber, bool) {
		n, ok := parseNumber(text)
		if !ok || !n.IsInt() || !n.Num().IsUint64() {
			return 0, false
		}
		return SoupNumber(n.Num().Uint64()), true
	})
}

// Amount is a number above 0, which may be a fraction. It is 0 if not given.
type Amount float64

// Decode implements kong.MapperValue.
func (a *Amount) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, a, "a number above 0, such as 8, 0.125 or 1/8", func(text string) (Amount, bool) {
		f, ok := parseReal(text)
		return Amount(f), ok && f > 0
	})
}

// Share is a part of a whole.
type Share float64

// Decode implements kong.MapperValue.
func (s *Share) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, s, "a share from 0 to 1, such as 0.35 or 35%", parseShare)
}

func parseShare(text string) (Share, bool) {
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		text = percent + "/100"
	}
	f, ok := parseReal(text)
	return Share(f), ok && f >= 0 && f <= 1
}

// Brightness is a Share above 0. It is 0 if not given.
type Brightness float64

// Decode implements kong.MapperValue.
func (b *Brightness) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, b, "a brightness above 0 and up to 1, such as 0.5 or 50%", func(text string) (Brightness, bool) {
		share, ok := parseShare(text)
		return Brightness(share), ok && share > 0
	})
}

// Duration is a length of time. A bare number is seconds.
type Duration time.Duration

// Decode implements kong.MapperValue.
func (d *Duration) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, d, "a length of time, such as 15s, 500ms or 1m30s", func(text string) (Duration, bool) {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		length, err := time.ParseDuration(text)
		return Duration(length), err == nil && length >= 0
	})
}

// String spells d as the flag reads it.
func (d Duration) String() string { return time.Duration(d).String() }

// Bytes is a size. It is 0 if not given.
type Bytes int64

var (
	sizeWithUnit = regexp.MustCompile(`^([\d._]+(?:e\d+)?) ?(?:([kmgt])(i?))?b?$`)
	unitPowers   = map[string]float64{"k": 1, "m": 2, "g": 3, "t": 4}
)

// Decode implements kong.MapperValue.
func (b *Bytes) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, b, "a size, such as 500kB, 10MB or 4GiB", func(text string) (Bytes, bool) {
		m := sizeWithUnit.FindStringSubmatch(strings.ToLower(text))
		if m == nil {
			return 0, false
		}
		base := 1000.0
		if m[3] != "" {
			base = 1024
		}
		n, ok := parseReal(m[1])
		n = math.Floor(n*math.Pow(base, unitPowers[m[2]]) + 1e-3)
		return Bytes(n), ok && n >= 1 && n <= sim.Reach
	})
}
