package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// band is a rubber band. It selects the nodes that it touches.
type band struct {
	viewport  *viewport
	from      scene.Point
	area      scene.Rect
	kept      []int // shown nodes that stay selected beside those
	selectAll func(shown []int)
}

func (b *band) moveTo(at fyne.Position) {
	to := b.viewport.toScene(at)
	b.area = scene.Rect{Min: b.from, Max: b.from}.Union(scene.Rect{Min: to, Max: to})
}

// follow lets go of the nodes that were selected before, which are numbered anew.
func (b *band) follow(*picture) bool {
	b.kept = nil
	return true
}

func (b *band) drop() { b.selectAll(slices.Concat(b.viewport.shown.NodesIn(b.area), b.kept)) }

func (b *band) drawInScene(to *scene.Builder) {
	color, width := layout.Colors(kit.Dark()).Selected, float32(1/min(1, b.viewport.camera.zoom))
	for _, shown := range b.viewport.shown.NodesIn(b.area) {
		to.Box(b.viewport.shown.Nodes[shown].Box.Grow(3), 11, scene.Style{Stroke: color, Width: 2 * width})
	}
	to.Box(b.area, 0, scene.Style{Fill: scene.Fade(color, 0x18), Stroke: color, Width: width})
}

func (b *band) drawOnPane(*scene.Builder) {}
