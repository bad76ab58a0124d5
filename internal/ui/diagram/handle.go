package diagram

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// handlePart is the "+" beside the node under the pointer. A
// click on it adds a child, and a drag from it a dependency.
const handlePart view.PartName = "handle"

const handleRadius, handleDistance = 8, 20

// handle is that part. It is on the screen only, so no picture has it.
type handle struct {
	viewport  *viewport
	selection *selection
	editor    *editor
	part      view.Part
}

func (h *handle) usable() bool {
	const leastZoom = 0.35 // so that a plan of forty nodes, fitted to the pane, still has handles
	return h.editor.allowed && !h.viewport.shown.Page && h.viewport.camera.zoom >= leastZoom
}

// handleOf is the handle's centre. It leaves room for the mark of a state, which is on the node's edge.
func handleOf(node scene.Rect) scene.Point {
	return scene.Point{X: node.Max.X + handleDistance, Y: node.Center().Y}
}

// at finds the handle at a point of the scene, or nil. Its reach goes back to
// the node, so that it stays there while the pointer is on the way.
func (h *handle) at(p scene.Point) *view.Part {
	const reach = handleRadius + 3
	if part := h.viewport.shown.PartAt(p); !h.usable() || part != nil && part.Name == view.ClosePart {
		return nil
	}
	shown := h.viewport.shown.NodeAt(scene.Point{X: p.X - handleDistance - reach, Y: p.Y})
	if shown == none {
		return nil
	}
	node := h.viewport.shown.Nodes[shown].Box
	box := scene.Rect{Min: handleOf(node), Max: handleOf(node)}.Grow(reach)
	if box.Min.X = node.Max.X; !box.Contains(p) {
		return nil
	}
	h.part = view.Part{Name: handlePart, Node: shown, Box: box, Tip: i18n.T("card.handle")}
	return &h.part
}

func (h *handle) drawInScene(b *scene.Builder) {
	if h.selection.Pointed == none || !h.usable() {
		return
	}
	const arm = 3.5
	colors, at := layout.Colors(kit.Dark()), handleOf(h.viewport.shown.Nodes[h.selection.Pointed].Box)
	b.Circle(at, handleRadius+1, scene.Style{Fill: colors.Selected, Stroke: colors.Background, Width: 1})
	cross := scene.Style{Stroke: colors.Background, Width: 1.75}
	b.Line(scene.Point{X: at.X - arm, Y: at.Y}, scene.Point{X: at.X + arm, Y: at.Y}, cross)
	b.Line(scene.Point{X: at.X, Y: at.Y - arm}, scene.Point{X: at.X, Y: at.Y + arm}, cross)
}

func (h *handle) drawOnPane(*scene.Builder) {}

// link draws a dependency from a node's handle to the node that it needs.
type link struct {
	held
	needed int // a shown node, or none
}

func (l *link) moveTo(at fyne.Position) {
	l.at, l.needed = at, l.shown.NodeAt(l.viewport.toScene(at))
	if l.needed == l.nodes[0] || !l.viewport.room().Contains(scene.Point(at)) {
		l.needed = none
	}
}

func (l *link) drop() {
	if l.needed != none {
		l.edits.addDependency(l.target(), l.shown.Nodes[l.needed].Index)
	}
}

func (l *link) drawInScene(b *scene.Builder) {
	if l.needed != none {
		l.drawTarget(b, l.needed)
	}
	color, from := layout.Colors(kit.Dark()).Selected, handleOf(l.shown.Nodes[l.nodes[0]].Box)
	from.X -= handleDistance
	b.Line(from, l.viewport.toScene(l.at), scene.Style{Stroke: color, Width: l.lineWidth(), Dash: scene.Dash{Off: 7}})
	b.Circle(from, 4, scene.Style{Fill: color})
}

func (l *link) drawOnPane(b *scene.Builder) {
	if l.needed == none {
		l.drawTag(b, i18n.T("card.chooseDependency"))
	} else {
		l.drawTag(b, dependencyWords(l.shown.Plan.Tree, l.shown.Nodes[l.nodes[0]].Index, l.shown.Nodes[l.needed].Index))
	}
}
