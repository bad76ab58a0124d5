package ui

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestFiltersAreChosenByTypingAndCombine(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof\n  - Red tiles @zoë &clay"))
	for _, c := range [][2]string{
		{"zoe", "@zoë"}, {"clay", "@zoë &clay"}, {"red tiles", `@zoë &clay "red tiles"`}, {"-is:late @", `&clay "red tiles" -is:late @`},
	} {
		r.press(ctrl(fyne.KeyL))
		if r.typeText(c[0] + "\n"); r.panes.diagram.Filters().Terms().String() != c[1] {
			t.Errorf("%q gives %v, want %v", c[0], r.panes.diagram.Filters().Terms(), c[1])
		}
	}
}
