package kit

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestEveryRowOfAMenuThatIsHigherThanTheWindowComesIntoView(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(Theme{})
	window := test.NewTempWindow(t, Column(0))
	window.Resize(fyne.NewSize(300, 200))
	ran := -1
	var items []MenuItem
	for i := range 30 {
		items = append(items, MenuItem{Label: "Row", Run: func() { ran = i }})
	}
	for name, toEnd := range map[string]func(*menu){
		"key":   func(m *menu) { m.TypedKey(&fyne.KeyEvent{Name: fyne.KeyUp}) },
		"wheel": func(m *menu) { m.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: -5000}}) },
	} {
		ShowMenu(window.Canvas(), fyne.Position{}, items)
		m := window.Canvas().Overlays().Top().(*menu)
		toEnd(m)
		if m.Tapped(&fyne.PointEvent{Position: fyne.NewPos(10, 185)}); ran != 29 {
			t.Errorf("by %s, the lowest row in view is %d", name, ran)
		}
	}
}
