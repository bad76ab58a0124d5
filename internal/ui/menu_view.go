package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

func (w *Window) viewMenu() command.Command {
	p, s, problems := w.panes, w.settings, warnings{w.front, w.dialogs, w.panes}
	pane := func(label string, hide, other option, letter fyne.KeyName) command.Command {
		return do(label, func() { p.toggle(hide, other) }, ctrlShift(letter)).CheckedIf(func() bool { return !s.isOn(hide) })
	}
	appear := func(label string, appearance kit.Appearance) command.Command {
		return do(label, func() {
			s.setAppearance(appearance)
			w.UseAppearance(appearance)
		}).CheckedIf(func() bool { return s.appearance() == appearance })
	}
	return submenu(i18n.T("menu.view"),
		pane(i18n.T("command.textPane"), hideText, hideDiagram, fyne.KeyT),
		pane(i18n.T("command.diagramPane"), hideDiagram, hideText, fyne.KeyD),
		do(i18n.T("command.switchPane"), p.focusOther, key(fyne.KeyF6)),
		separator,
		s.checkedUnless(i18n.T("command.wrap"), noWrap),
		do(i18n.T("command.foldText"), p.inText(p.editor.Folds.Toggle), ctrlShift(fyne.KeyE)).When(w.front.notAsking).In(command.TextMenu),
		submenu(i18n.T("menu.zoom"),
			do(i18n.T("command.zoomIn"), p.either(func() { s.stepFontSize(1) }, p.diagram.Zoom.In),
				ctrl(fyne.KeyPlus), ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual)),
			do(i18n.T("command.zoomOut"), p.either(func() { s.stepFontSize(-1) }, p.diagram.Zoom.Out), ctrl(fyne.KeyMinus)),
			do(i18n.T("command.actualSize"), p.either(func() { s.setFontSize(editor.DefaultFontSize) }, p.diagram.Zoom.Actual), ctrl(fyne.Key0)),
		),
		separator,
		problems.listCommand(),
		do(i18n.T("command.nextWarning"), problems.next, key(fyne.KeyF7)),
		do(i18n.T("command.answerBand"), w.bands.listActions, key(fyne.KeyF9)).ShownIf(w.bands.haveActions),
		separator,
		submenu(i18n.T("menu.appearance"),
			appear(i18n.T("command.followSystem"), kit.FollowSystem),
			appear(i18n.T("command.light"), kit.AlwaysLight),
			appear(i18n.T("command.dark"), kit.AlwaysDark),
		),
		w.languageMenu(),
	)
}

func (w *Window) languageMenu() command.Command {
	speak := func(label, code string) command.Command {
		return do(label, func() { w.useLanguage(code) }).
			CheckedIf(func() bool { return w.Workspace.Setting(store.LanguageSetting) == code })
	}
	menu := submenu(i18n.T("menu.language"), speak(i18n.T("command.followSystem"), ""), separator)
	for _, language := range i18n.Languages {
		menu.Items = append(menu.Items, speak(language.Name, language.Code))
	}
	return menu
}
