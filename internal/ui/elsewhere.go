package ui

import (
	"os"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/host"
	"werkbaum/internal/i18n"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// elsewhere is the three-way dialog. It stands over the text pane while another
// window holds the document, and takes the keys that were meant for the text.
// Letters, Tab, Space and Enter do nothing here, so typing ahead cannot answer it.
type elsewhere struct {
	widget.BaseWidget
	front     *front
	dialogs   *dialogs
	documents documents
	panes     *panes
	card      fyne.CanvasObject
	others    *kit.Picker[store.Entry] // nil unless the list is open
	asked     string                   // the id of the document that it asks about; empty while it is hidden
	sought    lock.Holder
	holder    host.Window // that of sought, or 0 if it cannot be brought to the front
}

func newElsewhere(front *front, dialogs *dialogs, documents documents, panes *panes) *elsewhere {
	e := &elsewhere{front: front, dialogs: dialogs, documents: documents, panes: panes, card: kit.Column(0)}
	e.ExtendBaseWidget(e)
	e.Hide()
	return e
}

func (e *elsewhere) show() {
	state, before := e.front.state, e.asked
	if e.asked = state.ID; state.Access != workspace.Asking {
		e.asked = ""
	}
	if e.asked != "" && (e.others == nil || e.asked != before) {
		e.showAnswers()
	}
	if e.asked != before {
		kit.SetVisible(e, e.asked != "")
		e.panes.arrange()
		e.panes.focusText()
	}
}

func (e *elsewhere) focus() {
	if e.others != nil {
		kit.Focus(e.others.Field)
	} else {
		kit.Focus(e)
	}
}

type answer struct {
	command.Command
	effect string
}

func (e *elsewhere) answers() []answer {
	space := e.front.space
	return []answer{
		{do(i18n.T("elsewhere.open"), e.showOthers, alt(fyne.KeyO)), i18n.T("elsewhere.openEffect")},
		{do(i18n.T("elsewhere.view"), space.ViewOnly, alt(fyne.KeyV), key(fyne.KeyEscape)), i18n.T("elsewhere.viewEffect")},
		{do(i18n.T("elsewhere.edit"), space.EditAnyway, alt(fyne.KeyE)), i18n.T("merging.editEffect")},
	}
}

func (e *elsewhere) showAnswers() {
	e.findHolder()
	top := kit.Column(6, kit.Heading(i18n.T("elsewhere.title")), kit.Paragraph(e.whoHolds()))
	if there := e.goThere(); e.holder != 0 {
		button := kit.NewButton(there.Label, there.Run)
		button.Hint, button.Look, button.Tone = there.KeyLabel(), kit.Flat, kit.Accent
		top.Add(kit.Row(0, button))
	}
	column := kit.Column(14, top)
	for _, one := range e.answers() {
		button := kit.NewButton(one.Label, one.Run)
		button.Hint = one.KeyLabel()
		column.Add(kit.Column(4, button, kit.Aside(one.effect)))
	}
	e.others, e.card = nil, kit.Pad(16, 16, column)
	e.Refresh()
}

func (e *elsewhere) whoHolds() string {
	name, holder := e.front.state.Name, e.front.state.Holder
	if holder.PID == 0 {
		return i18n.T("elsewhere.heldByUnknown", "Name", name)
	}
	since := e.dialogs.when(holder.Since)
	switch {
	case !isHere(holder):
		return i18n.T("merging.heldOnHost", "Name", name, "Host", holder.Host, "Since", since)
	case holder.Role == lock.Command:
		return i18n.T("merging.heldByCommand", "Name", name, "Since", since)
	}
	return i18n.T("merging.heldByWindow", "Name", name, "Since", since)
}

func isHere(holder lock.Holder) bool {
	here, _ := os.Hostname() // as unknown to the holder as to us
	return holder.Host == here
}

// findHolder looks for the holder's window, in the background since that asks the display.
func (e *elsewhere) findHolder() {
	holder := e.front.state.Holder
	if holder == e.sought {
		return
	}
	if e.sought, e.holder = holder, 0; holder.Role != lock.Window || !isHere(holder) {
		return
	}
	go func() {
		if window, found := host.WindowOf(holder.PID); found {
			kit.Post(func() {
				if e.sought == holder {
					e.holder = window
					e.show()
				}
			})
		}
	}()
}

func (e *elsewhere) goThere() command.Command {
	raise := func() {
		window := e.holder
		go func() {
			if err := window.Raise(); err != nil {
				kit.Post(func() { e.dialogs.notices.refuse(err) })
			}
		}()
	}
	return do(i18n.T("merging.goThere"), raise, alt(fyne.KeyG)).When(func() bool { return e.holder != 0 })
}

func (e *elsewhere) showOthers() {
	e.others = documentPicker(e.front, func(entry store.Entry) { e.documents.open(workspace.Document(entry.ID)) })
	e.listChanged()
	buttons := kit.Column(6, kit.NewButton(i18n.T("command.newDocument"), e.documents.openNew), kit.NewButton(i18n.T("elsewhere.back"), e.back))
	e.card = kit.Pad(16, 16, kit.Between(10, kit.Heading(i18n.T("elsewhere.open")), e.others.Container, buttons))
	e.Refresh()
	e.focus()
}

func (e *elsewhere) back() {
	e.showAnswers()
	e.focus()
}

func (e *elsewhere) listChanged() {
	if e.others != nil {
		isAsked := func(entry store.Entry) bool { return entry.ID == e.asked }
		keepCurrent(e.others, slices.DeleteFunc(slices.Clone(e.front.space.List()), isAsked))
	}
}

// keys answer the dialog from anywhere in the window.
func (e *elsewhere) keys() command.List {
	isShown := func() bool { return e.asked != "" }
	keys := command.List{do("From the other documents, go back", e.back, key(fyne.KeyEscape)).When(isShown).When(func() bool { return e.others != nil })}
	for _, one := range e.answers() {
		keys = append(keys, one.When(isShown))
	}
	return append(keys, e.goThere().When(isShown))
}

func (e *elsewhere) AcceptsTab() bool { return true }
func (e *elsewhere) FocusGained()     {}
func (e *elsewhere) FocusLost()       {}
func (e *elsewhere) TypedRune(rune)   {}

func (e *elsewhere) TypedKey(event *fyne.KeyEvent) { kit.Dispatch(e, kit.KeyChord(event)) }

func (e *elsewhere) TypedShortcut(shortcut fyne.Shortcut) {
	kit.Dispatch(e, kit.ShortcutChord(shortcut))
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
