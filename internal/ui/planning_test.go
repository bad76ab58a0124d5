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

func TestTheSettingsDialogWritesOnlyWhatWasChanged(t *testing.T) {
	const text = "%%! week: mo-fr\n%%! away: 24.12.2027\nRoof (S) @ann"
	r := newRig(t, newProfile(t, text))
	r.run("Plan Settings")
	r.untilDialog("Days and people of this plan")
	r.typeText("x\n")
	if r.dialog() == nil {
		t.Fatal("the dialog took an x for a number of days")
	}
	r.press(key(fyne.KeyBackspace))
	r.typeText("0,5\n")
	r.untilText("%%! days: XS 0.5\n" + text)
}

func TestTheStripLeadsToTheDatesAndWhatTheyAssume(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof\n  - [x] Beams (XS)\n  - Tiles &days.3"))
	r.until("the progress", func() bool { return r.strip.work.Text == "25% done · 3 days of work left" })
	r.strip.work.Tapped(nil)
	r.untilDialog("When are we done?")
}
