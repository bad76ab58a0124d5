package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Pad puts space around an object.
func Pad(vertical, horizontal float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), object)
}

// Row puts objects side by side.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Column puts objects below each other.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// Between gives middle the height that top and bottom leave. Either may be nil.
func Between(gap float32, top, middle, bottom fyne.CanvasObject) *fyne.Container {
	c := container.New(&between{gap, top, middle, bottom})
	for _, object := range []fyne.CanvasObject{top, middle, bottom} {
		if object != nil {
			c.Objects = append(c.Objects, object)
		}
	}
	return c
}

// between differs from Fyne's border layout in its gap, and in giving a wrapped
// text its width before it asks for its height.
type between struct {
	gap                 float32
	top, middle, bottom fyne.CanvasObject
}

func (b *between) height(edge fyne.CanvasObject) float32 {
	if edge == nil || !edge.Visible() {
		return 0
	}
	return edge.MinSize().Height + b.gap
}

func (b *between) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, object := range objects {
		if object != b.middle {
			object.Resize(fyne.NewSize(size.Width, object.MinSize().Height))
		}
	}
	above, below := b.height(b.top), b.height(b.bottom)
	if above > 0 {
		Place(b.top, fyne.Position{}, fyne.NewSize(size.Width, above-b.gap))
	}
	if below > 0 {
		Place(b.bottom, fyne.NewPos(0, size.Height-below+b.gap), fyne.NewSize(size.Width, below-b.gap))
	}
	Place(b.middle, fyne.NewPos(0, above), fyne.NewSize(size.Width, size.Height-above-below))
}

func (b *between) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := b.middle.MinSize().AddWidthHeight(0, b.height(b.top)+b.height(b.bottom))
	for _, object := range objects {
		if object.Visible() {
			size.Width = max(size.Width, object.MinSize().Width)
		}
	}
	return size
}

// Fill is a rectangle that follows the palette.
type Fill struct {
	widget.BaseWidget
	color func(*Palette) color.NRGBA
}

// NewFill makes a background.
func NewFill(pick func(*Palette) color.NRGBA) *Fill {
	f := &Fill{color: pick}
	f.ExtendBaseWidget(f)
	return f
}

// Rule makes a hairline, across a column or down a row.
func Rule() *Fill {
	return NewFill(func(p *Palette) color.NRGBA { return p.Border })
}

// CreateRenderer implements fyne.Widget.
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	rectangle := &canvas.Rectangle{}
	return NewRenderer(func() fyne.Size { return fyne.NewSquareSize(1) }, func() []fyne.CanvasObject {
		rectangle.FillColor = f.color(Colors())
		return []fyne.CanvasObject{Place(rectangle, fyne.Position{}, f.Size())}
	})
}

// unfocusable makes a widget one that Tab skips, and a click on which leaves
// the keyboard where it is. Fyne drops the focus when a click meets nothing
// focusable, and the next keys would then go nowhere.
type unfocusable struct{}

func (unfocusable) FocusGained()            {}
func (unfocusable) FocusLost()              {}
func (unfocusable) TypedRune(rune)          {}
func (unfocusable) TypedKey(*fyne.KeyEvent) {}
func (unfocusable) Enable()                 {}
func (unfocusable) Disable()                {}
func (unfocusable) Disabled() bool          { return true }

type focusKeeper struct {
	widget.BaseWidget
	unfocusable
	content fyne.CanvasObject
}

// KeepFocus wraps a window's content, so that no click in it drops the keyboard.
func KeepFocus(content fyne.CanvasObject) fyne.CanvasObject {
	k := &focusKeeper{content: content}
	k.ExtendBaseWidget(k)
	return k
}

func (k *focusKeeper) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(k.content)
}

// SetVisible shows or hides an object, and repaints only on a change.
func SetVisible(object fyne.CanvasObject, visible bool) {
	switch {
	case visible == object.Visible():
	case visible:
		object.Show()
	default:
		object.Hide()
	}
}
