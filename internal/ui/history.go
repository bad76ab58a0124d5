package ui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// history is the panel of earlier versions.
type history struct {
	*browser
	window        *Window
	server, local []historyEntry
	entries       []historyEntry // both
	wanted        string         // the key of the entry to make current
	whole         bool           // the version's text is shown, not the difference
	diff, text    *kit.Button
	help          *kit.Label
	restoreButton *kit.Button
}

// historyEntry is a version, wherever it is kept.
type historyEntry struct {
	key     string
	row     kit.ListRow
	read    func(done func(string, error))
	restore func(done func(error))
}

// showHistory opens the panel on a version, or on the newest for 0.
func (w *Window) showHistory(version store.VersionID) {
	h := &history{window: w, wanted: fmt.Sprint(version), help: kit.NewLabel("", kit.Muted)}
	h.diff = kit.NewButton(i18n.T("history.changes"), func() { h.showWhole(false) })
	h.text = kit.NewButton(i18n.T("history.text"), func() { h.showWhole(true) })
	h.diff.Look, h.text.Look, h.help.Shrinks, h.help.TextSize = kit.Flat, kit.Flat, true, kit.SmallSize
	above := container.NewBorder(nil, nil, kit.Row(2, h.diff, h.text), nil, kit.Pad(0, 8, h.help))
	h.browser = w.newBrowser(i18n.T("history.title", "Name", w.state.Name), "", above)
	h.restoreButton = h.Closing(i18n.T("history.restore"), kit.Primary, h.restore)
	h.Aside = []*kit.Button{kit.NewButton(i18n.T("command.takeVersion"), w.takeVersion)}
	h.Buttons = []*kit.Button{h.Closing(i18n.T("common.close"), kit.Outlined, nil), h.restoreButton}
	h.list.OnCurrent = func(int) { h.showCurrent() }
	w.watch(h.Dialog, h.changed)
	h.showWhole(false)
	h.reload()
	h.Open(w.frame.Canvas(), h.list)
}

func (h *history) changed(change workspace.Change) {
	switch {
	case change.Has(workspace.FrontChanged):
		h.Close()
	case change.Has(workspace.VersionsChanged):
		h.reload()
	case change.Has(workspace.TextChanged | workspace.StateChanged):
		h.showCurrent()
	}
}

func (h *history) reload() {
	h.window.Workspace.Versions(func(versions []store.Version, err error) {
		h.list.Empty = cmp.Or(explain(err), i18n.T("history.empty"))
		h.local = h.window.localHistory(versions)
		h.showEntries()
	})
	if !h.window.isShared() {
		return
	}
	h.window.milestones(func(entries []historyEntry, err error) {
		if h.server = entries; err != nil {
			h.window.strip.say(i18n.T("sharing.noMilestones", "Cause", explain(err)), kit.Warning)
		}
		h.showEntries()
	})
}

func (h *history) showEntries() {
	entries := slices.Concat(h.server, h.local)
	h.entries = entries
	rows := make([]kit.ListRow, len(entries))
	for i, entry := range entries {
		rows[i] = entry.row
	}
	h.list.SetRows(rows, max(0, slices.IndexFunc(entries, func(e historyEntry) bool { return e.key == h.wanted })))
}

func (w *Window) localHistory(versions []store.Version) (entries []historyEntry) {
	for _, version := range versions {
		entries = append(entries, historyEntry{
			key:     fmt.Sprint(version.ID),
			row:     kit.ListRow{Title: w.when(version.Time), Detail: reasonName(version.Reason)},
			read:    func(done func(string, error)) { w.Workspace.VersionText(version.ID, done) },
			restore: func(done func(error)) { w.Workspace.RestoreVersion(version.ID, done) },
		})
	}
	return entries
}

func (h *history) showWhole(whole bool) {
	h.whole = whole
	h.diff.SetState(true, !whole)
	h.text.SetState(true, whole)
	h.help.Set(i18n.T("history.changesHelp"), kit.Muted)
	kit.SetVisible(h.help, !whole)
	h.showCurrent()
}

func (h *history) showCurrent() {
	row := h.list.Current()
	h.restoreButton.SetState(row >= 0 && h.window.editable(), false)
	if row < 0 {
		if h.list.Empty != "" { // or it is still loading
			h.viewer.ShowNote(i18n.T("history.emptyHelp"))
		}
		return
	}
	h.wanted = h.entries[row].key
	h.entries[row].read(h.loaded(func(text string) {
		if h.whole {
			h.viewer.ShowText(text)
		} else {
			h.viewer.ShowDiff(h.window.Workspace.Buffer().String(), text)
		}
	}))
}

func (h *history) restore() {
	w := h.window
	h.entries[h.list.Current()].restore(w.holdingKeys(w.confirm(i18n.T("notice.restored"))))
}

func reasonName(reason store.Reason) string {
	switch reason {
	case store.OnDemand:
		return i18n.T("reason.onDemand")
	case store.Overwritten:
		return i18n.T("reason.overwritten")
	case store.BeforePut:
		return i18n.T("reason.beforePut")
	case store.BeforeReload:
		return i18n.T("reason.beforeReload")
	case store.BeforeRestore:
		return i18n.T("reason.beforeRestore")
	case store.Conflict:
		return i18n.T("reason.conflict")
	case store.Unsent:
		return i18n.T("reason.unsent")
	case store.Imported:
		return i18n.T("reason.imported")
	}
	return i18n.T("reason.automatic")
}

func (w *Window) showOtherVersion() {
	w.Workspace.OtherVersion(func(version store.VersionID, err error) {
		switch {
		case errors.Is(err, store.ErrNoVersion):
			w.strip.say(i18n.T("notice.noOtherVersion"), kit.Accent)
		case err != nil:
			w.report(err)
		default:
			w.showHistory(version)
		}
	})
}
