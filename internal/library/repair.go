package library

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/store"
)

// Repair rescues what is left of the damaged document with an id or a unique
// name into a new local one. The damaged one stays as it is, also in the list.
func (l *Library) Repair(ref string) (store.Repaired, error) {
	entry, err := l.profile.Resolve(ref)
	if err != nil {
		return store.Repaired{}, err
	}
	return l.profile.Repair(entry.ID, store.RepairOptions{
		Name:   func(damaged string) string { return i18n.T("repair.name", "Name", damaged) },
		Unsent: unsentText,
	})
}

func unsentText(record []byte) string {
	if state, err := live.DecodeState(record); err == nil && state.Unsent() {
		return state.Text
	}
	return ""
}

// PutAway takes a damaged document out of the list, and returns where its file is kept.
func (l *Library) PutAway(ref string) (path string, err error) {
	entry, err := l.profile.Resolve(ref)
	if err != nil {
		return "", err
	}
	return l.profile.PutAway(entry.ID)
}
