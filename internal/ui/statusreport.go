package ui

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// statusReport shows the head of the report, and hands out the whole.
type statusReport struct{ past }

// ask opens the dialog at once. A button that is pressed before the report is made waits for it.
func (s statusReport) ask() {
	ctx, cancel := context.WithCancel(context.Background())
	source, document := report.Source{Text: s.front.text().String(), Today: s.dialogs.today()}, s.front.state.ID
	var since *library.Earlier
	if s.since != nil {
		since = &s.since.Earlier
	}
	head := kit.Column(6, kit.Paragraph("…"))
	dialog := &kit.Dialog{Title: i18n.T("status.title"), Width: 660, Content: head, OnClosed: cancel}
	var made *report.Report
	var pressed *kit.Button
	dialog.Aside = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Outlined, nil)}
	for _, format := range report.Formats() {
		label, handOut := i18n.T("compare.save", "Format", format.Name), s.save
		if format.Ending == ".md" {
			label, handOut = i18n.T("compare.copy"), s.copy
		}
		button := kit.NewButton(label, nil)
		button.OnTapped = func() {
			if pressed = button; made != nil {
				dialog.Close()
				handOut(made, format)
			}
		}
		dialog.Buttons = append(dialog.Buttons, button)
	}
	usual := dialog.Buttons[len(dialog.Buttons)-1]
	usual.Look = kit.Primary
	s.dialogs.open(dialog, usual)
	go func() {
		r, err := s.build(ctx, document, source, since)
		kit.Post(func() {
			switch made = r; {
			case !dialog.IsOpen():
			case err != nil:
				dialog.Close()
				s.dialogs.tell(i18n.T("error.title"), wording.Error(err))
			case pressed != nil:
				pressed.OnTapped()
			default:
				showHead(head, r)
				dialog.Refresh()
			}
		})
	}()
}

func (s statusReport) build(ctx context.Context, document string, source report.Source, since *library.Earlier) (*report.Report, error) {
	all, err := s.of(ctx, document)
	if err == nil && since == nil {
		since, err = all.WeekBefore(ctx, source.Today)
	}
	if err != nil {
		return nil, err
	}
	source.Since, source.History = (*report.Earlier)(since), all.Days
	return report.Build(ctx, source)
}

func showHead(head *fyne.Container, r *report.Report) {
	head.RemoveAll()
	if len(r.Figures) > 0 {
		figures := container.NewGridWithColumns(3)
		for _, figure := range r.Figures {
			figures.Add(kit.Column(2, kit.NewLabel(figure.Caption, kit.Muted), kit.Heading(figure.Value)))
		}
		head.Add(kit.Pad(6, 0, figures))
	}
	if r.Alarm {
		head.Add(kit.Alert(r.Verdict))
	} else if r.Verdict != "" {
		head.Add(kit.Paragraph(r.Verdict))
	}
	for _, sentence := range r.Summary {
		head.Add(kit.Paragraph(sentence))
	}
	head.Add(kit.Pad(6, 0, kit.Aside(i18n.T("compare.reportSince"))))
}

func (s statusReport) copy(r *report.Report, format report.Format) {
	var text strings.Builder
	err := format.Write(context.Background(), &text, r)
	if err == nil {
		copyText(text.String())
	}
	s.dialogs.confirm(i18n.T("compare.copied"))(err)
}

func (s statusReport) save(r *report.Report, format report.Format) {
	s.paths.choose(filedialog.Request{
		Purpose: filedialog.Export, Title: i18n.T("status.title"), Accept: i18n.T("menu.export"),
		Name: s.paths.propose(" " + s.dialogs.today().String() + format.Ending),
		Chosen: func(path string) {
			s.background.run(i18n.T("export.running"), func(ctx context.Context, _ func(float64)) func() {
				err := format.WriteFile(ctx, r, path)
				return func() {
					if s.report(err); err == nil {
						s.dialogs.notices.say(i18n.T("notice.exported", "Path", path))
					}
				}
			})
		},
	})
}
