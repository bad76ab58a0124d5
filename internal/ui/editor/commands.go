package editor

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
)

// command is act for what ends a completion.
func (e *Editor) command(action func() error) {
	e.act(func() error {
		e.Completion.close()
		return action()
	})
}

// Undo takes back the latest step.
func (e *Editor) Undo() { e.travel((*buffer.Buffer).Undo) }

// Redo makes the step again that was last undone.
func (e *Editor) Redo() { e.travel((*buffer.Buffer).Redo) }

func (e *Editor) travel(step func(*buffer.Buffer) error) {
	e.command(func() error {
		e.typedIn = nowhere // or an undone short id would expand again
		return step(e.area.buffer)
	})
}

// Copy puts the selection on the clipboard.
func (e *Editor) Copy() { e.unlessHeld(e.area.copySelection) }

// Cut moves the selection to the clipboard.
func (e *Editor) Cut() {
	e.command(func() error {
		e.area.copySelection()
		return e.area.buffer.Insert("")
	})
}

// Paste puts the clipboard's text in place of the selection.
func (e *Editor) Paste() { e.unlessHeld(func() { e.paste(fyne.CurrentApp().Clipboard().Content()) }) }

func (e *Editor) paste(text string) {
	e.command(func() error {
		if text == "" { // a clipboard without text, a picture for one, must not wipe the selection
			return nil
		}
		return e.area.buffer.Insert(text)
	})
}

// SelectAll selects the whole text, and leaves the view where it is.
func (e *Editor) SelectAll() {
	e.actInPlace(func() error {
		e.area.selectAll()
		return nil
	})
}

// RevealCaret scrolls to the caret, for after an edit that others made through the buffer.
func (e *Editor) RevealCaret() { e.move(func() { e.area.jumpTo(e.area.buffer.Selection()) }) }

// GoToLine puts the caret behind the indentation of a line, counted from 1, or
// of the nearest that there is. The keyboard stays where it is.
func (e *Editor) GoToLine(number int) {
	e.command(func() error {
		e.jumpToLine(number - 1)
		return nil
	})
}

func (e *Editor) jumpToLine(line int) {
	text := e.area.text()
	line = max(0, min(line, text.LineCount()-1))
	start := text.LineStart(line)
	// At the label, since typing before the sign and the box would make them a part of it.
	item := notation.LineAt(lineHead(text, start, text.LineEnd(line)), 0)
	e.area.jumpTo(buffer.At(start + item.Head().End))
}

// DuplicateLine copies the caret's line, or the selected ones, to below.
func (e *Editor) DuplicateLine() { e.command(func() error { return e.area.buffer.DuplicateLines() }) }

// DeleteLine removes the caret's line, or the selected ones.
func (e *Editor) DeleteLine() {
	e.command(func() error {
		e.typedIn = nowhere
		return e.area.buffer.DeleteLines()
	})
}

// breakLine is Enter without continuing anything.
func (e *Editor) breakLine() { e.command(func() error { return e.area.buffer.Insert("\n") }) }
