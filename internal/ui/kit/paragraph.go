package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

// paragraph is text that wraps. Its height follows from the width that it is given.
type paragraph struct {
	widget.BaseWidget
	text  string
	tone  Tone
	size  float32
	style fyne.TextStyle
	lines []string
}

func newParagraph(text string, tone Tone, size float32, bold bool) *paragraph {
	p := &paragraph{text: text, tone: tone, size: size, style: fyne.TextStyle{Bold: bold}, lines: []string{""}}
	p.ExtendBaseWidget(p)
	return p
}

// Paragraph makes text that wraps.
func Paragraph(text string) fyne.CanvasObject { return newParagraph(text, Plain, TextSize, false) }

// Alert makes a paragraph that warns.
func Alert(text string) fyne.CanvasObject { return newParagraph(text, Warning, TextSize, false) }

// Aside makes a small, muted paragraph.
func Aside(text string) fyne.CanvasObject { return newParagraph(text, Muted, SmallSize, false) }

// Heading makes the title of a card.
func Heading(text string) fyne.CanvasObject { return newParagraph(text, Plain, TitleSize, true) }

func (p *paragraph) lineHeight() float32 { return p.size + 7 }

func (p *paragraph) CreateRenderer() fyne.WidgetRenderer {
	return NewRenderer(func() fyne.Size { return fyne.NewSize(0, p.lineHeight()*float32(len(p.lines))) }, p.arrange)
}

func (p *paragraph) arrange() (objects []fyne.CanvasObject) {
	// Before the first real layout it has next to no width, and would ask for a window as tall as its text is long.
	const leastWidth = 100
	width := p.Size().Width
	if width >= leastWidth {
		p.lines = Font(p.size, p.style).Wrap(p.text, width)
	}
	top := (p.Size().Height - p.lineHeight()*float32(len(p.lines))) / 2
	for i, line := range p.lines {
		text := &canvas.Text{TextSize: p.size, TextStyle: p.style, Color: p.tone.Color()}
		PlaceText(text, line, fyne.NewPos(0, max(top, 0)+p.lineHeight()*float32(i)), fyne.NewSize(width, p.lineHeight()))
		objects = append(objects, text)
	}
	return objects
}
