package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// MenuBar stands in for Fyne's, which opens when Alt or AltGr is tapped and
// then swallows typing. German keyboards need AltGr for the notation's signs.
type MenuBar struct {
	*fyne.Container
	menus  func() []MenuItem
	titles []*Button
	open   int // or -1
}

// NewMenuBar makes a bar. It asks for the menus each time one opens.
func NewMenuBar(menus func() []MenuItem) *MenuBar {
	b := &MenuBar{Container: container.New(layout.NewCustomPaddedHBoxLayout(0)), menus: menus, open: -1}
	for i, item := range menus() {
		title := NewButton(item.Label, func() { b.show(b.newMenu(), i) })
		title.Look = Flat
		b.titles = append(b.titles, title)
		b.Add(title)
	}
	return b
}

// Open opens the first menu for the keyboard.
func (b *MenuBar) Open() {
	m := b.newMenu()
	b.show(m, 0)
	m.step(1, MenuItem.selectable)
}

func (b *MenuBar) newMenu() *menu {
	m := openMenu(CanvasOf(b.Container))
	m.bar = b
	return m
}

func (b *MenuBar) show(m *menu, index int) {
	b.mark(index)
	m.show(b.position(index).AddXY(0, b.titles[index].Size().Height), b.menus()[index].Items)
}

func (b *MenuBar) mark(index int) {
	b.open = index
	for i, title := range b.titles {
		title.SetState(true, i == index)
	}
}

func (b *MenuBar) position(index int) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(b.titles[index])
}

func (b *MenuBar) openNeighbour(m *menu, direction int) {
	b.show(m, (b.open+direction+len(b.titles))%len(b.titles))
	m.step(1, MenuItem.selectable)
}

// slideTo opens the menu whose title is under the pointer.
func (b *MenuBar) slideTo(m *menu, point fyne.Position) {
	for i, title := range b.titles {
		if i != b.open && contains(b.position(i), title.Size(), point) {
			b.show(m, i)
		}
	}
}
