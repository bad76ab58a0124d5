package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum"
	"werkbaum/assets"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
)

// about shows the version and where the profile is.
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
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	a.dialogs.open(dialog, dialog.Buttons[0])
}
