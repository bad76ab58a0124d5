package diagram

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// gestures says what the mouse's clicks and drags do, and passes each to the part that does it.
type gestures struct {
	host      *Host
	owner     card.Owner
	mouse     *mouse
	viewport  *viewport
	selection *selection
	selector  *Selector
	editor    *editor
	nodes     *Nodes
	labels    *Labels
	folds     *Folding
	menus     *Menus
	card      *nodeCard
	planning  *Planning
	flush     func()
}

// clickPart is the table of what a click on a named part does. A view with a new kind of part adds a case.
func (g *gestures) clickPart(part *view.Part) {
	switch part.Name {
	case view.FoldPart:
		g.folds.toggle(part.Node)
	case handlePart:
		g.selector.selectAll([]int{part.Node})
		g.labels.AddChild()
	case view.StatusPart, view.SizePart, view.PeoplePart:
		g.editPart(part)
	case view.ClosePart, view.GroupPart, view.SortPart, view.StatePart, view.ReasonPart:
		g.planning.clickPart(part)
	default:
		g.clickNode(part.Node)
	}
}

// editPart edits a field of a part's node, and of the others that are selected with it.
func (g *gestures) editPart(part *view.Part) {
	g.card.Close()
	if !g.selectForMenu(part.Node) || !g.editor.allowed {
		return
	}
	box := g.viewport.place(part.Box)
	switch below := onCanvas(g.owner, box.Min).AddXY(0, box.Height()); {
	case part.Name == view.StatusPart:
		g.menus.showMenu(below, g.menus.choices(StatusRow))
	case part.Name == view.SizePart && g.selection.shown.Source(part.Node).Schedule().HasDays: // its size says nothing
		g.card.open()
		g.card.Edit("days")
	case part.Name == view.SizePart:
		g.menus.showMenu(below, g.menus.choices(SizeRow))
	default:
		g.menus.showMenu(below, g.menus.guarded(g.planning.owners(g.selection.shown.Nodes[part.Node].Index)))
	}
}

// selectForMenu selects a node, and keeps the others if it is one of several. It reports whether that worked.
func (g *gestures) selectForMenu(shown int) bool {
	if !g.selection.has(shown) {
		g.selection.unmark()
	}
	g.selector.selectShown(shown)
	return g.selection.Selected == shown
}

func (g *gestures) click(h hit, held fyne.KeyModifier) {
	switch all := slices.Clone(g.selection.all()); {
	case h.node != none && held&kit.Ctrl != 0 && slices.Contains(all, h.node):
		g.selector.selectAll(slices.DeleteFunc(all, func(shown int) bool { return shown == h.node }))
	case h.node != none && held&kit.Ctrl != 0:
		g.selector.selectAll(append([]int{h.node}, all...))
	case h.node != none && held&kit.Shift != 0:
		g.selector.selectUpTo(h.node)
	case h.part != nil:
		g.clickPart(h.part)
	default:
		g.clickNode(h.node)
	}
}

func (g *gestures) clickNode(shown int) {
	if g.selection.unmark(); shown == none {
		g.card.Close()
		return
	}
	g.selector.selectShown(shown)
	g.card.openByClick()
}

// doubleClick edits a label. Where that is not allowed, it goes to the node's line.
func (g *gestures) doubleClick(h hit) {
	switch {
	case h.node != none && g.editor.allowed:
		g.labels.Rename()
	case h.node != none:
		g.selector.goToSelected()
	case len(g.selection.shown.Plan.Facts) == 0 && g.editor.allowed:
		g.labels.AddSibling()
	}
}

func (g *gestures) rightClick(h hit, at fyne.Position) {
	g.card.Close()
	if h.node == none {
		g.menus.showMenu(at, g.menus.paneMenu())
	} else if g.selectForMenu(h.node) {
		g.menus.showMenu(at, g.menus.nodeMenu())
	}
}

// point marks the node under the pointer. It shows a part's tip, or the label of a node too small to read.
func (g *gestures) point(h hit) {
	if !g.selection.set(&g.selection.Pointed, h.node) && reflect.DeepEqual(h.part, g.selection.pointedPart) {
		return
	}
	g.selection.pointedPart = h.part
	kit.HideTooltip()
	show := func(tip string, at scene.Rect) {
		box := g.viewport.place(at)
		kit.ShowTooltip(tip, onCanvas(g.owner, box.Min), fyne.NewSize(box.Width(), box.Height()+12))
	}
	switch {
	case h.part != nil && h.part.Tip != "":
		show(h.part.Tip, h.part.Box)
	case h.node != none && g.viewport.camera.zoom < leastReadable:
		show(g.selection.shown.Source(h.node).Label, g.selection.shown.Nodes[h.node].Box)
	}
}

// beginDrag chooses what a drag does. Without anything, it pans.
func (g *gestures) beginDrag(h hit, from fyne.Position, keys fyne.KeyModifier) dragged {
	hold := held{viewport: g.viewport, edits: g.nodes, shown: g.selection.shown, nodes: []int{h.node}}
	var what dragged
	switch {
	case keys&kit.Ctrl != 0:
		what = &band{viewport: g.viewport, from: g.viewport.toScene(from), kept: g.selection.all(), selectAll: g.selector.selectAll}
	case keys&kit.Shift != 0:
		what = &band{viewport: g.viewport, from: g.viewport.toScene(from), selectAll: g.selector.selectAll}
	case h.node == none || !g.editor.allowed || g.selection.shown.Page:
		return nil
	case h.part != nil && h.part.Name == handlePart:
		what = &link{held: hold, needed: none}
	default:
		if g.selection.has(h.node) {
			hold.nodes = slices.Clone(g.selection.all())
		}
		what = &carry{held: hold, beside: none}
	}
	g.selection.Pointed = none
	g.card.Close()
	return what
}

// followMouse keeps hold of what the mouse holds in a new picture, unless that has changed.
func (g *gestures) followMouse(old *picture) {
	switch m := g.mouse; {
	case m.gesture == dragging && g.mouse.drag.what.follow(g.selection.shown):
		g.mouse.drag.moveTo(m.at)
	case m.gesture == dragging:
		g.host.OnRefused(i18n.T("diagram.textMovedOn"))
		m.cancelGesture()
	case m.gesture == pressed && m.pressedOn.node != none:
		now := g.selection.shown.Showing(g.selection.shown.since.follow(old.Nodes[m.pressedOn.node].Index))
		if m.pressedOn.node = now; now == none {
			m.cancelGesture()
		} else if m.pressedOn.part != nil {
			part := *m.pressedOn.part
			part.Node, m.pressedOn.part = now, &part
		}
	}
}

// takeKeyboard also ends any typing, and keeps a card from opening under a second click.
func (g *gestures) takeKeyboard() {
	g.flush()
	g.card.waiting.Stop()
	kit.Focus(g.owner)
}

// keepKeyboard undoes what Fyne does when a drag ends outside the window: it drops the focus.
func (g *gestures) keepKeyboard() {
	if canvas := kit.CanvasOf(g.owner); canvas != nil && canvas.Focused() == nil {
		canvas.Focus(g.owner)
	}
}
