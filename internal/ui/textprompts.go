package ui

import (
	"strconv"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/wording"
)

// textPrompts has the commands of the text pane that ask for something first.
type textPrompts struct {
	dialogs *dialogs
	panes   *panes
}

func (t textPrompts) askForLine() {
	var line int
	t.dialogs.prompt(question{
		title: i18n.T("prompt.lineTitle"), accept: i18n.T("prompt.go"), text: strconv.Itoa(t.panes.editor.Caret().Line),
		check: func(answer string) string {
			if line, _ = strconv.Atoi(answer); line < 1 {
				return i18n.T("prompt.notALine")
			}
			return ""
		},
		answer: func(string) { t.panes.goToLine(line) },
	})
}

func (t textPrompts) askForID() {
	id, found := t.panes.editor.Outline.IDAtCaret()
	if !found {
		t.dialogs.notices.refuse(outline.ErrNoID)
		return
	}
	t.dialogs.prompt(question{
		title: i18n.T("prompt.idTitle"), help: i18n.T("prompt.idHelp"), accept: i18n.T("prompt.rename"), text: id,
		check: func(name string) string { return wording.Error(t.panes.editor.Outline.CheckID(name)) }, answer: t.panes.editor.Outline.RenameID,
	})
}
