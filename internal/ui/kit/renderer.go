package kit

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"werkbaum/internal/scene"
)

// renderer serves the widgets that are a handful of shapes, for which laying
// out and refreshing are the same work.
type renderer struct {
	minSize func() fyne.Size
	arrange func() []fyne.CanvasObject
	objects []fyne.CanvasObject

	// What the objects were last arranged for.
	size  fyne.Size
	needs []fyne.Size
}

// NewRenderer makes a renderer from a function that styles and places the
// widget's objects for its present state and size, and returns those to show.
func NewRenderer(minSize func() fyne.Size, arrange func() []fyne.CanvasObject) fyne.WidgetRenderer {
	return &renderer{minSize: minSize, arrange: arrange, objects: arrange()}
}

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return r.minSize() }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

// Layout does nothing without a reason. Fyne calls it whenever it meets objects
// that are new to it, so making more each time would repaint for ever.
func (r *renderer) Layout(size fyne.Size) {
	asArranged := func(object fyne.CanvasObject, need fyne.Size) bool { return object.MinSize() == need }
	if size != r.size || !slices.EqualFunc(r.objects, r.needs, asArranged) {
		r.size = size
		r.Refresh()
	}
}

func (r *renderer) Refresh() {
	// Refreshing an object that has never been painted does not ask for a frame.
	if len(r.objects) > 0 {
		canvas.Refresh(r.objects[0])
	}
	r.objects, r.needs = r.arrange(), r.needs[:0]
	for _, object := range r.objects {
		object.Refresh()
		r.needs = append(r.needs, object.MinSize())
	}
}

// Place moves and resizes an object, and returns it. Where what was left for it
// is less than nothing, it gets nothing.
func Place[T fyne.CanvasObject](object T, at fyne.Position, size fyne.Size) T {
	object.Move(at)
	object.Resize(size.Max(fyne.Size{}))
	return object
}

// box makes a rounded rectangle.
func box(fill color.Color, radius float32, at fyne.Position, size fyne.Size) *canvas.Rectangle {
	return Place(&canvas.Rectangle{FillColor: fill, CornerRadius: radius}, at, size)
}

// Raised returns the shapes of a surface that floats above the window.
func Raised(at fyne.Position, size fyne.Size) []fyne.CanvasObject {
	const radius = 8
	p := Colors()
	shadow := box(scene.Fade(p.Shadow, p.Shadow.A/3), radius+2, at.AddXY(-2, 0), size.AddWidthHeight(4, 4))
	surface := box(p.Surface, radius, at, size)
	surface.StrokeColor, surface.StrokeWidth = p.Border, 1
	return []fyne.CanvasObject{shadow, surface}
}

func contains(at fyne.Position, size fyne.Size, point fyne.Position) bool {
	return point.X >= at.X && point.X < at.X+size.Width && point.Y >= at.Y && point.Y < at.Y+size.Height
}
