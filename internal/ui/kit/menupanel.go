package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/typeset"
)

const (
	menuPadding   = 5
	menuRow       = 26
	menuSeparator = 9
	menuMargin    = 30 // left for the check mark, right for the arrow
	menuMostWidth = 520
)

// menuPanel is the geometry and the look of one open menu or submenu.
type menuPanel struct {
	items  []MenuItem
	at     fyne.Position
	size   fyne.Size
	marked int // or -1
}

// newMenuPanel opens at a position, or, without room there, ending at flipX.
func newMenuPanel(items []MenuItem, at fyne.Position, flipX float32, room fyne.Size) *menuPanel {
	p := &menuPanel{items: items, marked: -1}
	for _, item := range items {
		width := fyne.MeasureText(typeset.Clip(item.Label), TextSize, fyne.TextStyle{}).Width + keysWidth(item)
		p.size.Width = min(max(p.size.Width, width+2*menuMargin), menuMostWidth)
	}
	p.size.Height = p.top(len(items)) + menuPadding
	if at.X+p.size.Width > room.Width {
		at.X = flipX - p.size.Width
	}
	p.at = fyne.NewPos(max(0, at.X), max(0, min(at.Y, room.Height-p.size.Height)))
	return p
}

func keysWidth(item MenuItem) float32 {
	if item.Keys == "" {
		return 0
	}
	return fyne.MeasureText(item.Keys, SmallSize, fyne.TextStyle{}).Width + 16
}

// top is the distance of a row from the top of the panel.
func (p *menuPanel) top(row int) float32 {
	y := float32(menuPadding)
	for _, item := range p.items[:row] {
		if item.Label == "" {
			y += menuSeparator
		} else {
			y += menuRow
		}
	}
	return y
}

func (p *menuPanel) rowAt(y float32) int {
	for row, item := range p.items {
		if item.selectable() && y >= p.top(row) && y < p.top(row+1) {
			return row
		}
	}
	return -1
}

func (p *menuPanel) shapes() []fyne.CanvasObject {
	shapes := Raised(p.at, p.size)
	for row, item := range p.items {
		at := p.at.AddXY(0, p.top(row))
		if item.Label == "" {
			shapes = append(shapes, box(Colors().Border, 0, at.AddXY(1, 4), fyne.NewSize(p.size.Width-2, 1)))
			continue
		}
		if row == p.marked {
			shapes = append(shapes, box(Colors().Selection, 5, at.AddXY(menuPadding, 0), fyne.NewSize(p.size.Width-2*menuPadding, menuRow)))
		}
		shapes = append(shapes, p.rowShapes(item, at)...)
	}
	return shapes
}

func (p *menuPanel) rowShapes(item MenuItem, at fyne.Position) []fyne.CanvasObject {
	label := &canvas.Text{TextSize: TextSize, Color: Colors().Text}
	keys := &canvas.Text{TextSize: SmallSize, Color: Colors().Muted}
	if item.Disabled {
		label.Color = theme.Color(theme.ColorNameDisabled)
		keys.Color = label.Color
	}
	PlaceText(label, item.Label, at.AddXY(menuMargin, 0), fyne.NewSize(p.size.Width-2*menuMargin-keysWidth(item), menuRow))
	PlaceText(keys, item.Keys, at.AddXY(p.size.Width-keysWidth(item)+2, 0), fyne.NewSize(keysWidth(item), menuRow))
	shapes := []fyne.CanvasObject{label, keys}
	mark := func(icon fyne.Resource, x float32) {
		shapes = append(shapes, Place(canvas.NewImageFromResource(icon), at.AddXY(x, 5), fyne.NewSquareSize(16)))
	}
	if item.Checked {
		mark(theme.NewPrimaryThemedResource(theme.ConfirmIcon()), 10)
	}
	if item.Items != nil {
		mark(theme.MenuExpandIcon(), p.size.Width-24)
	}
	return shapes
}
