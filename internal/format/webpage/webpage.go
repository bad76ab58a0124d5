// Package webpage writes a plan as one HTML page that loads nothing: a picture
// that can be moved and zoomed, and a nested list that a screen reader can walk.
package webpage

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"werkbaum/internal/export"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
	//go:embed follow.js
	followScript string

	pageTemplate = template.Must(template.New("").Option("missingkey=error").Parse(markup))
)

// Options say what a page shows.
type Options struct {
	handout.Options
	// Served makes it the page of a shared plan, which asks its own address for
	// the version after Version. Without it, the page is a file.
	Served  bool
	Version int64
}

type page struct {
	Options
	Language, Date, Progress, Policy string
	Style                            template.CSS
	Script                           template.JS
	Picture                          template.HTML
	Words                            map[string]string
	Items                            []item
	Message                          string // in place of picture and list
}

func scriptOf(served bool) string {
	if served {
		return script + followScript
	}
	return script
}

// Policy is the content security policy of a page: its own style and script, and nothing else.
func Policy(served bool) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + hash(style) + "; script-src " + hash(scriptOf(served))
	if served {
		policy += "; connect-src 'self'"
	}
	return policy
}

func newPage(o Options) page {
	o.Title = cmp.Or(o.Title, "Werkbaum")
	return page{
		Options: o, Language: i18n.Current(), Policy: Policy(o.Served),
		Style: template.CSS(style), Script: template.JS(scriptOf(o.Served)), // our own files
		Words: map[string]string{
			"link":     i18n.T("editor.legend.link"),
			"copy":     i18n.T("page.copy"),
			"fit":      i18n.T("page.fit"),
			"list":     i18n.T("page.list"),
			"offline":  i18n.T("page.offline"),
			"open":     i18n.T("page.open"),
			"openHelp": i18n.T("page.openHelp"),
			"picture":  i18n.T("page.picture"),
			"zoomIn":   i18n.T("page.zoomIn"),
			"zoomOut":  i18n.T("page.zoomOut"),
		},
	}
}

// Write writes the page of a plan.
func Write(ctx context.Context, w io.Writer, p *plan.Plan, o Options) error {
	o.Title = cmp.Or(o.Title, p.Tree.Title())
	result := newPage(o)
	result.Date, result.Progress = phrase.Date(o.Day(), 0), phrase.Progress(p.Work)
	o.NoHeading, o.NoLinks = true, true // the page has both as text
	h := handout.Draw(p, o.Options)
	var svg strings.Builder
	if _, err := export.InlineSVG(ctx, &svg, h.Scene, export.Options{}); err != nil {
		return err
	}
	result.Picture, result.Items = template.HTML(svg.String()), items(h) // package export escapes every text
	return pageTemplate.Execute(w, result)
}

// WriteMessage writes a page that says why it shows no plan.
func WriteMessage(w io.Writer, message string, o Options) error {
	result := newPage(o)
	result.Message = message
	return pageTemplate.Execute(w, result)
}
