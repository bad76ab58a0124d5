package layout

import (
	"slices"

	"werkbaum/internal/scene"
)

// The screen draws these over or under the scene. They change without a new
// layout, and no export has them.

// DrawLinksOf draws the dependencies of a shown node, both ways, in the colour of the selection.
func (d *Diagram) DrawLinksOf(b *scene.Builder, shown int) {
	c, r, routed := d.canvas(b), router{Diagram: d}, 0
	for i, link := range d.Links {
		if link.From == shown || link.To == shown {
			style := scene.Style{Stroke: c.colors.Selected, Width: 2.5}
			switch corners := d.ways[i].corners; {
			case corners != nil:
				DrawArrow(b, corners, style)
			case routed < 2*mostFarLinks:
				DrawArrow(b, slices.Compact(r.route(link)), style)
				routed++
			default:
				c.linkEnds(link, style)
			}
			other := d.Nodes[link.From+link.To-shown].Box
			c.Box(other.Grow(2), cornerRadius+2, scene.Style{Fill: scene.Fade(c.colors.Selected, 0xA0)})
		}
	}
}

// DrawUndimmed draws a node that is off the path once more, in full colour.
func (d *Diagram) DrawUndimmed(b *scene.Builder, shown int) {
	if n := d.Nodes[shown]; n.dimmed {
		n.dimmed = false
		d.canvas(b).node(&n)
	}
}

// DrawFoldHandle draws the button that folds an open node.
func (d *Diagram) DrawFoldHandle(b *scene.Builder, shown int) {
	if !d.IsOpen(shown) {
		return
	}
	c, at := d.canvas(b), d.Nodes[shown].FoldHandle().Center()
	c.Circle(at, pillHeight/2, scene.Style{Fill: c.colors.Background, Stroke: c.colors.AllOf, Width: 1.5})
	pen{b, at, 1}.minus(c.colors.Text)
}
