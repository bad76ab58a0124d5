package diagram

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/view"
)

const move = `Move
  - Premises @ann
    - [x] Visit (S)
    - [ ] #lease: Lease (S)
  - IT @ben
    - [ ] Rack (S) :#fibre
    - [ ] #fibre: Fibre (S) :#lease
    - [~] Printers (XS)
  - [ ] Papers
    - [x] Permit (XS)
  - Transport @ben
    = Movers (M) :#parking
    = Van (XS)
  + #parking: Parking (XS) @ann
`

func (h *harness) showView(name string) {
	h.SetOptions(name, layout.Columns, layout.Toggles{})
	h.settle()
}

func (h *harness) clickPartOf(name view.PartName, value string) {
	h.t.Helper()
	at := slices.IndexFunc(h.shown.Whole().Parts, func(part view.Part) bool { return part.Name == name && part.Value == value })
	if at < 0 {
		h.t.Fatalf("there is no part %s %s", name, value)
	}
	h.clickAt(fyne.Position(h.viewport.place(h.shown.Whole().Parts[at].Box).Center()))
}

// wantOnCard waits for the answers that the card has asked for.
func (h *harness) wantOnCard(want ...string) {
	h.t.Helper()
	for strings.Contains(words(h.card.Sheet)+" ", " "+pending+" ") {
		(<-h.later)()
		h.settle()
	}
	for _, text := range want {
		if !strings.Contains(words(h.card.Sheet), text) {
			h.t.Errorf("the card lacks %q: %s", text, words(h.card.Sheet))
		}
	}
}

func TestTheViewsShareSelectionAndFilter(t *testing.T) {
	h := open(t, move)
	h.tap(h.bar.Sheet, h.bar.Sheet, "ben")
	h.clickAt(h.middle("Fibre"))
	h.showView(view.Tasks)
	h.wantShown("Printers Van Fibre Rack")
	h.wantSelected("Fibre")
	h.press(fyne.KeyEscape, fyne.KeyDown)
	h.showView(view.Timeline)
	h.wantShown("Move IT Rack Fibre Printers Transport Van")
	h.wantSelected("Rack")
}

func TestTasksAreGroupedAndSortedByClicks(t *testing.T) {
	h := open(t, move)
	h.showView(view.Tasks)
	h.clickPartOf(view.GroupPart, "person")
	h.clickPartOf(view.SortPart, "task")
	h.wantShown("Lease Fibre Printers Rack Van Papers")
	h.clickPartOf(view.SortPart, "task")
	h.wantShown("Lease Van Rack Printers Fibre Papers")
}

func TestOneClickShowsWhatWaitsAndAnotherHandsItOver(t *testing.T) {
	h := open(t, move)
	h.showView(view.Tasks)
	h.clickPartOf(view.StatePart, "waiting")
	h.wantShown("Fibre Rack")
	h.clickPartOf(view.PeoplePart, "")
	h.press(fyne.KeyDown, fyne.KeyReturn)
	h.wantStep(move, "Fibre (S)", "Fibre (S) @ann")
}

func TestOneClickClosesAClosableNode(t *testing.T) {
	for _, name := range []string{view.Diagram, view.Tasks} {
		h := open(t, move)
		h.showView(name)
		h.clickPartOf(view.ClosePart, "")
		h.wantStep(move, "[ ] Papers", "[x] Papers")
	}
}

func TestTheNextStationIsWorkThatCanGoOn(t *testing.T) {
	h := open(t, move)
	for _, want := range []string{"Printers", "Lease", "Van", "Papers", "Rack", "Fibre", "Printers"} {
		h.NextStation()
		h.wantSelected(want)
	}
}

func TestTheCardLeadsToTheFirstCause(t *testing.T) {
	h := open(t, move)
	h.clickAt(h.middle("Rack"))
	h.wantOnCard("Waits for Fibre First cause Lease", "Critical")
}

func TestTryWritesNothingAndChooseIsOneStep(t *testing.T) {
	h := open(t, move)
	var work plan.Work
	h.Planning.OnWork = func(w plan.Work) { work = w }
	h.clickAt(h.middle("Movers"))
	h.wantOnCard("12 days, in place of 8 days", "Brings in Parking")
	h.tap(h.card.Sheet, h.card.Sheet, "Try")
	if work.DaysLeft != 12 || len(h.edits) > 0 || !strings.Contains(words(h.chips.Sheet), "Trying “Movers”") {
		t.Errorf("%v left, edits %v, the banner says %q", work.DaysLeft, h.edits, words(h.chips.Sheet))
	}
	h.tap(h.chips.Sheet, h.chips.Sheet, "Choose")
	h.wantStep(move, "= Van", "= [-] Van")
	if work.DaysLeft != 12 || h.chips.Visible() {
		t.Errorf("%v left, the banner says %q", work.DaysLeft, words(h.chips.Sheet))
	}
}

func TestABranchIsFollowedThroughEditsAndHasAWayUp(t *testing.T) {
	h := open(t, "Top\n  - Other\n  - Middle\n    - Branch\n      - Leaf\n    - Beside\n")
	h.moveCaret("Leaf")
	h.Filters().OnlySelectedBranch()
	h.settle()
	h.replace("  - Other\n", "  - Other\n  - More\n")
	h.replace("Branch", "Branches")
	h.wantShown("Branches Leaf")
	h.tap(h.chips.Sheet, h.chips.Sheet, "Up to Middle")
	h.wantShown("Middle Branches Leaf Beside")
	h.replace("    - Beside\n", "    - Beside\n  - Sibling\n")
	h.wantShown("Top Other More Middle Branches Leaf Beside Sibling")
}

func TestANodeAddedUnderAFilterStaysInSight(t *testing.T) {
	h := open(t, move)
	h.Filters().Add(filter.Term{Kind: filter.Is, Text: filter.Waiting})
	h.settle()
	h.replace("  - IT", "    - K\n  - IT")
	h.replace("- K", "- Keys")
	h.wantShown("Move Premises Keys IT Rack Fibre")
	h.tap(h.bar.Sheet, h.bar.Sheet, "Hide Finished")
	h.wantShown("Move IT Rack Fibre")
}

func TestDatesMoveOnWithTheDay(t *testing.T) {
	h := open(t, move)
	h.showView(view.Tasks)
	tomorrow := calendar.Of(h.clock.Now()).Add(1)
	h.time.Advance(24 * time.Hour)
	for h.shown.Options.Today != tomorrow {
		(<-h.later)()
		h.settle()
	}
}

func TestTheScrollbarReachesTheLastRow(t *testing.T) {
	h := open(t, grid(10, 10))
	if h.scrollbar.Visible() {
		t.Error("the diagram has a scroll bar")
	}
	h.showView(view.Tasks)
	h.scrollbar.MouseDown(button(fyne.NewPos(5, h.scrollbar.Size().Height-1)))
	if last := h.shown.Nodes[len(h.shown.Nodes)-1].Box; !h.viewport.visible().Contains(last.Center()) {
		t.Errorf("%v is in sight, and the last row at %v", h.viewport.visible(), last)
	}
}
