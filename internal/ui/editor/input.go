package editor

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/ui/kit"
)

// act runs something that may change the text or move the caret, and then
// brings the caret into view.
func (e *Editor) act(action func() error) {
	e.actInPlace(func() error {
		err := action()
		if err == nil {
			e.area.reveal(e.area.caret())
		}
		return err
	})
}

// actInPlace is act without scrolling.
func (e *Editor) actInPlace(action func() error) {
	e.inTurn(func() {
		if err := cmp.Or(action(), e.leaveTypedLine()); err != nil && e.OnRefused != nil {
			e.OnRefused(err)
		}
		e.completion.update()
		e.find.showCount()
		e.area.hideNote()
		e.area.wakeCaret()
		e.reportCaret()
	})
}

// move is act for what cannot fail.
func (e *Editor) move(action func()) {
	e.act(func() error {
		action()
		return nil
	})
}

func (e *Editor) typeRune(r rune) {
	e.act(func() error {
		e.find.search.settle()
		if err := e.area.buffer.Type(string(r)); err != nil {
			return err
		}
		e.noteTyping()
		e.completion.wanted = true
		switch r {
		case ':':
			return e.expandAtColon()
		case ' ':
			return e.typeOverSign()
		}
		return nil
	})
}

func (e *Editor) press(chord kit.Chord) {
	e.find.search.settle()
	if !e.completion.takes(chord) && (e.OnChord == nil || !e.OnChord(chord)) {
		e.obey(chord)
	}
}

// obey does what a key means in any text, whatever the window binds.
func (e *Editor) obey(chord kit.Chord) {
	if navigate := e.area.navigation(chord); navigate != nil {
		e.completion.close()
		e.move(navigate)
	} else if motion := deleteKeys[withoutShift(chord)]; motion != nil {
		e.act(func() error {
			err := e.area.buffer.Delete(motion)
			if err == nil {
				e.noteTyping()
			}
			return err
		})
	} else if command := plainKeys[chord]; command != nil {
		command(e)
	}
}

var plainKeys = map[kit.Chord]func(*Editor){
	{Key: fyne.KeyReturn}:                 (*Editor).enter,
	{Mod: kit.Shift, Key: fyne.KeyReturn}: (*Editor).breakLine,
	{Key: fyne.KeyTab}:                    (*Editor).Indent,
	{Mod: kit.Shift, Key: fyne.KeyTab}:    (*Editor).Outdent,
	{Key: fyne.KeyEscape}:                 (*Editor).escape,
	{Key: desktop.KeyMenu}:                (*Editor).menuAtCaret,
	{Mod: kit.Shift, Key: fyne.KeyF10}:    (*Editor).menuAtCaret,

	// Shift+Insert, Ctrl+Insert and Shift+Delete arrive as the first three.
	{Mod: kit.Ctrl, Key: fyne.KeyV}:             (*Editor).Paste,
	{Mod: kit.Ctrl, Key: fyne.KeyC}:             (*Editor).Copy,
	{Mod: kit.Ctrl, Key: fyne.KeyX}:             (*Editor).Cut,
	{Mod: kit.Ctrl, Key: fyne.KeyA}:             (*Editor).SelectAll,
	{Mod: kit.Ctrl, Key: fyne.KeyZ}:             (*Editor).Undo,
	{Mod: kit.Ctrl, Key: fyne.KeyY}:             (*Editor).Redo,
	{Mod: kit.Ctrl | kit.Shift, Key: fyne.KeyZ}: (*Editor).Redo,
}

func (e *Editor) escape() {
	if e.find.open {
		e.find.close()
	} else if !e.area.buffer.Selection().Empty() {
		e.move(func() { e.area.buffer.MoveTo(e.area.caret(), false) })
	}
}

func (e *Editor) menuAtCaret() {
	e.area.reveal(e.area.caret())
	at, height := e.area.cellAt(e.area.caret())
	e.showMenu(fyne.CurrentApp().Driver().AbsolutePositionForObject(e.area).Add(at).AddXY(0, height))
}

// pointed is not held back: a click means a place in the text that is shown now.
func (e *Editor) pointed(action func()) {
	if e.holding {
		return
	}
	e.completion.close()
	e.actInPlace(func() error {
		action()
		return nil
	})
}

func (e *Editor) showMenu(at fyne.Position) {
	if e.OnMenu != nil {
		e.OnMenu(at)
	}
}

func (e *Editor) zoom(step int) {
	if e.OnZoom != nil {
		e.OnZoom(step)
	}
}

func (e *Editor) viewChanged() { e.completion.close() }
