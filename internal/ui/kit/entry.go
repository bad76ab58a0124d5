package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Entry is a one-line field that does not swallow the window's keys.
type Entry struct {
	widget.Entry

	// OnChord sees each key first and tells whether it took it.
	OnChord func(Chord) bool
}

// NewEntry makes an empty field.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder = placeholder
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// SetSelected sets the text and selects it, so that typing replaces it.
func (e *Entry) SetSelected(text string) {
	e.SetText(text)
	e.Entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	if !e.offer(KeyChord(event)) {
		e.Entry.TypedKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if !e.offer(ShortcutChord(shortcut)) {
		e.Entry.TypedShortcut(shortcut)
	}
}

// TypedChord implements ChordTaker. Shift may be down by now for a later key, and must not count.
func (e *Entry) TypedChord(chord Chord) {
	if !e.offer(chord) {
		SendChord(&e.Entry, chord)
	}
}

func (e *Entry) offer(chord Chord) bool {
	if e.OnChord != nil && e.OnChord(chord) {
		return true
	}
	return !editsField(chord) && Dispatch(e, chord)
}

// editsField tells the keys that mean something in a field, whatever else they are bound to.
func editsField(chord Chord) bool {
	switch chord.Key {
	case fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd, fyne.KeyBackspace, fyne.KeyDelete, fyne.KeySpace:
		return true
	case fyne.KeyA, fyne.KeyC, fyne.KeyV, fyne.KeyX, fyne.KeyY, fyne.KeyZ:
		return chord.Mod&^Shift == Ctrl
	}
	return false
}

// MouseDown implements desktop.Mouseable. The middle button pastes at the pointer.
func (e *Entry) MouseDown(event *desktop.MouseEvent) {
	e.Entry.MouseDown(event)
	if event.Button == desktop.MouseButtonTertiary && Selected() != "" {
		e.Entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: selected})
	}
}
