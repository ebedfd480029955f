package gallery

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"path"
	"strings"
)

// The page is one file, made of page/index.html and the styles and scripts that it includes.
//
//go:embed page
var pageParts embed.FS

// firstScreen is how many cards are shown before the page's script has run.
const firstScreen = 24

// pageData is what page/index.html is filled in with.
type pageData struct {
	Title      string
	Background string
	Cards      []pageCard
	Filters    []filter
	Sheets     []sheet
	Failed     int
}

type pageCard struct {
	card
	caption
	ID string
}

type filter struct {
	class
	Count int64
}

// page writes index.html, unless it is up to date.
func (r *run) page(ctx context.Context, m manifest) (files, error) {
	paper := r.palette.Background
	html, err := renderPage(m, fmt.Sprintf("#%02x%02x%02x", paper.R, paper.G, paper.B))
	if err != nil {
		return nil, err
	}
	if same := (files{pageFile: digestOfBytes(html)}); r.folder.intact(same) {
		return same, nil
	}
	b := r.folder.newBatch()
	defer b.discard()
	if err := b.write(ctx, pageFile, writeAll(html)); err != nil {
		return nil, err
	}
	return b.files, b.commit(manifest{Files: b.files})
}

func renderPage(m manifest, background string) ([]byte, error) {
	data := pageData{Title: m.Title, Background: background, Sheets: m.Sheets}
	counts := map[class]int64{}
	for _, c := range m.shown() {
		shown := pageCard{c, captionOf(c), strings.TrimSuffix(path.Base(c.Poster), ".png")}
		data.Cards = append(data.Cards, shown)
		counts[shown.Class]++
	}
	data.Failed = len(m.Patterns) - len(data.Cards)
	for _, c := range classes {
		if counts[c] > 0 {
			data.Filters = append(data.Filters, filter{c, counts[c]})
		}
	}

	page, err := template.New(pageFile).Funcs(template.FuncMap{
		"firstScreen": func() int { return firstScreen },
		"grouped":     grouped,
		"count":       func(n int) string { return grouped(int64(n)) },
		"style":       include[template.CSS],
		"script":      include[template.JS],
		"describe":    describe,
		"lines":       func(lines []string) string { return strings.Join(lines, "\n") },
		"next":        func(i int) int { return i + 1 },
	}).ParseFS(pageParts, "page/index.html")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.Execute(&html, data)
	return html.Bytes(), err
}

// include returns one of the page's own files, which needs no escaping.
func include[T template.CSS | template.JS](name string) (T, error) {
	text, err := pageParts.ReadFile("page/" + name)
	return T(text), err
}
