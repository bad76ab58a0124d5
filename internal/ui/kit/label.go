package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/typeset"
)

// Tone names the palette's colours for text.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Muted
	Accent
	Warning
)

// Color returns the tone in the palette in use.
func (t Tone) Color() color.NRGBA {
	p := Colors()
	return [...]color.NRGBA{p.Text, p.Muted, p.Accent, p.Warning}[t]
}

// Label is one line of text without padding.
type Label struct {
	widget.BaseWidget
	Text     string
	Tone     Tone
	TextSize float32
	Shrinks  bool // it asks for no width, and ends in "…" where it lacks some
	OnTapped func()
}

// NewLabel makes a label of the usual size.
func NewLabel(text string, tone Tone) *Label {
	l := &Label{Text: text, Tone: tone, TextSize: TextSize}
	l.ExtendBaseWidget(l)
	return l
}

// Set changes the text and the tone, and repaints only if they differ.
func (l *Label) Set(text string, tone Tone) {
	if l.Text != text || l.Tone != tone {
		l.Text, l.Tone = text, tone
		l.Refresh()
	}
}

// Fits reports whether all of the text shows.
func (l *Label) Fits() bool { return Font(l.TextSize, fyne.TextStyle{})(l.Text) <= l.Size().Width }

// Tapped implements fyne.Tappable.
func (l *Label) Tapped(*fyne.PointEvent) {
	if l.OnTapped != nil {
		l.OnTapped()
	}
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	text := canvas.NewText("", nil)
	return NewRenderer(func() fyne.Size {
		size := fyne.MeasureText(typeset.Clip(l.Text), l.TextSize, fyne.TextStyle{})
		if l.Shrinks {
			size.Width = 0
		}
		return size
	}, func() []fyne.CanvasObject {
		text.TextSize, text.Color = l.TextSize, l.Tone.Color()
		PlaceText(text, l.Text, fyne.Position{}, l.Size())
		return []fyne.CanvasObject{text}
	})
}

// PlaceText puts content into an area, centred vertically and shortened to fit.
func PlaceText(text *canvas.Text, content string, at fyne.Position, area fyne.Size) {
	text.Text = Font(text.TextSize, text.TextStyle).Ellipsis(content, area.Width)
	size := text.MinSize()
	text.Move(fyne.NewPos(at.X, float32(int(at.Y+(area.Height-size.Height)/2))))
	text.Resize(size)
}
