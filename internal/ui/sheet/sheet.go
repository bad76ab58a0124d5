// Package sheet shows text, chips and rows that were placed by hand, some of
// which can be clicked. The card and the bars of the diagram are made of it.
package sheet

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// Sheet is a widget that shows a Page.
type Sheet struct {
	widget.BaseWidget
	Shield
	// BeforeTap, if set, is called before a click does its work.
	BeforeTap func()

	page    Page
	ring    *canvas.Rectangle
	hover   *canvas.Rectangle
	pointed *target
}

// target is a part of a page that can be clicked.
type target struct {
	area   scene.Rect
	radius float32
	run    func()
}

// New makes an empty sheet.
func New() *Sheet {
	s := &Sheet{hover: &canvas.Rectangle{}, ring: &canvas.Rectangle{}}
	s.ExtendBaseWidget(s)
	return s
}

// Set shows a page.
func (s *Sheet) Set(p *Page) {
	s.page = *p
	s.point(nil)
	s.Refresh()
}

// Objects returns what is on the page.
func (s *Sheet) Objects() []fyne.CanvasObject { return s.page.objects }

// CreateRenderer implements fyne.Widget.
func (s *Sheet) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(s.page.Width, s.page.Y) }, func() []fyne.CanvasObject {
		s.hover.FillColor, s.ring.StrokeColor = kit.Colors().Hover, kit.Colors().Accent
		return append(s.page.objects[:len(s.page.objects):len(s.page.objects)], s.hover, s.ring)
	})
}

func (s *Sheet) targetAt(at fyne.Position) *target {
	for i, t := range s.page.targets {
		if t.area.Contains(scene.Point(at)) {
			return &s.page.targets[i]
		}
	}
	return nil
}

func (s *Sheet) point(t *target) {
	if t == s.pointed {
		return
	}
	var shade target
	if s.pointed = t; t != nil {
		shade = *t
	}
	s.hover.CornerRadius = shade.radius
	Place(s.hover, shade.area).Refresh()
}

// Tapped implements fyne.Tappable.
func (s *Sheet) Tapped(event *fyne.PointEvent) {
	t := s.targetAt(event.Position)
	if s.BeforeTap != nil {
		s.BeforeTap()
	}
	if t != nil {
		t.run()
	}
}

// Targets counts the parts that can be clicked. They are numbered in the order in which they were written.
func (s *Sheet) Targets() int { return s.page.Targets() }

// Tap does what a click on a target does.
func (s *Sheet) Tap(number int) {
	if number >= 0 && number < s.Targets() {
		s.page.targets[number].run()
	}
}

// Ring marks the target that the keyboard is on, or none for -1, and returns its place.
func (s *Sheet) Ring(number int) scene.Rect {
	var ringed target
	if s.ring.StrokeWidth = 0; number >= 0 && number < s.Targets() {
		ringed, s.ring.StrokeWidth = s.page.targets[number], 1.5
	}
	s.ring.CornerRadius = ringed.radius
	Place(s.ring, ringed.area).Refresh()
	return ringed.area
}

// MouseIn implements desktop.Hoverable.
func (s *Sheet) MouseIn(event *desktop.MouseEvent) { s.point(s.targetAt(event.Position)) }

// MouseMoved implements desktop.Hoverable.
func (s *Sheet) MouseMoved(event *desktop.MouseEvent) { s.point(s.targetAt(event.Position)) }

// MouseOut implements desktop.Hoverable.
func (s *Sheet) MouseOut() { s.point(nil) }

// Cursor implements desktop.Cursorable.
func (s *Sheet) Cursor() desktop.Cursor {
	if s.pointed != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Place moves and resizes an object to an area, and returns it.
func Place[T fyne.CanvasObject](object T, area scene.Rect) T {
	return kit.Place(object, fyne.Position(area.Min), fyne.NewSize(area.Width(), area.Height()))
}

// Area returns where an object is in its parent.
func Area(object fyne.CanvasObject) scene.Rect {
	at, size := object.Position(), object.Size()
	return scene.XYWH(at.X, at.Y, size.Width, size.Height)
}

// Shield is embedded in a widget to keep the pointer's events from reaching what is below it.
type Shield struct{}

// MouseDown implements desktop.Mouseable.
func (Shield) MouseDown(*desktop.MouseEvent) {}

// MouseUp implements desktop.Mouseable.
func (Shield) MouseUp(*desktop.MouseEvent) {}

// MouseIn implements desktop.Hoverable.
func (Shield) MouseIn(*desktop.MouseEvent) {}

// MouseMoved implements desktop.Hoverable.
func (Shield) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (Shield) MouseOut() {}
