package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

// Unreadable stands for each byte of a file that is no character.
const Unreadable = "\uFFFD"

// SaveAsUTF8 is what to say of a file that has some.
const SaveAsUTF8 = "some letters cannot be read, so save the file as UTF-8"

// Decode reads data as UTF-8, or as UTF-16 if it starts with a byte-order mark.
func Decode(name, data string) (File, error) {
	for _, s := range strangers {
		if strings.HasPrefix(data, s.start) {
			return File{}, fmt.Errorf("%s: %w: it is %s", name, ErrNotAPattern, s.advice)
		}
	}
	if !utf8.ValidString(data) { // or a large seed would be copied for nothing
		data, _, _ = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what is invalid
	}
	// Old editors end a file with Ctrl-Z, and some pad it with zeros.
	text := strings.TrimRight(strings.TrimPrefix(data, "\ufeff"), "\x1a\x00")
	if isBinary(text) || text == "" && len(data) > 4 {
		return File{}, fmt.Errorf("%s: %w: it is binary, and no PNG, JPEG, GIF, BMP, TIFF, PBM or PGM picture; if it is text, save it as UTF-8", name, ErrNotAPattern)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if utf8.RuneCountInString(text) != len(text) {
		text = lookalikes.Replace(text)
	}
	return File{name, text}, nil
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
