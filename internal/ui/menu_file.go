package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
)

func (w *Window) fileMenu() command.Command {
	open := w.opening
	out := exports{w.front, w.dialogs, w.paths, w.background, w.panes.diagram, &w.lastExport}
	all := transfer{w.Profile, w.dialogs, w.paths, w.background, w.switcher().show}
	return submenu(i18n.T("menu.file"),
		do(i18n.T("command.newDocument"), w.documents.openNew, ctrl(fyne.KeyN)).WithIcon(theme.ContentAddIcon()),
		do(i18n.T("command.newWindow"), func() { w.documents.startWindow("--new") }, ctrlShift(fyne.KeyN)),
		separator,
		do(i18n.T("command.open"), open.askForFile, ctrl(fyne.KeyO)).WithIcon(theme.FolderOpenIcon()),
		do(i18n.T("command.openAddress"), open.askForAddress, ctrlShift(fyne.KeyO)),
		do(i18n.T("command.save"), w.saving.save, ctrl(fyne.KeyS)).When(w.front.editable),
		do(i18n.T("command.saveAs"), w.saving.saveAs, ctrlShift(fyne.KeyS)).When(w.front.editable),
		do(i18n.T("command.reload"), w.saving.reload, key(fyne.KeyF5)).When(w.front.editable).ShownIf(w.saving.hasSource),
		separator,
		do(i18n.T("picture.export"), out.showDialog),
		do(i18n.T("compare.reportCommand"), statusReport{w.past()}.ask),
		do(i18n.T("picture.print"), printing{out, w.Printer}.print),
		do(i18n.T("command.copyPicture"), out.copyPicture, ctrlShift(fyne.KeyC)),
		separator,
		do(i18n.T("command.import"), all.askToImport),
		submenu(i18n.T("menu.exportAll"),
			do(i18n.T("command.exportFiles"), all.exportAsFiles),
			do(i18n.T("command.exportWeb"), all.exportForWeb),
		),
		separator,
		do(i18n.T("command.close"), w.documents.closeWindow, ctrl(fyne.KeyQ)),
	)
}
