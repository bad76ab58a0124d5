package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/format"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// newCommandTable makes the table in the language in use. It binds no Ctrl+Alt,
// which is AltGr on Windows, and no Alt+letter, which types on macOS.
func (w *Window) newCommandTable() commandTable {
	return commandTable{w.fileMenu(), w.editMenu(), w.nodeMenu(), w.diagramMenu(), w.viewMenu(), w.documentMenu(), w.helpMenu()}
}

func (w *Window) editable() bool { return !w.viewing() }

// editableAs is editable, for documents of some kinds.
func (w *Window) editableAs(kinds ...store.Kind) func() bool {
	return func() bool { return w.editable() && slices.Contains(kinds, w.state.Kind) }
}

func (w *Window) fileMenu() command {
	var exports []command
	for i, group := range format.Choices() {
		if i > 0 {
			exports = append(exports, separator)
		}
		for _, choice := range group {
			exports = append(exports, do(choice.Label, func() { w.exportFile(choice.Options) }))
		}
	}
	return submenu(i18n.T("menu.file"),
		do(i18n.T("command.newDocument"), w.newDocument, ctrl(fyne.KeyN)).inToolbar(theme.ContentAddIcon()),
		do(i18n.T("command.newWindow"), func() { w.startWindow("--new") }, ctrlShift(fyne.KeyN)),
		separator,
		do(i18n.T("command.open"), w.openFile, ctrl(fyne.KeyO)).inToolbar(theme.FolderOpenIcon()),
		do(i18n.T("command.openAddress"), w.openAddress, ctrlShift(fyne.KeyO)),
		do(i18n.T("command.save"), w.save, ctrl(fyne.KeyS)).when(w.editable),
		w.saveAsAction(ctrlShift(fyne.KeyS)).when(w.editable),
		do(i18n.T("command.reload"), w.reload, kit.Key(fyne.KeyF5)).when(w.editableAs(store.File, store.URL, store.Live)),
		separator,
		submenu(i18n.T("menu.export"), exports...),
		do(i18n.T("command.copyPicture"), w.copyPicture, ctrlShift(fyne.KeyC)),
		separator,
		do(i18n.T("command.import"), w.importStorage),
		submenu(i18n.T("menu.exportAll"),
			do(i18n.T("command.exportFiles"), w.exportAllAsFiles),
			do(i18n.T("command.exportWeb"), w.exportAllForWeb),
		),
		separator,
		do(i18n.T("command.close"), w.close, ctrl(fyne.KeyQ)),
	)
}

// inTextPane makes a command first show the text pane and give it the keyboard.
func (w *Window) inTextPane(run func()) func() {
	return func() {
		w.showText()
		run()
	}
}

func (w *Window) editMenu() command {
	e := w.editor
	return submenu(i18n.T("menu.edit"),
		do(i18n.T("command.undo"), e.Undo, ctrl(fyne.KeyZ)).inToolbar(theme.ContentUndoIcon()).
			when(func() bool { return w.editable() && w.Workspace.Buffer().CanUndo() }),
		do(i18n.T("command.redo"), e.Redo, ctrlShift(fyne.KeyZ), ctrl(fyne.KeyY)).inToolbar(theme.ContentRedoIcon()).
			when(func() bool { return w.editable() && w.Workspace.Buffer().CanRedo() }),
		separator,
		do(i18n.T("command.cut"), e.Cut, ctrl(fyne.KeyX)).when(w.editable).inTextMenu(),
		do(i18n.T("command.copy"), e.Copy, ctrl(fyne.KeyC)).inTextMenu(),
		do(i18n.T("command.paste"), e.Paste, ctrl(fyne.KeyV)).when(w.editable).inTextMenu(),
		do(i18n.T("command.selectAll"), w.inTextPane(e.SelectAll), ctrl(fyne.KeyA)).inTextMenu(),
		separator,
		do(i18n.T("command.find"), w.inTextPane(e.Find), ctrl(fyne.KeyF)).when(w.notAsking),
		do(i18n.T("command.replace"), w.inTextPane(e.Replace), ctrl(fyne.KeyH)).when(w.editable),
		do(i18n.T("command.findNext"), e.FindNext, kit.Key(fyne.KeyF3)).when(w.notAsking),
		do(i18n.T("command.findPrevious"), e.FindPrevious, shift(fyne.KeyF3)).when(w.notAsking),
		do(i18n.T("command.goToLine"), w.askForLine, ctrl(fyne.KeyG)),
		separator,
		// On a German keyboard the slash is Shift+7.
		do(i18n.T("command.comment"), e.ToggleComment, ctrl(fyne.KeySlash), ctrlShift(fyne.Key7)).when(w.editable),
		do(i18n.T("command.duplicateLine"), e.DuplicateLine, ctrl(fyne.KeyD)).when(w.editable),
		do(i18n.T("command.deleteLine"), e.DeleteLine, ctrlShift(fyne.KeyK)).when(w.editable),
	)
}

func (w *Window) notAsking() bool { return w.state.Access != workspace.Asking }

func (w *Window) nodeMenu() command {
	e := w.editor
	edit := func(label string, run func(), keys ...kit.Chord) command {
		return do(label, func() {
			if w.diagramHasFocus() {
				w.diagram.PutCaretOnSelection()
			}
			run()
		}, keys...).when(w.editable)
	}
	return submenu(i18n.T("menu.node"),
		edit(i18n.T("command.addSibling"), w.inTextPane(e.AddSibling), ctrl(fyne.KeyReturn)).inTextMenu(),
		edit(i18n.T("command.addChild"), w.inTextPane(e.AddChild), ctrlShift(fyne.KeyReturn)).inTextMenu(),
		separator,
		edit(i18n.T("command.indent"), e.Indent, kit.Key(fyne.KeyTab)).inTextMenu(),
		edit(i18n.T("command.outdent"), e.Outdent, shift(fyne.KeyTab)).inTextMenu(),
		edit(i18n.T("command.moveUp"), e.MoveUp, alt(fyne.KeyUp)).inTextMenu(),
		edit(i18n.T("command.moveDown"), e.MoveDown, alt(fyne.KeyDown)).inTextMenu(),
		separator,
		edit(i18n.T("command.nextStatus"), func() { e.StepStatus(outline.Forward) }, ctrl(fyne.KeyPeriod)),
		edit(i18n.T("command.previousStatus"), func() { e.StepStatus(outline.Backward) }, ctrl(fyne.KeyComma)),
		edit(i18n.T("command.largerSize"), func() { e.StepSize(outline.Forward) }, ctrlShift(fyne.KeyPeriod)),
		edit(i18n.T("command.smallerSize"), func() { e.StepSize(outline.Backward) }, ctrlShift(fyne.KeyComma)),
		separator,
		edit(i18n.T("command.complete"), w.inTextPane(e.Complete), ctrl(fyne.KeySpace)),
		do(i18n.T("command.goToDependency"), e.GoToDependency, kit.Key(fyne.KeyF12)).inTextMenu(),
		edit(i18n.T("command.renameID"), w.askForID, shift(fyne.KeyF2)).inTextMenu(),
	)
}

func (w *Window) diagramMenu() command {
	d := w.diagram
	arrange := func(label string, kind layout.Kind, key fyne.KeyName) command {
		return do(label, func() { w.setLayout(kind) }, ctrl(key)).inToolbar(layoutIcons[kind]).
			checkedIf(func() bool { return w.layoutKind() == kind })
	}
	fold := func(label string, preset plan.Preset) command { return do(label, func() { d.Fold(preset) }) }
	return submenu(i18n.T("menu.diagram"),
		submenu(i18n.T("menu.layout"),
			arrange(i18n.T("command.columns"), layout.Columns, fyne.Key1),
			arrange(i18n.T("command.horizontal"), layout.Horizontal, fyne.Key2),
			arrange(i18n.T("command.vertical"), layout.Vertical, fyne.Key3),
			arrange(i18n.T("command.compact"), layout.Compact, fyne.Key4),
		),
		submenu(i18n.T("menu.show"),
			w.unless(i18n.T("command.path"), hidePath).inToolbar(pathIcon),
			w.unless(i18n.T("command.dependencies"), hideDependencies).inToolbar(dependencyIcon),
			w.switchOf(i18n.T("command.discarded"), showDiscarded),
			w.switchOf(i18n.T("command.ids"), showIDs),
			w.unless(i18n.T("command.minimap"), hideMinimap),
		),
		submenu(i18n.T("menu.fold"),
			do(i18n.T("command.toggleFold"), d.ToggleFold, ctrl(fyne.KeyE)),
			separator,
			fold(i18n.T("command.foldSmall"), plan.FoldSmall),
			fold(i18n.T("command.foldOffPath"), plan.FoldOffPath),
			fold(i18n.T("command.foldAll"), plan.FoldAll),
			fold(i18n.T("command.foldNothing"), plan.FoldNothing),
		),
		do(i18n.T("command.lens"), w.chooseLens, ctrl(fyne.KeyL)).inToolbar(lensIcon),
		do(i18n.T("command.clearLens"), d.ClearLens, ctrlShift(fyne.KeyL)).when(func() bool { return d.Lens().Active() }),
		separator,
		do(i18n.T("command.nextStation"), d.NextStation, kit.Key(fyne.KeyF8)).inToolbar(stationIcon),
		do(i18n.T("command.previousStation"), d.PreviousStation, shift(fyne.KeyF8)),
		separator,
		do(i18n.T("command.fit"), d.Fit, kit.Key(fyne.KeyF4)),
	)
}

// switchOf makes a toggle that is checked while an option is on.
func (w *Window) switchOf(label string, o option, keys ...kit.Chord) command {
	return do(label, func() { w.toggle(o) }, keys...).checkedIf(func() bool { return w.isOn(o) })
}

// unless makes a toggle that is checked while an option is off.
func (w *Window) unless(label string, o option) command {
	return w.switchOf(label, o).checkedIf(func() bool { return !w.isOn(o) })
}

func (w *Window) viewMenu() command {
	pane := func(label string, hide, other option, key fyne.KeyName) command {
		return do(label, func() { w.togglePane(hide, other) }, ctrlShift(key)).checkedIf(func() bool { return !w.isOn(hide) })
	}
	appear := func(label string, appearance kit.Appearance) command {
		return do(label, func() { w.setAppearance(appearance) }).checkedIf(func() bool { return w.appearance() == appearance })
	}
	return submenu(i18n.T("menu.view"),
		pane(i18n.T("command.textPane"), hideText, hideDiagram, fyne.KeyT),
		pane(i18n.T("command.diagramPane"), hideDiagram, hideText, fyne.KeyD),
		do(i18n.T("command.switchPane"), w.switchPane, kit.Key(fyne.KeyF6)),
		separator,
		do(i18n.T("command.zoomIn"), w.zoom(w.diagram.ZoomIn, func() { w.stepFontSize(1) }),
			ctrl(fyne.KeyPlus), ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual)),
		do(i18n.T("command.zoomOut"), w.zoom(w.diagram.ZoomOut, func() { w.stepFontSize(-1) }), ctrl(fyne.KeyMinus)),
		do(i18n.T("command.actualSize"), w.zoom(w.diagram.ZoomActual, func() { w.setFontSize(editor.DefaultFontSize) }), ctrl(fyne.Key0)),
		separator,
		do(i18n.T("command.warnings"), w.listWarnings, ctrlShift(fyne.KeyM)),
		do(i18n.T("command.nextWarning"), w.nextWarning, kit.Key(fyne.KeyF7)),
		do(i18n.T("command.answerBand"), w.listBandActions, kit.Key(fyne.KeyF9)).when(w.hasBandActions),
		separator,
		submenu(i18n.T("menu.appearance"),
			appear(i18n.T("command.followSystem"), kit.FollowSystem),
			appear(i18n.T("command.light"), kit.AlwaysLight),
			appear(i18n.T("command.dark"), kit.AlwaysDark),
		),
		w.languageMenu(),
	)
}

// zoom acts on the pane that has the keyboard.
func (w *Window) zoom(diagram, text func()) func() {
	return func() {
		if w.diagramHasFocus() {
			diagram()
		} else {
			text()
		}
	}
}

func (w *Window) languageMenu() command {
	speak := func(label, code string) command {
		return do(label, func() { w.setLanguage(code) }).
			checkedIf(func() bool { return w.Workspace.Setting(store.LanguageSetting) == code })
	}
	menu := submenu(i18n.T("menu.language"), speak(i18n.T("command.followSystem"), ""), separator)
	for _, language := range i18n.Languages {
		menu.items = append(menu.items, speak(language.Name, language.Code))
	}
	return menu
}

func (w *Window) documentMenu() command {
	return submenu(i18n.T("menu.document"),
		do(i18n.T("command.switch"), w.showSwitcher, ctrl(fyne.KeyP)),
		do(i18n.T("command.openInWindow"), func() { w.openInWindow(w.state.ID) }),
		do(i18n.T("command.rename"), func() { w.askForName(w.state.ID, w.state.Name) }, kit.Key(fyne.KeyF2)),
		do(i18n.T("command.deleteDocument"), func() { w.deleteDocument(w.state.ID, w.state.Name) }),
		do(i18n.T("command.recentlyDeleted"), w.showDeleted),
		separator,
		do(i18n.T("command.takeVersion"), w.takeVersion, ctrl(fyne.KeyT)).when(w.notAsking),
		do(i18n.T("command.history"), func() { w.showHistory(0) }, ctrlShift(fyne.KeyH)).inToolbar(theme.HistoryIcon()),
		do(i18n.T("command.restoreOriginal"), w.restoreOriginal).
			when(func() bool { return w.editableAs(store.Shipped)() && w.state.Modified }),
		do(i18n.T("command.markSeen"), w.markSeen).when(func() bool { return len(w.reading.fresh) > 0 }),
		do(i18n.T("command.editAnyway"), w.Workspace.EditAnyway).when(w.viewing),
		separator,
		do(i18n.T("command.share"), w.askToShare).when(func() bool { return !w.isShared() }),
		do(i18n.T("command.join"), w.askToJoin),
		do(i18n.T("command.copyLink"), w.copyLink).when(w.isShared),
		do(i18n.T("command.leave"), w.leave).when(w.isShared),
	)
}

func (w *Window) helpMenu() command {
	return submenu(i18n.T("menu.help"),
		w.switchOf(i18n.T("command.legend"), showLegend, kit.Key(fyne.KeyF1)).inToolbar(theme.HelpIcon()),
		do(i18n.T("command.palette"), w.showPalette, ctrlShift(fyne.KeyP)),
		do(i18n.T("command.menuBar"), func() { w.menuBar.Open() }, kit.Key(fyne.KeyF10)).when(func() bool { return !systemMenu }),
		separator,
		do(i18n.T("command.about"), w.showAbout),
	)
}
