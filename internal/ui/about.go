package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum"
	"werkbaum/assets"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// about shows the version, where the profile is, and the licences.
type about struct {
	dialogs    *dialogs
	profileDir string
}

func (a about) show() {
	picture := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	picture.SetMinSize(fyne.NewSquareSize(72))
	text := kit.Column(8,
		kit.Paragraph(i18n.T("about.text")),
		kit.Aside(i18n.T("about.profile", "Path", a.profileDir)),
	)
	dialog := &kit.Dialog{
		Title: "Werkbaum " + werkbaum.About().Version, Width: 520,
		Content: container.NewBorder(nil, nil, kit.Column(0, picture), nil, kit.Pad(0, 8, text)),
	}
	dialog.Aside = []*kit.Button{dialog.Closing(i18n.T("licences.title"), kit.Outlined, a.showNotices)}
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	a.dialogs.open(dialog, dialog.Buttons[0])
}

func (a about) showNotices() {
	viewer := editor.NewViewer()
	viewer.ShowProse(assets.Notices)
	dialog := &kit.Dialog{Title: i18n.T("licences.title"), Width: 820, Height: 560, Content: framed(viewer)}
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	a.dialogs.open(dialog, dialog.Buttons[0])
}
