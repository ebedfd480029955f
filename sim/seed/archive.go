package seed

import (
	"archive/zip"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var (
	patternExtensions = []string{".rle", ".mc", ".lif", ".life", ".l", ".cells", ".mcl"}
	scriptExtensions  = []string{".lua", ".py", ".pl"}
	scriptLine        = lazy.Regexp(`(?m)^(local \w+ *= *golly\(\)|import golly\b|from (golly|glife)\b.* import )`)
)

func extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// refuseScript keeps a scrap of RLE in one of Golly's scripts from passing for the
// pattern that the script builds.
func refuseScript(name, text string) error {
	head := source.Head(text, 1<<14)
	callsGolly := (strings.Contains(head, "golly") || strings.Contains(head, "glife")) && scriptLine().MatchString(head)
	if callsGolly || slices.Contains(scriptExtensions, extension(name)) {
		return fmt.Errorf("%s: %w: it is a script, which lifegif does not run; run it in Golly, and save the result as RLE", name, ErrNotAPattern)
	}
	return nil
}

// unzip returns the main pattern of a zip file, and lets it find its rules there. Any
// other data, and a zip of something else, comes back as it is.
func (d *draft) unzip(data string) (string, error) {
	if !strings.HasPrefix(data, "PK\x03\x04") {
		return data, nil
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return data, nil // the text reader names what it is
	}
	patterns, scripts := filesIn(archive, patternExtensions), filesIn(archive, scriptExtensions)
	if len(patterns) == 0 && len(scripts) > 0 {
		return "", refuseScript(inZip(d.options.Name, scripts[0]), "")
	} else if len(patterns) == 0 {
		return data, nil
	}
	main := mainPattern(patterns, d.options.Name)
	if len(patterns) > 1 {
		d.notef("read %q, one of the zip's %d patterns; unpack it to choose another, or give it to lifegif gallery", main.Name, len(patterns))
	}
	if len(scripts) > 0 {
		d.notef("did not run the zip's script %q", scripts[0].Name)
	}
	d.library.Archive, d.library.ArchiveName, d.options.Name = archive, d.options.Name, inZip(d.options.Name, main)
	f, err := main.Open()
	if err == nil {
		defer f.Close()
		data, err = load(f)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", d.options.Name, err)
	}
	return data, nil
}

func inZip(archive string, f *zip.File) string { return archive + "/" + oneLine(f.Name) }

// filesIn leaves out hidden files, such as those that macOS adds.
func filesIn(archive *zip.Reader, extensions []string) (files []*zip.File) {
	for _, f := range archive.File {
		if f.Mode().IsRegular() && slices.Contains(extensions, extension(f.Name)) && !strings.HasPrefix(path.Base(f.Name), ".") {
			files = append(files, f)
		}
	}
	return files
}

// mainPattern returns the pattern that is named as the zip is, or else the first of those
// in the fewest folders.
func mainPattern(patterns []*zip.File, archive string) *zip.File {
	stem := func(name string) string {
		name = strings.TrimSuffix(strings.ToLower(name[strings.LastIndexAny(name, `/\`)+1:]), ".gz")
		return strings.TrimSuffix(name, path.Ext(name))
	}
	rank := func(f *zip.File) int {
		if stem(f.Name) == stem(archive) {
			return -1
		}
		return strings.Count(f.Name, "/")
	}
	return slices.MinFunc(patterns, func(a, b *zip.File) int { return cmp.Compare(rank(a), rank(b)) })
}
