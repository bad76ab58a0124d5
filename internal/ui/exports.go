package ui

import (
	"bytes"
	"context"
	"math"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/host"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/filedialog"
)

// pictureScale makes a PNG sharp on slides and dense screens.
const pictureScale = 2

// exporter writes a plan somewhere, off the UI thread.
type exporter func(context.Context, string, format.Options) (export.Result, error)

// exports writes the plan in front to a file or to the clipboard.
type exports struct {
	front      *front
	dialogs    *dialogs
	paths      *paths
	background *background
	diagram    *diagram.Pane
	last       *exportChoice
}

func (e exports) toFile(options format.Options) {
	e.paths.choose(filedialog.Request{
		Purpose: filedialog.Export, Title: i18n.T("export.title"), Accept: i18n.T("menu.export"),
		Name: e.paths.propose(options.Format.Ending()),
		Chosen: func(path string) {
			e.export(options, i18n.T("notice.exported", "Path", path),
				func(ctx context.Context, text string, options format.Options) (export.Result, error) {
					return format.WriteFile(ctx, path, text, options)
				})
		},
	})
}

func (e exports) copyPicture() {
	options := e.asShown(format.Options{Format: format.All.Named("png")})
	options.Picture.NoHeading, options.Picture.NoLegend = e.last.noHeading, e.last.noLegend
	e.export(options, i18n.T("notice.pictureCopied"),
		func(ctx context.Context, text string, options format.Options) (export.Result, error) {
			var png bytes.Buffer
			result, err := format.Write(ctx, &png, text, options)
			if err == nil {
				err = host.CopyPNG(png.Bytes())
			}
			return result, err
		})
}

// asShown completes options with the view, folds and filter that the pane has.
func (e exports) asShown(options format.Options) format.Options {
	shown := e.diagram.Options()
	shown.Dark = false // slides, mail and paper are light, whatever the window is
	if options.Format.Name == "png" {
		options.Scale = pictureScale
	}
	options.Keep, options.Picture.Options = shown.Keep, shown
	return options
}

// export reads the text anew, because the shown plan may lack the last keys or the exact path.
func (e exports) export(options format.Options, success string, write exporter) {
	text := e.front.text()
	e.background.run(i18n.T("export.running"), func(ctx context.Context, tell func(float64)) func() {
		options.Progress = tell
		result, err := write(ctx, text.String(), options)
		if result.Reduced && result.Scale < 1 {
			success = i18n.T("notice.reduced", "Message", success, "Percent", math.Round(result.Scale*100))
		}
		return func() { e.dialogs.confirm(success)(err) }
	})
}
