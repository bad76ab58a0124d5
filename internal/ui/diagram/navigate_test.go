package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/filter"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

func TestAClickSelectsAndADoubleClickEditsTheLabel(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Basket"))
	h.clickAt(h.middle("Basket"))
	if h.line != 10 || h.Labels.input.IsOpen() || !h.card.Visible() {
		t.Errorf("after slow clicks: caret %d, editing %v, card %v", h.line, h.Labels.input.IsOpen(), h.card.Visible())
	}
	h.time.Advance(150 * time.Millisecond)
	if h.clickAgain(h.middle("Basket")); h.Labels.input.SelectedText() != "Basket" || h.card.Visible() {
		t.Errorf("after a double click: %q is selected, card %v", h.Labels.input.SelectedText(), h.card.Visible())
	}
	h.SetEditable(false)
	h.clickAt(h.middle("Pay"))
	if h.clickAgain(h.middle("Pay")); h.wentTo != 5 {
		t.Errorf("a viewer went to line %d", h.wentTo)
	}
}

func TestTheCard(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Pay"))
	for _, want := range []string{"Cards first, invoices later.", "Any one of its children", "S is assumed"} {
		if !strings.Contains(words(h.card.Sheet), want) {
			t.Errorf("the card lacks %q: %s", want, words(h.card.Sheet))
		}
	}
	if h.tap(h.card.Sheet, h.card.Sheet, "https://"); !slices.Equal(h.links, []string{"https://example.org/pay"}) {
		t.Errorf("opened %q", h.links)
	}
	h.press(fyne.KeyDown)
	h.tap(h.card.Sheet, h.card.Sheet, "Logo")
	h.wantSelected("Logo")
	if !strings.Contains(words(h.card.Sheet), "Needed by Hosted") {
		t.Errorf("the card says %s", words(h.card.Sheet))
	}
}

func TestTheCardFitsASmallPaneBesideItsNode(t *testing.T) {
	h := open(t, strings.ReplaceAll(grid(3, 12), "(S)\n", "(S)\n      \" "+strings.Repeat("Long story. ", 60)+"\n"))
	h.window.Resize(fyne.NewSize(450, 500))
	h.press(fyne.KeyHome, fyne.KeySpace)
	for range h.shown.Nodes {
		at, size := h.card.Position(), h.card.Size()
		card, label := scene.XYWH(at.X, at.Y, size.Width, size.Height), h.label(h.selection.Selected)
		if !h.card.Visible() || card.Overlaps(h.box(label)) || !h.viewport.room().Contains(card.Min) || !h.viewport.room().Contains(card.Max) {
			t.Errorf("the card of %s at %v is at %v", label, h.box(label), card)
		}
		h.press(fyne.KeyDown)
	}
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	for _, text := range []string{"a few short words, and some more of them", strings.Repeat("x", 300), "one\n- two", strings.Repeat("é", 90)} {
		lines := typeset.In(sheet.BodyFont).Wrap(text, 100)
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if squeeze(strings.Join(lines, "")) != squeeze(text) || len(lines) < 2 {
			t.Errorf("%q became %q", text, lines)
		}
		if slices.ContainsFunc(lines, func(line string) bool { return typeset.Width(line, sheet.BodyFont) > 100 }) {
			t.Errorf("too wide: %q", lines)
		}
	}
}

func TestArrowsWalkAndFold(t *testing.T) {
	h := open(t, shop)
	for _, step := range []struct {
		key  fyne.KeyName
		want string
	}{
		{fyne.KeyDown, "Shop"}, {fyne.KeyUp, "Shop"}, {fyne.KeyRight, "Design"}, {fyne.KeyDown, "Logo"},
		{fyne.KeyRight, "Logo"}, {fyne.KeyLeft, "Design"}, {fyne.KeyLeft, "Design"}, {fyne.KeyDown, "Pay"},
		{fyne.KeyUp, "Design"}, {fyne.KeyRight, "Design"}, {fyne.KeyRight, "Logo"}, {fyne.KeyEnd, "Basket"}, {fyne.KeyDown, "Basket"},
	} {
		h.press(step.key)
		h.wantSelected(step.want)
	}
	if h.wantText(shop); len(h.edits) != 0 {
		t.Errorf("folding made %d edits", len(h.edits))
	}
}

func TestShiftAndArrowsGoByThePicture(t *testing.T) {
	h := open(t, grid(4, 6))
	h.moveCaret("1.3")
	for _, step := range []struct {
		key  fyne.KeyName
		want string
	}{{fyne.KeyRight, "2.3"}, {fyne.KeyDown, "2.4"}, {fyne.KeyLeft, "1.4"}, {fyne.KeyUp, "1.3"}} {
		h.TypedChord(kit.Chord{Mod: kit.Shift, Key: step.key})
		h.wantSelected(step.want)
	}
}

func TestTheWindowGetsTheKeysThatThePaneHasNoUseFor(t *testing.T) {
	h := open(t, shop)
	var got []kit.Chord
	h.OnChord = func(chord kit.Chord) bool {
		got = append(got, chord)
		return true
	}
	if h.press(fyne.KeyHome, fyne.KeyF8); !slices.Equal(got, []kit.Chord{kit.Key(fyne.KeyF8)}) {
		t.Errorf("the window got %v", got)
	}
	h.wantSelected("Shop")
}

func TestFindAndStationsGoToAReadableZoom(t *testing.T) {
	for name, goThere := range map[string]func(*harness){
		"F8": func(h *harness) { h.NextStation() },
		"a first match": func(h *harness) {
			h.moveCaret("12.20")
			h.SetFound([]int{h.line})
		},
		"a further match": func(h *harness) {
			h.SetFound([]int{h.shown.Source(h.find("12.20")).Line})
			h.moveCaret("12.20")
		},
	} {
		h := open(t, grid(20, 40))
		h.Zoom.Fit()
		if h.moveCaret("3.3"); h.viewport.camera.zoom >= leastReadable {
			t.Fatal("the caret alone zooms in")
		}
		if goThere(h); h.viewport.camera.zoom < leastReadable || !h.inSight(h.label(h.selection.Selected)) {
			t.Errorf("%s: the camera is %v", name, h.viewport.camera)
		}
	}
}

func TestThePeopleBarCountsAllThatItHides(t *testing.T) {
	text := "Root\n"
	for person := range 100 {
		text += fmt.Sprintf("  - Task (S) @p%02d\n", person)
	}
	h := open(t, text)
	named := strings.Count(words(h.bar.Sheet), " d")
	if want := fmt.Sprint("+", 100-named); !strings.HasSuffix(words(h.bar.Sheet), want) {
		t.Errorf("the bar says %q, want %s", words(h.bar.Sheet), want)
	}
}

func TestSteppingThroughTheStations(t *testing.T) {
	h := open(t, shop)
	for _, want := range []string{"Colours", "Hosted", "Basket", "Colours"} {
		h.NextStation()
		h.wantSelected(want)
	}
	h.PreviousStation()
	h.wantSelected("Basket")
	h.setText("[x] Finished")
	if h.NextStation(); len(h.refusals) != 1 {
		t.Errorf("the refusals are %q", h.refusals)
	}
}

func TestTypingInTheDiagramIsNotDroppedInSilence(t *testing.T) {
	h := open(t, shop)
	for _, typed := range "+- a" {
		h.TypedRune(typed)
	}
	if len(h.refusals) != 1 || !strings.Contains(h.refusals[0], "F6") {
		t.Errorf("the refusals are %q, want one for the letter", h.refusals)
	}
}

func TestTheCaretsNodeIsInSightAndUncovered(t *testing.T) {
	var text strings.Builder
	text.WriteString("Root\n")
	for column := range 8 {
		fmt.Fprintf(&text, "  - Column %d\n", column)
		for row := range 20 {
			fmt.Fprintf(&text, "    - Node %d.%d\n", column, row)
		}
	}
	h := open(t, text.String())
	for _, label := range []string{"Node 3.7", "Node 4.8", "Node 7.19"} {
		h.viewport.pan(1, 1) // which brings the minimap
		h.moveCaret(label)
		box := h.box(label)
		if !h.inSight(label) || box.Overlaps(sheet.Area(h.controls)) || h.minimap.Visible() && box.Overlaps(sheet.Area(h.minimap)) {
			t.Errorf("%s is at %v, the minimap at %v", label, box, sheet.Area(h.minimap))
		}
	}
	h.Reset(nil) // as on coming back to the document
	if h.setText(h.text); !h.inSight("Node 7.19") {
		t.Errorf("after a switch, the caret's node is at %v", h.box("Node 7.19"))
	}
}

func TestTheFilterForDiscardedNodesShowsThem(t *testing.T) {
	h := open(t, "Root\n  - Kept\n  - [-] Dropped\n")
	h.Filters().Add(filter.Term{Kind: filter.Is, Text: "discarded"})
	h.settle()
	h.wantShown("Root Dropped")
}

func TestThePeopleBarIsAFilter(t *testing.T) {
	h := open(t, shop)
	h.viewport.pan(40, 30)
	before := h.viewport.camera
	h.tap(h.bar.Sheet, h.bar.Sheet, "ben")
	h.wantShown("Shop Design Logo Colours")
	if got := h.Options().Filter.String(); got != "@ben" {
		t.Errorf("the filter is %s", got)
	}
	h.tap(h.chips.Sheet, h.chips.Sheet, "@ben")
	h.settle()
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	if h.viewport.camera != before || h.chips.Visible() {
		t.Errorf("the camera is %v, want %v", h.viewport.camera, before)
	}
	if h.setText("Nobody's"); len(h.bar.shares) > 0 {
		t.Error("the bar shows people")
	}
}

func TestAFilterNeverWrites(t *testing.T) {
	h := open(t, shop)
	h.Filters().Add(filter.Term{Text: "cards"})
	h.settle()
	h.wantShown("Shop Pay")
	h.clickAt(h.handle("Pay"))
	h.wantShown("Shop Pay Hosted Own")
	h.choose(h.Menus.paneMenu(), "Fold Everything")
	h.press(fyne.KeyEscape)
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	if len(h.edits) > 0 {
		t.Errorf("edits: %v", h.edits)
	}
}

func TestAPlanStaysWholeWhileItFits(t *testing.T) {
	h := open(t, "Move\n  - Pack")
	h.replace("Pack", "Pack @al")
	if h.viewport.wholeIn(h.viewport.goal) != (whole{true, true}) {
		t.Errorf("the people bar covers a part of the plan, at %v", h.viewport.goal)
	}
}

func TestAWidePlanKeepsItsWholeHeightInSight(t *testing.T) {
	h := open(t, grid(20, 3))
	h.moveCaret("1.2")
	h.line += 2
	h.replace("    - 1.0", "    - New\n    - Newer\n    - 1.0")
	if !h.viewport.wholeIn(h.viewport.goal).down {
		t.Errorf("the top is out of sight, at %v", h.viewport.goal)
	}
}
