package ui

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
)

// outlook says when the plan ends, and what that assumes.
type outlook struct {
	front      *front
	dialogs    *dialogs
	background *background
	pane       *diagram.Pane
}

func (o outlook) command() command.Command {
	return do(i18n.T("forecast.command"), func() { o.show(o.pane.Planning.Plan()) })
}

func (o outlook) settingsCommand() command.Command {
	return do(i18n.T("settings.command"), planSettings{o.front, o.dialogs}.show).When(o.front.editable)
}

func (o outlook) show(p *plan.Plan) {
	today := o.dialogs.today()
	o.background.run(i18n.T("forecast.title"), func(ctx context.Context, _ func(float64)) func() {
		f, err := forecast.Compute(ctx, p, today)
		return func() {
			if err == nil {
				o.open(f)
			}
		}
	})
}

func (o outlook) open(f *forecast.Forecast) {
	content := kit.Column(8, kit.NewLabel(phrase.Progress(f.Plan.Work), kit.Plain))
	dialog := &kit.Dialog{Title: i18n.T("forecast.title"), Width: 560, Content: content}
	if f.Plan.Supposes != "" {
		note := kit.NewLabel(i18n.T("forecast.supposed", "Name", f.Plan.Supposes), kit.Warning)
		note.Shrinks = true
		content.Add(note)
	}
	if len(f.Tasks) > 0 {
		content.Add(endsOf(f))
		if f.Late > 0 {
			content.Add(lateTasksOf(f))
		}
		assumptions := kit.Column(6, kit.Heading(i18n.T("forecast.assumes")))
		for _, sentence := range phrase.Assumptions(f) {
			assumptions.Add(kit.Aside(sentence))
		}
		dialog.Content, dialog.Height = kit.Between(12, content, container.NewVScroll(container.NewBorder(nil, nil, nil, kit.Pad(0, 4, kit.Row(0)), assumptions)), nil), 500
	}
	if settings := o.settingsCommand(); settings.Enabled() {
		dialog.Aside = []*kit.Button{dialog.Closing(settings.Label, kit.Outlined, settings.Run)}
	}
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	o.dialogs.open(dialog, dialog.Buttons[0])
}

// lateTasksOf counts them, and names as many as fit a line.
func lateTasksOf(f *forecast.Forecast) fyne.CanvasObject {
	const most = 8
	var labels []string
	for _, task := range f.Tasks {
		if task.Late && len(labels) < most {
			labels = append(labels, f.Plan.Tree.Nodes[task.Node].Label)
		}
	}
	names := kit.NewLabel(strings.Join(labels, " · "), kit.Plain)
	names.Shrinks = true
	return kit.Column(2, kit.NewLabel(i18n.N("forecast.late", f.Late), kit.Warning), names)
}

func endsOf(f *forecast.Forecast) fyne.CanvasObject {
	end := func(caption string, date calendar.Date) fyne.CanvasObject {
		return kit.Column(2, kit.Heading(i18n.T("work.weekdayAndDate", "Weekday", phrase.Weekday(date.Weekday()), "Date", phrase.Date(date, f.Assumes.Today))), kit.Aside(caption))
	}
	return container.NewGridWithColumns(3,
		end(i18n.T("forecast.asEstimated"), f.End), end(i18n.T("forecast.even"), f.End50), end(i18n.T("forecast.safe"), f.End85))
}

// button is for the strip. It says how far the plan has come, and leads to its dates.
func (o outlook) button(resized func()) *kit.Button {
	button := kit.NewButton("", o.command().Run)
	button.Look, button.Tone, button.Tooltip = kit.Flat, kit.Muted, func() string { return i18n.T("forecast.title") }
	show := func(work plan.Work) {
		if text := phrase.Progress(work); text != button.Text || button.Visible() != (work.Tasks > 0) {
			kit.SetVisible(button, work.Tasks > 0)
			button.SetText(text)
			resized()
		}
	}
	o.pane.Planning.OnWork, o.pane.Planning.OnReasons = show, o.show
	show(o.pane.Planning.Plan().Work)
	return button
}
