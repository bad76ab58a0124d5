package diagram

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/scene"
)

// camera places the scene in the pane: a point p shows at p*zoom + (x, y).
type camera struct{ x, y, zoom float64 }

func (c camera) toScene(at fyne.Position) scene.Point {
	return scene.Point{X: float32((float64(at.X) - c.x) / c.zoom), Y: float32((float64(at.Y) - c.y) / c.zoom)}
}

func (c camera) toPane(p scene.Point) fyne.Position {
	return fyne.NewPos(float32(float64(p.X)*c.zoom+c.x), float32(float64(p.Y)*c.zoom+c.y))
}

// project returns where a part of the scene shows in the pane.
func (c camera) project(r scene.Rect) scene.Rect {
	return scene.Rect{Min: scene.Point(c.toPane(r.Min)), Max: scene.Point(c.toPane(r.Max))}
}

// unproject returns what a part of the pane shows of the scene.
func (c camera) unproject(r scene.Rect) scene.Rect {
	return scene.Rect{Min: c.toScene(fyne.Position(r.Min)), Max: c.toScene(fyne.Position(r.Max))}
}

func (c camera) moved(dx, dy float32) camera {
	return camera{c.x + float64(dx), c.y + float64(dy), c.zoom}
}

// zoomed changes the zoom, and keeps what is at a position of the pane there.
func (c camera) zoomed(zoom float64, at fyne.Position) camera {
	x, y, ratio := float64(at.X), float64(at.Y), zoom/c.zoom
	return camera{x - (x-c.x)*ratio, y - (y-c.y)*ratio, zoom}
}

// aimed shows a point of the scene at a point of the pane.
func (c camera) aimed(p, at scene.Point) camera {
	return camera{float64(at.X) - float64(p.X)*c.zoom, float64(at.Y) - float64(p.Y)*c.zoom, c.zoom}
}

// towards goes a share of the way to another camera.
func (c camera) towards(to camera, share float64) camera {
	rest := 1 - share
	return camera{c.x*rest + to.x*share, c.y*rest + to.y*share, c.zoom*rest + to.zoom*share}
}

// showing moves as little as it takes to bring a part of the scene into a part
// of the pane. Of one that is too large, the top left corner counts.
func (c camera) showing(part, room scene.Rect) camera {
	r := c.project(part)
	shift := func(low, high, roomLow, roomHigh float32) float32 { return max(roomLow-low, min(0, roomHigh-high)) }
	return c.moved(shift(r.Min.X, r.Max.X, room.Min.X, room.Max.X), shift(r.Min.Y, r.Max.Y, room.Min.Y, room.Max.Y))
}

// panned moves, but no further than until the scene's edge reaches the middle of the room.
func (c camera) panned(dx, dy float32, bounds, room scene.Rect) camera {
	r, middle := c.project(bounds), room.Center()
	limit := func(d, low, high, middle float32) float32 {
		return max(min(0, middle-high), min(d, max(0, middle-low)))
	}
	return c.moved(limit(dx, r.Min.X, r.Max.X, middle.X), limit(dy, r.Min.Y, r.Max.Y, middle.Y))
}

// fitZoom is the zoom at which all of bounds shows in room; at most 100 %.
func fitZoom(bounds, room scene.Rect) float64 {
	return float64(min(1, room.Width()/bounds.Width(), room.Height()/bounds.Height()))
}

// The zooms of a first view.
const (
	leastReadable = 0.65
	comfortable   = 0.85
)

// firstView shows the whole plan or its whole width if that is readable, and
// else its beginning. The root is in sight.
func firstView(bounds, root, room scene.Rect) camera {
	c := camera{zoom: fitZoom(bounds, room)}
	if c.zoom < leastReadable {
		c.zoom = float64(min(1, room.Width()/bounds.Width()))
	}
	if c.zoom < leastReadable {
		c.zoom = comfortable
	}
	c = c.aimed(bounds.Min, room.Min)
	c = c.moved(max(0, room.Width()-c.project(bounds).Width())/2, 0)
	const air = 32
	r := c.project(root).Grow(air)
	if r.Max.X > room.Max.X && c.project(bounds).Width() > room.Width()+1 {
		c = c.moved(room.Center().X-r.Center().X, 0)
	}
	if r.Max.Y > room.Max.Y && c.project(bounds).Height() > room.Height()+1 {
		c = c.moved(0, room.Center().Y-r.Center().Y)
	}
	return c.showing(root, room)
}
