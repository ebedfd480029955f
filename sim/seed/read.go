package seed

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/picture"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// Read reads a seed in any format, with or without gzip or a zip file around it. An error names the
// file and, where it can, the line and column.
func Read(r io.Reader, o Options) (Seed, error) {
	o.Name = cmp.Or(o.Name, "seed")
	if o.Format == CSV {
		o.Format = Grid
	}
	if o.Format != "" && !slices.Contains(Formats(), o.Format) {
		return Seed{}, fmt.Errorf("cannot read the format %q; the formats are %v", o.Format, Formats())
	}
	data, err := load(r)
	if err != nil {
		return Seed{}, fmt.Errorf("%s: %w", o.Name, err)
	}
	d := newDraft(o)
	err = d.read(data)
	if err == nil && d.walls > 0 && d.couldMark {
		// Only its end shows that a pattern needs some of its marks. Most need none, and are read and run far faster so.
		d = newDraft(o)
		d.walled = true
		err = d.read(data)
	}
	if err != nil {
		return Seed{}, err
	}
	return d.finish()
}

func (d *draft) read(data string) error {
	data, err := d.unzip(data)
	if err != nil {
		return err
	}
	if d.options.Format == Picture || d.options.Format == "" && picture.Is(data) {
		return d.readPicture(data)
	}
	err = d.readText(data)
	switch {
	case !strings.Contains(d.file.Text, source.Unreadable):
	case err != nil:
		return fmt.Errorf("%w; %s", err, source.SaveAsUTF8)
	default:
		d.notef("%s (line %d)", source.SaveAsUTF8, d.file.Line(d.file.Find(source.Unreadable).At))
	}
	return err
}

var typedRLE = lazy.Regexp(`^(?:[\d\s.boA-Xp-z]*[$!][\d\s.boA-Xp-z$!]*|[bo]*\d+[bo][\dbo]*)$`)

// Parse reads an apgcode or RLE that was typed and not saved. If text looks like neither,
// as a mistyped file name does, the error wraps ErrNotAPattern.
func Parse(text string, o Options) (Seed, error) {
	o.Name = cmp.Or(o.Name, "argument")
	text = strings.TrimSpace(strings.ReplaceAll(text, `\n`, "\n"))
	_, headed := findRLEHeader(source.Span{Text: text})
	if !headed && !typedRLE().MatchString(text) && !apgcodeShape().MatchString(text) {
		return Seed{}, fmt.Errorf("%w: %s is neither RLE nor an apgcode", ErrNotAPattern, source.Quote(text))
	}
	return Read(strings.NewReader(text), o)
}

func (d *draft) readText(data string) error {
	file, err := source.Decode(d.options.Name, data)
	if err != nil {
		return err
	}
	if err := refuseScript(file.Name, file.Text); err != nil && d.options.Format == "" {
		return err
	}
	var note string
	if d.file, note, err = source.Unwrap(file); err != nil {
		return err
	} else if note != "" {
		d.notef("%s", note)
	}
	if err := d.cutRules(); err != nil {
		return err
	}
	if strings.TrimSpace(d.file.Text) == "" {
		return fmt.Errorf("%s: %w: it is empty", file.Name, ErrNotAPattern)
	}
	if d.Format = d.options.Format; d.Format == "" {
		d.Format = detect(d.file)
	}
	switch d.Format {
	case RLE:
		return d.readRLE()
	case Life105, Life106:
		return d.readLife()
	case MCell:
		return d.readMCell()
	case Apgcode:
		return d.readApgcode()
	case Macrocell:
		return d.readTree()
	}
	return d.readTable()
}

var lifeSignature = lazy.Regexp(`(?i)^#\s*life\s*1\.0([56])`)

// detect knows the formats that announce themselves. It leaves the rest, as "", to the
// table reader.
func detect(f source.File) Format {
	text := f.From(0).Trim().Text
	head := source.Head(text, 64)
	signature := lifeSignature().FindStringSubmatch(head)
	_, headed := findRLEHeader(f.From(0))
	bare := func() bool { _, found := findBareRLE(f.From(0)); return found }
	switch {
	case strings.HasPrefix(head, "[M2]"):
		return Macrocell
	case strings.HasPrefix(strings.ToLower(head), "#mcell"):
		return MCell
	case headed:
		return RLE
	case signature != nil:
		return Format("life10" + signature[1])
	case bare():
		return RLE
	case hasLifeBlocks(text):
		return Life105
	case apgcodeShape().MatchString(source.Head(firstContent(f.From(0)).Text, 256)):
		return Apgcode
	}
	return ""
}

// firstContent returns the first line that is neither blank nor a "#" comment.
func firstContent(text source.Span) source.Span {
	for line := range text.Lines() {
		if line = line.Trim(); line.Text != "" && line.Text[0] != '#' {
			return line
		}
	}
	return text.From(len(text.Text))
}
