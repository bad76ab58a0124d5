package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// ChordTaker is a widget that can be given a chord as it is, whatever modifiers are held now.
type ChordTaker interface {
	TypedChord(Chord)
}

// SendChord types a chord into a widget.
func SendChord(to fyne.Focusable, chord Chord) {
	if taker, ok := to.(ChordTaker); ok {
		taker.TypedChord(chord)
	} else if chord.Mod&^Shift == 0 {
		to.TypedKey(&fyne.KeyEvent{Name: chord.Key})
	} else if taker, ok := to.(fyne.Shortcutable); ok {
		taker.TypedShortcut(&desktop.CustomShortcut{KeyName: chord.Key, Modifier: chord.Mod})
	}
}

// Typeahead keeps the keys that come while a widget is not ready for them, so
// that a quick typist gets what a slow one gets.
type Typeahead struct {
	Widget fyne.Focusable // which gets them unless another has the keyboard by then
	Ready  func() bool

	held      []func(fyne.Focusable)
	replaying bool
}

// HoldsRune keeps a character if it must wait, and reports whether it did.
func (t *Typeahead) HoldsRune(r rune) bool {
	return t.holds(func(to fyne.Focusable) { to.TypedRune(r) })
}

// HoldsChord keeps a key if it must wait, and reports whether it did.
func (t *Typeahead) HoldsChord(chord Chord) bool {
	return t.holds(func(to fyne.Focusable) { SendChord(to, chord) })
}

func (t *Typeahead) holds(key func(fyne.Focusable)) bool {
	if t.Ready() && (len(t.held) == 0 || t.replaying) {
		return false
	}
	if t.replaying { // it was the first in line, and stays that
		t.held, t.replaying = append([]func(fyne.Focusable){key}, t.held...), false
	} else {
		t.held = append(t.held, key)
	}
	return true
}

// Replay types the kept keys into whatever has the keyboard, until one must wait again.
func (t *Typeahead) Replay(canvas fyne.Canvas) {
	if t.replaying {
		return
	}
	for t.replaying = true; t.replaying && len(t.held) > 0; {
		key, to := t.held[0], t.Widget
		if t.held = t.held[1:]; canvas != nil && canvas.Focused() != nil {
			to = canvas.Focused()
		}
		key(to)
	}
	t.replaying = false
}

// Drop forgets the kept keys.
func (t *Typeahead) Drop() { t.held = nil }
