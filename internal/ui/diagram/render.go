package diagram

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"werkbaum/internal/layout"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// inset is the space between the pane's edge and what floats on it.
const inset = 10

// surface is the raster that shows the scene. It is painted only when refreshed.
type surface struct {
	*canvas.Raster
	view    *View
	painter *paint.Painter
	pixels  *image.RGBA
}

func newSurface(v *View) *surface {
	s := &surface{view: v, painter: paint.New(), pixels: &image.RGBA{}}
	s.Raster = canvas.NewRaster(s.paint)
	s.ScaleMode = canvas.ImageScalePixels
	return s
}

func (s *surface) paint(width, height int) image.Image {
	if frame := image.Rect(0, 0, width, height); s.pixels.Rect != frame {
		s.pixels = image.NewRGBA(frame)
	}
	v := s.view
	paint.Fill(s.pixels, s.pixels.Rect, layout.Colors(kit.Dark()).Background)
	scale := float64(width) / float64(max(1, s.Size().Width))
	at := paint.View{X: v.camera.x * scale, Y: v.camera.y * scale, Scale: v.camera.zoom * scale}
	var b scene.Builder
	v.shown.DrawBehind(&b, v.highlights, v.sight())
	s.overlay(&b, at)
	s.painter.Overlay(s.pixels, v.shown.Scene, at)
	v.shown.DrawInFront(&b, v.highlights)
	v.drawDrop(&b)
	s.overlay(&b, at)
	v.drawCarried(&b)
	if v.focused {
		top := v.people.height()
		frame := scene.XYWH(0, top, s.Size().Width, s.Size().Height-top)
		b.Box(frame, 0, scene.Style{Stroke: kit.Fade(kit.Colors().Accent, 0x90), Width: 1})
	}
	s.overlay(&b, paint.View{Scale: scale})
	return s.pixels
}

// overlay paints what a builder holds, and empties it.
func (s *surface) overlay(b *scene.Builder, at paint.View) {
	s.painter.Overlay(s.pixels, b.Scene(scene.Rect{}, scene.Color{}), at)
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{v, []fyne.CanvasObject{v.surface.Raster, v.hint, v.people, v.lensBand, v.minimap, v.controls, v.card}}
}

type renderer struct {
	view    *View
	objects []fyne.CanvasObject
}

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(220, 160) }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *renderer) Layout(size fyne.Size) {
	v := r.view
	if v.surface.Size() == size {
		return
	}
	v.surface.Resize(size)
	v.people.update()
	if v.atHome {
		v.goHome()
	}
	v.card.update()
	v.arrange()
}

// Refresh follows a change of theme or language.
func (r *renderer) Refresh() {
	v := r.view
	if v.shown.Options().Dark != kit.Dark() {
		v.rebuild()
	}
	v.people.write()
	v.card.update()
	v.controls.update()
	v.arrange()
	for _, object := range r.objects {
		object.Refresh()
	}
}

// arrange places what floats on the diagram.
func (v *View) arrange() {
	size := v.Size()
	kit.SetVisible(v.controls, len(v.shown.Nodes) > 0)
	controls := v.controls.MinSize()
	kit.Place(v.controls, fyne.NewPos(size.Width-controls.Width-inset, size.Height-controls.Height-inset), controls)
	v.minimap.place()
	v.arrangeLensBand()
	v.arrangeHint()
}
