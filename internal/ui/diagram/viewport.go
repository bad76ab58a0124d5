package diagram

import (
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

// viewport is where the pane looks.
type viewport struct {
	shown  *view.Picture
	size   fyne.Size           // of the pane
	top    float32             // the height of the bars above the picture
	covers []fyne.CanvasObject // what floats on the picture's lower edge
	moved  func()
	// steered is called before the user pans or zooms.
	steered func()

	camera       camera
	goal         camera // where a glide ends; else the camera
	glide        *fyne.Animation
	atHome       bool    // nothing has moved since the first view, so a resize makes a new one
	beforeFilter *camera // to return to
}

const glideTime = 160 * time.Millisecond

func newViewport(shown *view.Picture, moved func()) *viewport {
	return &viewport{shown: shown, moved: moved, steered: func() {}, camera: camera{zoom: 1}, goal: camera{zoom: 1}}
}

// room is the part of the pane below the bars at its top. It is never empty.
func (v *viewport) room() scene.Rect {
	const least = 100
	return scene.XYWH(0, v.top, max(v.size.Width, least), max(v.size.Height-v.top, least))
}

// scrollingRoom is the room beside and below what stays put.
func (v *viewport) scrollingRoom(c camera) scene.Rect {
	room := v.room()
	room.Min.X += v.shown.Side * float32(c.zoom)
	room.Min.Y += v.shown.Header * float32(c.zoom)
	return room
}

// visible is the part of the scene that the pane shows.
func (v *viewport) visible() scene.Rect { return v.camera.unproject(v.room()) }

// cameraAt returns the camera for a position of the pane: on the header or the side, one that has not scrolled.
func (v *viewport) cameraAt(at fyne.Position) camera {
	c, room, scrolling := v.camera, v.room(), v.scrollingRoom(v.camera)
	if v.shown.Side > 0 && at.X < scrolling.Min.X {
		c.x = float64(room.Min.X)
	}
	if v.shown.Header > 0 && at.Y < scrolling.Min.Y {
		c.y = float64(room.Min.Y)
	}
	return c
}

// toScene tells what is at a position of the pane.
func (v *viewport) toScene(at fyne.Position) scene.Point { return v.cameraAt(at).toScene(at) }

// place tells where a box of the scene is in the pane, once a glide has ended.
func (v *viewport) place(box scene.Rect) scene.Rect { return v.placeBy(v.goal, box) }

func (v *viewport) placeBy(c camera, box scene.Rect) scene.Rect {
	room := v.room()
	if v.shown.Side > 0 && box.Min.X < v.shown.Side {
		c.x = float64(room.Min.X)
	}
	if v.shown.Header > 0 && box.Min.Y < v.shown.Header {
		c.y = float64(room.Min.Y)
	}
	return c.project(box)
}

// blank reports whether no node is in sight.
func (v *viewport) blank() bool { return !v.shown.HasNodeIn(v.visible()) }

func (v *viewport) goHome() {
	switch {
	case v.shown.Page:
		v.jumpTo(camera{zoom: 1}.aimed(scene.Point{}, v.room().Min))
	case len(v.shown.Nodes) > 0:
		v.jumpTo(firstView(v.shown.Bounds, v.shown.Nodes[0].Box, v.room()))
	default:
		v.jumpTo(firstView(v.shown.Bounds, scene.Rect{}, v.room()))
	}
	v.atHome = true
}

// frameFilter gives a filter a first view, and returns from it to where the pane looked before.
func (v *viewport) frameFilter(wasActive, isActive bool) {
	if !wasActive {
		before := v.goal
		v.beforeFilter = &before
	}
	v.goHome()
	if isActive || v.beforeFilter == nil {
		return
	}
	v.jumpTo(*v.beforeFilter)
	v.beforeFilter = nil
	if v.blank() { // the plan has changed meanwhile
		v.goHome()
	}
}

// keepInPlace moves the camera along with a node that a new layout has moved.
func (v *viewport) keepInPlace(before, after scene.Rect) {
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

// whole says along which axes the whole picture is in sight.
type whole struct{ across, down bool }

func (v *viewport) wholeIn(c camera) whole {
	r, room := c.project(v.shown.Bounds), v.room().Grow(1)
	return whole{r.Min.X >= room.Min.X && r.Max.X <= room.Max.X, r.Min.Y >= room.Min.Y && r.Max.Y <= room.Max.Y}
}

// keepWhole brings back what an edit has pushed over the edge, along each axis on which all still fits.
func (v *viewport) keepWhole(was whole) {
	goal, back := v.goal, v.goal.showing(v.shown.Bounds, v.room())
	fits := v.wholeIn(back)
	if was.across && fits.across {
		goal.x = back.x
	}
	if was.down && fits.down {
		goal.y = back.y
	}
	v.glideTo(goal)
}

// reveal scrolls a shown node, or none, into view.
func (v *viewport) reveal(shown int) { v.glideTo(v.revealing(v.goal, shown)) }

// revealReadably is reveal, and also zooms in if the node is too small to read.
func (v *viewport) revealReadably(shown int) {
	c := v.goal
	if shown != none && c.zoom < leastReadable {
		c = v.centring(camera{zoom: comfortable}, v.shown.Nodes[shown].Box.Center())
	}
	v.glideTo(v.revealing(c, shown))
}

// revealing returns a camera that shows a node: by a short way if there is one,
// else with the node in the middle, since the surroundings are new anyway.
func (v *viewport) revealing(c camera, shown int) camera {
	if shown == none {
		return c
	}
	box, room := v.shown.Nodes[shown].Box, v.scrollingRoom(c)
	if v.shown.Page { // a row is as wide as the page, which stays where it was scrolled sideways
		return camera{c.x, v.uncovering(c.showing(box, room), box).y, c.zoom}
	}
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
func (v *viewport) uncovering(c camera, box scene.Rect) camera {
	for _, cover := range v.covers {
		area, r := sheet.Area(cover), c.project(box)
		lift := r.Max.Y + inset - area.Min.Y
		if cover.Visible() && r.Overlaps(area) && r.Min.Y-lift >= v.room().Min.Y {
			c = c.moved(0, -lift)
		}
	}
	return c
}

// centring puts a point in the middle, as far as that shows no more emptiness around the scene.
func (v *viewport) centring(c camera, p scene.Point) camera {
	room := v.room()
	centred := c.aimed(p, room.Center())
	r := centred.project(v.shown.Bounds)
	settle := func(low, high, roomLow, roomHigh float32) float32 {
		if high-low <= roomHigh-roomLow {
			return (roomLow + roomHigh - low - high) / 2
		}
		return min(0, roomLow-low) + max(0, roomHigh-high)
	}
	return centred.moved(settle(r.Min.X, r.Max.X, room.Min.X, room.Max.X), settle(r.Min.Y, r.Max.Y, room.Min.Y, room.Max.Y))
}

// limited keeps a page from scrolling past its edges.
func (v *viewport) limited(c camera) camera {
	if !v.shown.Page {
		return c
	}
	r, room := c.project(v.shown.Bounds), v.room()
	shift := func(low, high, roomLow, roomHigh float32) float32 { return min(roomLow-low, max(0, roomHigh-high)) }
	return c.moved(shift(r.Min.X, r.Max.X, room.Min.X, room.Max.X), shift(r.Min.Y, r.Max.Y, room.Min.Y, room.Max.Y))
}

func (v *viewport) pan(dx, dy float32) {
	v.steered()
	v.jumpTo(v.camera.panned(dx, dy, v.shown.Bounds, v.room()))
}

// turnPage scrolls by most of the pane's height: up for 1, and down for -1.
func (v *viewport) turnPage(direction float32) {
	v.steered()
	v.glideTo(v.goal.panned(0, direction*v.scrollingRoom(v.goal).Height()*0.85, v.shown.Bounds, v.room()))
}

func (v *viewport) jumpTo(c camera) {
	if v.glide != nil {
		v.glide.Stop()
		v.glide = nil
	}
	v.goal = v.limited(c)
	v.look(v.goal)
}

// glideTo moves there in a moment, so that the eye can follow.
func (v *viewport) glideTo(goal camera) {
	if goal = v.limited(goal); goal == v.goal {
		return
	}
	from := v.camera
	v.jumpTo(from)
	v.goal = goal
	v.glide = fyne.NewAnimation(glideTime, func(share float32) { v.look(from.towards(goal, float64(share))) })
	v.glide.Curve = fyne.AnimationEaseOut
	v.glide.Start()
}

func (v *viewport) look(c camera) {
	if c != v.camera {
		v.camera, v.atHome = c, false
		v.moved()
	}
}
