package sheet

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

// The usual fonts.
var (
	TitleFont = scene.Font{Face: scene.Bold, Size: 14}
	BodyFont  = scene.Font{Size: kit.TextSize}
	SmallFont = scene.Font{Size: kit.SmallSize}
	CodeFont  = scene.Font{Face: scene.Mono, Size: kit.TextSize}
)

// RowHeight is that of a chip, and of a row that can be clicked.
const RowHeight = 22

// Page is written from the top down.
type Page struct {
	Width float32
	Y     float32 // where the next line goes; in the end, the height

	x       float32 // where the next chip goes
	objects []fyne.CanvasObject
	targets []target
}

// Put adds any object at a place.
func (p *Page) Put(object fyne.CanvasObject, area scene.Rect) {
	p.objects = append(p.objects, Place(object, area))
}

// Box adds a filled rectangle, and returns it for further styling.
func (p *Page) Box(area scene.Rect, radius float32, fill color.Color) *canvas.Rectangle {
	box := &canvas.Rectangle{FillColor: fill, CornerRadius: radius}
	p.Put(box, area)
	return box
}

// Text puts one line at the left of an area, centred vertically.
func (p *Page) Text(content string, font scene.Font, ink color.Color, area scene.Rect) {
	text := &canvas.Text{Text: content, Color: ink, TextSize: font.Size}
	text.TextStyle = fyne.TextStyle{Bold: font.Face == scene.Bold, Monospace: font.Face == scene.Mono}
	size := text.MinSize()
	top := float32(int(area.Center().Y - size.Height/2))
	p.Put(text, scene.XYWH(float32(int(area.Min.X)), top, size.Width, size.Height))
}

// OnTap makes an area clickable. It is shaded, with rounded corners, under the pointer.
func (p *Page) OnTap(area scene.Rect, radius float32, run func()) {
	p.targets = append(p.targets, target{area, radius, run})
}

// Targets counts the clickable areas so far.
func (p *Page) Targets() int { return len(p.targets) }

// Paragraph writes text that wraps at the page's width.
func (p *Page) Paragraph(content string, font scene.Font, ink color.Color) {
	for _, line := range typeset.In(font).Wrap(content, p.Width) {
		height := font.Size + 6
		p.Text(line, font, ink, scene.XYWH(0, p.Y, p.Width, height))
		p.Y += height
	}
}

// Chip adds a pill to the row being written, or to the next. EndChips ends the last row.
func (p *Page) Chip(content string, fill, border color.Color, run func()) {
	const padding, gap = 9, 5
	content = Ellipsis(content, p.Width-2*padding, SmallFont)
	width := float32(int(typeset.Width(content, SmallFont))) + 2*padding
	if p.x > 0 && p.x+width > p.Width {
		p.x, p.Y = 0, p.Y+RowHeight+gap
	}
	area := scene.XYWH(p.x, p.Y, width, RowHeight)
	pill := p.Box(area, RowHeight/2, fill)
	pill.StrokeColor, pill.StrokeWidth = border, 1
	p.Text(content, SmallFont, kit.Colors().Text, scene.XYWH(p.x+padding, p.Y, width, RowHeight))
	p.OnTap(area, RowHeight/2, run)
	p.x += width + gap
}

// EndChips ends a row of chips.
func (p *Page) EndChips() { p.x, p.Y = 0, p.Y+RowHeight }

// Row writes a line that can be clicked, after a gap for a mark.
func (p *Page) Row(content string, gap float32, ink color.Color, run func()) {
	p.Text(Ellipsis(content, p.Width-gap, BodyFont), BodyFont, ink, scene.XYWH(gap, p.Y, p.Width, RowHeight))
	p.OnTap(scene.XYWH(0, p.Y, p.Width, RowHeight), 4, run)
	p.Y += RowHeight
}

// Ellipsis shortens text to a width.
func Ellipsis(text string, width float32, font scene.Font) string {
	return typeset.In(font).Ellipsis(text, width)
}
