//go:build cgo

package native

import (
	"runtime"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

var keypadNavigation = map[glfw.Key]glfw.Key{
	glfw.KeyKP7: glfw.KeyHome, glfw.KeyKP8: glfw.KeyUp, glfw.KeyKP9: glfw.KeyPageUp,
	glfw.KeyKP4: glfw.KeyLeft, glfw.KeyKP6: glfw.KeyRight,
	glfw.KeyKP1: glfw.KeyEnd, glfw.KeyKP2: glfw.KeyDown, glfw.KeyKP3: glfw.KeyPageDown,
	glfw.KeyKP0: glfw.KeyInsert, glfw.KeyKPDecimal: glfw.KeyDelete,
}

// enableKeypad lets the number pad navigate while Num Lock is off. Fyne takes
// its keys for digits in any case. Some layouts do type digits then, so a key
// waits for the end of its batch of events, to see whether a character follows.
func enableKeypad(window fyne.Window, post func(func())) {
	if runtime.GOOS == "darwin" { // which has no Num Lock
		return
	}
	var view *glfw.Window
	window.(interface{ RunWithContext(func()) }).RunWithContext(func() { view = glfw.GetCurrentContext() })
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
