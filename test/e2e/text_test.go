package e2e

import (
	"image/color"
	"slices"
	"strings"
	"testing"
)

func TestStatusKeysOnFrenchAndRussianKeyboards(t *testing.T) {
	d := start(t)
	d.UseLayout("fr")
	p := openPane(d, "Plan")
	// Keys by their codes, named after what a US keyboard has there.
	const m, comma, period, slash, v = "58", "59", "60", "61", "55"
	p.Press("ctrl+shift+"+comma, "ctrl+shift+"+comma, "ctrl+shift+"+comma, "ctrl+"+m, "ctrl+Prior")
	p.waitStored("[ ] Plan (XS)")
	p.Press("ctrl+shift+" + period)
	p.waitStored("%% [ ] Plan (XS)")
	p.Press("ctrl+shift+" + period)
	p.waitStored("[ ] Plan (XS)")

	d.UseLayout("ru")
	p.Press("ctrl+"+slash, "ctrl+"+period, "ctrl+shift+"+slash)
	p.waitStored("[~] Plan (XS)")
	second := d.Open("--doc", "Plan")
	second.WaitTitle("Plan (open elsewhere)")
	second.Press("alt+" + v)
	second.WaitTitle("Plan (view only)")
}

func TestNodeCommandsActOnEverySelectedLine(t *testing.T) {
	p := openPane(start(t), "#a Plan\n  - [?] One\n  - [ ] Two\n---\n#a\n  Why")
	p.Press("ctrl+Home", "Down", "shift+Down", "shift+End", "ctrl+period")
	p.waitStored("#a Plan\n  - [ ] One\n  - [~] Two\n---\n#a\n  Why")
	p.Press("ctrl+k", "ctrl+Home", "ctrl+b")
	p.Type("Not ")
	p.Press("ctrl+b", "End")
	p.Type("!")
	p.waitStored("#a Plan!\n  - [x] One\n  - [x] Two\n---\n#a\n  Not Why")
}

func TestWrappedAndFoldedLinesUnderKeysAndMouse(t *testing.T) {
	words := strings.Repeat("word ", 14)
	p := openPane(start(t), "Plan\n  - "+words+"end\n    - Hidden\n  - Last")
	x, y := cellAt(3, 50) // behind the end of the second line's second row
	p.Click(1, x, y)
	p.Type("!")
	p.Press("ctrl+shift+e", "Down", "End")
	p.Type("?")
	p.waitStored("Plan\n  - " + words + "end!\n    - Hidden\n  - Last?")

	x, y = cellAt(2, 0)
	p.Click(1, x, y) // the arrow in the margin
	p.Press("Up", "End")
	p.Type(" no more")
	p.waitStored("Plan\n  - " + words + "end!\n    - Hidden no more\n  - Last?")
}

func TestReplacingByRegularExpression(t *testing.T) {
	p := openPane(start(t), "Plan @anna\n  - Part @bo")
	p.Press("ctrl+h", "alt+r")
	p.Type(`@(\w+)`)
	p.Press("Tab")
	p.Type("&$1")
	p.Press("ctrl+Return")
	p.waitStored("Plan &anna\n  - Part &bo")
}

func TestTheMiddleButtonPastesTheDesktopsSelection(t *testing.T) {
	d := start(t)
	p := openPane(d, "Plan ")
	x, y := cellAt(1, 30)
	p.Click(2, x, y) // while nothing is selected anywhere
	p.Type("of ")
	p.waitStored("Plan of ")

	selected := func() string {
		text, _ := d.Command("xclip", "-out").Output() // fails while there is none
		return string(text)
	}
	other := d.Command("xclip", "-in", "-quiet")
	other.Stdin = strings.NewReader("mine")
	d.Spawn(other)
	d.WaitFor("the selection", "mine", selected)
	p.Click(2, x, y)
	p.waitStored("Plan of mine")
	p.Press("shift+Home")
	d.WaitFor("the selection", "Plan of mine", selected)
}

func TestSpaceOnAButtonTypesNothing(t *testing.T) {
	p := openPane(start(t), "Plan")
	p.Command("About")
	p.Press("space")
	p.Type("!")
	p.waitStored("Plan!")
}

func TestTheFindBarOpensInATextPaneThatWasDraggedToNothing(t *testing.T) {
	p := openPane(start(t), "Plan")
	blankAround := func(y int) bool {
		shot := p.Screenshot()
		return !slices.ContainsFunc([]int{-8, -4, -3, -2, -1, 0, 4, 8}, func(by int) bool {
			return color.GrayModel.Convert(shot.At(900, y+by)) != color.Gray{Y: 0xFF}
		})
	}
	p.desktop.Wait("the diagram", func() bool { return blankAround(467) })
	p.Press("ctrl+2")
	p.desktop.Wait("the divider", func() bool { return !blankAround(467) })
	p.Drag(600, 467, 600, 770)
	p.desktop.Wait("the divider to go down", func() bool { return blankAround(467) && blankAround(650) })
	p.Press("ctrl+h")
	p.desktop.Wait("room for the find bar", func() bool { return !blankAround(650) })
	p.Type("Plan")
	p.Press("Escape")
	p.Type("Roof")
	p.waitStored("Roof")
	p.Quit()
}
