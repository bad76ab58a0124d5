package diagram

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/scene"
)

// viewport is where the pane looks.
type viewport struct {
	camera     camera
	goal       camera // where a glide ends; else the camera
	glide      *fyne.Animation
	atHome     bool    // nothing has moved since the first view, so a resize makes a new one
	beforeLens *camera // to return to
}

const glideTime = 160 * time.Millisecond

var zoomSteps = []float64{0.1, 0.15, 0.25, 0.35, 0.5, 0.65, 0.85, 1, 1.25, 1.5, 2, 3, 4}

// ZoomIn enlarges the diagram by a step.
func (v *View) ZoomIn() {
	step, _ := slices.BinarySearch(zoomSteps, v.goal.zoom*1.02)
	v.zoomTo(min(zoomSteps[min(step, len(zoomSteps)-1)], v.goal.zoom*2))
}

// ZoomOut shrinks the diagram by a step.
func (v *View) ZoomOut() {
	if step, _ := slices.BinarySearch(zoomSteps, v.goal.zoom/1.02); step > 0 {
		v.zoomTo(zoomSteps[step-1])
	} else {
		v.zoomTo(v.goal.zoom / 2)
	}
}

// ZoomActual shows the diagram at 100 %.
func (v *View) ZoomActual() { v.zoomTo(1) }

// Fit shows the whole diagram.
func (v *View) Fit() {
	bounds, room := v.shown.Scene.Bounds(), v.room()
	v.glideTo(camera{zoom: fitZoom(bounds, room)}.aimed(bounds.Center(), room.Center()))
}

// zoomTo zooms around the selected node if it is in sight, else around the
// node nearest to the middle, so that it never ends on empty space.
func (v *View) zoomTo(zoom float64) {
	room := v.room()
	pivot := v.highlights.Selected
	if pivot == none || !v.goal.project(v.shown.Nodes[pivot].Box).Overlaps(room) {
		pivot = v.nearest(v.goal.toScene(fyne.Position(room.Center())))
	}
	if pivot != none {
		at := v.goal.toPane(v.shown.Nodes[pivot].Box.Center())
		v.glideTo(v.goal.zoomed(v.limitZoom(zoom), at))
	}
}

func (v *View) limitZoom(zoom float64) float64 {
	least := min(zoomSteps[0], fitZoom(v.shown.Scene.Bounds(), v.room()))
	return max(least, min(zoom, zoomSteps[len(zoomSteps)-1]))
}

// nearest finds the shown node closest to a point; none if there is no node.
func (v *View) nearest(p scene.Point) int {
	best, least := none, float32(0)
	for i := range v.shown.Nodes {
		if away := distance(v.shown.Nodes[i].Box, p); best == none || away < least {
			best, least = i, away
		}
	}
	return best
}

// blank reports whether no node is in sight.
func (v *View) blank() bool {
	sight := v.sight()
	for i := range v.shown.Nodes {
		if v.shown.Nodes[i].Box.Overlaps(sight) {
			return false
		}
	}
	return true
}

// room is the part of the pane below the bars at its top. It is never empty.
func (v *View) room() scene.Rect {
	const least = 100
	top, size := v.people.height(), v.Size()
	if v.shown.Options().Lens.Active() {
		top += v.lensBand.MinSize().Height + inset
	}
	return scene.XYWH(0, top, max(size.Width, least), max(size.Height-top, least))
}

// sight is the part of the scene that the pane shows.
func (v *View) sight() scene.Rect {
	room := v.room()
	return scene.Rect{Min: v.camera.toScene(fyne.Position(room.Min)), Max: v.camera.toScene(fyne.Position(room.Max))}
}

func (v *View) goHome() {
	var root scene.Rect
	if len(v.shown.Nodes) > 0 {
		root = v.shown.Nodes[0].Box
	}
	v.jumpTo(firstView(v.shown.Scene.Bounds(), root, v.room()))
	v.atHome = true
}

// keepInPlace moves the camera along with a node that a new layout has moved.
func (v *View) keepInPlace(before, after scene.Rect) {
	if before.Min == after.Min {
		return
	}
	along := func(c camera) camera {
		return c.moved((before.Min.X-after.Min.X)*float32(c.zoom), (before.Min.Y-after.Min.Y)*float32(c.zoom))
	}
	goal := along(v.goal)
	v.jumpTo(along(v.camera))
	v.glideTo(goal)
}

// showsAll reports whether a camera has the whole diagram in sight.
func (v *View) showsAll(c camera) bool {
	r, room := c.project(v.shown.Scene.Bounds()), v.room().Grow(1)
	return room.Contains(r.Min) && room.Contains(r.Max)
}

// keepWhole brings back what an edit has pushed over the edge, if all still fits.
func (v *View) keepWhole() {
	if c := v.goal.showing(v.shown.Scene.Bounds(), v.room()); v.showsAll(c) {
		v.glideTo(c)
	}
}

// reveal scrolls a shown node, or none, into view.
func (v *View) reveal(shown int) { v.glideTo(v.revealing(v.goal, shown)) }

// revealing returns a camera that shows a node: by a short way if there is one,
// else with the node in the middle, since the surroundings are new anyway.
func (v *View) revealing(c camera, shown int) camera {
	if shown == none {
		return c
	}
	box, room := v.shown.Nodes[shown].Box, v.room()
	if c.showing(box, room) == c {
		return v.uncovering(c, box)
	}
	if !c.project(box).Overlaps(room.Grow(room.Height() / 4)) {
		c = v.centring(c, box.Center())
	}
	const air = 36
	spare := min(air, max(0, room.Width()-c.project(box).Width())/2)
	return v.uncovering(c.showing(box, room.Grow(-spare)), box)
}

// uncovering lifts a box from under the minimap and the zoom controls, if there is room above them.
func (v *View) uncovering(c camera, box scene.Rect) camera {
	for _, cover := range []fyne.CanvasObject{v.controls, v.minimap} {
		at, size, r := cover.Position(), cover.Size(), c.project(box)
		lift := r.Max.Y + inset - at.Y
		if cover.Visible() && r.Overlaps(scene.XYWH(at.X, at.Y, size.Width, size.Height)) && r.Min.Y-lift >= v.room().Min.Y {
			c = c.moved(0, -lift)
		}
	}
	return c
}

// centring puts a point in the middle, as far as that shows no more emptiness around the scene.
func (v *View) centring(c camera, p scene.Point) camera {
	room := v.room()
	centred := c.aimed(p, room.Center())
	r := centred.project(v.shown.Scene.Bounds())
	settle := func(low, high, roomLow, roomHigh float32) float32 {
		if high-low <= roomHigh-roomLow {
			return (roomLow + roomHigh - low - high) / 2
		}
		return min(0, roomLow-low) + max(0, roomHigh-high)
	}
	return centred.moved(settle(r.Min.X, r.Max.X, room.Min.X, room.Max.X), settle(r.Min.Y, r.Max.Y, room.Min.Y, room.Max.Y))
}

func (v *View) pan(dx, dy float32) {
	v.jumpTo(v.camera.panned(dx, dy, v.shown.Scene.Bounds(), v.room()))
}

func (v *View) jumpTo(c camera) {
	if v.glide != nil {
		v.glide.Stop()
		v.glide = nil
	}
	v.goal = c
	v.look(c)
}

// glideTo moves there in a moment, so that the eye can follow.
func (v *View) glideTo(goal camera) {
	if goal == v.goal {
		return
	}
	from := v.camera
	v.jumpTo(from)
	v.goal = goal
	v.glide = fyne.NewAnimation(glideTime, func(share float32) { v.look(from.towards(goal, float64(share))) })
	v.glide.Curve = fyne.AnimationEaseOut
	v.glide.Start()
}

func (v *View) look(c camera) {
	if c == v.camera {
		return
	}
	v.camera, v.atHome = c, false
	v.controls.update()
	v.minimap.follow()
	v.surface.Refresh()
}
