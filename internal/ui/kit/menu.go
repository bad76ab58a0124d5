package kit

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// MenuItem is a row of a menu. One without a label is a separator.
type MenuItem struct {
	Label    string
	Keys     string
	Checked  bool
	Disabled bool
	Run      func()
	Items    []MenuItem // a submenu, in place of Run
}

func (m MenuItem) selectable() bool { return m.Label != "" && !m.Disabled }

// ShowMenu opens a menu at a position of the canvas. It works by pointer and by
// keyboard, and the keyboard is back where it was before an item runs.
func ShowMenu(canvas fyne.Canvas, at fyne.Position, items []MenuItem) {
	openMenu(canvas).show(at, items)
}

// ShowMenuByKey is ShowMenu with the first item marked, ready for Enter.
func ShowMenuByKey(canvas fyne.Canvas, at fyne.Position, items []MenuItem) {
	m := openMenu(canvas)
	m.show(at, items)
	m.step(1, MenuItem.selectable)
}

// menu covers the canvas while it is open, so that it gets every click and key.
type menu struct {
	widget.BaseWidget
	canvas fyne.Canvas
	panels []*menuPanel // the menu, then its open submenus
	bar    *MenuBar     // nil for a pop-up
}

func openMenu(canvas fyne.Canvas) *menu {
	HideTooltip()
	m := &menu{canvas: canvas}
	m.ExtendBaseWidget(m)
	m.Resize(canvas.Size())
	canvas.Overlays().Add(m)
	canvas.Focus(m)
	return m
}

func (m *menu) show(at fyne.Position, items []MenuItem) {
	m.panels = []*menuPanel{newMenuPanel(items, at, at.X, m.Size())}
	m.Refresh()
}

func (m *menu) close() {
	m.canvas.Overlays().Remove(m)
	if m.bar != nil {
		m.bar.mark(-1)
	}
}

// point marks a row, closes the submenus beyond its panel and, if asked, opens its own.
func (m *menu) point(depth, row int, open bool) {
	panel := m.panels[depth]
	m.panels, panel.marked = m.panels[:depth+1], row
	if row >= 0 { // in a menu that is higher than the window
		panel.at.Y = max(min(panel.at.Y, m.Size().Height-menuPadding-panel.top(row+1)), menuPadding-panel.top(row))
	}
	if row >= 0 && open && panel.items[row].Items != nil {
		at := panel.at.AddXY(panel.size.Width-2, panel.top(row)-menuPadding)
		m.panels = append(m.panels, newMenuPanel(panel.items[row].Items, at, panel.at.X+2, m.Size()))
	}
	m.Refresh()
}

// choose runs the marked row of the innermost panel, or steps into its submenu.
func (m *menu) choose() {
	depth := len(m.panels) - 1
	panel := m.panels[depth]
	switch {
	case panel.marked < 0:
	case panel.items[panel.marked].Items != nil:
		m.point(depth, panel.marked, true)
		m.step(1, MenuItem.selectable)
	default:
		m.close()
		panel.items[panel.marked].Run()
	}
}

// step marks the next or previous row of the innermost panel that matches.
func (m *menu) step(direction int, matches func(MenuItem) bool) {
	depth := len(m.panels) - 1
	panel := m.panels[depth]
	count, row := len(panel.items), panel.marked
	if row < 0 && direction < 0 {
		row = 0
	}
	for range count {
		if row = (row + direction + count) % count; matches(panel.items[row]) {
			m.point(depth, row, false)
			return
		}
	}
}

// under finds the panel at a position, or -1, and its selectable row there, or -1.
func (m *menu) under(point fyne.Position) (depth, row int) {
	for depth = len(m.panels) - 1; depth >= 0; depth-- {
		if panel := m.panels[depth]; contains(panel.at, panel.size, point) {
			return depth, panel.rowAt(point.Y - panel.at.Y)
		}
	}
	return -1, -1
}

func (m *menu) MouseIn(*desktop.MouseEvent) {}
func (m *menu) MouseOut()                   {}

func (m *menu) MouseMoved(event *desktop.MouseEvent) {
	if depth, row := m.under(event.Position); depth >= 0 && m.panels[depth].marked != row {
		m.point(depth, row, true)
	} else if depth < 0 && m.bar != nil {
		m.bar.slideTo(m, event.Position)
	}
}

func (m *menu) Tapped(event *fyne.PointEvent) {
	depth, row := m.under(event.Position)
	if depth < 0 {
		m.close()
		return
	}
	m.point(depth, row, false)
	m.choose()
}

// Scrolled moves a menu that is higher than the window.
func (m *menu) Scrolled(event *fyne.ScrollEvent) {
	if depth, _ := m.under(event.Position); depth >= 0 && m.panels[depth].size.Height > m.Size().Height {
		panel := m.panels[depth]
		panel.at.Y = max(min(panel.at.Y+event.Scrolled.DY, 0), m.Size().Height-panel.size.Height)
		m.point(depth, -1, false)
	}
}

func (m *menu) TappedSecondary(event *fyne.PointEvent) { m.Tapped(event) }

func (m *menu) FocusGained() {}
func (m *menu) FocusLost()   {}

func (m *menu) TypedRune(r rune) {
	m.step(1, func(item MenuItem) bool {
		return item.selectable() && strings.HasPrefix(strings.ToLower(item.Label), string(unicode.ToLower(r)))
	})
}

func (m *menu) TypedKey(event *fyne.KeyEvent) {
	depth := len(m.panels) - 1
	panel := m.panels[depth]
	switch key := KeyChord(event).Key; {
	case key == fyne.KeyDown:
		m.step(1, MenuItem.selectable)
	case key == fyne.KeyUp:
		m.step(-1, MenuItem.selectable)
	case key == fyne.KeyReturn, key == fyne.KeyRight && panel.marked >= 0 && panel.items[panel.marked].Items != nil:
		m.choose()
	case (key == fyne.KeyLeft || key == fyne.KeyEscape) && depth > 0:
		m.point(depth-1, m.panels[depth-1].marked, false)
	case key == fyne.KeyEscape, key == fyne.KeyF10:
		m.close()
	case key == fyne.KeyLeft && m.bar != nil:
		m.bar.openNeighbour(m, -1)
	case key == fyne.KeyRight && m.bar != nil:
		m.bar.openNeighbour(m, 1)
	}
}

// TypedShortcut lets a key that was just looked up in the menu be pressed at once.
func (m *menu) TypedShortcut(shortcut fyne.Shortcut) {
	m.close()
	Dispatch(m.canvas.Content(), ShortcutChord(shortcut))
}

func (m *menu) CreateRenderer() fyne.WidgetRenderer {
	return NewRenderer(func() fyne.Size { return fyne.Size{} }, func() (objects []fyne.CanvasObject) {
		for _, panel := range m.panels {
			objects = append(objects, panel.shapes()...)
		}
		return objects
	})
}

// Below is the place on the canvas for a menu that drops from an object.
func Below(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(0, object.Size().Height)
}
