package ui

import (
	"fmt"

	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
)

// history takes, lists and restores earlier versions of the document in front.
type history struct {
	front     *front
	dialogs   *dialogs
	settings  *settings
	comparing *comparing
}

// historyEntry is a version, wherever it is kept.
type historyEntry struct {
	key     string
	version store.Version // for a milestone on the server, only its time
	row     kit.ListRow
	read    func(done func(string, error))
	restore func(done func(error))
}

func (h history) takeVersion() {
	h.front.space.TakeVersion(h.dialogs.confirm(i18n.T("notice.versionTaken")))
}

func (h history) restoreOriginal() {
	h.front.space.RestoreOriginal(h.dialogs.confirm(i18n.T("notice.restored")))
}

// overwrittenBand tells that two writers have changed the same thing, and leads to the text that lost.
func (h history) overwrittenBand() *band {
	f := h.front
	if f.state.Overwritten == 0 {
		return nil
	}
	return warningBand(i18n.T("documents.overwritten", "Name", f.state.Name),
		do(i18n.T("band.otherVersion"), func() { h.show(f.state.Overwritten) }),
		do(i18n.T("common.close"), f.space.DismissOverwritten))
}

// mergingBand tells that another window edits the same document.
func (h history) mergingBand() *band {
	if state := h.front.state; !state.EditedElsewhere || state.Overwritten != 0 {
		return nil
	}
	return calmBand(i18n.T("documents.merging", "Name", h.front.state.Name))
}

func (h history) localEntries(versions []store.Version) (entries []historyEntry) {
	for _, version := range versions {
		entries = append(entries, historyEntry{
			key:     fmt.Sprint(version.ID),
			version: version,
			row:     versionRow(version, h.dialogs),
			read:    func(done func(string, error)) { h.front.space.VersionText(version.ID, done) },
			restore: func(done func(error)) { h.front.space.RestoreVersion(version.ID, done) },
		})
	}
	return entries
}

func versionRow(version store.Version, d *dialogs) kit.ListRow {
	if version.Name != "" {
		return kit.ListRow{Title: version.Name, Detail: d.when(version.Time)}
	}
	return kit.ListRow{Title: d.when(version.Time), Detail: reasonName(version.Reason)}
}

// askForName names a version; an empty answer takes its name away.
func (h history) askForName(version store.Version, named func()) {
	h.dialogs.prompt(question{
		title: i18n.T("compare.nameTitle"), help: i18n.T("compare.nameHelp"), accept: i18n.T("settings.apply"),
		text: version.Name, placeholder: i18n.T("compare.nameExample"), mayBeEmpty: true,
		answer: func(name string) {
			h.front.space.NameVersion(version.ID, name, func(err error) {
				h.dialogs.report(err)
				named()
			})
		},
	})
}

// serverEntries asks for the versions that the server of a shared document keeps.
func (h history) serverEntries(done func([]historyEntry, error)) {
	h.front.space.Milestones(func(milestones []live.Entry, err error) {
		var entries []historyEntry
		for _, milestone := range milestones {
			entries = append(entries, historyEntry{
				key:     fmt.Sprint("server ", milestone.Version),
				version: store.Version{Time: milestone.Timestamp},
				row:     kit.ListRow{Title: h.dialogs.when(milestone.Timestamp), Detail: milestoneName(milestone), Note: i18n.T("sharing.server")},
				read:    func(done func(string, error)) { done(milestone.Content, nil) },
				restore: func(done func(error)) { h.front.space.RestoreMilestone(milestone, done) },
			})
		}
		done(entries, err)
	})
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
	case store.Salvaged:
		return i18n.T("repair.salvaged")
	case store.Rescued:
		return i18n.T("repair.rescued")
	case store.BeforeDeletion:
		return i18n.T("repair.beforeDeletion")
	case store.Imported:
		return i18n.T("reason.imported")
	}
	return i18n.T("reason.automatic")
}

func milestoneName(milestone live.Entry) string {
	switch milestone.ChangeType {
	case live.Created:
		return i18n.T("milestone.created")
	case live.Renamed:
		return i18n.T("milestone.renamed", "Name", milestone.Title)
	case live.Deleted:
		return i18n.T("milestone.deleted")
	case live.Restored, live.RolledBack:
		return i18n.T("milestone.restored")
	}
	if milestone.DisplayName == "" {
		return i18n.T("milestone.edited")
	}
	return i18n.T("milestone.editedBy", "Name", milestone.DisplayName)
}
