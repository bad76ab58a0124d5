package diagram

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

var (
	titleFont = scene.Font{Face: scene.Bold, Size: 14}
	bodyFont  = scene.Font{Size: kit.TextSize}
	smallFont = scene.Font{Size: kit.SmallSize}
	codeFont  = scene.Font{Face: scene.Mono, Size: kit.TextSize}
)

// sheet shows a page: text and chips, some of which can be clicked.
type sheet struct {
	widget.BaseWidget
	shield
	page    page
	hover   *canvas.Rectangle
	pointed *target
}

// target is a part of a page that can be clicked.
type target struct {
	area   scene.Rect
	radius float32
	run    func()
}

func newSheet() *sheet {
	s := &sheet{}
	s.setUp(s)
	return s
}

// setUp prepares a sheet that is, or is embedded in, self.
func (s *sheet) setUp(self fyne.Widget) {
	s.hover = &canvas.Rectangle{}
	s.ExtendBaseWidget(self)
}

func (s *sheet) set(p *page) {
	s.page = *p
	s.point(nil)
	s.Refresh()
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(s.page.width, s.page.y) }, func() []fyne.CanvasObject {
		s.hover.FillColor = kit.Colors().Hover
		return append(s.page.objects[:len(s.page.objects):len(s.page.objects)], s.hover)
	})
}

func (s *sheet) targetAt(at fyne.Position) *target {
	for i, t := range s.page.targets {
		if t.area.Contains(scene.Point(at)) {
			return &s.page.targets[i]
		}
	}
	return nil
}

func (s *sheet) point(t *target) {
	if t == s.pointed {
		return
	}
	var shade target
	if s.pointed = t; t != nil {
		shade = *t
	}
	s.hover.CornerRadius = shade.radius
	placeAt(s.hover, shade.area).Refresh()
}

func (s *sheet) Tapped(event *fyne.PointEvent) {
	if t := s.targetAt(event.Position); t != nil {
		t.run()
	}
}

func (s *sheet) MouseIn(event *desktop.MouseEvent)    { s.point(s.targetAt(event.Position)) }
func (s *sheet) MouseMoved(event *desktop.MouseEvent) { s.point(s.targetAt(event.Position)) }
func (s *sheet) MouseOut()                            { s.point(nil) }

func (s *sheet) Cursor() desktop.Cursor {
	if s.pointed != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

func placeAt[T fyne.CanvasObject](object T, area scene.Rect) T {
	return kit.Place(object, fyne.Position(area.Min), fyne.NewSize(area.Width(), area.Height()))
}

// page is written from the top down.
type page struct {
	width   float32
	x, y    float32 // where the next chip or line goes
	objects []fyne.CanvasObject
	targets []target
}

func (p *page) box(area scene.Rect, radius float32, fill color.Color) *canvas.Rectangle {
	box := placeAt(&canvas.Rectangle{FillColor: fill, CornerRadius: radius}, area)
	p.objects = append(p.objects, box)
	return box
}

// text puts one line at the left of an area, centred vertically.
func (p *page) text(content string, font scene.Font, ink color.Color, area scene.Rect) {
	text := &canvas.Text{Text: content, Color: ink, TextSize: font.Size}
	text.TextStyle = fyne.TextStyle{Bold: font.Face == scene.Bold, Monospace: font.Face == scene.Mono}
	size := text.MinSize()
	top := float32(int(area.Center().Y - size.Height/2))
	p.objects = append(p.objects, kit.Place(text, fyne.NewPos(float32(int(area.Min.X)), top), size))
}

// paragraph writes text that wraps at a width.
func (p *page) paragraph(content string, font scene.Font, ink color.Color, width float32) {
	for _, line := range measure(font).Wrap(content, width) {
		height := font.Size + 6
		p.text(line, font, ink, scene.XYWH(0, p.y, width, height))
		p.y += height
	}
}

const chipHeight = 22

// chip adds a pill to the row being written, or to the next. endChips ends the last row.
func (p *page) chip(content string, fill, border color.Color, run func()) {
	const padding, gap = 9, 5
	content = ellipsis(content, p.width-2*padding, smallFont)
	width := float32(int(typeset.Width(content, smallFont))) + 2*padding
	if p.x > 0 && p.x+width > p.width {
		p.x, p.y = 0, p.y+chipHeight+gap
	}
	area := scene.XYWH(p.x, p.y, width, chipHeight)
	pill := p.box(area, chipHeight/2, fill)
	pill.StrokeColor, pill.StrokeWidth = border, 1
	p.text(content, smallFont, kit.Colors().Text, scene.XYWH(p.x+padding, p.y, width, chipHeight))
	p.targets = append(p.targets, target{area, chipHeight / 2, run})
	p.x += width + gap
}

func (p *page) endChips() { p.x, p.y = 0, p.y+chipHeight }

// row writes a line that can be clicked, after a gap for a mark.
func (p *page) row(content string, gap float32, ink color.Color, run func()) {
	area := scene.XYWH(0, p.y, p.width, chipHeight)
	p.text(ellipsis(content, p.width-gap, bodyFont), bodyFont, ink, scene.XYWH(gap, p.y, p.width, chipHeight))
	p.targets = append(p.targets, target{area, 4, run})
	p.y += chipHeight
}

func measure(font scene.Font) kit.Measure {
	return func(text string) float32 { return typeset.Width(text, font) }
}

func ellipsis(text string, width float32, font scene.Font) string {
	return measure(font).Ellipsis(text, width)
}
