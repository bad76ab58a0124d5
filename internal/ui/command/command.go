// Package command has the rows of the window's one table of commands. The table
// feeds menus, toolbar, keys, the palette and the manual's list of keys. A pane
// or dialog with keys of its own lists them as rows too, and the table includes
// that list, so that every key is documented and tested.
package command

import (
	"runtime"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

// Command is something that the user can ask for, or a submenu of such.
type Command struct {
	// Label is translated if a menu or button shows it. Otherwise it is English, for the manual.
	Label  string
	Keys   []kit.Chord // menus show the first
	Run    func()
	Items  List          // a submenu, in place of Run
	Icon   fyne.Resource // set for those in the toolbar
	Places Place

	enabled, checked, shown func() bool // each may be nil
}

// Place says where a command is offered, apart from the palette.
type Place uint8

// The places. A command is in the menu bar unless it has NoMenuBar.
const (
	TextMenu    Place = 1 << iota // the right-click menu of the text
	NodeMenu                      // that of a node in the diagram
	DiagramMenu                   // that of the space between the nodes
	NoMenuBar
)

// Separator is a line between the rows of a menu.
var Separator = Command{}

// New makes a command.
func New(label string, run func(), keys ...kit.Chord) Command {
	return Command{Label: label, Run: run, Keys: keys}
}

// Menu makes a submenu.
func Menu(label string, items ...Command) Command { return Command{Label: label, Items: items} }

// When greys the command out unless a condition holds, besides any earlier ones.
func (c Command) When(enabled func() bool) Command {
	c.enabled = both(c.enabled, enabled)
	return c
}

// ShownIf takes the command out of menus, toolbar and palette unless a condition
// holds. It is for what this plan or this kind of document has no use for.
func (c Command) ShownIf(shown func() bool) Command {
	c.shown = both(c.shown, shown)
	return c
}

// CheckedIf makes the command a toggle, or one of a choice.
func (c Command) CheckedIf(checked func() bool) Command {
	c.checked = checked
	return c
}

// In adds places.
func (c Command) In(places Place) Command {
	c.Places |= places
	return c
}

// WithIcon gives the command a button in the toolbar. That of a submenu opens it.
func (c Command) WithIcon(icon fyne.Resource) Command {
	c.Icon = icon
	return c
}

func both(first, second func() bool) func() bool {
	if first == nil || second == nil {
		if first == nil {
			return second
		}
		return first
	}
	return func() bool { return first() && second() }
}

// Enabled tells whether the command may run now.
func (c Command) Enabled() bool { return c.Shown() && (c.enabled == nil || c.enabled()) }

// Shown tells whether the command is offered now.
func (c Command) Shown() bool { return c.shown == nil || c.shown() }

// Checked tells whether a toggle is on.
func (c Command) Checked() bool { return c.checked != nil && c.checked() }

// KeyLabel writes the first key, if there is one.
func (c Command) KeyLabel() string {
	if len(c.Keys) == 0 {
		return ""
	}
	return c.Keys[0].String()
}

// Tooltip is the label with the key.
func (c Command) Tooltip() string {
	if len(c.Keys) == 0 {
		return c.Label
	}
	return c.Label + "  (" + c.KeyLabel() + ")"
}

// Key is a key alone.
func Key(key fyne.KeyName) kit.Chord { return kit.Chord{Key: key} }

// Ctrl is a key with Ctrl, which is Cmd on macOS.
func Ctrl(key fyne.KeyName) kit.Chord { return kit.Chord{Mod: kit.Ctrl, Key: key} }

// CtrlShift is a key with Ctrl and Shift.
func CtrlShift(key fyne.KeyName) kit.Chord { return kit.Chord{Mod: kit.Ctrl | kit.Shift, Key: key} }

// Shift is a key with Shift.
func Shift(key fyne.KeyName) kit.Chord { return kit.Chord{Mod: kit.Shift, Key: key} }

// Alt is a key with Alt, which is Option on macOS.
func Alt(key fyne.KeyName) kit.Chord { return kit.Chord{Mod: kit.Alt, Key: key} }

// System is the operating system whose habits the keys follow. Tests set it.
var System = runtime.GOOS

// OrOnMac is the usual key, or another on macOS, which has its own use for some.
func OrOnMac(usual, onMac kit.Chord) kit.Chord {
	if System == "darwin" {
		return onMac
	}
	return usual
}
