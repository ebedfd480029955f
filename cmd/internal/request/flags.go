package request

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/sim/seed"
)

// Flags declares all that a request can say. A field here, or in one of its
// groups, is a flag of render, a key of a film and a control of the studio. Beside
// Kong's tags, a flag that names a file has a path tag, which is a PathUse.
type Flags struct {
	Source  flags.Source  `embed:"" group:"Seed"`
	World   flags.World   `embed:"" group:"World"`
	Time    flags.Time    `embed:"" group:"Time"`
	Picture flags.Picture `embed:"" group:"Picture"`

	Output      flags.Path     `short:"o" group:"Output" placeholder:"PATH" predictor:"file" path:"always" help:"Where to write; the extension picks the format. frames/ or f%04d.png is a PNG sequence, x.png one still, and - standard output. Default: the seed's name."`
	Format      *encode.Format `group:"Output" placeholder:"F" enum:"${formats}" help:"The format, whatever the extension. Default: gif, and y4m with -o -."`
	PixFmt      *string        `group:"Output" placeholder:"P" enum:"rgb24,rgba,yuv420p" help:"The pixels of raw frames. Default: rgb24."`
	Transparent bool           `group:"Output" help:"Leave the background out. For GIF, APNG, WebP, PNG, WebM, MOV and raw rgba."`
	Sound       flags.Path     `group:"Output" placeholder:"S" predictor:"file" path:"maybe" help:"life for music made from the run, or an audio file to cut or loop to the length. For MP4, WebM and MOV."`
	SoundStart  flags.Duration `group:"Output" placeholder:"T" help:"Where in that file the sound begins, such as 1m5s. Default: 0."`
	Sync        bool           `group:"Output" help:"Follow the --sound file: generations step on its hits, and the glow swells with its loudness."`
	For         string         `group:"Output" placeholder:"PLACE" predictor:"preset" help:"Make a file that a site accepts: ${presets}."`
	MaxSize     flags.Bytes    `group:"Output" placeholder:"S" help:"A budget for the file, such as 10MB. Quality is given up to meet it, never length."`
	FFmpeg      string         `name:"ffmpeg" group:"Output" placeholder:"PATH" predictor:"file" path:"always" help:"The ffmpeg that makes MP4, WebM, MOV and WebP. Default: the one on PATH."`
	Workers     flags.Workers  `embed:"" group:"Output"`
}

// Pattern is the name that SEED has among the flags.
const Pattern = "pattern"

// KongOptions returns what a parser of Flags needs.
func KongOptions() []kong.Option {
	return []kong.Option{flags.VerbatimStrings(), kong.Vars{
		"seedFormats": joined(seed.Formats()),
		"formats":     joined(encode.Formats()),
		"presets":     strings.Join(preset.Names(), ", "),
	}}
}

func joined[T ~string](list []T) string {
	words := make([]string, len(list))
	for i, word := range list {
		words[i] = string(word)
	}
	return strings.Join(words, ",")
}

// Flag describes a flag.
type Flag struct {
	Name        string   `json:"name"`
	Group       string   `json:"group"`
	Help        string   `json:"help"`
	Default     string   `json:"default"` // in words, for people
	Placeholder string   `json:"placeholder"`
	Kind        Kind     `json:"kind"`
	Choices     []string `json:"choices"`
	Path        PathUse  `json:"path"`
	Repeats     bool     `json:"repeats"`

	value *kong.Value
	field []int // its place in Flags
}

// Kind is the sort of value that a flag takes.
type Kind string

// The kinds.
const (
	Switch Kind = "switch"
	Choice Kind = "choice"
	Share  Kind = "share" // from 0 to 1
	Text   Kind = "text"  // words, or numbers with their units
)

// PathUse says whether a flag's value names a file. It is empty if it never does.
type PathUse string

// The uses.
const (
	AlwaysPath PathUse = "always"
	MaybePath  PathUse = "maybe" // or else something built in, or written out
)

// Describe reads a flag's declaration.
func Describe(v *kong.Value) Flag {
	f := Flag{Name: Pattern, Kind: Text, Path: PathUse(v.Tag.Get("path")), Repeats: v.IsSlice(), value: v}
	if v.Flag != nil {
		f.Name, f.Placeholder = v.Name, v.Flag.PlaceHolder
	}
	f.Group = v.Tag.Group
	if f.Help, f.Default, _ = strings.Cut(v.Help, " Default: "); f.Default == "" {
		f.Default = v.Default
	}
	f.Default = strings.TrimSuffix(f.Default, ".")
	switch t := v.Target.Type(); {
	case v.IsBool():
		f.Kind = Switch
	case v.Enum != "":
		f.Kind = Choice
		for _, choice := range v.EnumSlice() {
			if !slices.ContainsFunc(f.Choices, func(c string) bool { return strings.EqualFold(c, choice) }) {
				f.Choices = append(f.Choices, choice)
			}
		}
	case t == reflect.TypeFor[flags.Share](), t == reflect.TypeFor[*flags.Share]():
		f.Kind = Share
	}
	return f
}

// declared returns the flags of a request, and their defaults.
var declared = sync.OnceValues(func() (list []Flag, defaults Flags) {
	parser := kong.Must(&defaults, KongOptions()...)
	for _, v := range valuesOf(parser.Model.Node) {
		if v != parser.Model.HelpFlag.Value {
			f := Describe(v)
			f.field = fieldIndex(reflect.ValueOf(&defaults).Elem(), v.Target)
			list = append(list, f)
			_ = v.Reset() // a test parses every default
		}
	}
	return list, defaults
})

func valuesOf(command *kong.Node) []*kong.Value {
	values := slices.Clone(command.Positional)
	for _, flag := range command.Flags {
		values = append(values, flag.Value)
	}
	return values
}

// fieldIndex finds a field in a struct, at any depth.
func fieldIndex(in, field reflect.Value) []int {
	for i := 0; in.Kind() == reflect.Struct && i < in.NumField(); i++ {
		if in.Field(i).Addr().Equal(field.Addr()) {
			return []int{i}
		}
		if rest := fieldIndex(in.Field(i), field); rest != nil {
			return append([]int{i}, rest...)
		}
	}
	return nil
}

// List describes the flags of a request, in the order of the help, with Pattern first.
func List() []Flag {
	list, _ := declared()
	return slices.Clone(list)
}

// Named returns the flag of that name, if a request has it.
func Named(name string) (Flag, bool) {
	list, _ := declared()
	if i := slices.IndexFunc(list, func(f Flag) bool { return f.Name == name }); i >= 0 {
		return list[i], true
	}
	return Flag{}, false
}

// Names lists the names of the flags.
func Names() (names []string) {
	for _, f := range List() {
		names = append(names, f.Name)
	}
	return names
}
