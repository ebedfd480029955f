package svg

import (
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// properties are an element's attributes and its styles, by name.
type properties map[string]string

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []*element `xml:",any"`
	Text       string     `xml:",chardata"`

	line, column int
	own          properties
}

// UnmarshalXML keeps an element's place, for errors.
func (e *element) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	type plain element
	e.line, e.column = d.InputPos()
	return d.DecodeElement((*plain)(e), &start)
}

func newDecoder(data string) *xml.Decoder {
	d := xml.NewDecoder(transform.NewReader(strings.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // all that is drawn is ASCII
	d.Strict = false                                                                   // Illustrator names its namespaces by entities
	return d
}

// Is reports whether data starts as an SVG does.
func Is(data string) bool {
	head := data[:min(len(data), 1<<16)]
	if !strings.HasPrefix(strings.TrimLeft(head, "\ufeff\ufffd\x00 \t\r\n"), "<") { // the mark of UTF-16 counts as U+FFFD
		return false
	}
	for d := newDecoder(head); ; {
		token, err := d.Token()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return start.Name.Local == "svg"
		}
	}
}

// each visits an element and all within it, but for the notes that editors keep in their own namespaces.
func (e *element) each(visit func(*element)) {
	visit(e)
	e.Children = slices.DeleteFunc(e.Children, func(child *element) bool { return child.XMLName.Space != e.XMLName.Space })
	for _, child := range e.Children {
		child.each(visit)
	}
}

// A rule of a style sheet applies to the elements that have all of its marks, such as "path", ".a" and "#b".
type rule struct {
	marks        []string
	declarations properties
}

var (
	cssComment = lazy.Regexp(`(?s)/\*.*?\*/|@font-face\s*\{[^}]*\}`)
	cssMark    = lazy.Regexp(`[.#]?[\pL\pN_-]+`)
)

func (d *drawing) readSheet(css string) (rules []rule) {
	for block := range strings.SplitSeq(cssComment().ReplaceAllString(css, ""), "}") {
		selectors, body, _ := strings.Cut(block, "{")
		declarations := readDeclarations(body)
		for selector := range strings.FieldsFuncSeq(strings.TrimSpace(selectors), func(r rune) bool { return r == ',' }) {
			marks := cssMark().FindAllString(selector, -1)
			if strings.Join(marks, "") != strings.Trim(selector, "* \t\r\n") {
				d.refuse("the style " + source.Quote(strings.TrimSpace(selector)))
			}
			rules = append(rules, rule{marks, declarations})
		}
	}
	return rules
}

func (r rule) specificity() (sum int) {
	for _, mark := range r.marks {
		sum += 1 << (10 * (1 + strings.IndexByte(".#", mark[0])))
	}
	return sum
}

func readDeclarations(css string) properties {
	p := properties{}
	for declaration := range strings.SplitSeq(strings.ReplaceAll(css, "!important", ""), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			p[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return p
}

// cascade gives each element its own properties, and lists those with an id.
func (d *drawing) cascade(root *element) {
	var rules []rule
	root.each(func(e *element) {
		if e.XMLName.Local == "style" {
			d.at = e
			rules = append(rules, d.readSheet(e.Text)...)
		}
	})
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(a.specificity(), b.specificity()) })
	root.each(func(e *element) {
		d.at, e.own = e, properties{}
		for _, a := range e.Attributes {
			if a.Name.Space == "" || a.Name.Local == "href" {
				e.own[a.Name.Local] = strings.TrimSpace(a.Value)
			}
		}
		marks := []string{e.XMLName.Local, "#" + e.own["id"]}
		for class := range strings.FieldsSeq(e.own["class"]) {
			marks = append(marks, "."+class)
		}
		for _, r := range rules {
			d.spend(len(marks) * (1 + len(r.marks)))
			if !slices.ContainsFunc(r.marks, func(mark string) bool { return !slices.Contains(marks, mark) }) {
				d.spend(stepCost * len(r.declarations))
				maps.Copy(e.own, r.declarations)
			}
		}
		maps.Copy(e.own, readDeclarations(e.own["style"]))
		maps.DeleteFunc(e.own, func(_, value string) bool { return value == "inherit" || value == "" })
		d.byID[e.own["id"]] = cmp.Or(d.byID[e.own["id"]], e)
	})
}

// inherited are the properties that pass from a group to what it holds, with their first values.
var inherited = properties{
	"color": "black", "visibility": "visible", "paint-order": "normal", "clip-rule": "nonzero",
	"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero",
	"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": "none", "stroke-dashoffset": "0",
	"stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-miterlimit": "4",
}

// within returns the inherited properties inside an element.
func (p properties) within(e *element) properties {
	inner := properties{}
	for name, value := range p {
		inner[name] = cmp.Or(e.own[name], value)
	}
	return inner
}

// linked returns the element that "#id" or "url(#id)" names. Nothing is ever loaded from elsewhere.
func (d *drawing) linked(link string) *element {
	address, _, _ := strings.Cut(strings.TrimPrefix(link, "url("), ")")
	id, inside := strings.CutPrefix(strings.Trim(address, `"' `), "#")
	if !inside || id == "" || d.byID[id] == nil {
		d.refuse(source.Quote(link) + ", which is not inside this file")
	}
	return d.byID[id]
}
