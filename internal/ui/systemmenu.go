package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
)

// systemMenu tells whether the menus go into the system's bar instead of the window.
const systemMenu = runtime.GOOS == "darwin"

// showSystemMenu hands the menus over. Their items carry no shortcut, or the
// system would run them past whatever has the keyboard; and since they cannot
// be asked for when they open, each checks for itself whether it may run.
func (w *Window) showSystemMenu() {
	if !systemMenu {
		return
	}
	var menus []*fyne.Menu
	for _, menu := range w.commands {
		menus = append(menus, w.systemMenuOf(menu))
	}
	w.frame.SetMainMenu(fyne.NewMainMenu(menus...))
}

func (w *Window) systemMenuOf(menu command) *fyne.Menu {
	result := fyne.NewMenu(menu.label)
	for _, c := range menu.items {
		item := &fyne.MenuItem{Label: c.label, IsSeparator: c.label == "", Checked: c.isChecked()}
		if c.items != nil {
			item.ChildMenu = w.systemMenuOf(c)
		} else if c.run != nil {
			item.Action = func() { w.runFromSystemMenu(c) }
		}
		if keys := c.keyLabel(); keys != "" {
			item.Label += "  (" + keys + ")"
		}
		result.Items = append(result.Items, item)
	}
	return result
}

func (w *Window) runFromSystemMenu(c command) {
	if c.isEnabled() && w.frame.Canvas().Overlays().Top() == nil {
		c.run()
	}
}
