package format

import (
	"context"
	"strings"

	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Choice is a row of the export dialog.
type Choice struct {
	Label   string // in the current language
	Options Options
}

// Choices lists what the export dialog offers. The notation is not in it, since Save As writes that.
func Choices() (all []Choice) {
	for _, f := range Written().where(func(f *Format) bool { return f.Kind != Notation }) {
		choices := []Choice{{Label: f.Title}}
		if f.choices != nil {
			choices = f.choices()
		}
		for _, choice := range choices {
			choice.Options.Format = f
			all = append(all, choice)
		}
	}
	return all
}

func separators() []Choice {
	return []Choice{{Label: "CSV"}, {i18n.T("sheet.semicolons"), Options{Semicolons: true}}}
}

func notInMenu() []Choice { return nil }

// Preview shows what Write would write: the picture, the first rows of a sheet or
// the first lines of a text. points is that of export.Result.
func Preview(ctx context.Context, text string, o Options) (s *scene.Scene, points float64, err error) {
	if o.Format.Kind == Picture {
		j, err := newJob(ctx, text, o)
		if err != nil {
			return nil, 0, err
		}
		h := handout.Draw(j.plan, j.Picture)
		return h.Scene, h.Points(), nil
	}
	if o.Format.preview != nil {
		j, err := newJob(ctx, text, o)
		if err != nil {
			return nil, 0, err
		}
		f, err := j.schedule()
		if err != nil {
			return nil, 0, err
		}
		return o.Format.preview(f), 0, nil
	}
	var written strings.Builder
	_, err = Write(ctx, &written, text, o)
	return firstLines(strings.TrimPrefix(written.String(), "\uFEFF")), 0, err
}

func firstLines(text string) *scene.Scene {
	const width, height, margin, lineHeight = 640, 380, 12, 17
	var b scene.Builder
	line := scene.Text{At: scene.Point{X: margin, Y: margin}, Font: scene.Font{Face: scene.Mono, Size: 12}, Color: scene.RGB(0x243447)}
	for whole := range strings.Lines(text) {
		if line.At.Y += lineHeight; line.At.Y > height-margin {
			break
		}
		line.String, line.Width = typeset.Ellipsis(strings.TrimRight(whole, "\r\n"), line.Font, width-2*margin)
		b.Text(line)
	}
	return b.Scene(scene.XYWH(0, 0, width, height), scene.RGB(0xFFFFFF))
}
