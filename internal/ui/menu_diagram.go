package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/command"
)

func (w *Window) diagramMenu() command.Command {
	d, s := w.panes.diagram, w.settings
	narrow, shown, dates := filters{w.front, w.dialogs, d}, views{s, d.Planning}, outlook{w.front, w.dialogs, w.background, d}
	arrange := func(label string, kind layout.Kind, digit fyne.KeyName) command.Command {
		return do(label, func() { s.setLayout(kind) }, ctrl(digit)).
			CheckedIf(func() bool { return s.layout() == kind && shown.showsDiagram() })
	}
	fold := func(label string, preset plan.Preset) command.Command {
		return do(label, func() { d.Folds.By(preset) })
	}
	return submenu(i18n.T("menu.diagram"), append(shown.rows(),
		submenu(i18n.T("menu.layout"),
			arrange(i18n.T("command.columns"), layout.Columns, fyne.Key1),
			arrange(i18n.T("command.horizontal"), layout.Horizontal, fyne.Key2),
			arrange(i18n.T("command.vertical"), layout.Vertical, fyne.Key3),
			arrange(i18n.T("command.compact"), layout.Compact, fyne.Key4),
		).WithIcon(layoutIcon),
		submenu(i18n.T("menu.show"),
			s.checkedUnless(i18n.T("command.path"), hidePath).WithIcon(pathIcon),
			s.checkedUnless(i18n.T("command.dependencies"), hideDependencies).WithIcon(dependencyIcon),
			s.checkedIf(i18n.T("command.discarded"), showDiscarded),
			s.checkedIf(i18n.T("command.ids"), showIDs),
			s.checkedUnless(i18n.T("command.minimap"), hideMinimap),
		),
		submenu(i18n.T("menu.fold"),
			do(i18n.T("command.toggleFold"), d.Folds.Toggle, ctrl(fyne.KeyE)),
			separator,
			narrow.level(2), narrow.level(3), narrow.level(4),
			fold(i18n.T("command.foldSmall"), plan.FoldSmall),
			fold(i18n.T("command.foldOffPath"), plan.FoldOffPath),
			fold(i18n.T("command.foldAll"), plan.FoldAll),
			fold(i18n.T("command.foldNothing"), plan.FoldNothing),
			separator,
			do(i18n.T("card.foldAsMarked"), d.Folds.AsMarked).When(d.Folds.Differs),
			do(i18n.T("card.writeFolds"), d.Folds.Write).When(d.Folds.Differs).When(w.front.editable),
		).In(command.DiagramMenu),
		submenu(i18n.T("filter.menu"), narrow.commands()...),
		separator,
		do(i18n.T("command.nextStation"), d.NextStation, key(fyne.KeyF8)).WithIcon(stationIcon).In(command.DiagramMenu),
		do(i18n.T("command.previousStation"), d.PreviousStation, shift(fyne.KeyF8)),
		do(i18n.T("command.fit"), d.Zoom.Fit, key(fyne.KeyF4)).In(command.DiagramMenu),
		separator,
		dates.command(),
		dates.settingsCommand(),
	)...)
}
