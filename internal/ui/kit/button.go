package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/scene"
)

// Look is how much a button stands out.
type Look uint8

// The looks.
const (
	Flat Look = iota
	Outlined
	Primary
)

const (
	buttonHeight = 30
	iconSize     = 18
)

// Button shows an icon, a text or both. A click leaves the keyboard where it
// was; Tab reaches the button unless it is an icon alone, which has a command.
type Button struct {
	widget.BaseWidget
	Text     string
	Hint     string        // its keys, after the text
	Icon     fyne.Resource // an SVG, drawn in the colour of the text
	IconLast bool          // behind the text, as the arrow of a drop-down
	Tooltip  func() string
	Look     Look
	Tone     Tone
	On       bool // a toggle that is switched on
	Inactive bool
	OnTapped func()

	hovered, focused bool
}

// NewButton makes an outlined button with a text.
func NewButton(text string, tapped func()) *Button {
	b := &Button{Text: text, Look: Outlined, OnTapped: tapped}
	b.ExtendBaseWidget(b)
	return b
}

// NewIconButton makes a flat button. The tooltip is asked for when it is
// shown, so that it follows the language.
func NewIconButton(icon fyne.Resource, tooltip func() string, tapped func()) *Button {
	b := &Button{Icon: icon, Tooltip: tooltip, OnTapped: tapped}
	b.ExtendBaseWidget(b)
	return b
}

// SetState shows the button as usable or not and as on or off, and repaints only on a change.
func (b *Button) SetState(usable, on bool) {
	if b.Inactive == usable || b.On != on {
		b.Inactive, b.On = !usable, on
		b.Refresh()
	}
}

// SetText changes the text, and repaints only on a change.
func (b *Button) SetText(text string) {
	if b.Text != text {
		b.Text = text
		b.Refresh()
	}
}

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(*fyne.PointEvent) {
	HideTooltip()
	if !b.Inactive && b.OnTapped != nil {
		b.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(*desktop.MouseEvent) {
	b.hovered = true
	b.Refresh()
	if b.Tooltip != nil {
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b)
		ShowTooltip(b.Tooltip(), at, b.Size())
	}
}

// MouseMoved implements desktop.Hoverable.
func (b *Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	b.hovered = false
	b.Refresh()
	HideTooltip()
}

// Disabled implements fyne.Disableable, which is how Fyne decides what Tab skips.
func (b *Button) Disabled() bool { return b.Inactive || b.Text == "" }

// Enable implements fyne.Disableable.
func (b *Button) Enable() { b.SetState(true, b.On) }

// Disable implements fyne.Disableable.
func (b *Button) Disable() { b.SetState(false, b.On) }

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() {
	b.focused = true
	b.Refresh()
}

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() {
	b.focused = false
	b.Refresh()
}

// TypedRune implements fyne.Focusable. Space presses the button here and not as a
// key, or its character would go on to whatever has the keyboard afterwards.
func (b *Button) TypedRune(r rune) {
	if r == ' ' {
		b.Tapped(nil)
	}
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(event *fyne.KeyEvent) {
	chord := KeyChord(event)
	if chord == Key(fyne.KeyReturn) {
		b.Tapped(nil)
		return
	}
	Dispatch(b, chord)
}

// TypedShortcut implements fyne.Shortcutable.
func (b *Button) TypedShortcut(shortcut fyne.Shortcut) { Dispatch(b, ShortcutChord(shortcut)) }

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	parts := &buttonParts{
		back: &canvas.Rectangle{CornerRadius: 6}, icon: &canvas.Image{FillMode: canvas.ImageFillContain},
		text: &canvas.Text{TextSize: TextSize}, hint: &canvas.Text{TextSize: SmallSize},
	}
	return NewRenderer(b.minSize, func() []fyne.CanvasObject { return b.arrange(parts) })
}

type buttonParts struct {
	back       *canvas.Rectangle
	icon       *canvas.Image
	text, hint *canvas.Text
}

func (b *Button) padding() float32 {
	switch {
	case b.Text == "":
		return 6
	case b.Look == Flat:
		return 8
	}
	return 14
}

// widths returns the room for the icon, the text and the hint, gaps included.
func (b *Button) widths() (icon, text, hint float32) {
	if b.Text != "" {
		text = fyne.MeasureText(b.Text, TextSize, fyne.TextStyle{}).Width
	}
	if b.Icon != nil {
		icon = iconSize + min(text, 6)
	}
	if b.Hint != "" {
		hint = 16 + fyne.MeasureText(b.Hint, SmallSize, fyne.TextStyle{}).Width
	}
	return icon, text, hint
}

func (b *Button) minSize() fyne.Size {
	icon, text, hint := b.widths()
	return fyne.NewSize(icon+text+hint+2*b.padding(), buttonHeight)
}

func (b *Button) arrange(parts *buttonParts) []fyne.CanvasObject {
	size := b.Size()
	b.styleBack(parts.back)
	objects := []fyne.CanvasObject{Place(parts.back, fyne.Position{}, size)}
	icon, text, hint := b.widths()
	x := b.padding()
	if hint == 0 {
		x = max(x, (size.Width-icon-text)/2)
	}
	iconX, textX := x, x+icon
	if b.IconLast {
		iconX, textX = x+text+icon-iconSize+4, x
	}
	if b.Icon != nil {
		parts.icon.Resource = theme.NewColoredResource(b.Icon, b.inkName())
		objects = append(objects, Place(parts.icon, fyne.NewPos(iconX, (size.Height-iconSize)/2), fyne.NewSquareSize(iconSize)))
	}
	if b.Text != "" {
		parts.text.Color = theme.Color(b.inkName())
		PlaceText(parts.text, b.Text, fyne.NewPos(textX, 0), fyne.NewSize(size.Width-x-icon-hint-b.padding(), size.Height))
		objects = append(objects, parts.text)
	}
	if b.Hint != "" {
		parts.hint.Color = Colors().Muted
		if b.Look == Primary {
			parts.hint.Color = parts.text.Color
		}
		PlaceText(parts.hint, b.Hint, fyne.NewPos(size.Width-b.padding()-hint+16, 0), fyne.NewSize(hint, size.Height))
		objects = append(objects, parts.hint)
	}
	return objects
}

func (b *Button) styleBack(back *canvas.Rectangle) {
	p := Colors()
	hovered := b.hovered && !b.Inactive
	back.FillColor, back.StrokeColor, back.StrokeWidth = color.Transparent, p.Border, 0
	switch {
	case b.Look == Primary && !b.Inactive && hovered:
		back.FillColor = scene.Fade(p.Accent, 0xE0)
	case b.Look == Primary && !b.Inactive:
		back.FillColor = p.Accent
	case b.On:
		back.FillColor = p.Selection
	case hovered:
		back.FillColor = p.Hover
	}
	if b.Look == Outlined || (b.Look == Primary && b.Inactive) {
		back.StrokeColor, back.StrokeWidth = scene.Fade(p.Muted, 0x80), 1
	}
	if b.focused {
		back.StrokeColor, back.StrokeWidth = p.Accent, 2
		if b.Look == Primary {
			back.StrokeColor = p.Text
		}
	}
}

func (b *Button) inkName() fyne.ThemeColorName {
	switch {
	case b.Inactive:
		return theme.ColorNameDisabled
	case b.Look == Primary:
		return theme.ColorNameForegroundOnPrimary
	case b.On:
		return theme.ColorNamePrimary
	}
	return [...]fyne.ThemeColorName{
		theme.ColorNameForeground, theme.ColorNamePlaceHolder, theme.ColorNamePrimary, theme.ColorNameWarning,
	}[b.Tone]
}
