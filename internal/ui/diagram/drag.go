package diagram

import (
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/outline"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

// drop is where a carried node would land.
type drop struct {
	target int // a shown node, or none
	place  outline.Place
}

func (v *View) pickUp() {
	v.pointer.gesture, v.highlights.Pointed = carrying, none
	v.card.Hide()
}

// carry follows the pointer with the drop marker.
func (v *View) carry() {
	p := &v.pointer
	p.drop = v.dropAt(p.at)
	v.surface.Refresh()
	switch atEdge := v.edgePull() != (fyne.Delta{}); {
	case !atEdge:
		v.stopAutoscroll()
	case p.autoscroll == nil:
		p.scrolled = v.clock.Now()
		p.autoscroll = fyne.NewAnimation(time.Second, func(float32) { v.autoscroll() })
		p.autoscroll.RepeatCount = fyne.AnimationRepeatForever
		p.autoscroll.Start()
	}
}

// dropAt takes the ends of a node for "beside it" and its middle for "into it".
func (v *View) dropAt(position fyne.Position) drop {
	const reach, end = 36, 0.28
	at := v.camera.toScene(position)
	target := v.nearest(at)
	n := &v.shown.Nodes[target]
	if distance(n.Box, at) > reach || !v.room().Contains(scene.Point(position)) {
		return drop{target: none}
	}
	along := (at.Y - n.Box.Min.Y) / n.Box.Height()
	if v.shown.InRow(n) {
		along = (at.X - n.Box.Min.X) / n.Box.Width()
	}
	railBelow := v.shown.IsOpen(target) && n.Flow == layout.Rail
	switch {
	case target == v.pointer.node:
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
func (v *View) edgePull() fyne.Delta {
	const edge, gain = 32, 22
	calm, at := v.room().Grow(-edge), v.pointer.at
	pull := func(at, low, high float32) float32 {
		return gain * max(-2*edge, min(max(low, min(at, high))-at, 2*edge))
	}
	return fyne.NewDelta(pull(at.X, calm.Min.X, calm.Max.X), pull(at.Y, calm.Min.Y, calm.Max.Y))
}

func (v *View) autoscroll() {
	p, pull := &v.pointer, v.edgePull()
	seconds := float32(min(v.clock.Since(p.scrolled), 100*time.Millisecond).Seconds())
	p.scrolled = v.clock.Now()
	v.pan(pull.DX*seconds, pull.DY*seconds)
	p.drop = v.dropAt(p.at)
}

func (v *View) stopAutoscroll() {
	if p := &v.pointer; p.autoscroll != nil {
		p.autoscroll.Stop()
		p.autoscroll = nil
	}
}

// cancelDrag ends a gesture that holds a node, and reports whether one was carried.
func (v *View) cancelDrag() bool {
	carried := v.pointer.gesture == carrying
	if v.pointer.gesture != panning {
		v.pointer.gesture = idle
	}
	if carried {
		v.stopAutoscroll()
		v.surface.Refresh()
	}
	return carried
}

// followPressed keeps hold of the pressed node in a new picture, unless that node has changed.
func (v *View) followPressed(old *picture) {
	p := &v.pointer
	if p.gesture == idle || p.gesture == panning || p.node == none {
		return
	}
	if p.node = v.shown.showing(v.shown.successor(old, old.Nodes[p.node].Index)); p.node == none && v.cancelDrag() {
		v.OnRefused(i18n.T("diagram.textMovedOn"))
	} else if p.gesture == carrying {
		v.carry()
	}
}

func (v *View) dropNode() {
	carried, drop := v.pointer.node, v.pointer.drop
	v.cancelDrag()
	if drop.target == none || drop.target == carried {
		return
	}
	v.editNode(v.shown.Nodes[carried].Index, caretFollows, func(text string, line int) (outline.Change, error) {
		return outline.Move(text, line, v.lineOf(drop.target), drop.place)
	})
}

// drawDrop veils the carried subtree and marks where it would land.
func (v *View) drawDrop(b *scene.Builder) {
	p := &v.pointer
	if p.gesture != carrying {
		return
	}
	colors, nodes, sight := layout.Colors(kit.Dark()), v.shown.Nodes, v.sight()
	for i := p.node; i < nodes[p.node].End; i++ {
		if nodes[i].Box.Overlaps(sight) {
			b.Box(nodes[i].Box.Grow(10), 8, scene.Style{Fill: kit.Fade(colors.Background, 0x98)})
		}
	}
	if p.drop.target == none || p.drop.target == p.node {
		return
	}
	target, width := &nodes[p.drop.target], float32(3/min(1, v.camera.zoom))
	switch {
	case p.drop.target > p.node && p.drop.target < nodes[p.node].End:
		b.Box(target.Box.Grow(4), 12, scene.Style{Stroke: colors.Warning, Width: width, Dash: scene.Dash{On: 6, Off: 5}})
	case p.drop.place == outline.Into:
		b.Box(target.Box.Grow(4), 12, scene.Style{Fill: kit.Fade(colors.Selected, 0x24), Stroke: colors.Selected, Width: width})
	default:
		from, to := gapBeside(target.Box, v.shown.InRow(target), p.drop.place)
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

// drawCarried hangs the carried node's label on the pointer, in the pane's own units.
func (v *View) drawCarried(b *scene.Builder) {
	p := &v.pointer
	if p.gesture != carrying {
		return
	}
	node, colors := v.shown.Nodes[p.node].Index, layout.Colors(kit.Dark())
	font, swatch := scene.Font{Size: kit.TextSize}, colors.Status(v.shown.Plan.Facts[node].Effective)
	label := ellipsis(v.shown.Plan.Tree.Nodes[node].Label, 180, font)
	width := typeset.Width(label, font)
	box := scene.XYWH(min(p.at.X+14, v.Size().Width-width-24), p.at.Y+16, width+20, 26)
	b.Box(box.Grow(2), 8, scene.Style{Fill: kit.Colors().Shadow})
	b.Box(box, 6, scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1})
	b.Text(scene.Text{At: scene.Point{X: box.Min.X + 10, Y: box.Min.Y + 18}, String: label, Width: width, Font: font, Color: colors.Text})
}
