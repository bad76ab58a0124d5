package ui

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2/container"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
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
	page          historyPage
	tabs          [historyPages]*kit.Button
	changes       *kit.List
	help          *kit.Label

	nameButton, compareButton, restoreButton *kit.Button
}

// historyPage is a way to show a version.
type historyPage int

const (
	changesPage historyPage = iota // what has happened since, in sentences
	linesPage                      // likewise, line by line
	textPage
	historyPages
)

// show opens the panel on a version, or on the newest for 0.
func (h history) show(version store.VersionID) {
	p := &historyPanel{history: h, wanted: fmt.Sprint(version), help: kit.NewLabel("", kit.Muted), changes: kit.NewList()}
	tabs := kit.Row(2)
	for page, label := range [historyPages]string{i18n.T("history.changes"), i18n.T("compare.lines"), i18n.T("history.text")} {
		p.tabs[page] = kit.NewButton(label, func() { p.turnTo(historyPage(page)) })
		p.tabs[page].Look = kit.Flat
		tabs.Add(p.tabs[page])
	}
	p.help.Shrinks, p.help.TextSize = true, kit.SmallSize
	above := container.NewBorder(nil, nil, tabs, nil, kit.Pad(0, 8, p.help))
	p.browser = newBrowser(i18n.T("history.title", "Name", h.front.state.Name), "", h.settings.fontSize(), above)
	p.pages.Add(container.NewStack(kit.NewFill(func(p *kit.Palette) color.NRGBA { return p.Surface }), kit.Pad(4, 4, p.changes)))
	p.nameButton = kit.NewButton(i18n.T("compare.name"), func() { h.askForName(p.entries[p.list.Current()].version, p.reload) })
	p.compareButton = p.Closing(i18n.T("compare.show"), kit.Outlined, p.compare)
	p.restoreButton = p.Closing(i18n.T("history.restore"), kit.Primary, p.restore)
	p.Aside = []*kit.Button{kit.NewButton(i18n.T("command.takeVersion"), h.takeVersion), p.nameButton, p.compareButton}
	p.Buttons = []*kit.Button{p.Closing(i18n.T("common.close"), kit.Outlined, nil), p.restoreButton}
	p.list.OnCurrent = func(int) { p.showCurrent() }
	h.front.watch(p.Dialog, p.changed)
	p.turnTo(changesPage)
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

func (p *historyPanel) turnTo(page historyPage) {
	p.page = page
	for other, tab := range p.tabs {
		tab.SetState(true, historyPage(other) == page)
	}
	p.help.Set(i18n.T("compare.sinceHelp"), kit.Muted)
	kit.SetVisible(p.help, page != textPage)
	p.showCurrent()
}

func (p *historyPanel) showCurrent() {
	row := p.list.Current()
	p.restoreButton.SetState(row >= 0 && p.history.front.editable(), false)
	p.compareButton.SetState(row >= 0, false)
	p.nameButton.SetState(row >= 0 && p.entries[row].version.ID != 0, false)
	if row < 0 {
		if p.showViewer(true); p.list.Empty != "" { // or it is still loading
			p.viewer.ShowNote(i18n.T("history.emptyHelp"))
		}
		return
	}
	p.wanted = p.entries[row].key
	show := p.loaded(p.showText)
	p.entries[row].read(func(text string, err error) {
		if show(text, err); err != nil {
			p.showViewer(true) // it has the error
		}
	})
}

func (p *historyPanel) showViewer(shown bool) {
	kit.SetVisible(p.viewer, shown)
	kit.SetVisible(p.pages.Objects[1], !shown)
	p.pages.Refresh()
}

func (p *historyPanel) showText(text string) {
	now, load := p.history.front.text(), p.loads
	switch p.showViewer(p.page != changesPage); p.page {
	case textPage:
		p.viewer.ShowText(text)
	case linesPage:
		p.viewer.ShowDiff(text, now.String())
	default:
		go func() {
			found := compare(plan.Analyze(notation.Parse(text)), plan.Analyze(notation.Parse(now.String())))
			kit.Post(func() {
				if load == p.loads {
					p.changes.SetRows(found.allRows(), -1)
				}
			})
		}()
	}
}

// compare shows the changes since the current version in the window.
func (p *historyPanel) compare() {
	h, entry := p.history, p.entries[p.list.Current()]
	document := h.front.state.ID
	entry.read(func(text string, err error) {
		if h.dialogs.report(err); err == nil {
			h.comparing.start(document, library.Earlier{Text: text, Name: entry.version.Name, Day: calendar.Of(entry.version.Time.Local())}, h.dialogs.today())
		}
	})
}

func (p *historyPanel) restore() {
	h := p.history
	p.entries[p.list.Current()].restore(h.front.holdingKeys(h.dialogs.confirm(i18n.T("notice.restored"))))
}
