package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// elsewhere is the three-way dialog. It stands over the text pane while another
// window holds the document, and takes the keys that were meant for the text.
// Letters, Tab, Space and Enter do nothing here, so typing ahead cannot answer it.
type elsewhere struct {
	widget.BaseWidget
	window *Window
	card   fyne.CanvasObject
	others *kit.Picker[store.Entry] // nil unless the list is open
	asked  string                   // the document that it stands for; empty while it is away
}

func newElsewhere(w *Window) *elsewhere {
	e := &elsewhere{window: w, card: kit.Column(0)}
	e.ExtendBaseWidget(e)
	e.Hide()
	return e
}

func (e *elsewhere) show(state workspace.State) {
	before := e.asked
	if e.asked = state.ID; state.Access != workspace.Asking {
		e.asked = ""
	}
	if e.asked != "" && (e.others == nil || e.asked != before) {
		e.showWays()
	}
	if e.asked != before {
		kit.SetVisible(e, e.asked != "")
		e.window.panes.arrange()
		e.window.focusText()
	}
}

func (e *elsewhere) focus() {
	if e.others != nil {
		kit.Focus(e.others.Field)
	} else {
		kit.Focus(e)
	}
}

type wayOut struct {
	command
	effect string
}

func (e *elsewhere) ways() []wayOut {
	space := e.window.Workspace
	return []wayOut{
		{do(i18n.T("elsewhere.open"), e.showOthers, alt(fyne.KeyO)), i18n.T("elsewhere.openEffect")},
		{do(i18n.T("elsewhere.view"), space.ViewOnly, alt(fyne.KeyV)), i18n.T("elsewhere.viewEffect")},
		{do(i18n.T("elsewhere.edit"), space.EditAnyway, alt(fyne.KeyE)), i18n.T("elsewhere.editEffect")},
	}
}

func (e *elsewhere) showWays() {
	column := kit.Column(14, kit.Column(6, kit.Heading(i18n.T("elsewhere.title")), kit.Paragraph(e.whoHolds())))
	for _, way := range e.ways() {
		button := kit.NewButton(way.label, way.run)
		button.Hint = way.keyLabel()
		column.Add(kit.Column(4, button, kit.Aside(way.effect)))
	}
	e.others, e.card = nil, kit.Pad(16, 16, column)
	e.Refresh()
}

func (e *elsewhere) whoHolds() string {
	name, holder := e.window.state.Name, e.window.state.Holder
	if holder.PID == 0 {
		return i18n.T("elsewhere.heldByUnknown", "Name", name)
	}
	since := e.window.when(holder.Since)
	if holder.Role == lock.Command {
		return i18n.T("elsewhere.heldByCommand", "Name", name, "PID", holder.PID, "Host", holder.Host, "Since", since)
	}
	return i18n.T("elsewhere.heldByWindow", "Name", name, "PID", holder.PID, "Host", holder.Host, "Since", since)
}

func (e *elsewhere) showOthers() {
	w := e.window
	e.others = w.documentPicker(func(entry store.Entry) { w.open(workspace.Document(entry.ID)) })
	e.listChanged()
	buttons := kit.Column(6, kit.NewButton(i18n.T("command.newDocument"), w.newDocument), kit.NewButton(i18n.T("elsewhere.back"), e.back))
	e.card = kit.Pad(16, 16, kit.Between(10, kit.Heading(i18n.T("elsewhere.open")), e.others.Container, buttons))
	e.Refresh()
	e.focus()
}

func (e *elsewhere) back() {
	e.showWays()
	e.focus()
}

func (e *elsewhere) listChanged() {
	if e.others != nil {
		isAsked := func(entry store.Entry) bool { return entry.ID == e.asked }
		keepCurrent(e.others, slices.DeleteFunc(slices.Clone(e.window.Workspace.List()), isAsked))
	}
}

// takeChord answers the dialog, from wherever in the window the keys come.
func (e *elsewhere) takeChord(chord kit.Chord) bool {
	if e.asked == "" {
		return false
	}
	if chord == kit.Key(fyne.KeyEscape) && e.others != nil {
		e.back()
		return true
	}
	if chord == kit.Key(fyne.KeyEscape) {
		chord = alt(fyne.KeyV)
	}
	for _, way := range e.ways() {
		if way.keys[0] == chord {
			way.run()
			return true
		}
	}
	return false
}

func (e *elsewhere) AcceptsTab() bool { return true }
func (e *elsewhere) FocusGained()     {}
func (e *elsewhere) FocusLost()       {}
func (e *elsewhere) TypedRune(rune)   {}

func (e *elsewhere) TypedKey(event *fyne.KeyEvent) { e.window.runChord(kit.KeyChord(event)) }

func (e *elsewhere) TypedShortcut(shortcut fyne.Shortcut) {
	e.window.runChord(kit.ShortcutChord(shortcut))
}

// Tapped keeps clicks from the text below.
func (e *elsewhere) Tapped(*fyne.PointEvent) { e.focus() }

func (e *elsewhere) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(e.card.MinSize().Width+16, 0) }, func() []fyne.CanvasObject {
		size := fyne.NewSize(380, 0)
		if e.others != nil {
			size.Height = 460
		}
		return kit.Card(e.card, size, e.Size(), 0.3)
	})
}
