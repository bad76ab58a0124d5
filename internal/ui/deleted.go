package ui

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// deletedPanel is the panel "Recently deleted".
type deletedPanel struct {
	*browser
	documents      documents
	entries        []store.Entry
	current        store.Entry
	erase, restore *kit.Button
}

func showDeleted(d documents, s *settings) {
	p := &deletedPanel{documents: d, browser: newBrowser(i18n.T("deleted.title"), i18n.T("deleted.empty"), s.fontSize(), nil)}
	p.erase = kit.NewButton(i18n.T("deleted.erase"), p.askToErase)
	p.restore = p.Closing(i18n.T("deleted.restore"), kit.Primary, p.restoreCurrent)
	p.Aside = []*kit.Button{p.erase}
	p.Buttons = []*kit.Button{p.Closing(i18n.T("common.close"), kit.Outlined, nil), p.restore}
	p.list.OnCurrent = p.showRow
	d.front.watch(p.Dialog, func(change workspace.Change) {
		if change.Has(workspace.ListChanged) {
			p.reload()
		}
	})
	p.reload()
	d.dialogs.open(p.Dialog, p.list)
}

func (p *deletedPanel) reload() {
	p.entries = p.documents.front.space.RecentlyDeleted()
	rows := make([]kit.ListRow, len(p.entries))
	for i, entry := range p.entries {
		rows[i] = kit.ListRow{Title: entry.Name, Detail: p.documents.dialogs.when(entry.DeletedAt), Note: kindName(entry.Kind)}
	}
	p.list.SetRows(rows, max(0, slices.IndexFunc(p.entries, func(entry store.Entry) bool { return entry.ID == p.current.ID })))
}

func (p *deletedPanel) showRow(row int) {
	p.erase.SetState(row >= 0, false)
	p.restore.SetState(row >= 0, false)
	if row < 0 {
		p.loaded(p.viewer.ShowNote)(i18n.T("deleted.emptyHelp"), nil)
		return
	}
	p.current = p.entries[row]
	p.documents.front.space.DeletedText(p.current.ID, p.loaded(p.viewer.ShowText))
}

func (p *deletedPanel) askToErase() {
	d, entry := p.documents, p.current
	erase := do(i18n.T("deleted.eraseNow"), func() { d.front.space.Erase(entry.ID, d.dialogs.report) })
	d.dialogs.ask(i18n.T("deleted.eraseTitle"), i18n.T("deleted.eraseQuestion", "Name", entry.Name), erase, cancel())
}

func (p *deletedPanel) restoreCurrent() {
	d, id := p.documents, p.current.ID
	d.front.space.Restore(id, func(err error) {
		if d.dialogs.report(err); err == nil {
			d.open(workspace.Document(id))
		}
	})
}
