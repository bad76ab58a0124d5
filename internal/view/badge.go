package view

import (
	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
)

// drawTicketBadges puts a "≠" on the nodes that differ from their tickets: on the
// top edge of a box, whose corners are taken, or at the start of a row.
func (p *Picture) drawTicketBadges(b *scene.Builder, h Highlights, area scene.Rect) {
	const radius = 6
	colors := layout.Colors(p.Options.Dark)
	stroke := scene.Style{Stroke: colors.OnAccent, Width: 1.2}
	for shown, glow := range h.Glows {
		if glow&GlowTicket == 0 || !p.Nodes[shown].Box.Grow(radius).Overlaps(area) {
			continue
		}
		box := p.Nodes[shown].Box
		x, y := (box.Min.X+box.Max.X)/2, box.Min.Y-1
		if p.Page {
			x, y = markCentre, (box.Min.Y+box.Max.Y)/2
		}
		b.Circle(scene.Point{X: x, Y: y}, radius, scene.Style{Fill: colors.Warning})
		for _, line := range [][4]float32{{-3, -1.4, 3, -1.4}, {-3, 1.4, 3, 1.4}, {-1.5, 3.5, 1.5, -3.5}} {
			b.Line(scene.Point{X: x + line[0], Y: y + line[1]}, scene.Point{X: x + line[2], Y: y + line[3]}, stroke)
		}
	}
}
