package card

import (
	"time"

	"fyne.io/fyne/v2"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// pause is how long after the last key a text of several lines is written, or a
// line is kept, so that a crash cannot take much of it.
const pause = 2 * time.Second

// Input edits one field at a time, on a card or over a node. What was typed is
// written whenever the keyboard leaves it; only Esc drops it.
type Input struct {
	kit.Entry
	OnTyped func()

	clock clockwork.Clock
	timer clockwork.Timer

	field    Field
	written  string
	takeBack func()                           // set while a line is kept
	closed   func(step int, hadKeyboard bool) // nil unless it is open
}

// NewInput makes a hidden input.
func NewInput(clock clockwork.Clock) *Input {
	in := &Input{clock: clock, OnTyped: func() {}}
	in.OnChord = func(chord kit.Chord) bool { return in.Keys().Run(chord) }
	in.OnChanged = func(string) {
		in.writeSoon()
		in.OnTyped()
	}
	in.ExtendBaseWidget(in)
	in.Hide()
	return in
}

// Open starts editing, with a single line selected. closed is called in the
// end, with 1 or -1 if the user has asked for the next or the previous field.
func (in *Input) Open(f Field, closed func(step int, hadKeyboard bool)) {
	in.field, in.written = f, f.Value
	in.MultiLine, in.PlaceHolder, in.Wrapping = f.Lines, f.Example, fyne.TextWrap(fyne.TextTruncateClip)
	if f.Lines {
		in.Wrapping = fyne.TextWrapWord
	}
	in.Show()
	if f.Lines {
		in.SetText(f.Value)
	} else {
		in.SetSelected(f.Value)
	}
	in.closed = closed
	kit.Focus(in)
}

// IsOpen reports whether a field is being edited.
func (in *Input) IsOpen() bool { return in.closed != nil }

// Keys lists the keys of an open input.
func (in *Input) Keys() command.List {
	key := command.Key
	return command.List{
		command.New("Confirm; in a description, a new line", func() { in.confirm(0) }, key(fyne.KeyReturn)).
			When(func() bool { return !in.MultiLine }),
		command.New("Confirm a description", func() { in.confirm(0) }, command.Ctrl(fyne.KeyReturn)).
			When(func() bool { return in.MultiLine }),
		command.New("Confirm, and go to the next field; on a node, indent it", func() { in.confirm(1) }, key(fyne.KeyTab)),
		command.New("Confirm, and go to the previous field; on a node, outdent it", func() { in.confirm(-1) }, command.Shift(fyne.KeyTab)),
		command.New("Cancel", in.cancel, key(fyne.KeyEscape)),
	}
}

// write stores a value, unless that is stored already.
func (in *Input) write(value string) bool {
	if in.unkeep(); value == in.written {
		return true
	}
	// Set first, since writing may lead back here.
	before := in.written
	if in.written = value; !in.field.Write(value) {
		in.written = before
	}
	return in.written == value
}

func (in *Input) unkeep() {
	if takeBack := in.takeBack; takeBack != nil {
		in.takeBack = nil
		takeBack()
	}
}

func (in *Input) writeSoon() {
	if in.timer != nil {
		in.timer.Stop()
	}
	if in.IsOpen() {
		in.timer = in.clock.AfterFunc(pause, func() { kit.Post(in.paused) })
	}
}

func (in *Input) paused() {
	switch {
	case !in.IsOpen():
	case in.MultiLine:
		in.write(in.Text)
	case in.field.Keep != nil:
		if in.unkeep(); in.Text != in.written {
			in.takeBack = in.field.Keep(in.Text)
		}
	}
}

// confirm leaves a refused value there, to be corrected.
func (in *Input) confirm(step int) {
	if in.IsOpen() && in.write(in.Text) {
		in.close(step)
	}
}

// cancel also takes back what a pause has written.
func (in *Input) cancel() {
	if in.IsOpen() {
		in.write(in.field.Value)
		in.close(0)
	}
}

// Finish writes what was typed, if anything, and closes the input in any case.
func (in *Input) Finish() {
	if in.IsOpen() {
		in.write(in.Text)
		in.close(0)
	}
}

// Drop closes the input without writing.
func (in *Input) Drop() { in.close(0) }

func (in *Input) close(step int) {
	closed, hadKeyboard := in.closed, in.hasKeyboard()
	if closed == nil {
		return
	}
	in.closed, in.takeBack = nil, nil
	in.writeSoon()
	closed(step, hadKeyboard)
	if !in.IsOpen() {
		in.Hide()
	}
}

func (in *Input) hasKeyboard() bool {
	canvas := kit.CanvasOf(in)
	return canvas != nil && (canvas.Focused() == in || canvas.Focused() == nil || canvas.Overlays().Top() != nil)
}

// FocusLost implements fyne.Focusable. If only the window has lost the keyboard,
// the input stays open for when the user comes back with something to paste.
// Fyne tells which of the two it is only afterwards.
func (in *Input) FocusLost() {
	in.Entry.FocusLost()
	kit.Post(func() {
		if !in.hasKeyboard() {
			in.Finish()
		} else if in.IsOpen() {
			in.write(in.Text)
		}
	})
}

// AcceptsTab implements fyne.Tabbable.
func (in *Input) AcceptsTab() bool { return true }
