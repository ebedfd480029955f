package console

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Clean spells out the characters of text that would command a terminal.
func Clean(text string) string {
	var clean strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			clean.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			clean.WriteRune(r)
		}
	}
	return clean.String()
}

// cleanLines is Clean for text that may go on in indented lines. Any other line
// end, such as one in a file's name, is spelt out.
func cleanLines(text string) string {
	const lineEnd = "\n  "
	lines := strings.Split(text, lineEnd)
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return strings.Join(lines, lineEnd)
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// Command joins words into a line that a POSIX shell reads back as those words.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Nearest returns the name that word most looks like a misspelling of, or "".
func Nearest(word string, names []string) string {
	word = strings.ToLower(word)
	if len(word) > 64 {
		return ""
	}
	best, least := "", min(len(word)/3+1, 3)+1
	for _, name := range names {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(name))
		if len(word) >= 4 && strings.Contains(strings.ToLower(name), word) {
			distance = min(distance, 2)
		}
		// Of two that are as near, a slip is less likely in the first letter.
		if distance < least || distance == least && best != "" && word != "" && strings.HasPrefix(strings.ToLower(name), word[:1]) && !strings.HasPrefix(strings.ToLower(best), word[:1]) {
			best, least = name, distance
		}
	}
	return best
}

// DidYouMean returns `; did you mean "name"?`, or "" if no name is near.
func DidYouMean(word string, names []string) string {
	if name := Nearest(word, names); name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	return ""
}

// Count writes a number of things, such as "1 frame" or "3 frames".
func Count[N int | int64](n N, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
