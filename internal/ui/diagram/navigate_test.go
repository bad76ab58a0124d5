package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

func TestAClickSelectsAndADoubleClickGoesToTheLine(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Pay"))
	h.clickAt(h.middle("Pay"))
	if h.line != 5 || h.wentTo != 0 || !h.card.Visible() {
		t.Errorf("after slow clicks: caret %d, went to %d, card %v", h.line, h.wentTo, h.card.Visible())
	}
	h.time.Advance(150 * time.Millisecond)
	if h.clickAgain(h.middle("Pay")); h.wentTo != 5 || h.card.Visible() {
		t.Errorf("after a double click: went to %d, card %v", h.wentTo, h.card.Visible())
	}
}

func TestTheCard(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Pay"))
	for _, want := range []string{"Cards first, invoices later.", "Planned", "@ana", "Any one of its children", "S is assumed"} {
		if !strings.Contains(words(h.card.sheet), want) {
			t.Errorf("the card lacks %q: %s", want, words(h.card.sheet))
		}
	}
	if h.tap(h.card.sheet, h.card.sheet, "https://"); !slices.Equal(h.links, []string{"https://example.org/pay"}) {
		t.Errorf("opened %q", h.links)
	}
	h.press(fyne.KeyDown)
	h.tap(h.card.sheet, h.card.sheet, "Logo")
	h.wantSelected("Logo")
	if !strings.Contains(words(h.card.sheet), "Needed by Hosted") {
		t.Errorf("the card says %s", words(h.card.sheet))
	}
	h.tap(h.card.sheet, h.card.sheet, "&art")
	h.wantShown("Shop Design Logo Colours")
}

func TestTheCardFitsASmallPaneBesideItsNode(t *testing.T) {
	h := open(t, strings.ReplaceAll(grid(3, 12), "(S)\n", "(S)\n      \" "+strings.Repeat("Long story. ", 60)+"\n"))
	h.window.Resize(fyne.NewSize(450, 500))
	h.press(fyne.KeyHome, fyne.KeySpace)
	for range h.shown.Nodes {
		at, size := h.card.Position(), h.card.Size()
		card, label := scene.XYWH(at.X, at.Y, size.Width, size.Height), h.label(h.highlights.Selected)
		if !h.card.Visible() || card.Overlaps(h.box(label)) || !h.room().Contains(card.Min) || !h.room().Contains(card.Max) {
			t.Errorf("the card of %s at %v is at %v", label, h.box(label), card)
		}
		h.press(fyne.KeyDown)
	}
}

func TestOnlyWebLinksOpen(t *testing.T) {
	for address, want := range map[string]bool{
		"https://example.org/a?b": true, "HTTP://example.org": true,
		"": false, "https://": false, "file:///etc/passwd": false, "javascript:alert(1)": false, "ftp://example.org": false,
	} {
		if isWebLink(address) != want {
			t.Errorf("%q: want %v", address, want)
		}
	}
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	for _, text := range []string{"a few short words, and some more of them", strings.Repeat("x", 300), "one\n- two", strings.Repeat("é", 90)} {
		lines := measure(bodyFont).Wrap(text, 100)
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if squeeze(strings.Join(lines, "")) != squeeze(text) || len(lines) < 2 {
			t.Errorf("%q became %q", text, lines)
		}
		if slices.ContainsFunc(lines, func(line string) bool { return typeset.Width(line, bodyFont) > 100 }) {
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
	if h.wantText(shop); len(h.edits) != 2 {
		t.Errorf("%d edits, want a fold and its reverse", len(h.edits))
	}
}

func TestShiftAndArrowsGoByThePicture(t *testing.T) {
	h := open(t, grid(4, 6))
	h.moveCaret("1.3")
	for _, step := range []struct {
		key  fyne.KeyName
		want string
	}{{fyne.KeyRight, "2.3"}, {fyne.KeyDown, "2.4"}, {fyne.KeyLeft, "1.4"}, {fyne.KeyUp, "1.3"}} {
		h.typedChord(kit.Chord{Mod: kit.Shift, Key: step.key})
		h.wantSelected(step.want)
	}
}

func TestTheWindowGetsEveryKeyFirst(t *testing.T) {
	h := open(t, shop)
	h.OnChord = func(chord kit.Chord) bool { return chord == kit.Key(fyne.KeyEnd) }
	h.press(fyne.KeyHome, fyne.KeyEnd)
	h.wantSelected("Shop")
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
		h.moveCaret(label)
		at, size := h.minimap.Position(), h.minimap.Size()
		if !h.inSight(label) || h.box(label).Overlaps(scene.XYWH(at.X, at.Y, size.Width, h.Size().Height)) {
			t.Errorf("%s is at %v, the minimap at %v", label, h.box(label), at)
		}
	}
	h.Reset() // as on coming back to the document
	if h.setText(h.text); !h.inSight("Node 7.19") {
		t.Errorf("after a switch, the caret's node is at %v", h.box("Node 7.19"))
	}
}

func TestTheLensForDiscardedNodesShowsThem(t *testing.T) {
	h := open(t, "Root\n  - Kept\n  - [-] Dropped\n")
	h.SetLens(layout.Lens{Kind: layout.StatusLens, Status: notation.StatusDiscarded})
	h.settle()
	h.wantShown("Root Dropped")
}

func TestThePeopleBarIsALens(t *testing.T) {
	h := open(t, shop)
	h.pan(40, 30)
	before := h.camera
	h.tap(h.people, &h.people.sheet, "ben")
	h.wantShown("Shop Design Logo Colours")
	if h.lensBand.Text != "Only @ben: 3 nodes" || h.Options().Lens.Text != "ben" {
		t.Errorf("the band says %q, the options %v", h.lensBand.Text, h.Options().Lens)
	}
	test.Tap(h.lensBand)
	h.settle()
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	if h.camera != before || h.lensBand.Visible() {
		t.Errorf("the camera is %v, want %v", h.camera, before)
	}
	if h.setText("Nobody's"); h.people.Visible() {
		t.Error("the bar shows without people")
	}
}

func TestALensNeverWrites(t *testing.T) {
	h := open(t, shop)
	h.SetLens(layout.Lens{Kind: layout.SearchLens, Text: "cards"})
	h.settle()
	h.wantShown("Shop Pay")
	h.clickAt(h.handle("Pay"))
	h.wantShown("Shop Pay Hosted Own")
	h.choose(h.paneMenu(), "Fold Everything")
	h.press(fyne.KeyEscape)
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	if len(h.edits) > 0 {
		t.Errorf("edits: %v", h.edits)
	}
}

func TestAPlanStaysWholeWhileItFits(t *testing.T) {
	h := open(t, "Move\n  - Pack")
	h.replace("Pack", "Pack @al")
	if !h.showsAll(h.goal) {
		t.Errorf("the people bar covers a part of the plan, at %v", h.goal)
	}
}
