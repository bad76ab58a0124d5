package diagram

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

// The size of the overview. A very tall or wide plan is stretched to the least.
const (
	mapWidth, mapHeight = 150, 130
	mapLeast            = 40
	mapPadding          = 6
	mapDensity          = 2 // pixels to a unit, so that it is sharp on any screen
)

// lingerTime is long enough for the pointer to get to the minimap.
const lingerTime = 2 * time.Second

// A pane smaller than this has no minimap, which would cover too much of it.
const leastPaneWidth, leastPaneHeight = 640, 560

// SetMinimap switches the minimap on or off. It shows only while a part of the diagram is out of sight,
// and over a node only while the user moves the diagram.
func (p *Pane) SetMinimap(on bool) {
	p.minimap.off = !on
	p.minimap.follow()
}

// paintOverview paints each node as a patch of its status's colour, once for each layout.
func paintOverview(d *view.Picture) *image.RGBA {
	bounds, colors := d.Bounds, layout.Colors(d.Options.Dark)
	scale := min(mapWidth/bounds.Width(), mapHeight/bounds.Height())
	pixels := func(extent float32) int { return mapDensity * max(mapLeast, int(extent*scale)) }
	overview := image.NewRGBA(image.Rect(0, 0, pixels(bounds.Width()), pixels(bounds.Height())))
	paint.Fill(overview, overview.Rect, colors.Background)
	if d.Page { // it has no minimap
		return overview
	}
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
	sheet.Shield
	viewport  *viewport
	dragged   func() // called when a drag ends
	clock     clockwork.Clock
	off       bool
	pointed   bool
	lingering kit.Timer // runs for a moment after the user has moved the diagram
	overview  *image.RGBA
	image     *canvas.Raster
	frame     *canvas.Rectangle
}

func newMinimap(v *viewport, clock clockwork.Clock, dragged func()) *minimap {
	m := &minimap{viewport: v, clock: clock, dragged: dragged, overview: paintOverview(v.shown)}
	m.frame = &canvas.Rectangle{StrokeWidth: 1.5, CornerRadius: 2}
	m.image = canvas.NewRaster(func(int, int) image.Image { return m.overview })
	m.ExtendBaseWidget(m)
	m.Hide()
	return m
}

// show takes the overview of a new picture.
func (m *minimap) show(overview *image.RGBA) {
	if m.overview = overview; m.Visible() {
		m.image.Refresh()
	}
}

// place puts the minimap at the pane's right edge, above a height.
func (m *minimap) place(above float32) {
	pixels := m.overview.Rect.Size().Div(mapDensity)
	size := fyne.NewSize(float32(pixels.X+2*mapPadding), float32(pixels.Y+2*mapPadding))
	kit.Place(m, fyne.NewPos(m.viewport.size.Width-inset-size.Width, above-6-size.Height), size)
	m.follow()
}

// linger lets the minimap cover nodes for a moment.
func (m *minimap) linger() { m.lingering.Start(m.clock, lingerTime, m.follow) }

func (m *minimap) inTheWay() bool {
	v := m.viewport
	return !m.pointed && !m.lingering.Running() && v.shown.HasNodeIn(v.camera.unproject(sheet.Area(m)))
}

// follow moves the frame with the camera.
func (m *minimap) follow() {
	v := m.viewport
	const slack = 24 // the diagram's own margin may be out of sight
	bounds, visible := v.shown.Bounds, v.visible()
	allVisible := visible.Grow(slack).Contains(bounds.Min) && visible.Grow(slack).Contains(bounds.Max)
	roomy := v.size.Width >= leastPaneWidth && v.size.Height >= leastPaneHeight
	kit.SetVisible(m, !m.off && roomy && !v.shown.Page && len(v.shown.Nodes) > 0 && !allVisible && !m.inTheWay())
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
	sheet.Place(m.frame, scene.Rect{Min: onMap(visible.Min), Max: onMap(visible.Max)}.Grow(2))
}

// area is the overview's place in the minimap.
func (m *minimap) area() scene.Rect {
	return scene.XYWH(0, 0, m.Size().Width, m.Size().Height).Grow(-mapPadding)
}

func (m *minimap) goTo(at fyne.Position) {
	v, area := m.viewport, m.area()
	bounds := v.shown.Bounds
	m.linger()
	p := scene.Point{
		X: bounds.Width() * max(0, min((at.X-area.Min.X)/area.Width(), 1)),
		Y: bounds.Height() * max(0, min((at.Y-area.Min.Y)/area.Height(), 1)),
	}
	v.jumpTo(v.centring(v.camera, p))
	if v.blank() { // between the columns of a tall plan
		v.jumpTo(v.revealing(v.camera, v.shown.Nearest(p)))
	}
}

// MouseIn implements desktop.Hoverable.
func (m *minimap) MouseIn(*desktop.MouseEvent) { m.pointed = true }

// MouseOut implements desktop.Hoverable.
func (m *minimap) MouseOut() {
	m.pointed = false
	m.linger()
}

// MouseDown implements desktop.Mouseable.
func (m *minimap) MouseDown(event *desktop.MouseEvent) { m.goTo(event.Position) }

// Dragged implements fyne.Draggable.
func (m *minimap) Dragged(event *fyne.DragEvent) { m.goTo(event.Position) }

// DragEnd implements fyne.Draggable.
func (m *minimap) DragEnd() { m.dragged() }

func (m *minimap) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		m.frame.StrokeColor, m.frame.FillColor = kit.Colors().Accent, scene.Fade(kit.Colors().Accent, 0x18)
		return append(kit.Raised(fyne.Position{}, m.Size()), sheet.Place(m.image, m.area()), m.frame)
	})
}
