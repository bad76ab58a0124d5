package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// warnings lists the plan's warnings and leads to their lines.
type warnings struct {
	front   *front
	dialogs *dialogs
	panes   *panes
}

func (w warnings) all() []editor.Warning { return w.front.reading.warnings }

// from finds the first warning in or after a line, or else the first of all.
func (w warnings) from(line int) (editor.Warning, bool) {
	all := w.all()
	if len(all) == 0 {
		return editor.Warning{}, false
	}
	at, _ := slices.BinarySearchFunc(all, line, func(one editor.Warning, line int) int { return cmp.Compare(one.Line, line) })
	return all[at%len(all)], true
}

// nearest is the warning that the strip shows.
func (w warnings) nearest() editor.Warning {
	warning, _ := w.from(w.panes.editor.Caret().Line)
	return warning
}

// goTo does nothing for a warning about the whole plan, which has no line.
func (w warnings) goTo(warning editor.Warning) {
	if warning.Line > 0 {
		w.panes.goToLine(warning.Line)
	}
}

func (w warnings) next() {
	warning, found := w.from(w.panes.editor.Caret().Line + 1)
	if found && warning.Line == 0 {
		warning, _ = w.from(1)
	}
	w.goTo(warning)
}

// listCommand is a row of the View menu, and the strip's button.
func (w warnings) listCommand() command.Command {
	return do(i18n.T("command.warnings"), w.list, ctrlShift(fyne.KeyM))
}

func (w warnings) list() {
	dialog := &kit.Dialog{Width: 860, Height: 420, Passing: true}
	picker := kit.NewPicker(i18n.T("strip.filterWarnings"), func(warning editor.Warning) kit.ListRow {
		row := kit.ListRow{Title: warning.Message, Icon: theme.WarningIcon()}
		if warning.Line > 0 {
			row.Note = i18n.T("strip.line", "Line", warning.Line)
		}
		return row
	}, func(warning editor.Warning) {
		dialog.Close()
		w.goTo(warning)
	})
	picker.List.Empty = i18n.T("strip.noWarnings")
	picker.SetItems(w.all(), nil)
	dialog.Content = picker.Container
	w.dialogs.open(dialog, picker.Field)
}
