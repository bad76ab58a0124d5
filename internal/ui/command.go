package ui

import (
	"iter"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
)

// command is a row of the one table that feeds menus, toolbar, keys, palette
// and the manual's list of keys. One without a label is a separator.
type command struct {
	label   string
	keys    []kit.Chord // the first is the one that menus show
	run     func()
	enabled func() bool // nil for always
	checked func() bool // nil unless it is a toggle or one of a choice
	items   []command   // a submenu, in place of run
	// inText puts it into the text pane's context menu too.
	inText bool
	// icon puts it into the toolbar.
	icon fyne.Resource
}

var separator = command{}

func ctrl(key fyne.KeyName) kit.Chord      { return kit.Chord{Mod: kit.Ctrl, Key: key} }
func ctrlShift(key fyne.KeyName) kit.Chord { return kit.Chord{Mod: kit.Ctrl | kit.Shift, Key: key} }
func shift(key fyne.KeyName) kit.Chord     { return kit.Chord{Mod: kit.Shift, Key: key} }
func alt(key fyne.KeyName) kit.Chord       { return kit.Chord{Mod: kit.Alt, Key: key} }

func do(label string, run func(), keys ...kit.Chord) command {
	return command{label: label, run: run, keys: keys}
}

func submenu(label string, items ...command) command { return command{label: label, items: items} }

func (c command) when(enabled func() bool) command {
	c.enabled = enabled
	return c
}

func (c command) checkedIf(checked func() bool) command {
	c.checked = checked
	return c
}

func (c command) inTextMenu() command {
	c.inText = true
	return c
}

func (c command) inToolbar(icon fyne.Resource) command {
	c.icon = icon
	return c
}

func (c command) isEnabled() bool { return c.enabled == nil || c.enabled() }
func (c command) isChecked() bool { return c.checked != nil && c.checked() }

func (c command) keyLabel() string {
	if len(c.keys) == 0 {
		return ""
	}
	return c.keys[0].String()
}

func (c command) menuItem() kit.MenuItem {
	item := kit.MenuItem{Label: c.label, Keys: c.keyLabel(), Run: c.run, Disabled: !c.isEnabled(), Checked: c.isChecked()}
	for _, below := range c.items {
		item.Items = append(item.Items, below.menuItem())
	}
	return item
}

// commandTable is the menus, in order.
type commandTable []command

// all yields every command that can run. One in a submenu is named after that too.
func (t commandTable) all() iter.Seq[command] {
	return func(yield func(command) bool) {
		for _, menu := range t {
			for _, c := range menu.flat() {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func (c command) flat() (commands []command) {
	for _, item := range c.items {
		if item.run != nil {
			commands = append(commands, item)
		}
		for _, below := range item.flat() {
			below.label = i18n.T("menu.within", "Menu", item.label, "Item", below.label)
			commands = append(commands, below)
		}
	}
	return commands
}

func (t commandTable) menus() []kit.MenuItem { return command{items: t}.menuItem().Items }

// textMenu is the commands marked for it, with a separator between those of different menus.
func (t commandTable) textMenu() (items []kit.MenuItem) {
	for _, menu := range t {
		marked := slices.DeleteFunc(slices.Clone(menu.items), func(c command) bool { return !c.inText })
		if len(items) > 0 && len(marked) > 0 {
			items = append(items, kit.MenuItem{})
		}
		items = append(items, command{items: marked}.menuItem().Items...)
	}
	return items
}

// byChord indexes the table by its keys.
func (t commandTable) byChord() map[kit.Chord]command {
	index := map[kit.Chord]command{}
	for c := range t.all() {
		for _, chord := range c.keys {
			index[chord] = c
		}
	}
	return index
}

// runChord runs the command that has these keys, and tells whether there is one.
func (w *Window) runChord(chord kit.Chord) bool {
	if w.elsewhere.takeChord(chord) {
		return true
	}
	c, bound := w.chords[chord]
	switch {
	case !bound:
	case c.isEnabled():
		c.run()
	case w.viewing():
		w.strip.say(i18n.T("error.viewOnly"), kit.Warning)
	}
	return bound
}

func (w *Window) showPalette() {
	dialog := &kit.Dialog{Width: 560, Height: 420, Passing: true}
	picker := kit.NewPicker(i18n.T("palette.placeholder"), func(c command) kit.ListRow {
		return kit.ListRow{Title: c.label, Note: c.keyLabel(), Dimmed: !c.isEnabled()}
	}, func(c command) {
		if c.isEnabled() {
			dialog.Close()
			c.run()
		}
	})
	picker.List.Empty = i18n.T("common.nothingFound")
	picker.SetItems(slices.Collect(w.commands.all()), nil)
	dialog.Content = picker.Container
	dialog.Open(w.frame.Canvas(), picker.Field)
}
