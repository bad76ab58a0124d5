package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

func (w *Window) nodeMenu() command.Command {
	e, inText := w.panes.editor, w.panes.inText
	edit := func(label string, run func(), keys ...kit.Chord) command.Command {
		return do(label, run, keys...).When(w.front.editable)
	}
	rows := command.List{
		edit(i18n.T("command.addSibling"), inText(e.AddSibling), ctrl(fyne.KeyReturn)).In(command.TextMenu),
		edit(i18n.T("command.addChild"), inText(e.AddChild), ctrlShift(fyne.KeyReturn)).In(command.TextMenu),
		separator,
		edit(i18n.T("command.indent"), e.Indent, key(fyne.KeyTab)).In(command.TextMenu),
		edit(i18n.T("command.outdent"), e.Outdent, shift(fyne.KeyTab)).In(command.TextMenu),
		edit(i18n.T("command.moveUp"), e.MoveUp, alt(fyne.KeyUp)).In(command.TextMenu),
		edit(i18n.T("command.moveDown"), e.MoveDown, alt(fyne.KeyDown)).In(command.TextMenu),
		separator,
		edit(i18n.T("command.toggleDone"), e.ToggleDone, ctrl(fyne.KeyK)).In(command.TextMenu),
		edit(i18n.T("command.nextStatus"), func() { e.StepStatus(outline.Forward) }, ctrl(fyne.KeyPeriod)),
		edit(i18n.T("command.previousStatus"), func() { e.StepStatus(outline.Backward) }, ctrl(fyne.KeyComma)),
		edit(i18n.T("command.largerSize"), func() { e.StepSize(outline.Forward) }, ctrl(fyne.KeyPageUp), ctrlShift(fyne.KeyPeriod)),
		edit(i18n.T("command.smallerSize"), func() { e.StepSize(outline.Backward) }, ctrl(fyne.KeyPageDown), ctrlShift(fyne.KeyComma)),
		separator,
		edit(i18n.T("command.complete"), inText(e.Complete), command.OrOnMac(ctrl(fyne.KeySpace), alt(fyne.KeyEscape))),
		do(i18n.T("command.goToDependency"), e.GoToDependency, key(fyne.KeyF12)).In(command.TextMenu),
		do(i18n.T("command.goToBlock"), inText(e.GoToBlock), ctrl(fyne.KeyB)).ShownIf(e.HasBlocks).In(command.TextMenu),
		edit(i18n.T("command.renameID"), textPrompts{w.dialogs, w.panes}.askForID, shift(fyne.KeyF2)).In(command.TextMenu),
	}
	return submenu(i18n.T("menu.node"), rows.Before(w.panes.aimAtSelection)...)
}
