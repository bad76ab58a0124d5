package editor

import (
	"cmp"

	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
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
	e.unlessHeld(func() {
		if err := cmp.Or(action(), e.Outline.leaveTypedLine()); err != nil && e.OnRefused != nil {
			e.OnRefused(err)
		}
		e.Completion.update()
		e.FindBar.showCount()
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
		e.FindBar.search.settle()
		if err := e.area.buffer.Type(string(r)); err != nil {
			return err
		}
		e.Outline.noteTyping()
		e.Completion.wanted = true
		switch r {
		case ':':
			return e.Outline.expandAtColon()
		case ' ':
			return e.Outline.typeOverSign()
		}
		return nil
	})
}

func (e *Editor) press(chord kit.Chord) {
	e.FindBar.search.settle()
	if !e.Completion.takes(chord) && !e.Keys().Run(chord) {
		e.passOn(chord)
	}
}

func (e *Editor) passOn(chord kit.Chord) bool { return e.OnChord != nil && e.OnChord(chord) }

func (e *Editor) erase(motion buffer.Motion) {
	e.act(func() error {
		err := e.area.buffer.Delete(motion)
		if err == nil {
			e.Outline.noteTyping()
		}
		return err
	})
}

func (e *Editor) canEscape() bool { return e.FindBar.open || !e.area.buffer.Selection().Empty() }

func (e *Editor) escape() {
	if e.FindBar.open {
		e.FindBar.close()
	} else {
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
	e.Completion.close()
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

func (e *Editor) viewChanged() { e.Completion.close() }
