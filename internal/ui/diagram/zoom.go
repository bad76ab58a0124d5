package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
)

var zoomSteps = []float64{0.1, 0.15, 0.25, 0.35, 0.5, 0.65, 0.85, 1, 1.25, 1.5, 2, 3, 4}

func largerZoom(zoom float64) float64 {
	step, _ := slices.BinarySearch(zoomSteps, zoom*1.02)
	return min(zoomSteps[min(step, len(zoomSteps)-1)], zoom*2)
}

func smallerZoom(zoom float64) float64 {
	if step, _ := slices.BinarySearch(zoomSteps, zoom/1.02); step > 0 {
		return zoomSteps[step-1]
	}
	return zoom / 2
}

func (v *viewport) fit() {
	bounds, room := v.shown.Bounds, v.room()
	if v.shown.Page {
		v.glideTo(v.goal.zoomed(float64(min(1, room.Width()/bounds.Width())), fyne.Position(room.Min)))
		return
	}
	v.glideTo(camera{zoom: fitZoom(bounds, room)}.aimed(bounds.Center(), room.Center()))
}

// zoomTo zooms around a shown node if it is in sight, else around the node
// nearest to the middle, so that it never ends on empty space.
func (v *viewport) zoomTo(zoom float64, pivot int) {
	room := v.room()
	if pivot == none || !v.goal.project(v.shown.Nodes[pivot].Box).Overlaps(room) {
		pivot = v.shown.Nearest(v.goal.toScene(fyne.Position(room.Center())))
	}
	if pivot == none {
		return
	}
	at := v.goal.toPane(v.shown.Nodes[pivot].Box.Center())
	if v.shown.Page {
		at.X = room.Min.X
	}
	v.steered()
	v.glideTo(v.goal.zoomed(v.limitZoom(zoom), at))
}

func (v *viewport) limitZoom(zoom float64) float64 {
	least := min(zoomSteps[0], fitZoom(v.shown.Bounds, v.room()))
	return max(least, min(zoom, zoomSteps[len(zoomSteps)-1]))
}

// Zoom has the commands that zoom. They keep the selected node where it is.
type Zoom struct {
	viewport  *viewport
	selection *selection
}

// In enlarges the picture by a step.
func (z Zoom) In() { z.viewport.zoomTo(largerZoom(z.viewport.goal.zoom), z.selection.Selected) }

// Out shrinks the picture by a step.
func (z Zoom) Out() { z.viewport.zoomTo(smallerZoom(z.viewport.goal.zoom), z.selection.Selected) }

// Actual shows the picture at 100 %.
func (z Zoom) Actual() { z.viewport.zoomTo(1, z.selection.Selected) }

// Fit shows the whole picture, or the whole width of a page.
func (z Zoom) Fit() { z.viewport.fit() }
