package source

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// Pastes are small, and regular expressions are slow on a large file.
const maxPaste = 1 << 16

var (
	markup     = lazy.Regexp(`(?i)^\s*<(!doctype|!--|\?xml|(html|head|body|title|meta|script|div|table|svg|h1|p)\b|[a-z][^>]*>(?s:.*)(</|/>))`)
	webPage    = lazy.Regexp(`(?i)<(!doctype\s+html|(html|head|body|title|meta|script|div|table|h1|p)\b)`)
	codeTag    = lazy.Regexp(`(?i)^\s*<(pre|code)>`)
	blockStart = lazy.Regexp("(?im)^([^#!\n][^\n]*?)??(\\[code(=\\w*)?\\]|<pre>(<code>)?|<code>|```(\\w* *$)?)")
	blockEnds  = []string{"[/code]", "[/CODE]", "[/Code]", "</code>", "</pre>", "```"}
)

// Unwrap takes a pattern out of the forum tags, Markdown fence or mail quoting that
// it was pasted with. Lines keep their numbers, but for those in a JSON string. The note says what was left out.
func Unwrap(f File) (inner File, note string, err error) {
	switch head := Head(f.Text, 1024); {
	case !markup().MatchString(head) || codeTag().MatchString(head):
	case webPage().MatchString(head):
		return File{}, "", fmt.Errorf("%s: %w: it is an HTML page, perhaps from a failed download; save the raw file", f.Name, ErrNotAPattern)
	default:
		return File{}, "", fmt.Errorf("%s: %w: it is XML, which is not read; save the cells as CSV, JSON or RLE", f.Name, ErrNotAPattern)
	}
	f.Text = unescape(unquote(f.Text))
	head := Head(f.Text, maxPaste)
	if !strings.ContainsAny(head, "[<`") {
		return f, "", nil
	}
	tag := blockStart().FindStringSubmatchIndex(head)
	if tag == nil {
		return f, "", nil
	}
	before, block, after := f.Text[:tag[4]], f.Text[tag[5]:], ""
	for _, end := range blockEnds {
		if i := strings.Index(block, end); i >= 0 {
			block, after = block[:i], f.Text[tag[5]+i+len(end):]
		}
	}
	if strings.TrimSpace(before+strings.TrimPrefix(after, "</pre>")) != "" {
		note = fmt.Sprintf("read the code block on line %d, and skipped the text around it", f.Line(tag[4]))
	}
	f.Text = strings.Repeat("\n", strings.Count(before, "\n")) + block
	return f, note, nil
}

// unescape gives RLE in a JSON string its line ends back.
func unescape(text string) string {
	if !strings.Contains(Head(text, maxPaste), `\`) || !strings.Contains(text, "!") || !strings.Contains(text, "$") || !json.Valid([]byte(text)) {
		return text
	}
	return strings.NewReplacer(`\\`, `\\`, `\r\n`, "\n", `\n`, "\n", `\/`, "/").Replace(text)
}

// unquote removes the ">" that a reply puts before each line.
func unquote(text string) string {
	if !strings.HasPrefix(text, ">") && !strings.Contains(Head(text, maxPaste), "\n>") {
		return text
	}
	var plain strings.Builder
	for line := range strings.Lines(text) {
		for strings.HasPrefix(line, ">") {
			line = strings.TrimPrefix(line[1:], " ")
		}
		plain.WriteString(line)
	}
	return plain.String()
}
