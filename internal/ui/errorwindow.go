package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// NewErrorWindow makes a window that only tells of an error, for a start without a terminal.
func NewErrorWindow(app fyne.App, cause error) fyne.Window {
	frame := app.NewWindow(i18n.T("error.title") + " — Werkbaum")
	button := kit.NewButton(i18n.T("common.close"), frame.Close)
	button.Look = kit.Primary
	kit.RouteChords(command.List{do(button.Text, frame.Close, key(fyne.KeyEscape), ctrl(fyne.KeyQ))}.Run)
	message := kit.Paragraph(wording.Error(cause))
	frame.SetContent(kit.KeepFocus(kit.Pad(14, 16, kit.Between(12, kit.Heading(i18n.T("error.title")), message, kit.Row(0, layout.NewSpacer(), button)))))
	frame.Resize(fyne.NewSize(520, 190))
	frame.CenterOnScreen()
	frame.Canvas().Focus(button)
	return frame
}
