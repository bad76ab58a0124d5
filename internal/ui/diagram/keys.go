package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Keys lists the keys that work while the pane has the keyboard. They win over the window's.
func (p *Pane) Keys() command.List {
	return slices.Concat(p.walkingKeys(), p.openingKeys(), p.clipboardKeys())
}

// CardKeys lists the keys of the card, while it has the keyboard.
func (p *Pane) CardKeys() command.List { return p.card.Keys() }

// InputKeys lists the keys of a label or a field that is being typed.
func (p *Pane) InputKeys() command.List { return p.Labels.input.Keys() }

// openingKeys are at the top of a node's menu, and clipboardKeys at its end.
func (p *Pane) openingKeys() command.List {
	key := command.Key
	return command.List{
		command.New(i18n.T("card.rename"), p.Labels.Rename, key(fyne.KeyF2)).In(command.NodeMenu),
		command.New(i18n.T("diagram.details"), p.card.enter, command.Alt(fyne.KeyReturn)).In(command.NodeMenu),
		command.New(i18n.T("diagram.goToLine"), p.Select.goToSelected, key(fyne.KeyReturn)).In(command.NodeMenu),
	}
}

func (p *Pane) clipboardKeys() command.List {
	n, ctrl := p.Nodes, command.Ctrl
	ofSelection := func(run func()) func() {
		return func() {
			if p.HasSelection() {
				run()
			}
		}
	}
	return command.List{
		command.New(i18n.T("command.cut"), ofSelection(n.Cut), ctrl(fyne.KeyX)).When(p.canEdit).In(command.NodeMenu),
		command.New(i18n.T("command.copy"), ofSelection(n.Copy), ctrl(fyne.KeyC)).In(command.NodeMenu),
		command.New(i18n.T("command.paste"), n.Paste, ctrl(fyne.KeyV)).When(p.canEdit).In(command.NodeMenu),
		command.New(i18n.T("diagram.delete"), ofSelection(n.Delete), command.Key(fyne.KeyDelete)).When(p.canEdit).In(command.NodeMenu),
	}
}

func (p *Pane) walkingKeys() command.List {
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
		command.New("The first node", func() { p.Select.visit(0) }, key(fyne.KeyHome)),
		command.New("The last node", func() { p.Select.visit(len(p.shown.Nodes) - 1) }, key(fyne.KeyEnd)),
		command.New("Scroll up", func() { p.viewport.turnPage(1) }, key(fyne.KeyPageUp)),
		command.New("Scroll down", func() { p.viewport.turnPage(-1) }, key(fyne.KeyPageDown)),
		command.New("Open or close the card", p.card.toggle, key(fyne.KeySpace)),
		command.New("Select the previous node too", func() { p.Select.selectUpTo(p.selection.Selected - 1) }, command.CtrlShift(fyne.KeyUp)),
		command.New("Select the next node too", func() { p.Select.selectUpTo(p.selection.Selected + 1) }, command.CtrlShift(fyne.KeyDown)),
		command.New("The node's menu", p.Menus.showNodeMenu, key(desktop.KeyMenu), shift(fyne.KeyF10)).When(p.HasSelection),
		command.New("Cancel a drag, close the card, or end the filter", p.dismiss, key(fyne.KeyEscape)),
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
	if p.typeahead.HoldsRune(r) {
		return
	}
	switch r {
	case '+', '=':
		p.Zoom.In()
	case '-':
		p.Zoom.Out()
	case ' ': // it comes as a key too
	default:
		if len(p.shown.Plan.Facts) > 0 || !p.canEdit() {
			p.OnRefused(i18n.T("card.notForTyping"))
		} else if p.Labels.AddSibling(); p.Labels.input.IsOpen() { // an empty plan asks to be typed
			p.Labels.input.TypedRune(r)
		}
	}
}

// TypedKey implements fyne.Focusable.
func (p *Pane) TypedKey(event *fyne.KeyEvent) { p.TypedChord(kit.KeyChord(event)) }

// TypedShortcut implements fyne.Shortcutable.
func (p *Pane) TypedShortcut(shortcut fyne.Shortcut) { p.TypedChord(kit.ShortcutChord(shortcut)) }

// TypedChord implements kit.ChordTaker.
func (p *Pane) TypedChord(chord kit.Chord) {
	if p.typeahead.HoldsChord(chord) || p.Keys().Run(chord) || p.OnChord(chord) {
		return
	}
	if _, bound := p.clipboardKeys().Bound(chord); bound {
		p.OnRefused(i18n.T("diagram.viewOnly"))
	}
}

// dismiss ends the innermost thing that is going on.
func (p *Pane) dismiss() {
	switch {
	case p.gesture == dragging:
		p.cancelGesture()
	case p.card.Visible():
		p.card.Close()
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
	p.card.follow()
}
