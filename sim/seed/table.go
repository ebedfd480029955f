package seed

import (
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/jsoncells"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
	"github.com/lifegif/lifegif/sim/seed/internal/table"
)

var tableForms = map[Format]table.Form{Grid: table.Grid, Cells: table.Plaintext, XY: table.XY, RowCol: table.RowCol}

func tableIn(f source.File, want table.Form) (table.Table, error) {
	if document, ok := jsoncells.Find(f.Text); ok && want != table.Plaintext {
		return jsoncells.Read(f, document, want)
	}
	return table.Read(f, want)
}

func (d *draft) readTable() error {
	t, err := tableIn(d.file, tableForms[d.Format])
	if err != nil {
		return err
	}
	for format, form := range tableForms {
		if form == t.Form {
			d.Format = format
		}
	}
	d.Pattern, d.Frame, d.Grid, d.Notes = sim.Pattern(t.Cells), sim.Rect(t.Frame), t.Form == table.Grid && !t.Loose, append(d.Notes, t.Notes...)
	for _, text := range t.Comments {
		text = strings.TrimLeft(text, table.CommentOpeners)
		key, value, _ := strings.Cut(text, ":")
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case key == "name" && d.Name == "":
			d.Name = oneLine(value)
		case key == "author" && d.Author == "":
			d.Author = oneLine(value)
		case !statesRule(text):
			d.comment(text)
		}
	}
	texts := t.Comments
	for _, text := range t.Around {
		texts = append(texts, source.Head(text.Trim().Text, 1<<14))
	}
	rule := ruleIn(texts)
	if rule != "" && d.options.Rule == "" && !slices.Contains(t.Comments, cellsRule+rule) {
		d.notef("took the rule %s from the text around the cells; --rule overrides it", source.Quote(rule))
	}
	return d.setRule(d.file.Find(rule))
}

var (
	keyedRule = lazy.Regexp(`(?im)(?:^\s*["']?|[{,]\s*["'])rule["']?\s*[:=,;\t]\s*(?:["']([^"'\n]+)["']|([^\s"']+?)[,;\s]*$)`)
	// With no key and sign before it, only what is plainly a rule is taken for one.
	bareRule = lazy.Regexp(`(?i)^(?:#\s*r|#?\s*rules?)[\s:=]*(\d*/\d*(?:/\d+)?(?::\S+)?|\w*life\w*)[\s,;]*$|^(?:#\s*r|#?\s*rules?)?[\s:=]*(b\d[\w-]*/s\S*?|b\d+s\d*|s\d*/b\d+)[\s,;]*$`)
)

// ruleIn returns the first rule that some text states, as "rule: B36/S23" or "#R 23/36" does.
func ruleIn(texts []string) string {
	for _, text := range texts {
		m := keyedRule().FindStringSubmatch(strings.TrimLeft(text, table.CommentOpeners))
		if m == nil {
			m = bareRule().FindStringSubmatch(text)
		}
		if m != nil {
			return m[1] + m[2]
		}
	}
	return ""
}

// statesRule reports whether a comment would be read as the rule of the table below it.
func statesRule(comment string) bool {
	return keyedRule().MatchString(strings.TrimLeft(comment, table.CommentOpeners))
}
