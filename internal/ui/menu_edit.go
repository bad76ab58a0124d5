package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
)

func (w *Window) editMenu() command.Command {
	e, f, inText := w.panes.editor, w.front, w.panes.inText
	d, either := w.panes.diagram, w.panes.either
	return submenu(i18n.T("menu.edit"),
		do(i18n.T("command.undo"), e.Undo, ctrl(fyne.KeyZ)).WithIcon(theme.ContentUndoIcon()).
			When(func() bool { return f.editable() && f.space.Buffer().CanUndo() }),
		do(i18n.T("command.redo"), e.Redo, ctrlShift(fyne.KeyZ), ctrl(fyne.KeyY)).WithIcon(theme.ContentRedoIcon()).
			When(func() bool { return f.editable() && f.space.Buffer().CanRedo() }),
		separator,
		do(i18n.T("command.cut"), either(e.Cut, d.Nodes.Cut), ctrl(fyne.KeyX)).When(f.editable).In(command.TextMenu),
		do(i18n.T("command.copy"), either(e.Copy, d.Nodes.Copy), ctrl(fyne.KeyC)).In(command.TextMenu),
		do(i18n.T("command.paste"), either(w.pasting.offering(e.Paste), d.Nodes.Paste), ctrl(fyne.KeyV)).When(f.editable).In(command.TextMenu),
		do(i18n.T("import.pasteOutline"), w.pasting.pasteAsOutline, ctrlShift(fyne.KeyV)).When(f.editable),
		do(i18n.T("command.selectAll"), either(inText(e.SelectAll), d.Select.SelectAll), ctrl(fyne.KeyA)),
		separator,
		do(i18n.T("command.find"), inText(e.FindBar.Find), ctrl(fyne.KeyF)).When(f.notAsking),
		do(i18n.T("command.replace"), inText(e.FindBar.Replace), command.OrOnMac(ctrl(fyne.KeyH), ctrl(fyne.KeyR))).When(f.editable),
		do(i18n.T("command.findNext"), e.FindBar.Next, key(fyne.KeyF3)).When(f.notAsking).In(command.NoMenuBar),
		do(i18n.T("command.findPrevious"), e.FindBar.Previous, shift(fyne.KeyF3)).When(f.notAsking).In(command.NoMenuBar),
		do(i18n.T("command.goToLine"), textPrompts{w.dialogs, w.panes}.askForLine, ctrl(fyne.KeyG)),
		separator,
		do(i18n.T("command.comment"), e.Outline.ToggleComment, ctrl(fyne.KeySlash)).When(f.editable),
		do(i18n.T("command.duplicateLine"), e.DuplicateLine, ctrl(fyne.KeyD)).When(f.editable),
		do(i18n.T("command.deleteLine"), e.DeleteLine, ctrlShift(fyne.KeyK)).When(f.editable),
	)
}
