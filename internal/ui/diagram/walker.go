package diagram

import (
	"slices"

	"werkbaum/internal/scene"
)

// walker moves the selection by keys.
type walker struct {
	viewport   *viewport
	selection  *selection
	visit      func(shown int) // ignores a node that does not exist
	toggleFold func(shown int)
}

// from calls step with the selected node. Without one it selects the first in sight, else the root.
func (w *walker) from(step func(at int)) {
	if at := w.selection.Selected; at != none {
		step(at)
		return
	}
	shown, visible := w.viewport.shown, w.viewport.visible()
	for i := range shown.Nodes {
		if visible.Contains(shown.Nodes[i].Box.Center()) {
			w.visit(i)
			return
		}
	}
	w.visit(0)
}

func (w *walker) previous() { w.from(func(at int) { w.visit(at - 1) }) }

func (w *walker) next() { w.from(func(at int) { w.visit(at + 1) }) }

func (w *walker) towards(direction scene.Point) {
	w.from(func(at int) { w.visit(w.viewport.shown.Neighbour(at, direction)) })
}

// sidewaysStep is how far Left and Right scroll a page, which has no tree to walk.
const sidewaysStep = 80

func (w *walker) outwards() {
	w.from(func(at int) {
		switch shown := w.viewport.shown; {
		case shown.IsOpen(at):
			w.toggleFold(at)
		case shown.Page && shown.Parent(at) == none:
			w.viewport.pan(sidewaysStep, 0)
		default:
			w.visit(shown.Parent(at))
		}
	})
}

func (w *walker) inwards() {
	w.from(func(at int) {
		switch shown := w.viewport.shown; {
		case shown.Nodes[at].Hidden > 0:
			w.toggleFold(at)
		case shown.IsOpen(at):
			w.visit(at + 1)
		case shown.Page:
			w.viewport.pan(-sidewaysStep, 0)
		}
	})
}

// stepStation goes to the next station for 1 and the previous for -1, in the
// view's order, and reports whether there is any. From another node it goes to
// the first or last one.
func (w *walker) stepStation(step int) bool {
	stations, at := w.viewport.shown.Stations, w.selection.Selected
	if len(stations) == 0 {
		return false
	}
	number := slices.Index(stations, at)
	if number < 0 {
		// Where stations are in the order of the nodes, the place between two of them counts.
		if number = 0; slices.IsSorted(stations) {
			number, _ = slices.BinarySearch(stations, at)
		}
		step = min(step, 0)
	}
	station := stations[(number+step+len(stations))%len(stations)]
	w.visit(station)
	w.viewport.revealReadably(station)
	return true
}
