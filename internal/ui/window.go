// Package ui is the window: menus, bars and dialogs around the text pane and
// the diagram. It holds no rule about documents. It draws the workspace's state
// and passes on what the user asks for. Everything here belongs to the UI
// thread unless it says otherwise.
package ui

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/editor"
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
	// CrashLog is the log that an earlier process left, if any.
	CrashLog string
}

// Window is the one window of this process.
type Window struct {
	Config
	frame   fyne.Window
	editor  *editor.Editor
	diagram *diagram.Pane
	reader  *reader
	relay   relay

	state     workspace.State // as last drawn
	reading   reading         // the latest plan of the document in front
	matches   []int           // the lines that the find bar has found
	switching int             // how many switches of document are under way
	awaiting  bool            // a wait for the diagram is posted
	lastDir   string          // of the latest file that was chosen
	// background counts exports and imports, which the process finishes before it ends.
	background sync.WaitGroup
	// watcher keeps the dialog that is open up to date, if it shows a list.
	watcher func(workspace.Change)

	// These are made anew when the language changes.
	commands  commandTable
	chords    map[kit.Chord]command
	body      *fyne.Container // all that the frame holds
	menuBar   *kit.MenuBar
	toolbar   *toolbar
	bands     *bands
	panes     *panes
	elsewhere *elsewhere
	strip     *strip
}

// New builds the window. The caller shows it and runs the application.
func New(config Config) *Window {
	w := &Window{Config: config, editor: editor.New(), diagram: diagram.New(), relay: newRelay(config.Post)}
	kit.UsePost(config.Post)
	w.UseAppearance(w.appearance())
	w.frame = w.App.NewWindow("")
	w.frame.SetPadded(false)
	w.frame.SetMaster()
	w.reader = startReader(w.Clock, w.relay.deliver, w.showReading)
	w.connectEditor()
	w.connectDiagram()
	w.build()
	w.connectFrame()
	w.Workspace.Attach(w.Post, w.changed)
	w.changed(workspace.FrontChanged | workspace.TextChanged | workspace.StateChanged)
	w.frame.Resize(w.savedSize())
	w.focusText()
	return w
}

// Frame returns the toolkit's window.
func (w *Window) Frame() fyne.Window { return w.frame }

// Shutdown stores all that is left. Call it when the application has stopped running.
func (w *Window) Shutdown() error {
	w.reader.stop()
	w.saveSize()
	defer w.background.Wait()
	return w.Workspace.Shutdown()
}

// build makes all that has words in it.
func (w *Window) build() {
	w.commands = w.newCommandTable()
	w.chords = w.commands.byChord()
	w.elsewhere = newElsewhere(w)
	w.toolbar, w.bands, w.panes, w.strip = newToolbar(w), newBands(w), newPanes(w), newStrip(w)
	w.menuBar = kit.NewMenuBar(w.commands.menus)
	top := kit.Column(0, w.topBar(), kit.Rule(), w.bands.Container)
	w.body = kit.Between(0, top, w.panes.split.Container, w.strip.Container)
	w.frame.SetContent(kit.WithTooltips(kit.KeepFocus(w.body)))
	w.applyView()
	w.drawState()
	w.strip.showWarnings()
	w.strip.showCaret(w.editor.Caret())
}

func (w *Window) topBar() fyne.CanvasObject {
	if systemMenu {
		return w.toolbar.Container
	}
	return kit.Column(0, kit.Pad(0, 4, container.NewHBox(w.menuBar.Container)), w.toolbar.Container)
}

func (w *Window) connectFrame() {
	kit.RouteChords(w.runChord)
	w.frame.SetCloseIntercept(w.close)
	w.frame.SetOnDropped(w.dropped)
	w.App.Lifecycle().SetOnEnteredForeground(w.Workspace.FocusGained)
	w.App.Lifecycle().SetOnExitedForeground(w.Workspace.FocusLost)
	// Fyne drops the focus when a drag ends outside the window, or the focused object goes.
	if canvas, ok := w.frame.Canvas().(desktop.Canvas); ok {
		canvas.SetOnKeyDown(func(*fyne.KeyEvent) { w.regainFocus() })
	}
}

// changed hears from the workspace.
func (w *Window) changed(change workspace.Change) {
	if change.Has(workspace.FrontChanged) {
		w.reading = reading{}
		w.diagram.Reset()
		w.editor.SetBuffer(w.Workspace.Buffer())
	}
	before, wasViewing := w.state, w.viewing()
	w.state = withoutFlicker(w.Workspace.State())
	if change.Has(workspace.TextChanged) || w.state.Seen != before.Seen {
		w.reader.read(w.state.ID, w.Workspace.Buffer().Snapshot(), w.state.Seen)
	}
	if change.Has(workspace.TextChanged) && !change.Has(workspace.FrontChanged) {
		w.awaitDiagram()
	}
	if wasViewing && !w.viewing() {
		w.strip.hush() // it may still say that nothing can be edited
	}
	if w.state != before {
		w.drawState()
	}
	if change.Has(workspace.ListChanged) {
		w.elsewhere.listChanged()
	}
	if w.watcher != nil {
		w.watcher(change)
	}
	w.toolbar.showCommands()
	w.passKeys()
}

// withoutFlicker hides the few milliseconds for which each keystroke is being stored.
func withoutFlicker(state workspace.State) workspace.State {
	if state.Storage == workspace.Storing {
		state.Storage = workspace.Stored
	}
	return state
}

func (w *Window) drawState() {
	w.frame.SetTitle(title(w.state))
	w.editor.SetReadOnly(w.viewing())
	w.diagram.SetEditable(!w.viewing())
	w.toolbar.show(w.state)
	w.bands.show(w.state)
	w.elsewhere.show(w.state)
	w.strip.showState(w.state)
}

// viewing tells whether another window's lock keeps this one from editing.
func (w *Window) viewing() bool {
	return w.state.Access == workspace.Asking || w.state.Access == workspace.Viewing
}

// passKeys holds keys back while it is open which text they are meant for.
func (w *Window) passKeys() {
	if w.switching > 0 || w.state.Opening {
		w.editor.Hold()
	} else {
		w.editor.Release(w.state.Editable())
	}
}

func title(state workspace.State) string {
	if note := stateNote(state); note != "" {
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
