package diagram

import (
	"time"

	"fyne.io/fyne/v2"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/outline"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// drop is where a carried node would land.
type drop struct {
	target int // a shown node, or none
	place  outline.Place
}

// drag carries a node to another place, and scrolls at the pane's edges.
type drag struct {
	viewport *viewport
	clock    clockwork.Clock
	repaint  func()

	active bool
	node   int // the shown node that is carried
	at     fyne.Position
	drop   drop

	scroller *fyne.Animation
	scrolled time.Time
}

func (d *drag) carry(shown int) { d.active, d.node = true, shown }

// moveTo follows the pointer with the drop marker.
func (d *drag) moveTo(at fyne.Position) {
	d.at, d.drop = at, d.dropAt(at)
	d.repaint()
	switch atEdge := d.edgePull() != (fyne.Delta{}); {
	case !atEdge:
		d.stopScrolling()
	case d.scroller == nil:
		d.scrolled = d.clock.Now()
		d.scroller = fyne.NewAnimation(time.Second, func(float32) { d.scroll() })
		d.scroller.RepeatCount = fyne.AnimationRepeatForever
		d.scroller.Start()
	}
}

// dropAt takes the ends of a node for "beside it" and its middle for "into it".
func (d *drag) dropAt(position fyne.Position) drop {
	const reach, end = 36, 0.28
	v := d.viewport
	at := v.toScene(position)
	target := v.shown.Nearest(at)
	n := &v.shown.Nodes[target]
	if n.Box.Distance(at) > reach || !v.room().Contains(scene.Point(position)) {
		return drop{target: none}
	}
	along := (at.Y - n.Box.Min.Y) / n.Box.Height()
	if n.InRow {
		along = (at.X - n.Box.Min.X) / n.Box.Width()
	}
	railBelow := v.shown.IsOpen(target) && n.Stacked
	switch {
	case target == d.node:
		return drop{target, outline.Into}
	case railBelow && at.Y > n.Box.Max.Y-end*n.Box.Height():
		return drop{target + 1, outline.Before} // the gap below a parent is above its first child
	case along < end:
		return drop{target, outline.Before}
	case along > 1-end:
		return drop{target, outline.After}
	}
	return drop{target, outline.Into}
}

// edgePull is how fast the view scrolls, in units a second, with the pointer where it is.
func (d *drag) edgePull() fyne.Delta {
	const edge, gain = 32, 22
	calm, at := d.viewport.room().Grow(-edge), d.at
	pull := func(at, low, high float32) float32 {
		return gain * max(-2*edge, min(max(low, min(at, high))-at, 2*edge))
	}
	return fyne.NewDelta(pull(at.X, calm.Min.X, calm.Max.X), pull(at.Y, calm.Min.Y, calm.Max.Y))
}

func (d *drag) scroll() {
	pull, seconds := d.edgePull(), float32(min(d.clock.Since(d.scrolled), 100*time.Millisecond).Seconds())
	d.scrolled = d.clock.Now()
	d.viewport.pan(pull.DX*seconds, pull.DY*seconds)
	d.drop = d.dropAt(d.at)
}

func (d *drag) stopScrolling() {
	if d.scroller != nil {
		d.scroller.Stop()
		d.scroller = nil
	}
}

func (d *drag) stop() {
	if d.active {
		d.active = false
		d.stopScrolling()
		d.repaint()
	}
}

// drawInScene veils the carried subtree and marks where it would land.
func (d *drag) drawInScene(b *scene.Builder) {
	v := d.viewport
	if !d.active {
		return
	}
	colors, nodes, sight := layout.Colors(kit.Dark()), v.shown.Nodes, v.sight()
	for i := d.node; i <= d.node+nodes[d.node].Below; i++ {
		if nodes[i].Box.Overlaps(sight) {
			b.Box(nodes[i].Box.Grow(10), 8, scene.Style{Fill: kit.Fade(colors.Background, 0x98)})
		}
	}
	if d.drop.target == none || d.drop.target == d.node {
		return
	}
	target, width := &nodes[d.drop.target], float32(3/min(1, v.camera.zoom))
	switch {
	case d.drop.target > d.node && d.drop.target <= d.node+nodes[d.node].Below:
		b.Box(target.Box.Grow(4), 12, scene.Style{Stroke: colors.Warning, Width: width, Dash: scene.Dash{On: 6, Off: 5}})
	case d.drop.place == outline.Into:
		b.Box(target.Box.Grow(4), 12, scene.Style{Fill: kit.Fade(colors.Selected, 0x24), Stroke: colors.Selected, Width: width})
	default:
		from, to := gapBeside(target.Box, target.InRow, d.drop.place)
		b.Line(from, to, scene.Style{Stroke: colors.Selected, Width: width})
		b.Circle(from, width+2, scene.Style{Fill: colors.Background, Stroke: colors.Selected, Width: width * 0.8})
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

// drawOnPane hangs the carried node's label on the pointer, in the pane's own units.
func (d *drag) drawOnPane(b *scene.Builder) {
	v := d.viewport
	if !d.active {
		return
	}
	node, colors := v.shown.Nodes[d.node].Index, layout.Colors(kit.Dark())
	font, swatch := scene.Font{Size: kit.TextSize}, colors.Status(v.shown.Plan.Facts[node].Effective)
	label := sheet.Ellipsis(v.shown.Plan.Tree.Nodes[node].Label, 180, font)
	width := typeset.Width(label, font)
	box := scene.XYWH(min(d.at.X+14, v.size.Width-width-24), d.at.Y+16, width+20, 26)
	b.Box(box.Grow(2), 8, scene.Style{Fill: kit.Colors().Shadow})
	b.Box(box, 6, scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1})
	b.Text(scene.Text{At: scene.Point{X: box.Min.X + 10, Y: box.Min.Y + 18}, String: label, Width: width, Font: font, Color: colors.Text})
}
