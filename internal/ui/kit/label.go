package kit

import (
	"image/color"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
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
	Bold     bool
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
		size := fyne.MeasureText(clip(l.Text), l.TextSize, fyne.TextStyle{Bold: l.Bold})
		if l.Shrinks {
			size.Width = 0
		}
		return size
	}, func() []fyne.CanvasObject {
		text.TextSize, text.TextStyle.Bold, text.Color = l.TextSize, l.Bold, l.Tone.Color()
		PlaceText(text, l.Text, fyne.Position{}, l.Size())
		return []fyne.CanvasObject{text}
	})
}

// Paragraph is text that wraps.
func Paragraph(text string) *widget.Label {
	label := widget.NewLabel(text)
	label.Wrapping = fyne.TextWrapWord
	return label
}

// Aside is a small, muted paragraph.
func Aside(text string) *widget.RichText {
	style := widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, SizeName: theme.SizeNameCaptionText}
	aside := widget.NewRichText(&widget.TextSegment{Text: text, Style: style})
	aside.Wrapping = fyne.TextWrapWord
	return aside
}

// Flush takes away the padding of a paragraph, so that it lines up with its neighbours.
func Flush(paragraph fyne.CanvasObject) *fyne.Container {
	padding := -Theme{}.Size(theme.SizeNameInnerPadding)
	return Pad(padding, padding, paragraph)
}

// PlaceText puts content into an area, centred vertically and shortened to fit.
func PlaceText(text *canvas.Text, content string, at fyne.Position, area fyne.Size) {
	text.Text = Ellipsis(content, area.Width, text.TextSize, text.TextStyle)
	size := text.MinSize()
	text.Move(fyne.NewPos(at.X, float32(int(at.Y+(area.Height-size.Height)/2))))
	text.Resize(size)
}

// Ellipsis shortens text to a width.
func Ellipsis(text string, width, size float32, style fyne.TextStyle) string {
	fits := func(s string) bool { return fyne.MeasureText(s, size, style).Width <= width+0.5 }
	if text = clip(text); fits(text) {
		return text
	}
	runes := []rune(text)
	kept := sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n+1]) + "…") })
	return string(runes[:kept]) + "…"
}

// clip keeps a huge name from being shaped; no window is wide enough for the rest.
func clip(text string) string {
	const mostBytes = 800
	for offset := range text {
		if offset >= mostBytes {
			return text[:offset]
		}
	}
	return text
}
