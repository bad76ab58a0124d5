package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
)

// switchKey is also how the toolbar finds the command for the document's name.
var switchKey = ctrl(fyne.KeyP)

func (w *Window) documentMenu() command.Command {
	f, d, versions, shared := w.front, w.documents, w.history(), w.sharing()
	return submenu(i18n.T("menu.document"),
		do(i18n.T("command.switch"), w.switcher().show, switchKey),
		do(i18n.T("command.openInWindow"), func() { d.openInWindow(f.state.ID) }),
		do(i18n.T("command.rename"), func() { d.askForName(f.state.ID, f.state.Name) }, key(fyne.KeyF2)),
		do(i18n.T("command.deleteDocument"), func() { d.remove(f.state.ID, f.state.Name) }),
		do(i18n.T("command.recentlyDeleted"), func() { showDeleted(d, w.settings) }),
		separator,
		do(i18n.T("command.takeVersion"), versions.takeVersion, ctrl(fyne.KeyT)).When(f.notAsking),
		do(i18n.T("command.history"), func() { versions.show(0) }, ctrlShift(fyne.KeyH)).WithIcon(theme.HistoryIcon()),
		do(i18n.T("compare.command"), w.past().askWhatToCompare),
		do(i18n.T("command.restoreOriginal"), versions.restoreOriginal).When(f.editable).
			ShownIf(func() bool { return f.state.Can.RestoreOriginal && f.state.Modified }),
		do(i18n.T("command.markSeen"), d.markSeen).ShownIf(func() bool { return len(f.reading.fresh) > 0 }),
		do(i18n.T("command.editAnyway"), f.space.EditAnyway).ShownIf(f.viewing),
		separator,
		do(i18n.T("command.share"), shared.askToShare).ShownIf(func() bool { return !f.isShared() }),
		do(i18n.T("command.join"), shared.askToJoin),
		do(i18n.T("command.copyLink"), shared.copyLink).ShownIf(f.isShared),
		do(i18n.T("page.copyReadLink"), shared.copyReadLink).ShownIf(f.isShared),
		do(i18n.T("command.leave"), shared.leave).ShownIf(f.isShared),
		do(i18n.T("tickets.trackersCommand"), trackers{w.tickets}.show),
		do(i18n.T("tickets.compareCommand"), ticketComparison{w.tickets}.show).ShownIf(w.tickets.inPlan),
	)
}
