package report

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"werkbaum/internal/export"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
)

//go:embed report.html
var markup string

func writeHTML(ctx context.Context, w io.Writer, r *Report) error {
	page := struct {
		*Report
		Language                   string
		Chart, SmallChart, Picture *scene.Scene
	}{Report: r, Language: i18n.Current()}
	if len(r.BurnUp) > 0 {
		page.Chart, page.SmallChart = r.chart(760), r.chart(358)
	}
	if fitted, drawn := r.diagram(); drawn { // arranged as on paper, without the sheet's blank rest
		page.Picture = handout.Draw(r.plan, handout.Options{Options: fitted.Picture.Options, NoHeading: true}).Scene
	}
	svg := func(s *scene.Scene) (template.HTML, error) {
		var element strings.Builder
		_, err := export.InlineSVG(ctx, &element, s, export.Options{})
		return template.HTML(element.String()), err // package export escapes every text
	}
	return template.Must(template.New("").Funcs(template.FuncMap{"T": i18n.T, "svg": svg}).Parse(markup)).Execute(w, page)
}
