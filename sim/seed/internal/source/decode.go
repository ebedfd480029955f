package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// strangers are files that people mistake for a pattern, by how they start.
var strangers = []struct{ start, advice string }{
	{"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "an Office document; save the sheet as CSV"},
	{"\x93NUMPY", "a numpy array; write it with numpy.savetxt"},
	{"MATLAB 5", "a MATLAB workspace; write the matrix with writematrix"},
	{"BZh9", "packed with bzip2; unpack it"},
	{"\xfd7zXZ", "packed with xz; unpack it"},
	{"%PDF", "a PDF; copy the pattern into a text file"},
	{`{\rtf`, "rich text; save it as plain text"},
}

// Line ends of every kind, and what word processors and web pages put in place of
// plain characters. "\r\r\n" comes from writing "\r\n" in Windows' text mode.
var (
	lineEnds   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	lookalikes = strings.NewReplacer(
		"\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ",
		"\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\u00ad", "", "\ufe0f", "",
		"\u2212", "-", "－", "-", "，", ",", "；", ";", "．", ".", "Ｏ", "O",
		"０", "0", "１", "1", "２", "2", "３", "3", "４", "4", "５", "5", "６", "6", "７", "7", "８", "8", "９", "9",
	)
)

// Decode reads data as UTF-8, UTF-16, UTF-32 or Windows-1252, whichever it is.
func Decode(name, data string) (File, error) {
	for _, s := range strangers {
		if strings.HasPrefix(data, s.start) {
			return File{}, fmt.Errorf("%s: %w: it is %s", name, ErrNotAPattern, s.advice)
		}
	}
	wide := wideEncoding(data)
	if wide != nil {
		data = decode(wide, data)
	}
	// Old editors end a file with Ctrl-Z, and some pad it with zeros.
	text := strings.TrimRight(strings.TrimPrefix(data, "\ufeff"), "\x1a\x00")
	if isBinary(text) || text == "" && len(data) > 4 {
		return File{}, fmt.Errorf("%s: %w: it is binary, and no PNG, JPEG, GIF, BMP, TIFF, PBM or PGM picture", name, ErrNotAPattern)
	}
	if !utf8.ValidString(text) {
		text = decode(charmap.Windows1252, text)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if utf8.RuneCountInString(text) != len(text) {
		text = lookalikes.Replace(text)
	}
	return File{name, text}, nil
}

func decode(e encoding.Encoding, data string) string {
	text, _ := e.NewDecoder().String(data) // these decoders replace what is invalid
	return text
}

// wideEncoding knows UTF-16 and UTF-32 by a byte-order mark, or by where the zeros
// of ASCII characters fall. It returns nil for any other text.
func wideEncoding(data string) encoding.Encoding {
	var zeros [2]int
	head := data[:min(len(data), 1024)]
	for i := range len(head) {
		if head[i] == 0 {
			zeros[i%2]++
		}
	}
	most := func(i int) bool { return zeros[i] > len(head)/3 && zeros[1-i] == 0 }
	switch {
	case strings.HasPrefix(data, "\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(data, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(data, "\xff\xfe"), most(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(data, "\xfe\xff"), most(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func isBinary(text string) bool {
	head, controls := Head(text, 8192), 0
	for _, r := range head {
		if r == 0 {
			return true
		}
		if r < ' ' && !strings.ContainsRune("\t\n\f\r\x1b", r) {
			controls++
		}
	}
	return controls > 4+len(head)/20
}
