package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// This file says what the mouse's gestures do.

// clickPart is the table of what a click on a named part does. A view with a new kind of part adds a case.
func (p *Pane) clickPart(part *view.Part) {
	switch part.Name {
	case view.FoldPart:
		p.Folds.toggle(part.Node)
	case handlePart:
		p.selectAll([]int{part.Node})
		p.AddChild()
	case view.StatusPart, view.SizePart, view.PeoplePart:
		p.editPart(part)
	case view.ClosePart, view.GroupPart, view.SortPart, view.StatePart, view.ReasonPart:
		p.Planning.clickPart(part)
	default:
		p.clickNode(part.Node)
	}
}

// editPart edits a field of a part's node, and of the others that are selected with it.
func (p *Pane) editPart(part *view.Part) {
	p.card.Close()
	if !p.selectForMenu(part.Node) || !p.canEdit() {
		return
	}
	box := p.viewport.place(part.Box)
	switch below := onCanvas(p, box.Min).AddXY(0, box.Height()); {
	case part.Name == view.StatusPart:
		p.showMenu(below, p.choices(StatusRow))
	case part.Name == view.SizePart && p.shown.Source(part.Node).Schedule().HasDays: // its size says nothing
		p.card.open()
		p.card.Edit("days")
	case part.Name == view.SizePart:
		p.showMenu(below, p.choices(SizeRow))
	default:
		p.showMenu(below, p.guarded(p.Planning.owners(p.shown.Nodes[part.Node].Index)))
	}
}

// selectForMenu selects a node, and keeps the others if it is one of several. It reports whether that worked.
func (p *Pane) selectForMenu(shown int) bool {
	if !p.selection.has(shown) {
		p.selection.unmark()
	}
	p.selectShown(shown)
	return p.selection.Selected == shown
}

func (p *Pane) click(h hit, held fyne.KeyModifier) {
	switch all := slices.Clone(p.selection.all()); {
	case h.node != none && held&kit.Ctrl != 0 && slices.Contains(all, h.node):
		p.selectAll(slices.DeleteFunc(all, func(shown int) bool { return shown == h.node }))
	case h.node != none && held&kit.Ctrl != 0:
		p.selectAll(append([]int{h.node}, all...))
	case h.node != none && held&kit.Shift != 0:
		p.selectUpTo(h.node)
	case h.part != nil:
		p.clickPart(h.part)
	default:
		p.clickNode(h.node)
	}
}

func (p *Pane) clickNode(shown int) {
	if p.selection.unmark(); shown == none {
		p.card.Close()
		return
	}
	p.selectShown(shown)
	p.card.openByClick()
}

// doubleClick edits a label. Where that is not allowed, it goes to the node's line.
func (p *Pane) doubleClick(h hit) {
	switch {
	case h.node != none && p.canEdit():
		p.Rename()
	case h.node != none:
		p.goToSelected()
	case len(p.shown.Plan.Facts) == 0 && p.canEdit():
		p.AddSibling()
	}
}

func (p *Pane) rightClick(h hit, at fyne.Position) {
	p.card.Close()
	if h.node == none {
		p.showMenu(at, p.paneMenu())
	} else if p.selectForMenu(h.node) {
		p.showMenu(at, p.nodeMenu())
	}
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

// beginDrag chooses what a drag does. Without anything, it pans.
func (p *Pane) beginDrag(h hit, from fyne.Position, keys fyne.KeyModifier) dragged {
	hold := held{viewport: p.viewport, edits: p.Nodes, shown: p.shown, nodes: []int{h.node}}
	var what dragged
	switch {
	case keys&kit.Ctrl != 0:
		what = &band{viewport: p.viewport, from: p.viewport.toScene(from), kept: p.selection.all(), selectAll: p.selectAll}
	case keys&kit.Shift != 0:
		what = &band{viewport: p.viewport, from: p.viewport.toScene(from), selectAll: p.selectAll}
	case h.node == none || !p.canEdit() || p.shown.Page:
		return nil
	case h.part != nil && h.part.Name == handlePart:
		what = &link{held: hold, needed: none}
	default:
		if p.selection.has(h.node) {
			hold.nodes = slices.Clone(p.selection.all())
		}
		what = &carry{held: hold, beside: none}
	}
	p.selection.Pointed = none
	p.card.Close()
	return what
}

// followMouse keeps hold of what the mouse holds in a new picture, unless that has changed.
func (p *Pane) followMouse(old *picture) {
	switch m := p.mouse; {
	case m.gesture == dragging && p.drag.what.follow(p.shown):
		p.drag.moveTo(m.at)
	case m.gesture == dragging:
		p.OnRefused(i18n.T("diagram.textMovedOn"))
		m.cancelGesture()
	case m.gesture == pressed && m.pressedOn.node != none:
		now := p.shown.Showing(p.shown.since.follow(old.Nodes[m.pressedOn.node].Index))
		if m.pressedOn.node = now; now == none {
			m.cancelGesture()
		} else if m.pressedOn.part != nil {
			part := *m.pressedOn.part
			part.Node, m.pressedOn.part = now, &part
		}
	}
}

// takeKeyboard also ends any typing, and keeps a card from opening under a second click.
func (p *Pane) takeKeyboard() {
	p.Flush()
	p.card.stopWaiting()
	kit.Focus(p)
}

// keepKeyboard undoes what Fyne does when a drag ends outside the window: it drops the focus.
func (p *Pane) keepKeyboard() {
	if canvas := kit.CanvasOf(p); canvas != nil && canvas.Focused() == nil {
		canvas.Focus(p)
	}
}
