package ui

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// bin is the panel "Recently deleted".
type bin struct {
	*browser
	window         *Window
	entries        []store.Entry
	current        store.Entry
	erase, restore *kit.Button
}

func (w *Window) showDeleted() {
	b := &bin{window: w, browser: w.newBrowser(i18n.T("deleted.title"), i18n.T("deleted.empty"), nil)}
	b.erase = kit.NewButton(i18n.T("deleted.erase"), b.askToErase)
	b.restore = b.Closing(i18n.T("deleted.restore"), kit.Primary, func() { w.restoreDocument(b.current.ID) })
	b.Aside = []*kit.Button{b.erase}
	b.Buttons = []*kit.Button{b.Closing(i18n.T("common.close"), kit.Outlined, nil), b.restore}
	b.list.OnCurrent = b.showRow
	w.watch(b.Dialog, func(change workspace.Change) {
		if change.Has(workspace.ListChanged) {
			b.reload()
		}
	})
	b.reload()
	b.Open(w.frame.Canvas(), b.list)
}

func (b *bin) reload() {
	b.entries = b.window.Workspace.RecentlyDeleted()
	rows := make([]kit.ListRow, len(b.entries))
	for i, entry := range b.entries {
		rows[i] = kit.ListRow{Title: entry.Name, Detail: b.window.when(entry.DeletedAt), Note: kindName(entry.Kind)}
	}
	b.list.SetRows(rows, max(0, slices.IndexFunc(b.entries, func(entry store.Entry) bool { return entry.ID == b.current.ID })))
}

func (b *bin) showRow(row int) {
	b.erase.SetState(row >= 0, false)
	b.restore.SetState(row >= 0, false)
	if row < 0 {
		b.loaded(b.viewer.ShowNote)(i18n.T("deleted.emptyHelp"), nil)
		return
	}
	b.current = b.entries[row]
	b.window.Workspace.DeletedText(b.current.ID, b.loaded(b.viewer.ShowText))
}

func (b *bin) askToErase() {
	w, entry := b.window, b.current
	erase := do(i18n.T("deleted.eraseNow"), func() { w.Workspace.Erase(entry.ID, w.report) })
	w.ask(i18n.T("deleted.eraseTitle"), i18n.T("deleted.eraseQuestion", "Name", entry.Name), erase, cancel())
}

func (w *Window) restoreDocument(id string) {
	w.Workspace.Restore(id, func(err error) {
		if w.report(err); err == nil {
			w.open(workspace.Document(id))
		}
	})
}
