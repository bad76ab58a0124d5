package ui

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/workspace"
)

func title(state workspace.State) string {
	note := stateNote(state)
	if state.Title() == workspace.TitleModified {
		note = i18n.T("documents.modified") // In the window, the strip says so.
	}
	if note != "" {
		return state.Name + " (" + note + ") — Werkbaum"
	}
	return state.Name + " — Werkbaum"
}

// stateNote words the most pressing state, if there is any.
func stateNote(state workspace.State) string {
	switch state.Title() {
	case workspace.TitleOpenElsewhere:
		return i18n.T("title.openElsewhere")
	case workspace.TitleViewOnly:
		return i18n.T("title.viewOnly")
	case workspace.TitleEditedElsewhere:
		return i18n.T("title.editedElsewhere")
	case workspace.TitleDeletedElsewhere:
		return i18n.T("title.deletedElsewhere")
	case workspace.TitleNotSaved:
		return i18n.T("title.notSaved")
	}
	return ""
}
