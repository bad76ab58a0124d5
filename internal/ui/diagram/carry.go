package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/outline"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

// held is the shown nodes that a drag has taken hold of.
type held struct {
	viewport *viewport
	edits    *Nodes
	shown    *picture
	nodes    []int
	at       fyne.Position
}

func (h *held) follow(next *picture) bool {
	for i, shown := range h.nodes {
		h.nodes[i] = next.Showing(next.since.unchanged(h.shown.Nodes[shown].Index))
	}
	h.shown = next
	return !slices.Contains(h.nodes, none)
}

func (h *held) target() target {
	t := h.shown.target()
	for _, shown := range h.nodes {
		t.nodes = append(t.nodes, h.shown.Nodes[shown].Index)
	}
	return t
}

// drawTag hangs some words on the pointer.
func (h *held) drawTag(b *scene.Builder, words string) {
	colors := layout.Colors(kit.Dark())
	font, swatch := scene.Font{Size: kit.TextSize}, colors.Status(h.shown.Plan.Facts[h.shown.Nodes[h.nodes[0]].Index].Effective)
	width := typeset.Width(words, font)
	box := scene.XYWH(min(h.at.X+14, h.viewport.size.Width-width-24), h.at.Y+16, width+20, 26)
	b.Box(box.Grow(2), 8, scene.Style{Fill: kit.Colors().Shadow})
	b.Box(box, 6, scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1})
	b.Text(scene.Text{At: scene.Point{X: box.Min.X + 10, Y: box.Min.Y + 18}, String: words, Width: width, Font: font, Color: colors.Text})
}

// lineWidth is that of a marker, which must stay visible when zoomed out.
func (h *held) lineWidth() float32 { return float32(3 / min(1, h.viewport.camera.zoom)) }

func (h *held) drawTarget(b *scene.Builder, shown int) {
	color := layout.Colors(kit.Dark()).Selected
	b.Box(h.shown.Nodes[shown].Box.Grow(4), 12, scene.Style{Fill: scene.Fade(color, 0x24), Stroke: color, Width: h.lineWidth()})
}

// carry moves nodes, with all below them, to another place in the tree.
type carry struct {
	held
	beside int // the shown node by which they would land, or none
	place  outline.Place
}

// moveTo takes the ends of a node for "beside it" and its middle for "into it".
func (c *carry) moveTo(position fyne.Position) {
	const reach, end = 36, 0.28
	at := c.viewport.toScene(position)
	c.at, c.beside, c.place = position, c.shown.Nearest(at), outline.Into
	n := &c.shown.Nodes[c.beside]
	along := (at.Y - n.Box.Min.Y) / n.Box.Height()
	if n.InRow {
		along = (at.X - n.Box.Min.X) / n.Box.Width()
	}
	switch {
	case n.Box.Distance(at) > reach || !c.viewport.room().Contains(scene.Point(position)) || slices.Contains(c.nodes, c.beside):
		c.beside = none
	case n.Below > 0 && n.Stacked && at.Y > n.Box.Max.Y-end*n.Box.Height():
		// The gap below a parent is above its first child.
		if c.beside, c.place = c.beside+1, outline.Before; slices.Contains(c.nodes, c.beside) {
			c.beside = none
		}
	case along < end:
		c.place = outline.Before
	case along > 1-end:
		c.place = outline.After
	}
}

func (c *carry) drop() {
	if c.beside == none {
		return
	}
	t, count := c.target(), len(c.nodes)
	t.nodes = append(t.nodes, c.shown.Nodes[c.beside].Index)
	c.edits.edit(t, func(d *outline.Draft, nodes []int) ([]int, error) {
		return d.Move(nodes[:count], outline.Position{Place: c.place, Node: nodes[count]})
	})
}

// drawInScene veils the carried subtrees and marks where they would land.
func (c *carry) drawInScene(b *scene.Builder) {
	colors, nodes, visible := layout.Colors(kit.Dark()), c.shown.Nodes, c.viewport.visible()
	veiled, ownSubtree := 0, false
	for _, shown := range c.nodes {
		for veiled = max(veiled, shown); veiled <= shown+nodes[shown].Below; veiled++ {
			if ownSubtree = ownSubtree || veiled == c.beside; nodes[veiled].Box.Overlaps(visible) {
				b.Box(nodes[veiled].Box.Grow(10), 8, scene.Style{Fill: scene.Fade(colors.Background, 0x98)})
			}
		}
	}
	switch width := c.lineWidth(); {
	case c.beside == none:
	case ownSubtree:
		b.Box(nodes[c.beside].Box.Grow(4), 12, scene.Style{Stroke: colors.Warning, Width: width, Dash: scene.Dash{On: 6, Off: 5}})
	case c.place == outline.Into:
		c.drawTarget(b, c.beside)
	default:
		from, to := gapBeside(nodes[c.beside].Box, nodes[c.beside].InRow, c.place)
		b.Line(from, to, scene.Style{Stroke: colors.Selected, Width: width})
		b.Circle(from, width+2, scene.Style{Fill: colors.Background, Stroke: colors.Selected, Width: width * 0.8})
	}
}

func (c *carry) drawOnPane(b *scene.Builder) {
	if len(c.nodes) > 1 {
		c.drawTag(b, i18n.N("card.nodes", len(c.nodes)))
	} else {
		c.drawTag(b, shortLabel(c.shown.Plan.Tree, c.shown.Nodes[c.nodes[0]].Index))
	}
}

// gapBeside is a line in the gap before or after a box.
func gapBeside(box scene.Rect, inRow bool, place outline.Place) (from, to scene.Point) {
	around := box.Grow(9)
	edge := around.Min
	if place == outline.After {
		edge = around.Max
	}
	if inRow {
		return scene.Point{X: edge.X, Y: around.Min.Y}, scene.Point{X: edge.X, Y: around.Max.Y}
	}
	return scene.Point{X: box.Min.X, Y: edge.Y}, scene.Point{X: box.Max.X, Y: edge.Y}
}
