package diagram

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Keys lists the keys that work while the pane has the keyboard. They win over the window's.
func (p *Pane) Keys() command.List { return p.keys }

func (p *Pane) newKeys() command.List {
	w, key, shift := p.walker, command.Key, command.Shift
	towards := func(x, y float32) func() { return func() { w.towards(scene.Point{X: x, Y: y}) } }
	return command.List{
		command.New("The previous node", w.previous, key(fyne.KeyUp)),
		command.New("The next node", w.next, key(fyne.KeyDown)),
		command.New("Fold the node, or go to its parent", w.outwards, key(fyne.KeyLeft)),
		command.New("Unfold the node, or go to its first child", w.inwards, key(fyne.KeyRight)),
		command.New("The nearest node above", towards(0, -1), shift(fyne.KeyUp)),
		command.New("The nearest node below", towards(0, 1), shift(fyne.KeyDown)),
		command.New("The nearest node on the left", towards(-1, 0), shift(fyne.KeyLeft)),
		command.New("The nearest node on the right", towards(1, 0), shift(fyne.KeyRight)),
		command.New("The first node", func() { p.visit(0) }, key(fyne.KeyHome)),
		command.New("The last node", func() { p.visit(len(p.shown.Nodes) - 1) }, key(fyne.KeyEnd)),
		command.New("Scroll up", func() { p.viewport.turnPage(1) }, key(fyne.KeyPageUp)),
		command.New("Scroll down", func() { p.viewport.turnPage(-1) }, key(fyne.KeyPageDown)),
		command.New("Open or close the card", p.card.toggle, key(fyne.KeySpace)),
		command.New("Go to the node's line in the text", p.goToSelected, key(fyne.KeyReturn)),
		command.New("Delete the node with all below it", p.deleteSelected, key(fyne.KeyDelete)),
		command.New("The node's menu", p.ShowNodeMenu, key(desktop.KeyMenu), shift(fyne.KeyF10)),
		command.New("Cancel a drag, close the card, or end the filter", p.dismiss, key(fyne.KeyEscape)),
		// It would land in the middle of the node's line.
		command.New("Paste is refused", func() { p.OnRefused(i18n.T("diagram.notForTyping")) }, command.Ctrl(fyne.KeyV)),
	}
}

// FocusGained implements fyne.Focusable.
func (p *Pane) FocusGained() {
	p.surface.focused = true
	p.repaint()
}

// FocusLost implements fyne.Focusable.
func (p *Pane) FocusLost() {
	p.surface.focused = false
	p.cancelGesture()
	p.repaint()
}

// AcceptsTab implements fyne.Tabbable: as in the text, Tab indents.
func (p *Pane) AcceptsTab() bool { return true }

// TypedRune implements fyne.Focusable.
func (p *Pane) TypedRune(r rune) {
	switch r {
	case '+', '=':
		p.ZoomIn()
	case '-':
		p.ZoomOut()
	case ' ': // it comes as a key too
	default:
		p.OnRefused(i18n.T("diagram.notForTyping"))
	}
}

// TypedKey implements fyne.Focusable.
func (p *Pane) TypedKey(event *fyne.KeyEvent) { p.typedChord(kit.KeyChord(event)) }

// TypedShortcut implements fyne.Shortcutable.
func (p *Pane) TypedShortcut(shortcut fyne.Shortcut) { p.typedChord(kit.ShortcutChord(shortcut)) }

func (p *Pane) typedChord(chord kit.Chord) {
	if !p.keys.Run(chord) {
		p.OnChord(chord)
	}
}

// dismiss ends the innermost thing that is going on.
func (p *Pane) dismiss() {
	switch {
	case p.gesture == dragging:
		p.cancelGesture()
	case p.card.Visible():
		p.card.Hide()
	case len(p.selection.Marked) > 0:
		p.selection.unmark()
	case p.builder.narrowing.tried != none:
		whatIf{p}.try(none)
	default:
		p.Filters().Clear()
	}
}

// NextStation selects the station after the selected node, or the first.
func (p *Pane) NextStation() { p.stepStation(1) }

// PreviousStation selects the station before the selected node, or the last.
func (p *Pane) PreviousStation() { p.stepStation(-1) }

func (p *Pane) stepStation(step int) {
	if !p.walker.stepStation(step) {
		p.OnRefused(i18n.T("diagram.noStation"))
	}
	p.card.update()
}
