package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
)

const dialogMargin = 20

// Dialog is a card above the whole window. Esc closes it, and Enter presses its
// primary button.
type Dialog struct {
	widget.BaseWidget
	unfocusable

	Title   string
	Content fyne.CanvasObject
	Aside   []*Button // at the start of the last row
	Buttons []*Button // at its end
	Width   float32
	Height  float32 // 0 to fit the content
	// Passing makes it a list to pick from: near the top, and gone on a click beside it.
	Passing  bool
	OnChord  func(Chord) bool // sees the keys that the focused object left
	OnClosed func()

	canvas fyne.Canvas // nil unless it is open
	card   *fyne.Container
	tips   *fyne.Container // the layer for tooltips, above the card
}

// Open shows the dialog with the keyboard on focus.
func (d *Dialog) Open(canvas fyne.Canvas, focus fyne.Focusable) {
	HideTooltip()
	d.canvas, d.tips = canvas, container.NewWithoutLayout()
	d.card = Pad(14, 16, Between(12, d.heading(), d.Content, d.lastRow()))
	d.ExtendBaseWidget(d)
	d.Resize(canvas.Size())
	canvas.Overlays().Add(d)
	canvas.Focus(focus)
}

// IsOpen tells whether the dialog is showing, which an answer that took a while must check.
func (d *Dialog) IsOpen() bool { return d.canvas != nil }

// Close takes the dialog away, with any that stand above it.
func (d *Dialog) Close() {
	if !d.IsOpen() {
		return
	}
	HideTooltip()
	canvas, overlays := d.canvas, d.canvas.Overlays()
	d.canvas = nil
	for top := overlays.Top(); top != d && top != nil; top = overlays.Top() {
		if above, ok := top.(*Dialog); ok {
			above.Close()
		} else {
			overlays.Remove(top)
		}
	}
	canvas.Unfocus() // or a field's caret would go on blinking, and repainting the window
	overlays.Remove(d)
	if d.OnClosed != nil {
		d.OnClosed()
	}
}

// Closing makes a button that closes the dialog and then runs action, if any.
func (d *Dialog) Closing(text string, look Look, action func()) *Button {
	button := NewButton(text, func() {
		d.Close()
		if action != nil {
			action()
		}
	})
	button.Look = look
	return button
}

// CancelButton makes the button that only closes the dialog.
func (d *Dialog) CancelButton() *Button { return d.Closing(i18n.T("common.cancel"), Outlined, nil) }

func (d *Dialog) heading() fyne.CanvasObject {
	if d.Title == "" {
		return nil
	}
	return Heading(d.Title)
}

func (d *Dialog) lastRow() fyne.CanvasObject {
	if len(d.Aside)+len(d.Buttons) == 0 {
		return nil
	}
	row := Row(8)
	for _, button := range d.Aside {
		row.Add(button)
	}
	row.Add(layout.NewSpacer())
	for _, button := range d.Buttons {
		row.Add(button)
	}
	return row
}

func (d *Dialog) takeChord(chord Chord) bool {
	if d.OnChord != nil && d.OnChord(chord) {
		return true
	}
	primary := slices.IndexFunc(d.Buttons, func(b *Button) bool { return b.Look == Primary })
	switch {
	case chord == Key(fyne.KeyEscape):
		d.Close()
	case chord == Key(fyne.KeyReturn) && primary >= 0:
		d.Buttons[primary].Tapped(nil)
	case chord == Chord{Ctrl, fyne.KeyQ}:
		return commandKeys(chord)
	default:
		return false
	}
	return true
}

// Tapped implements fyne.Tappable.
func (d *Dialog) Tapped(event *fyne.PointEvent) {
	if d.Passing && !contains(d.card.Position(), d.card.Size(), event.Position) {
		d.Close()
	}
}

// CreateRenderer implements fyne.Widget.
func (d *Dialog) CreateRenderer() fyne.WidgetRenderer {
	return NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		top := float32(0.42)
		if d.Passing {
			top = 0.15
		}
		return append(Card(d.card, fyne.NewSize(d.Width, d.Height), d.Size(), top), Place(d.tips, fyne.Position{}, d.Size()))
	})
}

// Card places content on a raised surface above a dimmed area, and returns all
// of that. top is the share of the spare height that goes above it.
func Card(content fyne.CanvasObject, wanted, area fyne.Size, top float32) []fyne.CanvasObject {
	width := max(content.MinSize().Width, min(wanted.Width, area.Width-2*dialogMargin))
	// Wrapped text knows its height only once it has its width.
	content.Resize(fyne.NewSize(width, content.MinSize().Height))
	size := fyne.NewSize(width, max(content.MinSize().Height, min(wanted.Height, area.Height-2*dialogMargin)))
	at := fyne.NewPos(float32(int((area.Width-size.Width)/2)), float32(int(max(0, area.Height-size.Height)*top)))
	scrim := box(Colors().Shadow, 0, fyne.Position{}, area)
	return slices.Concat([]fyne.CanvasObject{scrim}, Raised(at, size), []fyne.CanvasObject{Place(content, at, size)})
}
