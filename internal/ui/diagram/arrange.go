package diagram

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// inset is the space between the pane's edge and what floats on it.
const inset = 10

// CreateRenderer implements fyne.Widget.
func (p *Pane) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{p, []fyne.CanvasObject{p.surface.Raster, p.hint, p.bar.Sheet, p.chips.Sheet, p.minimap, p.scrollbar, p.controls, p.Labels.input, p.card.Card}}
}

type renderer struct {
	pane    *Pane
	objects []fyne.CanvasObject
}

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(220, 160) }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *renderer) Layout(size fyne.Size) {
	p, v := r.pane, r.pane.viewport
	if p.surface.Size() == size {
		return
	}
	p.surface.Resize(size)
	v.size = size
	p.builder.configure(func(o *view.Options) { o.Width = size.Width })
	p.arrangeBars()
	if v.atHome {
		v.goHome()
	} else if v.shown.Page {
		v.jumpTo(v.goal)
	}
	p.card.update()
	p.arrange()
}

// Refresh follows a change of theme or language.
func (r *renderer) Refresh() {
	p := r.pane
	p.builder.rebuild()
	p.bar.write()
	p.card.update()
	p.controls.showZoom(p.viewport.camera.zoom)
	p.arrangeBars()
	p.arrange()
	for _, object := range r.objects {
		object.Refresh()
	}
}

// arrangeBars places what is above the picture, and tells the viewport how much room that takes.
func (p *Pane) arrangeBars() {
	p.viewport.top = p.chips.place(p.bar.place(p.Size().Width), p.Size().Width)
}

// arrange places what floats on the picture. A page is read at 100 %, and has no use for controls.
func (p *Pane) arrange() {
	size, controls := p.Size(), p.controls.MinSize()
	kit.SetVisible(p.controls, len(p.shown.Nodes) > 0 && !p.shown.Page)
	kit.Place(p.controls, fyne.NewPos(size.Width-controls.Width-inset, size.Height-controls.Height-inset), controls)
	p.minimap.place(p.controls.Position().Y)
	p.scrollbar.follow()
	p.arrangeHint()
	p.Labels.place()
}

// looked follows the camera.
func (p *Pane) looked() {
	p.controls.showZoom(p.viewport.camera.zoom)
	p.minimap.follow()
	p.scrollbar.follow()
	p.Labels.place()
	p.repaint()
}

func (p *Pane) repaint() { p.surface.Refresh() }

// onCanvas tells where a point of an object is in the window.
func onCanvas(object fyne.CanvasObject, at scene.Point) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(at.X, at.Y)
}
