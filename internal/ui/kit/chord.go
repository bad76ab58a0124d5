package kit

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/i18n"
)

// The modifiers of a chord. Ctrl is Cmd on macOS.
const (
	Ctrl  = fyne.KeyModifierShortcutDefault
	Shift = fyne.KeyModifierShift
	Alt   = fyne.KeyModifierAlt
)

// Chord is a key with the modifiers held. Fyne delivers some as TypedKey and
// some as TypedShortcut; as chords they all look alike.
type Chord struct {
	Mod fyne.KeyModifier
	Key fyne.KeyName
}

// Key is the chord of a key alone.
func Key(key fyne.KeyName) Chord { return Chord{Key: key} }

// Modifiers returns the modifier keys that are held now.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// KeyChord reads a TypedKey event, which can only have come with Shift.
func KeyChord(event *fyne.KeyEvent) Chord {
	return newChord(Modifiers()&Shift, event.Name)
}

// ShortcutChord reads a TypedShortcut event. Shift+Insert arrives as Ctrl+V,
// Ctrl+Insert as Ctrl+C and Shift+Delete as Ctrl+X.
func ShortcutChord(shortcut fyne.Shortcut) Chord {
	if keys, ok := shortcut.(fyne.KeyboardShortcut); ok {
		return newChord(keys.Mod(), keys.Key())
	}
	return Chord{}
}

func newChord(mod fyne.KeyModifier, key fyne.KeyName) Chord {
	if key == fyne.KeyEnter {
		key = fyne.KeyReturn
	}
	return Chord{mod, key}
}

var keyLabels = map[fyne.KeyName]string{
	fyne.KeyReturn: "Enter", fyne.KeyEscape: "Esc", fyne.KeyBackspace: "Backspace",
	fyne.KeyPageUp: "PgUp", fyne.KeyPageDown: "PgDn",
}

// String writes the chord as menus and the manual show it.
func (c Chord) String() string {
	ctrl, alt := i18n.T("keys.ctrl"), "Alt"
	if runtime.GOOS == "darwin" {
		ctrl, alt = "Cmd", "Option"
	}
	var parts []string
	if c.Mod&Ctrl != 0 {
		parts = append(parts, ctrl)
	}
	if c.Mod&Alt != 0 {
		parts = append(parts, alt)
	}
	if c.Mod&Shift != 0 {
		parts = append(parts, i18n.T("keys.shift"))
	}
	key, renamed := keyLabels[c.Key]
	if c.Key == fyne.KeyDelete {
		key = i18n.T("keys.delete")
	} else if !renamed {
		key = string(c.Key)
	}
	return strings.Join(append(parts, key), "+")
}

// chordTaker is an overlay that has the keys for as long as it is on top.
type chordTaker interface {
	takeChord(Chord) bool
}

var commandKeys = func(Chord) bool { return false }

// RouteChords names the table of commands, for Dispatch.
func RouteChords(run func(Chord) bool) { commandKeys = run }

// Dispatch offers a chord that the focused object has no use for to the dialog
// on top, or else to the table of commands. It tells whether it was taken.
func Dispatch(from fyne.CanvasObject, chord Chord) bool {
	if canvas := CanvasOf(from); canvas != nil {
		if top, ok := canvas.Overlays().Top().(chordTaker); ok {
			return top.takeChord(chord)
		}
	}
	return commandKeys(chord)
}

// CanvasOf returns the canvas that shows an object. Fyne knows that only once
// the object has been painted, but there is just one window.
func CanvasOf(object fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if canvas := driver.CanvasForObject(object); canvas != nil {
		return canvas
	}
	if windows := driver.AllWindows(); len(windows) > 0 {
		return windows[len(windows)-1].Canvas()
	}
	return nil
}

// Focus gives an object the keyboard.
func Focus(object interface {
	fyne.CanvasObject
	fyne.Focusable
}) {
	if canvas := CanvasOf(object); canvas != nil {
		canvas.Focus(object)
	}
}
