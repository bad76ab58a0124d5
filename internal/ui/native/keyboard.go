//go:build cgo

package native

import (
	"runtime"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"

	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

var keypadNavigation = map[glfw.Key]glfw.Key{
	glfw.KeyKP7: glfw.KeyHome, glfw.KeyKP8: glfw.KeyUp, glfw.KeyKP9: glfw.KeyPageUp,
	glfw.KeyKP4: glfw.KeyLeft, glfw.KeyKP6: glfw.KeyRight,
	glfw.KeyKP1: glfw.KeyEnd, glfw.KeyKP2: glfw.KeyDown, glfw.KeyKP3: glfw.KeyPageDown,
	glfw.KeyKP0: glfw.KeyInsert, glfw.KeyKPDecimal: glfw.KeyDelete,
}

// adaptKeyboard stands between the system's keys and Fyne.
func adaptKeyboard(window fyne.Window, post func(func())) {
	var view *glfw.Window
	window.(interface{ RunWithContext(func()) }).RunWithContext(func() { view = glfw.GetCurrentContext() })
	followLayout(view, window.Canvas())
	if runtime.GOOS != "darwin" { // which has no Num Lock
		enableKeypad(view, post)
	}
}

// followLayout delivers character keys with Ctrl or Alt as command.Stroke reads
// them. Fyne knows no sign that needs Shift, and no Alt with a letter that is not Latin.
func followLayout(view *glfw.Window, canvas fyne.Canvas) {
	var passKey glfw.KeyCallback
	passKey = view.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		mod := modifiers(mods)
		taker, takes := canvas.Focused().(fyne.Shortcutable)
		// GLFW numbers the character keys by what a US keyboard has there. Ctrl+Alt is AltGr on Windows.
		isChord := key > glfw.KeySpace && key <= glfw.KeyGraveAccent && (mod&^kit.Shift == kit.Ctrl || mod&^kit.Shift == kit.Alt)
		if takes && isChord && action != glfw.Release {
			chord := command.Stroke{Mod: mod, Place: rune(key), Types: glfw.GetKeyName(key, scancode)}.Chord()
			// Fyne gets Ctrl with a letter right, and its fields need its own events for Copy and Paste.
			if mod != kit.Ctrl || !unicode.IsLetter(rune(chord.Key[0])) {
				taker.TypedShortcut(&desktop.CustomShortcut{KeyName: chord.Key, Modifier: chord.Mod})
				return
			}
		}
		passKey(view, key, scancode, action, mods)
	})
}

func modifiers(mods glfw.ModifierKey) (mod fyne.KeyModifier) {
	for theirs, ours := range map[glfw.ModifierKey]fyne.KeyModifier{
		glfw.ModShift: fyne.KeyModifierShift, glfw.ModControl: fyne.KeyModifierControl,
		glfw.ModAlt: fyne.KeyModifierAlt, glfw.ModSuper: fyne.KeyModifierSuper,
	} {
		if mods&theirs != 0 {
			mod |= ours
		}
	}
	return mod
}

// enableKeypad lets the number pad navigate while Num Lock is off. Fyne takes
// its keys for digits in any case. Some layouts do type digits then, so a key
// waits for the end of its batch of events, to see whether a character follows.
func enableKeypad(view *glfw.Window, post func(func())) {
	view.SetInputMode(glfw.LockKeyMods, glfw.True)

	var waiting func()
	settle := func() {
		if navigate := waiting; navigate != nil {
			waiting = nil
			navigate()
		}
	}
	var passKey glfw.KeyCallback
	passKey = view.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		settle()
		meant, onKeypad := keypadNavigation[key]
		if !onKeypad || mods&glfw.ModNumLock != 0 || action == glfw.Release {
			passKey(view, key, scancode, action, mods)
			return
		}
		waiting = func() { passKey(view, meant, scancode, action, mods) }
		post(settle)
	})
	var passCharacter glfw.CharCallback
	passCharacter = view.SetCharCallback(func(_ *glfw.Window, character rune) {
		waiting = nil
		passCharacter(view, character)
	})
}
