package editor

import (
	"runtime"

	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/kit"
)

// The keys that move the caret and those that delete, as the system has them.
var moveKeys, deleteKeys = motionKeys(runtime.GOOS)

func motionKeys(system string) (moves, deletions map[kit.Chord]buffer.Motion) {
	type text = *buffer.Snapshot
	toStart := func(text, int) int { return 0 }
	toEnd := func(s text, _ int) int { return s.Len() }
	word := kit.Ctrl
	if system == "darwin" {
		word = kit.Alt
	}
	moves = map[kit.Chord]buffer.Motion{
		{Key: fyne.KeyLeft}: text.PrevChar, {Mod: word, Key: fyne.KeyLeft}: text.PrevWord,
		{Key: fyne.KeyRight}: text.NextChar, {Mod: word, Key: fyne.KeyRight}: text.NextWord,
		{Key: fyne.KeyHome}: text.Home, {Mod: kit.Ctrl, Key: fyne.KeyHome}: toStart,
		{Key: fyne.KeyEnd}: text.End, {Mod: kit.Ctrl, Key: fyne.KeyEnd}: toEnd,
	}
	deletions = map[kit.Chord]buffer.Motion{
		{Key: fyne.KeyBackspace}: text.PrevChar, {Mod: word, Key: fyne.KeyBackspace}: text.PrevWord,
		{Key: fyne.KeyDelete}: text.NextChar, {Mod: word, Key: fyne.KeyDelete}: text.NextWord,
	}
	if system == "darwin" {
		for key, motion := range map[fyne.KeyName]buffer.Motion{
			fyne.KeyLeft: text.Home, fyne.KeyRight: text.End, fyne.KeyUp: toStart, fyne.KeyDown: toEnd,
		} {
			moves[kit.Chord{Mod: kit.Ctrl, Key: key}] = motion
		}
		deletions[kit.Chord{Mod: kit.Ctrl, Key: fyne.KeyBackspace}] = text.Home
	}
	return moves, deletions
}

func withoutShift(chord kit.Chord) kit.Chord {
	return kit.Chord{Mod: chord.Mod &^ kit.Shift, Key: chord.Key}
}

// navigation returns what a key does that moves the caret, or nil. With Shift it selects.
func (a *area) navigation(chord kit.Chord) func() {
	extend, chord := chord.Mod&kit.Shift != 0, withoutShift(chord)
	start, end := a.buffer.Selection().Range()
	switch collapse := start < end && !extend; {
	case collapse && chord == kit.Key(fyne.KeyLeft):
		return func() { a.buffer.MoveTo(start, false) }
	case collapse && chord == kit.Key(fyne.KeyRight):
		return func() { a.buffer.MoveTo(end, false) }
	case chord == kit.Key(fyne.KeyUp):
		return func() { a.buffer.MoveLines(-1, extend) }
	case chord == kit.Key(fyne.KeyDown):
		return func() { a.buffer.MoveLines(1, extend) }
	case chord == kit.Key(fyne.KeyPageUp):
		return func() { a.movePage(-1, extend) }
	case chord == kit.Key(fyne.KeyPageDown):
		return func() { a.movePage(1, extend) }
	case moveKeys[chord] != nil:
		return func() { a.buffer.Move(moveKeys[chord], extend) }
	}
	return nil
}

// movePage moves the view along, so that the caret keeps its place on the screen.
func (a *area) movePage(direction int, extend bool) {
	lines := direction * a.pageLines()
	a.scrollBy(0, float64(lines))
	a.buffer.MoveLines(lines, extend)
}

func (a *area) pageLines() int { return max(1, int(a.geometry().rows())-1) }

func (a *area) selectAll() { a.buffer.Select(buffer.Selection{Caret: a.text().Len()}) }

func (a *area) copySelection() {
	if !a.buffer.Selection().Empty() {
		fyne.CurrentApp().Clipboard().SetContent(a.buffer.SelectedText())
	}
}
