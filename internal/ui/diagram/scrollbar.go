package diagram

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

const scrollbarWidth = 10

// scrollbar is a page's minimap: it shows that there are more rows, and goes to them.
type scrollbar struct {
	widget.BaseWidget
	sheet.Shield
	viewport *viewport
	dragged  func() // called when a drag ends
	thumb    *canvas.Rectangle
	grip     float32 // where the thumb is held, from its top
}

func newScrollbar(v *viewport, dragged func()) *scrollbar {
	s := &scrollbar{viewport: v, dragged: dragged, thumb: &canvas.Rectangle{CornerRadius: 3}}
	s.ExtendBaseWidget(s)
	s.Hide()
	return s
}

// extent is how far the page can scroll, and how far it has, in the pane's units.
func (s *scrollbar) extent() (most, now float32) {
	page, room := s.viewport.camera.project(s.viewport.shown.Bounds), s.viewport.room()
	return page.Height() - room.Height(), room.Min.Y - page.Min.Y
}

// follow moves the thumb with the camera.
func (s *scrollbar) follow() {
	const leastThumb = 28
	most, now := s.extent()
	if kit.SetVisible(s, s.viewport.shown.Page && most >= 1); !s.Visible() {
		return
	}
	track := s.viewport.scrollingRoom(s.viewport.camera)
	track.Min.X = track.Max.X - scrollbarWidth
	sheet.Place(s, track)
	length := max(leastThumb, track.Height()*track.Height()/(track.Height()+most))
	sheet.Place(s.thumb, scene.XYWH(2, (track.Height()-length)*now/most, scrollbarWidth-4, length))
}

func (s *scrollbar) moveThumb(top float32) {
	most, now := s.extent()
	s.viewport.jumpTo(s.viewport.camera.moved(0, now-most*top/max(1, s.Size().Height-s.thumb.Size().Height)))
}

// MouseDown implements desktop.Mouseable. Beside the thumb, it brings the thumb there.
func (s *scrollbar) MouseDown(event *desktop.MouseEvent) {
	if s.grip = event.Position.Y - s.thumb.Position().Y; s.grip < 0 || s.grip > s.thumb.Size().Height {
		s.grip = s.thumb.Size().Height / 2
		s.moveThumb(event.Position.Y - s.grip)
	}
}

// Dragged implements fyne.Draggable.
func (s *scrollbar) Dragged(event *fyne.DragEvent) { s.moveThumb(event.Position.Y - s.grip) }

// DragEnd implements fyne.Draggable.
func (s *scrollbar) DragEnd() { s.dragged() }

func (s *scrollbar) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		s.thumb.FillColor = scene.Fade(kit.Colors().Muted, 0x70)
		return []fyne.CanvasObject{s.thumb}
	})
}
