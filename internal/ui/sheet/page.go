package sheet

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"werkbaum/internal/paint"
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
	if runs := typeset.Runs(content); len(runs) > 1 || typeset.RightToLeft(content) {
		p.paintText(content, font, ink, area)
		return
	}
	text := &canvas.Text{Text: content, Color: ink, TextSize: font.Size}
	text.TextStyle = fyne.TextStyle{Bold: font.Face == scene.Bold, Monospace: font.Face == scene.Mono}
	size := text.MinSize()
	top := float32(int(area.Center().Y - size.Height/2))
	p.Put(text, scene.XYWH(float32(int(area.Min.X)), top, size.Width, size.Height))
}

// paintText is for right-to-left text, whose parts Fyne would set in the order in which they were typed.
func (p *Page) paintText(content string, font scene.Font, ink color.Color, area scene.Rect) {
	width, metrics := typeset.Width(content, font), typeset.MetricsOf(font)
	box := scene.XYWH(0, 0, width+1, area.Height())
	var b scene.Builder
	b.Text(scene.Text{
		At: scene.Point{Y: (area.Height() + metrics.Ascent - metrics.Descent) / 2}, String: content, Width: width, Font: font,
		Color: color.NRGBAModel.Convert(ink).(color.NRGBA),
	})
	line := b.Scene(box, scene.Color{})
	p.Put(canvas.NewRaster(func(wide, high int) image.Image {
		pixels := image.NewRGBA(image.Rect(0, 0, wide, high))
		paint.New().Overlay(pixels, line, paint.View{Scale: float64(wide) / float64(box.Width())})
		return pixels
	}), scene.XYWH(area.Min.X, area.Min.Y, box.Width(), box.Height()))
}

// OnTap makes an area clickable. It is shaded, with rounded corners, under the pointer.
func (p *Page) OnTap(area scene.Rect, radius float32, run func()) {
	p.targets = append(p.targets, target{area, radius, run})
}

// Targets counts the clickable areas so far.
func (p *Page) Targets() int { return len(p.targets) }

// Paragraph writes text that wraps at the page's width.
func (p *Page) Paragraph(content string, font scene.Font, ink color.Color) {
	p.Lines(typeset.In(font).Wrap(content, p.Width), typeset.RightToLeft(content), font, ink)
}

// Lines writes the lines of a paragraph, which all read in its direction.
func (p *Page) Lines(lines []string, rightToLeft bool, font scene.Font, ink color.Color) {
	for _, line := range lines {
		p.Text(typeset.LineOf(line, rightToLeft), font, ink, scene.XYWH(0, p.Y, p.Width, LineHeight(font)))
		p.Y += LineHeight(font)
	}
}

// LineHeight is that of a line in a paragraph.
func LineHeight(font scene.Font) float32 { return font.Size + 6 }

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
