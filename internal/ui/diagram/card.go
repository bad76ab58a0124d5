package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

const (
	cardWidth   = 320
	cardPadding = 14
)

// card floats beside the selected node and tells all about it.
type card struct {
	widget.BaseWidget
	sheet.Shield
	view   *Pane
	sheet  *sheet.Sheet
	scroll *container.Scroll
	close  *kit.Button
	node   int // the plan node that it tells of
}

func newCard(v *Pane) *card {
	c := &card{view: v, sheet: sheet.New()}
	c.scroll = container.NewVScroll(c.sheet)
	c.close = kit.NewIconButton(theme.CancelIcon(), func() string { return i18n.T("common.close") }, c.Hide)
	c.ExtendBaseWidget(c)
	c.Hide()
	return c
}

func (c *card) open() {
	if c.view.selection.current != none {
		c.Show()
		c.update()
		c.view.surface.Refresh() // Fyne does not repaint for an object that it has never painted
	}
}

func (c *card) toggle() {
	if c.Visible() {
		c.Hide()
	} else {
		c.open()
	}
}

// update writes an open card anew, for the caret's node.
func (c *card) update() {
	v := c.view
	if !c.Visible() {
		return
	}
	if v.selection.current == none {
		c.Hide()
		return
	}
	room := v.viewport.room().Grow(-inset)
	width := min(cardWidth, room.Width())
	page := v.describe(v.selection.current, width-2*cardPadding)
	c.sheet.Set(page)
	if c.node != v.selection.current {
		c.node = v.selection.current
		c.scroll.ScrollToTop()
	}
	var node scene.Rect
	if v.HasSelection() {
		node = v.viewport.place(v.shown.Nodes[v.selection.Selected].Box)
	}
	sheet.Place(c, beside(node, width, page.Y+2*cardPadding, room))
	c.Refresh()
}

// beside finds the place for a card: right or left of a node if there is room,
// else below or above it, where it may have to be shorter.
func beside(node scene.Rect, width, height float32, room scene.Rect) scene.Rect {
	const gap, stationRoom, shortest = 14, 16, 120
	height = min(height, room.Height())
	x, y := node.Max.X+gap+stationRoom, node.Min.Y
	if x+width > room.Max.X {
		x = node.Min.X - gap - width
	}
	if x < room.Min.X {
		x = node.Min.X
		below, above := room.Max.Y-node.Max.Y-gap, node.Min.Y-gap-room.Min.Y
		if below >= min(height, above) {
			height, y = min(height, max(below, shortest)), node.Max.Y+gap
		} else {
			height = min(height, max(above, shortest))
			y = node.Min.Y - gap - height
		}
	}
	x, y = max(room.Min.X, min(x, room.Max.X-width)), max(room.Min.Y, min(y, room.Max.Y-height))
	return scene.XYWH(float32(int(x)), float32(int(y)), width, height)
}

func (c *card) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		size, button := c.Size(), c.close.MinSize()
		// The scroll bar gets the right margin.
		kit.Place(c.scroll, fyne.NewPos(cardPadding, cardPadding), size.SubtractWidthHeight(cardPadding+2, 2*cardPadding))
		kit.Place(c.close, fyne.NewPos(size.Width-button.Width-8, 8), button)
		return slices.Concat(softShadow(size), kit.Raised(fyne.Position{}, size), []fyne.CanvasObject{c.scroll, c.close})
	})
}

// softShadow sets the card off from the nodes below it, which are boxes too.
func softShadow(size fyne.Size) (layers []fyne.CanvasObject) {
	shadow := kit.Colors().Shadow
	for reach := float32(3); reach <= 9; reach += 3 {
		layer := &canvas.Rectangle{FillColor: kit.Fade(shadow, shadow.A/5), CornerRadius: 8 + reach}
		layers = append(layers, sheet.Place(layer, scene.XYWH(0, 3, size.Width, size.Height).Grow(reach)))
	}
	return layers
}
