package diagram

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/layout"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// The size of the overview. A very tall or wide plan is stretched to the least.
const (
	mapWidth, mapHeight = 150, 130
	mapLeast            = 40
	mapPadding          = 6
	mapDensity          = 2 // pixels to a unit, so that it is sharp on any screen
)

// SetMinimap switches the minimap on or off. It shows only while a part of the diagram is out of sight.
func (v *View) SetMinimap(on bool) {
	v.minimap.off = !on
	v.minimap.follow()
}

// paintOverview paints each node as a patch of its status's colour, once for each layout.
func paintOverview(d *layout.Diagram) *image.RGBA {
	bounds, colors := d.Scene.Bounds(), layout.Colors(d.Options().Dark)
	scale := min(mapWidth/bounds.Width(), mapHeight/bounds.Height())
	pixels := func(extent float32) int { return mapDensity * max(mapLeast, int(extent*scale)) }
	overview := image.NewRGBA(image.Rect(0, 0, pixels(bounds.Width()), pixels(bounds.Height())))
	paint.Fill(overview, overview.Rect, colors.Background)
	across, down := float32(overview.Rect.Dx())/bounds.Width(), float32(overview.Rect.Dy())/bounds.Height()
	for i := range d.Nodes {
		n := &d.Nodes[i]
		x, y := int(n.Box.Min.X*across), int(n.Box.Min.Y*down)
		patch := image.Rect(x, y, max(x+1, int(n.Box.Max.X*across)), max(y+1, int(n.Box.Max.Y*down)))
		paint.Fill(overview, patch, colors.Status(d.Plan.Facts[n.Index].Effective).Border)
	}
	return overview
}

// minimap shows the whole diagram and the part in sight. A click or drag goes there.
type minimap struct {
	widget.BaseWidget
	shield
	view  *View
	off   bool
	image *canvas.Raster
	frame *canvas.Rectangle
}

func newMinimap(v *View) *minimap {
	m := &minimap{view: v, frame: &canvas.Rectangle{StrokeWidth: 1.5, CornerRadius: 2}}
	m.image = canvas.NewRaster(func(int, int) image.Image { return v.shown.overview })
	m.ExtendBaseWidget(m)
	m.Hide()
	return m
}

// update follows a new layout.
func (m *minimap) update() {
	if m.Visible() {
		m.image.Refresh()
	}
}

// place puts the minimap above the zoom controls. In a small pane it is smaller.
func (m *minimap) place() {
	v := m.view
	pane, overview := v.Size(), v.shown.overview.Rect
	scale := max(0.5, min(1, pane.Width/700, pane.Height/650)) / mapDensity
	extent := func(pixels int) float32 { return float32(math.Round(float64(float32(pixels)*scale))) + 2*mapPadding }
	size := fyne.NewSize(extent(overview.Dx()), extent(overview.Dy()))
	kit.Place(m, fyne.NewPos(pane.Width-inset-size.Width, v.controls.Position().Y-6-size.Height), size)
	m.follow()
}

// follow moves the frame with the camera.
func (m *minimap) follow() {
	v := m.view
	const slack = 24 // the diagram's own margin may be out of sight
	bounds, sight := v.shown.Scene.Bounds(), v.sight()
	allInSight := sight.Grow(slack).Contains(bounds.Min) && sight.Grow(slack).Contains(bounds.Max)
	kit.SetVisible(m, !m.off && len(v.shown.Nodes) > 0 && !allInSight && m.Position().Y > v.room().Min.Y)
	if !m.Visible() {
		return
	}
	area := m.area()
	onMap := func(p scene.Point) scene.Point {
		share := func(at, extent float32) float32 { return max(0, min(at/extent, 1)) }
		return scene.Point{
			X: area.Min.X + area.Width()*share(p.X, bounds.Width()),
			Y: area.Min.Y + area.Height()*share(p.Y, bounds.Height()),
		}
	}
	placeAt(m.frame, scene.Rect{Min: onMap(sight.Min), Max: onMap(sight.Max)}.Grow(2))
}

// area is the overview's place in the minimap.
func (m *minimap) area() scene.Rect {
	return scene.XYWH(0, 0, m.Size().Width, m.Size().Height).Grow(-mapPadding)
}

func (m *minimap) goTo(at fyne.Position) {
	v, area := m.view, m.area()
	bounds := v.shown.Scene.Bounds()
	p := scene.Point{
		X: bounds.Width() * max(0, min((at.X-area.Min.X)/area.Width(), 1)),
		Y: bounds.Height() * max(0, min((at.Y-area.Min.Y)/area.Height(), 1)),
	}
	v.jumpTo(v.centring(v.camera, p))
	if v.blank() { // between the columns of a tall plan
		v.jumpTo(v.revealing(v.camera, v.nearest(p)))
	}
}

// MouseDown implements desktop.Mouseable.
func (m *minimap) MouseDown(event *desktop.MouseEvent) { m.goTo(event.Position) }

// Dragged implements fyne.Draggable.
func (m *minimap) Dragged(event *fyne.DragEvent) { m.goTo(event.Position) }

// DragEnd implements fyne.Draggable.
func (m *minimap) DragEnd() { m.view.keepKeyboard() }

func (m *minimap) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		m.frame.StrokeColor, m.frame.FillColor = kit.Colors().Accent, kit.Fade(kit.Colors().Accent, 0x18)
		return append(kit.Raised(fyne.Position{}, m.Size()), placeAt(m.image, m.area()), m.frame)
	})
}
