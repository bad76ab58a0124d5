package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Keys lists the keys that work while the text has the keyboard. They win over the window's.
func (e *Editor) Keys() command.List { return e.keysOn(command.System) }

func (e *Editor) keysOn(system string) command.List {
	keys := motions{e.area}.keys(system, func(motion func()) {
		e.Completion.close()
		e.move(motion)
	})
	erase := func(label string, motion buffer.Motion, mod fyne.KeyModifier, key fyne.KeyName) command.Command {
		return command.New(label, func() { e.erase(motion) }, kit.Chord{Mod: mod, Key: key}, kit.Chord{Mod: mod | kit.Shift, Key: key})
	}
	type text = *buffer.Snapshot
	keys = append(keys,
		erase("Delete the character before", text.PrevChar, 0, fyne.KeyBackspace),
		erase("Delete the word before", text.PrevWord, wordModifier(system), fyne.KeyBackspace),
		// Shift+Delete arrives as Ctrl+X.
		command.New("Delete the character after", func() { e.erase(text.NextChar) }, command.Key(fyne.KeyDelete)),
		erase("Delete the word after", text.NextWord, wordModifier(system), fyne.KeyDelete),
		command.New("Start the next node", e.Outline.enter, command.Key(fyne.KeyReturn)),
		command.New("Start a plain new line", e.breakLine, command.Shift(fyne.KeyReturn)),
		command.New("Close the find bar, or end the selection", e.escape, command.Key(fyne.KeyEscape)).When(e.canEscape),
		command.New("Open the menu", e.menuAtCaret, command.Key(desktop.KeyMenu), command.Shift(fyne.KeyF10)),
	)
	if system == "darwin" {
		keys = append(keys, erase("Delete to the start of the line", text.Home, kit.Ctrl, fyne.KeyBackspace))
	}
	return keys
}

func wordModifier(system string) fyne.KeyModifier {
	if system == "darwin" {
		return kit.Alt
	}
	return kit.Ctrl
}

// motions move the caret of an area.
type motions struct{ area *area }

// keys lists the keys that move the caret, as the system has them. With
// Shift they select. Each motion is handed to run.
func (m motions) keys(system string, run func(motion func())) (keys command.List) {
	add := func(where string, move func(extend bool), chords ...kit.Chord) {
		shifted := slices.Clone(chords)
		for i := range shifted {
			shifted[i].Mod |= kit.Shift
		}
		keys = append(keys,
			command.New("Go "+where, func() { run(func() { move(false) }) }, chords...),
			command.New("Select "+where, func() {
				run(func() { move(true) })
				m.area.offerSelection()
			}, shifted...))
	}
	by := func(motion buffer.Motion) func(bool) { return func(extend bool) { m.move(motion, extend) } }
	orOnMac := func(chord kit.Chord, withCmd fyne.KeyName) []kit.Chord {
		if system == "darwin" {
			return []kit.Chord{command.Ctrl(withCmd), chord}
		}
		return []kit.Chord{chord}
	}
	type text = *buffer.Snapshot
	add("left", func(extend bool) { m.moveSideways(-1, extend) }, command.Key(fyne.KeyLeft))
	add("right", func(extend bool) { m.moveSideways(1, extend) }, command.Key(fyne.KeyRight))
	add("a word left", by(text.PrevWord), kit.Chord{Mod: wordModifier(system), Key: fyne.KeyLeft})
	add("a word right", by(text.NextWord), kit.Chord{Mod: wordModifier(system), Key: fyne.KeyRight})
	add("up", func(extend bool) { m.moveRows(-1, extend) }, command.Key(fyne.KeyUp))
	add("down", func(extend bool) { m.moveRows(1, extend) }, command.Key(fyne.KeyDown))
	add("a page up", func(extend bool) { m.movePage(-1, extend) }, command.Key(fyne.KeyPageUp))
	add("a page down", func(extend bool) { m.movePage(1, extend) }, command.Key(fyne.KeyPageDown))
	add("to the start of the line", by(text.Home), orOnMac(command.Key(fyne.KeyHome), fyne.KeyLeft)...)
	add("to the end of the line", by(text.End), orOnMac(command.Key(fyne.KeyEnd), fyne.KeyRight)...)
	add("to the start of the text", by(func(text, int) int { return 0 }), orOnMac(command.Ctrl(fyne.KeyHome), fyne.KeyUp)...)
	add("to the end of the text", by(func(s text, _ int) int { return s.Len() }), orOnMac(command.Ctrl(fyne.KeyEnd), fyne.KeyDown)...)
	return keys
}

// moveSideways goes one character on, or to that end of the selection.
func (m motions) moveSideways(direction int, extend bool) {
	start, end := m.area.buffer.Selection().Range()
	switch collapse := start < end && !extend; {
	case collapse && direction < 0:
		m.area.buffer.MoveTo(start, false)
	case collapse:
		m.area.buffer.MoveTo(end, false)
	case direction < 0:
		m.move((*buffer.Snapshot).PrevChar, extend)
	default:
		m.move((*buffer.Snapshot).NextChar, extend)
	}
}

// move steps over a fold that the motion leads into, unless that ends the text.
func (m motions) move(motion buffer.Motion, extend bool) {
	text := m.area.text()
	offset := motion(text, m.area.caret())
	if one, found := m.area.folds.around(text.LineAt(offset)); found && text.LineAt(offset) > one.head {
		if offset < m.area.caret() {
			offset = text.LineEnd(one.head)
		} else if one.last+1 < text.LineCount() {
			offset = text.LineStart(one.last + 1)
		}
	}
	m.area.buffer.MoveTo(offset, extend)
}

// moveRows moves the caret down, or up if negative. Beyond the first or last row it goes to that row's far end.
func (m motions) moveRows(rows int, extend bool) {
	g := m.area.geometry()
	from, x := g.place(m.area.caret())
	m.area.buffer.MoveVertically(x, extend, func(x int) int {
		to := g.advance(from, float64(rows))
		switch {
		case rows < 0 && g.distance(to, from, float64(-rows)) < float64(-rows):
			return 0
		case to == g.bottom():
			return g.text.LineEnd(m.area.folds.showing(g.text.LineCount() - 1))
		}
		return g.offsetIn(to, x)
	})
}

// movePage moves the view along, so that the caret keeps its place on the screen.
func (m motions) movePage(direction int, extend bool) {
	lines := direction * m.area.pageLines()
	m.area.scrollBy(0, float64(lines))
	m.moveRows(lines, extend)
}

func (a *area) pageLines() int { return max(1, int(a.geometry().rows())-1) }

func (a *area) selectAll() { a.buffer.Select(buffer.Selection{Caret: a.text().Len()}) }

func (a *area) copySelection() {
	if !a.buffer.Selection().Empty() {
		fyne.CurrentApp().Clipboard().SetContent(a.buffer.SelectedText())
	}
}
