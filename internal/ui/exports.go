package ui

import (
	"bytes"
	"context"
	"math"

	"werkbaum/internal/export"
	"werkbaum/internal/host"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/filedialog"
)

// pictureScale makes a PNG sharp on slides and dense screens.
const pictureScale = 2

// exporter writes a plan somewhere, off the UI thread.
type exporter func(context.Context, *plan.Plan, layout.Options, export.Options) (export.Result, error)

func (w *Window) exportFile(options export.Options) {
	w.choosePath(filedialog.Request{
		Purpose: filedialog.Export, Title: i18n.T("export.title"), Accept: i18n.T("menu.export"),
		Name: w.fileName("." + string(options.Format)),
		Chosen: func(path string) {
			w.export(options, i18n.T("notice.exported", "Path", path),
				func(ctx context.Context, p *plan.Plan, view layout.Options, options export.Options) (export.Result, error) {
					return export.WriteFile(ctx, path, p, view, options)
				})
		},
	})
}

func (w *Window) copyPicture() {
	w.export(export.Options{Format: export.PNG}, i18n.T("notice.pictureCopied"),
		func(ctx context.Context, p *plan.Plan, view layout.Options, options export.Options) (export.Result, error) {
			var png bytes.Buffer
			result, err := export.Write(ctx, &png, p, view, options)
			if err == nil {
				err = host.CopyPNG(png.Bytes())
			}
			return result, err
		})
}

// export writes the diagram as it is shown. It reads the text anew, because the
// shown plan may lack the last keys or the exact path.
func (w *Window) export(options export.Options, success string, write exporter) {
	text, view := w.Workspace.Buffer().Snapshot(), w.diagram.Options()
	options.Title = w.state.Name
	switch options.Format {
	case export.PNG:
		options.Scale = pictureScale
	case export.PDF:
		view.Dark = false // it is for paper
	}
	w.inBackground(i18n.T("export.running"), func(ctx context.Context, tell func(float64)) func() {
		options.Progress = tell
		result, err := write(ctx, plan.Analyze(notation.Parse(text.String())), view, options)
		if result.Reduced && result.Scale < 1 {
			success = i18n.T("notice.reduced", "Message", success, "Percent", math.Round(result.Scale*100))
		}
		return func() { w.confirm(success)(err) }
	})
}
