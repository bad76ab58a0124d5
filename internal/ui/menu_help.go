package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
)

func (w *Window) helpMenu() command.Command {
	return submenu(i18n.T("menu.help"),
		do(i18n.T("command.manual"), help{w.dialogs, w.background}.showManual),
		w.settings.checkedIf(i18n.T("command.legend"), showLegend, key(fyne.KeyF1)).WithIcon(theme.HelpIcon()),
		do(i18n.T("command.palette"), func() { w.commands.showPalette() }, ctrlShift(fyne.KeyP)),
		do(i18n.T("command.menuBar"), func() { w.menuBar.Open() }, key(fyne.KeyF10)).In(command.NoMenuBar).
			ShownIf(func() bool { return !hasSystemMenu }),
		separator,
		do(i18n.T("command.about"), about{w.dialogs, w.Profile.Dir()}.show),
	)
}
