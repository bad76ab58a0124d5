package e2e

import (
	"fmt"
	"strings"
	"testing"

	"werkbaum/test/desktop"
)

// pane is a window on a stored document, for tests of its text pane.
type pane struct {
	*desktop.Window
	desktop *desktop.Desktop
}

func openPane(d *desktop.Desktop, text string) pane { return pane{openOn(d, "Plan", text), d} }

func (p pane) waitStored(want string) { p.desktop.WaitStored("Plan", want) }

// cellAt is the left edge of a character in the window, while the text has
// under 100 lines and is not scrolled. Lines and columns count from 1.
func cellAt(line, column int) (x, y int) { return 40 + 8*column + 1, 65 + 20*line }

func TestOutliningByKeyboard(t *testing.T) {
	p := openPane(start(t), "#shop Shop @mira")
	p.Press("Return", "Tab")
	p.Type("- #.pay: Payments\nCards")
	p.Press("Tab", "Return", "Return")
	p.Type("Basket :#shop.")
	p.waitStored("#shop Shop @mira\n  - #shop.pay: Payments\n    - Cards\n  - Basket :#shop.")

	p.Press("BackSpace", "ctrl+BackSpace")
	p.Type("sh")
	p.Press("Tab", "alt+Up", "ctrl+period")
	p.waitStored("#shop Shop @mira\n  - [?] Basket :#shop\n  - #shop.pay: Payments\n    - Cards")

	p.Press("ctrl+z", "ctrl+z", "ctrl+h")
	p.Type("SHOP")
	p.Press("Tab")
	p.Type("store")
	p.Press("ctrl+Return", "Escape", "ctrl+End", "shift+Home", "shift+Delete", "shift+Insert", "shift+Tab")
	p.waitStored("#store store @mira\n  - #store.pay: Payments\n    - Cards\n- Basket :#store")
}

func TestGermanKeyboard(t *testing.T) {
	d := start(t)
	d.UseLayout("de")
	p := openPane(d, "Plan ")
	// Keys by their codes, so that they are pressed as on the keyboard itself.
	const altGr, q, less, eight, nine, plus, sharpS = "108", "24", "94", "17", "18", "35", "20"
	const acute, circumflex, e, a, oUmlaut, z = "21", "49", "26", "38", "47", "29"
	p.Press(altGr) // tapped alone, it must open no menu
	d.Xdotool("keydown", altGr, "key", q, less, eight, nine, plus, sharpS, "keyup", altGr)
	p.Press("space", acute, e, circumflex, a, oUmlaut, z)
	p.waitStored(`Plan @|[]~\ éâöz`)
	p.Press("ctrl+" + z)
	p.waitStored(`Plan @|[]~\ `)
}

func TestTheNumberPadNavigatesWithoutNumLock(t *testing.T) {
	p := openPane(start(t), "abcd")
	const numLock, seven, four, point = "77", "79", "83", "91"
	p.Press(four, four, "x", seven, point)
	p.waitStored("bxcd")
	p.Press(numLock, seven, four)
	p.waitStored("74bxcd")
}

func TestSelectingWithTheMouse(t *testing.T) {
	p := openPane(start(t), "Plan\n  - alpha beta\n  - gamma delta :#end\n  - #end Last")
	fromX, fromY := cellAt(2, 11)
	toX, toY := cellAt(3, 11)
	p.Drag(fromX, fromY, toX, toY)
	p.Press("Delete")
	p.waitStored("Plan\n  - alpha delta :#end\n  - #end Last")

	p.MoveTo(cellAt(2, 7))
	p.desktop.Xdotool("click", "--repeat", "2", "--delay", "1", "1")
	p.Type("one")
	p.waitStored("Plan\n  - one delta :#end\n  - #end Last")

	p.MoveTo(cellAt(2, 18))
	p.desktop.Xdotool("keydown", "ctrl", "click", "1", "keyup", "ctrl")
	p.Press("End")
	p.Type("!")
	p.waitStored("Plan\n  - one delta :#end\n  - #end Last!")
}

func TestDraggingOutOfTheWindowScrollsAndTypingGoesOn(t *testing.T) {
	var text strings.Builder
	for i := range 80 {
		fmt.Fprintf(&text, "  - Part %d\n", i)
	}
	p := openPane(start(t), "Plan\n"+text.String())
	p.Press("ctrl+Home")
	x, y := cellAt(2, 1)
	p.MoveTo(x, y)
	p.desktop.Xdotool("mousedown", "1")
	p.MoveTo(x, y+100)
	p.MoveTo(x, 3000)
	p.desktop.WaitFor("the selection", text.String(), func() string {
		p.Press("ctrl+c")
		return p.desktop.Clipboard("UTF8_STRING")
	})
	p.desktop.Xdotool("mouseup", "1")
	p.Type("end")
	p.waitStored("Plan\nend")
}

func TestPastingALargeText(t *testing.T) {
	p := openPane(start(t), "Plan\r\n")
	const line, lines = "  - Größe 漢字 🎉", 20_000
	p.desktop.SetClipboard(strings.Repeat(line+"\n", lines))
	p.Press("ctrl+v")
	p.waitStored("Plan\r\n" + strings.Repeat(line+"\r\n", lines))
	p.Press("ctrl+z")
	p.waitStored("Plan\r\n")
}
