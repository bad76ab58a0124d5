package ui

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// hasSystemMenu tells whether the menus go into the system's bar instead of the window.
const hasSystemMenu = runtime.GOOS == "darwin"

// systemMenu hands the menus to macOS. Their items carry no shortcut, or the
// system would run them past whatever has the keyboard.
type systemMenu struct {
	frame fyne.Window
	menus command.List
	shown []kit.MenuItem
}

// show follows each change, since the system does not ask for a menu when it opens.
func (s *systemMenu) show() {
	if !hasSystemMenu {
		return
	}
	items := s.menus.MenuBarItems()
	if slices.EqualFunc(items, s.shown, lookAlike) {
		return
	}
	s.shown = items
	var menus []*fyne.Menu
	for _, item := range items {
		menus = append(menus, s.convert(item))
	}
	s.frame.SetMainMenu(fyne.NewMainMenu(menus...))
}

func lookAlike(a, b kit.MenuItem) bool {
	return a.Label == b.Label && a.Checked == b.Checked && a.Disabled == b.Disabled && slices.EqualFunc(a.Items, b.Items, lookAlike)
}

func (s *systemMenu) convert(menu kit.MenuItem) *fyne.Menu {
	result := fyne.NewMenu(menu.Label)
	for _, row := range menu.Items {
		item := &fyne.MenuItem{Label: row.Label, IsSeparator: row.Label == "", Checked: row.Checked, Disabled: row.Disabled}
		if row.Items != nil {
			item.ChildMenu = s.convert(row)
		} else if row.Run != nil {
			item.Action = func() {
				if s.frame.Canvas().Overlays().Top() == nil {
					row.Run()
				}
			}
		}
		if row.Keys != "" {
			item.Label += "  (" + row.Keys + ")"
		}
		result.Items = append(result.Items, item)
	}
	return result
}
