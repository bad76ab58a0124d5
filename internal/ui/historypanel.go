package ui

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// historyPanel is the panel of earlier versions.
type historyPanel struct {
	*browser
	history       history
	server, local []historyEntry
	entries       []historyEntry // both
	wanted        string         // the key of the entry to make current
	whole         bool           // the version's text is shown, not the difference
	diff, text    *kit.Button
	help          *kit.Label
	restoreButton *kit.Button
}

// show opens the panel on a version, or on the newest for 0.
func (h history) show(version store.VersionID) {
	p := &historyPanel{history: h, wanted: fmt.Sprint(version), help: kit.NewLabel("", kit.Muted)}
	p.diff = kit.NewButton(i18n.T("history.changes"), func() { p.showWhole(false) })
	p.text = kit.NewButton(i18n.T("history.text"), func() { p.showWhole(true) })
	p.diff.Look, p.text.Look, p.help.Shrinks, p.help.TextSize = kit.Flat, kit.Flat, true, kit.SmallSize
	above := container.NewBorder(nil, nil, kit.Row(2, p.diff, p.text), nil, kit.Pad(0, 8, p.help))
	p.browser = newBrowser(i18n.T("history.title", "Name", h.front.state.Name), "", h.settings.fontSize(), above)
	p.restoreButton = p.Closing(i18n.T("history.restore"), kit.Primary, p.restore)
	p.Aside = []*kit.Button{kit.NewButton(i18n.T("command.takeVersion"), h.takeVersion)}
	p.Buttons = []*kit.Button{p.Closing(i18n.T("common.close"), kit.Outlined, nil), p.restoreButton}
	p.list.OnCurrent = func(int) { p.showCurrent() }
	h.front.watch(p.Dialog, p.changed)
	p.showWhole(false)
	p.reload()
	h.dialogs.open(p.Dialog, p.list)
}

func (p *historyPanel) changed(change workspace.Change) {
	switch {
	case change.Has(workspace.FrontChanged):
		p.Close()
	case change.Has(workspace.VersionsChanged):
		p.reload()
	case change.Has(workspace.TextChanged | workspace.StateChanged):
		p.showCurrent()
	}
}

func (p *historyPanel) reload() {
	p.history.front.space.Versions(func(versions []store.Version, err error) {
		p.list.Empty = cmp.Or(wording.Error(err), i18n.T("history.empty"))
		p.local = p.history.localEntries(versions)
		p.showEntries()
	})
	if !p.history.front.isShared() {
		return
	}
	p.history.serverEntries(func(entries []historyEntry, err error) {
		if p.server = entries; err != nil {
			p.history.dialogs.notices.warn(i18n.T("sharing.noMilestones", "Cause", wording.Error(err)))
		}
		p.showEntries()
	})
}

func (p *historyPanel) showEntries() {
	entries := slices.Concat(p.server, p.local)
	p.entries = entries
	rows := make([]kit.ListRow, len(entries))
	for i, entry := range entries {
		rows[i] = entry.row
	}
	p.list.SetRows(rows, max(0, slices.IndexFunc(entries, func(e historyEntry) bool { return e.key == p.wanted })))
}

func (p *historyPanel) showWhole(whole bool) {
	p.whole = whole
	p.diff.SetState(true, !whole)
	p.text.SetState(true, whole)
	p.help.Set(i18n.T("history.changesHelp"), kit.Muted)
	kit.SetVisible(p.help, !whole)
	p.showCurrent()
}

func (p *historyPanel) showCurrent() {
	row := p.list.Current()
	p.restoreButton.SetState(row >= 0 && p.history.front.editable(), false)
	if row < 0 {
		if p.list.Empty != "" { // or it is still loading
			p.viewer.ShowNote(i18n.T("history.emptyHelp"))
		}
		return
	}
	p.wanted = p.entries[row].key
	p.entries[row].read(p.loaded(func(text string) {
		if p.whole {
			p.viewer.ShowText(text)
		} else {
			p.viewer.ShowDiff(p.history.front.space.Buffer().String(), text)
		}
	}))
}

func (p *historyPanel) restore() {
	h := p.history
	p.entries[p.list.Current()].restore(h.front.holdingKeys(h.dialogs.confirm(i18n.T("notice.restored"))))
}
