package command

import (
	"slices"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
)

// List is a menu, or the keys of a pane or dialog.
type List []Command

// Flat returns every command that can run. One in a submenu is named after that
// too, unless its name says so already, and is only shown and enabled when the submenu is.
func (l List) Flat() (commands List) {
	for _, c := range l {
		if c.Run != nil {
			commands = append(commands, c)
		}
		for _, below := range c.Items.Flat() {
			if !strings.Contains(below.Label, c.Label) {
				below.Label = i18n.T("menu.within", "Menu", c.Label, "Item", below.Label)
			}
			commands = append(commands, below.When(c.enabled).ShownIf(c.shown))
		}
	}
	return commands
}

// Run runs the first enabled command that has this key, and tells whether there
// was one. A key whose command is disabled is thus left for others.
func (l List) Run(chord kit.Chord) bool {
	for _, c := range l {
		if c.Items != nil && c.Enabled() && c.Items.Run(chord) {
			return true
		}
		if slices.Contains(c.Keys, chord) && c.Enabled() {
			c.Run()
			return true
		}
	}
	return false
}

// Bound returns the command that has this key, enabled or not.
func (l List) Bound(chord kit.Chord) (Command, bool) {
	for _, c := range l {
		if slices.Contains(c.Keys, chord) {
			return c, true
		}
		if below, found := c.Items.Bound(chord); found {
			return below, true
		}
	}
	return Command{}, false
}

// MenuItems returns the rows as they are now, without those that are not shown.
func (l List) MenuItems() []kit.MenuItem { return l.menuItems(0) }

// MenuBarItems is MenuItems without the rows that are marked NoMenuBar.
func (l List) MenuBarItems() []kit.MenuItem { return l.menuItems(NoMenuBar) }

func (l List) menuItems(without Place) (items []kit.MenuItem) {
	separate := false
	for _, c := range l {
		if c.Label == "" {
			separate = len(items) > 0
			continue
		}
		if !c.Shown() || c.Places&without != 0 {
			continue
		}
		item := kit.MenuItem{Label: c.Label, Keys: c.KeyLabel(), Run: c.Run, Disabled: !c.Enabled(), Checked: c.Checked()}
		if item.Items = c.Items.menuItems(without); item.Run == nil && item.Items == nil {
			continue
		}
		if separate {
			items, separate = append(items, kit.MenuItem{}), false
		}
		items = append(items, item)
	}
	return items
}

// For picks the rows of a right-click menu, and keeps the separators between them.
func (l List) For(place Place) (picked List) {
	for _, c := range l {
		switch {
		case c.Places&place != 0, c.Label == "":
			picked = append(picked, c)
		case c.Items != nil:
			for _, below := range c.Items.For(place) {
				picked = append(picked, below.When(c.enabled).ShownIf(c.shown))
			}
		}
	}
	return picked
}

// Before returns the list with a step that runs before each of its commands.
func (l List) Before(step func()) (wrapped List) {
	for _, c := range l {
		if run := c.Run; run != nil {
			c.Run = func() {
				step()
				run()
			}
		}
		c.Items = c.Items.Before(step)
		wrapped = append(wrapped, c)
	}
	return wrapped
}
