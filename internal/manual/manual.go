// Package manual turns the pages of the manual into files for a browser.
package manual

import (
	"bytes"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"werkbaum/docs"
)

// order is that of the README's table: making a plan, running it, keeping it,
// sharing it, and then the reference. A page that is not named here comes last.
var order = strings.Fields(`
	first-plan.md notation.md editing.md diagram.md cheapest-path.md
	planning.md reports.md export.md formats.md
	files-and-history.md several-windows.md changes.md
	sharing.md server.md web-editor.md tickets.md scripts-and-agents.md
	command-line.md keys.md languages.md installing.md
	storage-format.md architecture.md testing.md measurements.md`)

type page struct {
	File, Title string
	Body        template.HTML
}

var frame = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{.Page.Title}} — Werkbaum</title>
<style>
:root { color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif }
body { display: flex; flex-wrap: wrap; gap: 1rem 3rem; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
nav { flex: 0 0 14rem; padding-top: 1rem } nav a { display: block; padding: .15rem 0; text-decoration: none }
main { flex: 1 1 30rem; min-width: 0 } img { max-width: 100% }
a { color: light-dark(#0f766e, #5eead4) } a[aria-current] { color: inherit; font-weight: 600 }
table { border-collapse: collapse } th, td { padding: .3rem .7rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }
code { font-size: .9em } pre { padding: .8rem; background: #8881; overflow-x: auto }
</style>
<nav>{{range .All}}<a href="{{.File}}"{{if eq .File $.Page.File}} aria-current="page"{{end}}>{{.Title}}</a>{{end}}</nav>
<main>{{.Page.Body}}</main>
`))

var (
	linkToPage   = regexp.MustCompile(`(<a href="[\w-]+)\.md([#"])`)
	linkToSource = regexp.MustCompile(`<a href="\.\./[^"]*">(.*?)</a>`)
)

// Write puts the manual into a folder, and returns the path of its first page.
func Write(dir string) (first string, err error) {
	pages, err := readPages()
	if err != nil {
		return "", err
	}
	files := map[string][]byte{}
	for _, p := range pages {
		var html bytes.Buffer
		if err := frame.Execute(&html, map[string]any{"Page": p, "All": pages}); err != nil {
			return "", err
		}
		files[p.File] = html.Bytes()
	}
	pictures, _ := fs.Glob(docs.Pages, "*.png") // fails only for a bad pattern
	for _, name := range pictures {
		if files[name], err = docs.Pages.ReadFile(name); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, pages[0].File), nil
}

func newMarkdown() goldmark.Markdown {
	return goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
}

func readPages() (pages []page, err error) {
	names, _ := fs.Glob(docs.Pages, "*.md") // fails only for a bad pattern
	names = slices.Concat(order, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(order, name) }))
	markdown := newMarkdown()
	for _, name := range names {
		source, err := docs.Pages.ReadFile(name)
		var html strings.Builder
		if err == nil {
			err = markdown.Convert(source, &html)
		}
		if err != nil {
			return nil, err
		}
		title, _, _ := strings.Cut(strings.TrimPrefix(string(source), "# "), "\n")
		// The rest of the source is not on the user's disk, so a link to it is only its text.
		body := linkToSource.ReplaceAllString(linkToPage.ReplaceAllString(html.String(), "$1.html$2"), "$1")
		pages = append(pages, page{strings.TrimSuffix(name, path.Ext(name)) + ".html", title, template.HTML(body)})
	}
	return pages, nil
}
