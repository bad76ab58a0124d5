package diagram

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// This file says what the mouse's gestures do.

// clickPart is the table of what a click on a named part does. A view with a new kind of part adds a case.
func (p *Pane) clickPart(part *view.Part) {
	switch part.Name {
	case view.FoldPart:
		p.toggleFold(part.Node)
	default:
		p.clickNode(part.Node)
	}
}

func (p *Pane) click(h hit, _ fyne.KeyModifier) {
	if h.part != nil {
		p.clickPart(h.part)
	} else {
		p.clickNode(h.node)
	}
}

func (p *Pane) clickNode(shown int) {
	if p.selection.unmark(); shown == none {
		p.card.Hide()
		return
	}
	p.selectShown(shown)
	p.card.open()
}

func (p *Pane) doubleClick(h hit) {
	if h.node != none {
		p.goToSelected()
	}
}

func (p *Pane) rightClick(h hit, at fyne.Position) {
	if h.node == none {
		kit.ShowMenu(kit.CanvasOf(p), at, p.paneMenu())
		return
	}
	p.card.Hide()
	p.selectShown(h.node)
	kit.ShowMenu(kit.CanvasOf(p), at, p.nodeMenu(h.node))
}

// point marks the node under the pointer. It shows a part's tip, or the label of a node too small to read.
func (p *Pane) point(h hit) {
	if !p.selection.set(&p.selection.Pointed, h.node) && h.part == p.selection.pointedPart {
		return
	}
	p.selection.pointedPart = h.part
	kit.HideTooltip()
	show := func(tip string, at scene.Rect) {
		box := p.viewport.place(at)
		kit.ShowTooltip(tip, onCanvas(p, box.Min), fyne.NewSize(box.Width(), box.Height()+12))
	}
	switch {
	case h.part != nil && h.part.Tip != "":
		show(h.part.Tip, h.part.Box)
	case h.node != none && p.viewport.camera.zoom < leastReadable:
		show(p.shown.Source(h.node).Label, p.shown.Nodes[h.node].Box)
	}
}

func (p *Pane) beginDrag(h hit, _ fyne.Position, _ fyne.KeyModifier) bool {
	if h.node == none || !p.editor.allowed || p.shown.Page {
		return false
	}
	p.selection.Pointed = none
	p.card.Hide()
	p.drag.carry(h.node)
	return true
}

func (p *Pane) endDrag() {
	carried, drop := p.drag.node, p.drag.drop
	p.drag.stop()
	if drop.target == none || drop.target == carried {
		return
	}
	p.editor.edit(p.shown.edition, p.shown.Nodes[carried].Index, caretFollows, func(text string, line int) (outline.Change, error) {
		return outline.Move(text, line, p.shown.Source(drop.target).Line, drop.place)
	})
}

// followPressed keeps hold of the pressed node in a new picture, unless that node has changed.
func (p *Pane) followPressed(old *picture) {
	m := p.mouse
	if m.gesture == idle || m.gesture == panning || m.pressedOn.node == none {
		return
	}
	now := p.shown.Showing(p.shown.since.unchanged(old.Nodes[m.pressedOn.node].Index))
	if m.pressedOn.node = now; m.pressedOn.part != nil {
		part := *m.pressedOn.part
		part.Node, m.pressedOn.part = now, &part
	}
	switch {
	case now == none && m.gesture == dragging:
		p.OnRefused(i18n.T("diagram.textMovedOn"))
		fallthrough
	case now == none:
		m.cancelGesture()
	case m.gesture == dragging:
		p.drag.node = now
		p.drag.moveTo(m.at)
	}
}

func (p *Pane) takeKeyboard() { kit.Focus(p) }

// keepKeyboard undoes what Fyne does when a drag ends outside the window: it drops the focus.
func (p *Pane) keepKeyboard() {
	if canvas := kit.CanvasOf(p); canvas != nil && canvas.Focused() == nil {
		canvas.Focus(p)
	}
}
