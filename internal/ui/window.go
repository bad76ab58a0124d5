// Package ui is the window: menus, bars and dialogs around the text pane and
// the diagram. It holds no rule about documents. It draws the workspace's state
// and passes on what the user asks for. Everything here belongs to the UI
// thread unless it says otherwise.
//
// Each feature is a type in a file of its own that holds just the parts that it
// needs, most often front and dialogs. Window makes those parts, and the menu
// files hand them to the features.
package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/format"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// Config is what a window is made from.
type Config struct {
	App       fyne.App
	Profile   *store.Profile
	Workspace *workspace.Workspace // started, and not yet attached
	Clock     clockwork.Clock
	// Post has the UI thread run a function. Any goroutine may call it.
	Post func(func())
	// UseAppearance sets the theme, light or dark as the user has chosen.
	UseAppearance func(kit.Appearance)
	// StartWindow starts another window process on this profile, with arguments.
	StartWindow func(args ...string) error
	// SystemChooser is the desktop's file chooser, or nil.
	SystemChooser filedialog.System
	// Printer is the desktop's print dialog, or nil.
	Printer Printer
	// CrashLog is the log that an earlier process left, if any.
	CrashLog string
	// Damage is why the window could not start on the document that was asked for, or was last in front.
	Damage error
	// Import is another program's file to start with the preview of, if any.
	Import  string
	Reading format.ReadOptions
}

// Window is the one window of this process. It joins the parts and does nothing itself.
type Window struct {
	Config
	frame      fyne.Window
	front      *front
	settings   *settings
	notices    *notices
	dialogs    *dialogs
	background *background
	paths      *paths
	lastExport exportChoice
	panes      *panes
	plans      *plans
	arrivals   *arrivals
	folds      *foldStore
	saving     saving
	documents  documents
	tickets    *tickets
	crash      *crashNotice
	opening    opening
	pasting    *pasting
	comparing  *comparing

	// These have words in them, and are made anew when the language changes.
	commands   *commands
	body       *fyne.Container // all that the frame holds
	menuBar    *kit.MenuBar
	systemMenu *systemMenu
	toolbar    *toolbar
	bands      *bands
	elsewhere  *elsewhere
	strip      *strip
}

// New builds the window. The caller shows it and runs the application.
func New(config Config) *Window {
	kit.UsePost(config.Post)
	w := &Window{Config: config}
	w.settings = &settings{store: w.Workspace, changed: w.applySettings}
	w.UseAppearance(w.settings.appearance())
	w.frame = w.App.NewWindow("")
	w.frame.SetPadded(false)
	w.frame.SetMaster()
	w.makeParts()
	w.connectPanes()
	w.build()
	w.connectFrame()
	w.Workspace.Attach(w.Post, w.changed)
	w.changed(workspace.FrontChanged | workspace.TextChanged | workspace.StateChanged)
	w.frame.Resize(w.settings.windowSize())
	w.panes.focusText()
	w.dialogs.report(w.Damage)
	if w.Import != "" {
		w.opening.openFileAs(w.Import, w.Reading)
	}
	return w
}

// Frame returns the toolkit's window.
func (w *Window) Frame() fyne.Window { return w.frame }

// Shutdown stores all that is left. Call it when the application has stopped running.
func (w *Window) Shutdown() error {
	w.panes.diagram.Leave()
	defer w.folds.wait()
	w.plans.stop()
	w.tickets.stop()
	w.settings.setWindowSize(w.frame.Canvas().Size())
	defer w.background.wait()
	return w.Workspace.Shutdown()
}

func (w *Window) makeParts() {
	w.front = &front{space: w.Workspace, redraw: func() {
		w.panes.diagram.Flush() // another document may be about to come
		w.changed(0)
	}}
	w.notices = newNotices(w.Clock)
	w.dialogs = &dialogs{canvas: w.frame.Canvas(), notices: w.notices, clock: w.Clock}
	w.background = &background{dialogs: w.dialogs, clock: w.Clock}
	w.paths = &paths{front: w.front, dialogs: w.dialogs, system: w.SystemChooser}
	w.panes = newPanes(w.frame.Canvas(), w.front, w.settings, w.dialogs)
	w.folds = newFoldStore(w.Profile, w.front, w.panes.editor)
	w.plans = startPlans(w.Clock, w.Post, w.front, w.panes.diagram, w.showReading)
	w.arrivals = &arrivals{front: w.front, notices: w.notices, panes: w.panes, clock: w.Clock}
	w.saving = saving{w.front, w.dialogs, w.paths}
	w.documents = documents{w.front, w.dialogs, w.saving, w.panes.focusText, w.frame.Close, w.StartWindow}
	w.dialogs.remedy = repairing{w.documents, w.background, library.New(w.Profile)}.offer
	w.opening = opening{importing{w.documents, w.settings, w.background, library.New(w.Profile)}, w.paths}
	w.pasting = &pasting{front: w.front, dialogs: w.dialogs, settings: w.settings, panes: w.panes, changed: func() { w.bands.show() }}
	w.panes.diagram.OnPasted = w.pasting.offer
	w.tickets = newTickets(w.front, w.background, w.panes.diagram, w.Profile.Settings)
	w.comparing = newComparing(w.front, w.panes, func() { w.bands.show() })
	w.crash = &crashNotice{log: w.CrashLog, dismissed: func() { w.bands.show() }}
}

// connectPanes adds what the panes need of the parts that are made anew.
func (w *Window) connectPanes() {
	runKey := func(chord kit.Chord) bool { return w.commands.runKey(chord) }
	kit.RouteChords(runKey)
	w.panes.editor.OnChord, w.panes.diagram.OnChord = runKey, runKey
	w.panes.editor.OnMenu = func(at fyne.Position) { kit.ShowMenu(w.frame.Canvas(), at, w.commands.menuFor(command.TextMenu)) }
	w.panes.connectEditing(func() command.List { return w.commands.menus })
	w.panes.diagram.Post = w.plans.relay.deliver
	w.panes.onCaret = func(at editor.Position) { w.strip.showCaret(at) }
}

// build makes all that has words in it.
func (w *Window) build() {
	w.elsewhere = newElsewhere(w.front, w.dialogs, w.documents, w.panes)
	w.panes.build(w.elsewhere)
	w.bands = newBands(w.frame.Canvas(), w.bandTable(), w.panes.focusText, func() { w.body.Layout.Layout(w.body.Objects, w.body.Size()) })
	w.commands = &commands{table: w.commandTable(), first: w.elsewhere.keys(), front: w.front, dialogs: w.dialogs}
	w.commands.menus = w.commands.menus.Before(w.panes.diagram.Flush)
	w.menuBar, w.systemMenu = kit.NewMenuBar(w.commands.menus.MenuBarItems), &systemMenu{frame: w.frame, menus: w.commands.menus}
	w.toolbar = newToolbar(w.commands.menus)
	w.strip = newStrip(w.notices, warnings{w.front, w.dialogs, w.panes}, outlook{w.front, w.dialogs, w.background, w.panes.diagram})
	top := kit.Column(0, w.topBar(), kit.Rule(), w.bands.Container, w.comparing.below)
	w.body = kit.Between(0, top, w.panes.split.Container, w.strip.Container)
	w.frame.SetContent(kit.WithTooltips(kit.KeepFocus(w.body)))
	w.applySettings()
	w.drawState()
	w.strip.showWarnings()
	w.strip.showCaret(w.panes.editor.Caret())
}

func (w *Window) topBar() fyne.CanvasObject {
	if hasSystemMenu {
		return w.toolbar.Container
	}
	return kit.Column(0, kit.Pad(0, 4, container.NewHBox(w.menuBar.Container)), w.toolbar.Container)
}

func (w *Window) connectFrame() {
	w.frame.SetCloseIntercept(func() {
		w.panes.diagram.Flush()
		w.documents.closeWindow()
	})
	w.frame.SetOnDropped(w.opening.dropped)
	w.App.Lifecycle().SetOnEnteredForeground(func() {
		w.Workspace.FocusGained()
		w.tickets.focusGained()
	})
	w.App.Lifecycle().SetOnExitedForeground(w.Workspace.FocusLost)
	// Fyne drops the focus when a drag ends outside the window, or the focused object goes.
	if canvas, ok := w.frame.Canvas().(desktop.Canvas); ok {
		canvas.SetOnKeyDown(func(*fyne.KeyEvent) { w.panes.regainFocus() })
	}
}

// changed draws what the workspace says has changed.
func (w *Window) changed(change workspace.Change) {
	f := w.front
	if change.Has(workspace.FrontChanged) {
		f.reading = reading{}
		w.comparing.end()
		w.panes.showDocument(documentFolds{w.folds, w.Workspace.State().ID})
	}
	before, wasViewing := f.state, f.viewing()
	f.state = withoutFlicker(w.Workspace.State())
	if change.Has(workspace.TextChanged) || f.state.Seen != before.Seen {
		w.plans.read()
	}
	if change.Has(workspace.TextChanged) && !change.Has(workspace.FrontChanged) {
		w.plans.awaitDiagram()
	}
	if wasViewing && !f.viewing() {
		w.notices.clear() // it may still say that nothing can be edited
	}
	if f.state != before {
		w.drawState()
	}
	if change.Has(workspace.ListChanged) {
		w.elsewhere.listChanged()
	}
	f.tellWatchers(change)
	w.showCommands()
	w.panes.passKeys()
}

func (w *Window) drawState() {
	state := w.front.state
	w.frame.SetTitle(title(state))
	w.panes.showAccess()
	w.toolbar.show(state)
	w.bands.show()
	w.elsewhere.show()
	w.strip.showState(state)
	w.arrivals.show()
}

func (w *Window) showReading() {
	w.panes.showReading()
	w.tickets.show()
	w.comparing.update()
	w.strip.showWarnings()
	w.bands.show()
	w.showCommands()
}

func (w *Window) showCommands() {
	w.toolbar.showCommands()
	w.systemMenu.show()
}

func (w *Window) applySettings() {
	w.panes.applySettings()
	w.showCommands()
}

// useLanguage takes a language's code, or "" for the system's.
func (w *Window) useLanguage(code string) {
	w.Workspace.SetSetting(store.LanguageSetting, code)
	i18n.Use(i18n.Choose(code))
	w.build()
	w.plans.read()
	w.panes.focusText()
}
