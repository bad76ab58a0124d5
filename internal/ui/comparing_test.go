package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
)

func TestAVersionIsNamedAndComparedFromOldToNew(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof\n  - [ ] Tiles (S)\n  - Gutter (S)"))
	if err := r.loop.Call(t, r.Workspace.TakeVersion); err != nil {
		t.Fatal(err)
	}
	r.panes.editor.GoToLine(2)
	r.press(ctrl(fyne.KeyK))
	r.run("History")
	r.tap("Name…")
	r.typeText("Week 12")
	r.tap("Apply")
	r.until("the name", func() bool {
		versions, _ := r.Profile.Versions("plan")
		return slices.ContainsFunc(versions, func(v store.Version) bool { return v.Name == "Week 12" })
	})
	r.tap("Close")
	r.run("History")
	r.tap("Compare")
	says := func(parts ...string) {
		t.Helper()
		for _, part := range parts {
			r.until(part, func() bool { return r.comparing.band() != nil && strings.Contains(r.comparing.band().text, part) })
		}
	}
	says("Since “Week 12”", "“Tiles” is finished.", "Progress went from 0% to 50%.", "from 4 to 2")

	r.panes.editor.GoToLine(3)
	r.press(ctrl(fyne.KeyK))
	says("2 finished")
	if r.comparing.next(); r.panes.editor.Caret().Line != 2 || !r.comparing.below.Visible() {
		t.Errorf("the first change is at %v", r.panes.editor.Caret())
	}
	r.run("New Document")
	r.until("the end of the comparison", func() bool { return r.comparing.band() == nil && !r.comparing.below.Visible() })
}

func TestAComparisonTellsOfChangedSettings(t *testing.T) {
	analyzed := func(text string) *plan.Plan { return plan.Analyze(notation.Parse(text)) }
	found := compare(analyzed("%%! team: 1\nRoof (M)\n"), analyzed("%%! team: 3\nRoof (M)\n"))
	if !strings.Contains(found.summary, "settings") || len(found.rows) != len(found.lines) ||
		!slices.ContainsFunc(found.rows, func(row kit.ListRow) bool { return strings.Contains(row.Title, "team: 3") }) {
		t.Errorf("got %+v", found)
	}
}
