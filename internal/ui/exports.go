package ui

import (
	"bytes"
	"context"
	"math"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/host"
	"werkbaum/internal/i18n"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/view"
)

// pictureScale makes a PNG sharp on slides and dense screens.
const pictureScale = 2

// exporter writes a plan somewhere, off the UI thread.
type exporter func(context.Context, string, format.Options) (export.Result, error)

func (w *Window) exportFile(options format.Options) {
	w.choosePath(filedialog.Request{
		Purpose: filedialog.Export, Title: i18n.T("export.title"), Accept: i18n.T("menu.export"),
		Name: w.fileName(options.Format.Ending()),
		Chosen: func(path string) {
			w.export(options, i18n.T("notice.exported", "Path", path),
				func(ctx context.Context, text string, options format.Options) (export.Result, error) {
					return format.WriteFile(ctx, path, text, options)
				})
		},
	})
}

func (w *Window) copyPicture() {
	w.export(format.Options{Format: format.All.Named("png")}, i18n.T("notice.pictureCopied"),
		func(ctx context.Context, text string, options format.Options) (export.Result, error) {
			var png bytes.Buffer
			result, err := format.Write(ctx, &png, text, options)
			if err == nil {
				err = host.CopyPNG(png.Bytes())
			}
			return result, err
		})
}

// export writes the diagram as it is shown. It reads the text anew, because the
// shown plan may lack the last keys or the exact path.
func (w *Window) export(options format.Options, success string, write exporter) {
	text, shown := w.Workspace.Buffer().Snapshot(), w.diagram.Options()
	options.Title = w.state.Name
	switch options.Format.Name {
	case "png":
		options.Scale = pictureScale
	case "pdf":
		shown.Dark = false // it is for paper
	}
	options.Draw = func(p *plan.Plan) *scene.Scene { return view.Build(p, shown).Scene }
	w.inBackground(i18n.T("export.running"), func(ctx context.Context, tell func(float64)) func() {
		options.Progress = tell
		result, err := write(ctx, text.String(), options)
		if result.Reduced && result.Scale < 1 {
			success = i18n.T("notice.reduced", "Message", success, "Percent", math.Round(result.Scale*100))
		}
		return func() { w.confirm(success)(err) }
	})
}
