package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
)

func (w *Window) nodeMenu() command.Command {
	e, inText := w.panes.editor, w.panes.inText
	d, either, several := w.panes.diagram, w.panes.either, w.panes.forSeveral
	edit := func(label string, run func(), keys ...kit.Chord) command.Command {
		return do(label, run, keys...).When(w.front.editable)
	}
	step := func(direction outline.Direction, one, many func(outline.Direction)) func() {
		return several(func() { one(direction) }, func() { many(direction) })
	}
	fields := d.Menus.NodeCommands()
	status, size := fields[diagram.StatusRow], fields[diagram.SizeRow]
	status.Items = append(status.Items, separator,
		edit(i18n.T("command.nextStatus"), step(outline.Forward, e.Outline.StepStatus, d.Nodes.StepStatus), ctrl(fyne.KeyPeriod)),
		edit(i18n.T("command.previousStatus"), step(outline.Backward, e.Outline.StepStatus, d.Nodes.StepStatus), ctrl(fyne.KeyComma)),
	)
	size.Items = append(size.Items, separator,
		edit(i18n.T("command.largerSize"), step(outline.Forward, e.Outline.StepSize, d.Nodes.StepSize), ctrl(fyne.KeyPageUp), ctrlShift(fyne.KeyPeriod)),
		edit(i18n.T("command.smallerSize"), step(outline.Backward, e.Outline.StepSize, d.Nodes.StepSize), ctrl(fyne.KeyPageDown), ctrlShift(fyne.KeyComma)),
	)
	const both = command.TextMenu | command.NodeMenu
	rows := slices.Concat(command.List{
		edit(i18n.T("command.addSibling"), either(inText(e.Outline.AddSibling), d.Labels.AddSibling), ctrl(fyne.KeyReturn)).In(both),
		edit(i18n.T("command.addChild"), either(inText(e.Outline.AddChild), d.Labels.AddChild), ctrlShift(fyne.KeyReturn)).In(both),
		submenu(i18n.T("menu.move"),
			edit(i18n.T("command.indent"), several(e.Outline.Indent, d.Nodes.Indent), key(fyne.KeyTab)),
			edit(i18n.T("command.outdent"), several(e.Outline.Outdent, d.Nodes.Outdent), shift(fyne.KeyTab)),
			edit(i18n.T("command.moveUp"), several(e.Outline.MoveUp, d.Nodes.MoveUp), alt(fyne.KeyUp)),
			edit(i18n.T("command.moveDown"), several(e.Outline.MoveDown, d.Nodes.MoveDown), alt(fyne.KeyDown)),
		).In(command.TextMenu),
		separator,
		edit(i18n.T("command.toggleDone"), several(e.Outline.ToggleDone, d.Nodes.ToggleDone), ctrl(fyne.KeyK)).In(command.TextMenu),
		status.In(both), size.In(both),
	}, fields[diagram.SizeRow+1:], command.List{
		separator,
		edit(i18n.T("command.complete"), inText(e.Completion.Offer), command.OrOnMac(ctrl(fyne.KeySpace), alt(fyne.KeyEscape))).In(command.NoMenuBar),
		do(i18n.T("command.goToDependency"), e.Outline.GoToDependency, key(fyne.KeyF12)).In(command.TextMenu),
		do(i18n.T("command.goToBlock"), inText(e.Outline.GoToBlock), ctrl(fyne.KeyB)).ShownIf(e.Outline.HasBlocks).In(command.TextMenu),
		edit(i18n.T("command.renameID"), textPrompts{w.dialogs, w.panes}.askForID, shift(fyne.KeyF2)).In(command.TextMenu),
		separator,
		do(i18n.T("tickets.createCommand"), w.tickets.askToCreate).When(w.front.editable).ShownIf(w.tickets.signedIn).In(both),
		do(i18n.T("tickets.linkCommand"), w.tickets.askToLink).When(w.front.editable).ShownIf(w.tickets.signedIn).In(both),
	})
	return submenu(i18n.T("menu.node"), rows.Before(w.panes.aimAtSelection)...)
}
