package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A role is what a column of a coordinate list holds.
type role int

const (
	other role = iota
	across
	down
	state
	death // the state, the other way round
	generation
	index
)

func (r role) isAxis() bool  { return r == across || r == down }
func (r role) isState() bool { return r == state || r == death }

// roleWords lists the words that name each role, the usual one first. pandas names the
// rows and columns of a grid that it stacked level_0 and level_1.
var roleWords = [...]string{
	across: "x col cols column columns c j level_1 " +
		"columna coluna colonne colonna spalte kolom kolonn kolonne kolumna sloupec sarake oszlop sütun sutun coloana cột стовпець столбец колонка 列 열",
	down: "y row rows r i line level_0 " +
		"fila renglón linha ligne rangée riga zeile reihe rij baris rad række wiersz řádek rivi sor satır satir rând hàng рядок lin ren строка ряд 行 행",
	state: "state alive live value val status on filled active occupied living " +
		"estado état etat stato zustand vivo viva vivant vivante lebendig valor valeur valore wert",
	death:      "dead died killed empty off",
	generation: "gen generation step frame t time",
	index:      "id index idx unnamed n",
}

var roleByWord = func() map[string]role {
	roles := map[string]role{"": index}
	for r, words := range roleWords {
		for word := range strings.FieldsSeq(words) {
			roles[word] = role(r)
			roles[latinLetter().ReplaceAllString(word, source.Unreadable)] = role(r) // as Windows-1252 comes out
		}
	}
	return roles
}()

var (
	latinLetter = lazy.Regexp(`[à-ÿ]`)
	camelHump   = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
	sizeWord    = lazy.Regexp(`(?i)rows|cols|columns|[xy]s$`) // "rows=7" is no place
	axisWord    = lazy.Regexp(`^(?:pos|position|coord|cell|loc|grid|p|c)([xy])$|^(x|y|row|col)(?:s|pos|position|coords?|coordinate|loc|val|idx|index|num|no)$`)
)

// fillers are the words that leave a name plainly that of the state, as in "is_alive".
var fillers = strings.Fields("is cell current initial start flag bool or")

// roleOf knows a column by a word of its name: "x", "Cell_X", "rowIndex". A state decides
// which rows count, so its name must say nothing else, as "live_neighbors" does.
func roleOf(name string) role {
	if r, ok := roleByWord[name]; ok {
		return r
	}
	best, plain := other, true
	name = strings.ToLower(camelHump().ReplaceAllString(source.Head(name, 64), "$1 $2"))
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && r != unicode.ReplacementChar }) {
		r := roleByWord[axisWord().ReplaceAllString(word, "$1$2")]
		if r != other && (best == other || r < best) {
			best = r
		}
		plain = plain && (r.isState() || slices.Contains(fillers, word))
	}
	if best.isState() && !plain {
		return other
	}
	return best
}

// RoleName returns the usual name for a key's role, such as "x" for "posX", or else "".
func RoleName(key string) string {
	name, _, _ := strings.Cut(roleWords[roleOf(key)], " ")
	return name
}

// A header is the names of a coordinate list's columns.
type header []string

// unnamedStack is the header of a grid that pandas stacked, and did not name.
const unnamedStack = ",,0"

// headerOf reads a row that names an x column and a y column, once each.
func headerOf(row source.Span) (header, bool) {
	if row.Text == unnamedStack {
		return header{"row", "col", "value"}, true
	}
	if len(row.Text) > 256 || !strings.ContainsFunc(row.Text, unicode.IsLetter) {
		return nil, false
	}
	for _, sep := range []separator{'\t', ';', '|', ',', spaces} {
		names := sep.first(row, 16)
		if n := len(names); n > 2 && names[n-1] == "0" { // pandas' name for values that have none
			names[n-1] = "value"
		}
		var counts [index + 1]int
		for i, name := range names {
			if startsWithDigit().MatchString(name) || strings.Contains(name, "=") || hasKey(name) || name == "." || name == "-" || name == "" && i > counts[index] {
				counts = [index + 1]int{}
				break
			}
			counts[roleOf(name)]++
		}
		// A sentence may mention x and y too, and so may the alphabet.
		if counts[across] == 1 && counts[down] == 1 && (sep != spaces || counts[other] == 0 || strings.EqualFold(names[0]+names[1], "xy")) && !countsColumns(names) {
			return names, true
		}
	}
	return nil, false
}

// IsHeader reports whether text names the columns of a list.
func IsHeader(text string) bool {
	_, ok := headerOf(source.Span{Text: text})
	return ok
}

// cutKey splits a field such as `x=3` or `"x": 3`. Any other field has no key.
func cutKey(field string) (key, value string) {
	i := strings.IndexAny(source.Head(field, 32), ":=")
	if i < 1 {
		return "", field
	}
	key = strings.Trim(field[:i], ` "'`)
	if r := roleOf(key); r == other || key == "" || r.isAxis() && sizeWord().MatchString(key) {
		return "", field
	}
	return key, strings.Trim(field[i+1:], ` "'`)
}

func hasKey(field string) bool {
	key, _ := cutKey(field)
	return key != ""
}
