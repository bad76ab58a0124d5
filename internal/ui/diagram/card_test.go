package diagram

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const basket = "  - [ ] Basket (S)\n"

func TestTheCardEditsEveryField(t *testing.T) {
	for _, c := range []struct{ field, typed, want string }{
		{"label", "Cart", "  - [ ] Cart (S)\n"},
		{"days", "2,5", "  - [ ] Basket (S) &days.2.5\n"},
		{"people", "Anna Meier, @cy", "  - [ ] Basket (S) @Anna-Meier @cy\n"},
		{"keywords", "web, &shop", "  - [ ] Basket (S) &web &shop\n"},
		{"start", "1.3.2027", "  - [ ] Basket (S) &start.2027-03-01\n"},
		{"due", "2027-03-31", "  - [ ] Basket (S) &due.2027-03-31\n"},
		{"due", "31 Mar 2027", "  - [ ] Basket (S) &due.2027-03-31\n"},
		{"link", "https://example.org/b", "  - [ ] Basket (S) https://example.org/b\n"},
		{"description", "One.\nTwo.", basket + "    \" One.\n    \" Two.\n"},
	} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeySpace)
		h.card.Edit(c.field)
		h.typeText(c.typed + "\t")
		h.wantStep(shop, basket, c.want)
	}
}

func TestTheCardEditsADescriptionWhereItLives(t *testing.T) {
	const text = "#a: Alpha\n---\n#a\n  A first line that is long enough to be wrapped on the card, and more.\n  Old.\n"
	h := open(t, text)
	h.press(fyne.KeyHome, fyne.KeySpace)
	h.tap(h.card.Sheet, h.card.Sheet, "A first")
	h.typeText(" And new.\t")
	h.wantStep(text, "Old.", "Old. And new.")
}

func TestADescriptionIsWrittenInAPauseAndEscTakesItBack(t *testing.T) {
	h := open(t, shop)
	h.press(fyne.KeyEnd, fyne.KeySpace)
	h.card.Edit("description")
	h.typeText("Long")
	h.time.Advance(3 * time.Second)
	h.runUntil("the pause", func() bool { return len(h.edits) > 0 })
	h.wantStep(shop, basket, basket+"    \" Long\n")
	h.press(fyne.KeyEscape)
	h.wantText(shop)
}

func TestARefusedValueStaysToBeCorrected(t *testing.T) {
	for field, typed := range map[string]string{"due": "soon", "days": "-1", "link": "ftp://x", "label": " "} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeySpace)
		h.card.Edit(field)
		if h.typeText(typed + "\n"); len(h.edits) > 0 || len(h.refusals) != 1 || !h.card.Input.IsOpen() || h.card.Input.Text != typed {
			t.Errorf("%s: edits %v, refusals %q, input %q", field, h.edits, h.refusals, h.card.Input.Text)
		}
	}
}

func TestClickingTheCardsStatusChangesIt(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Basket"))
	h.tap(h.card.Sheet, h.card.Sheet, "Planned")
	h.typeText("d\n")
	if h.wantStep(shop, "[ ] Basket", "[x] Basket"); !strings.Contains(words(h.card.Sheet), "Done") {
		t.Errorf("the card says %s", words(h.card.Sheet))
	}
}

func TestTheCardRemovesADependency(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.middle("Hosted"))
	for _, object := range h.card.Sheet.Objects() {
		if _, isCross := object.(*canvas.Image); isCross {
			test.TapAt(h.card.Sheet, object.Position())
			break
		}
	}
	h.wantStep(shop, " :#logo", "")
}

func TestTheCardWorksByKeyboardAtAnySpeed(t *testing.T) {
	h := open(t, shop)
	h.press(fyne.KeyEnd)
	h.TypedChord(command.Alt(fyne.KeyReturn))
	h.typeText("Something else\t\t\t\t3\tcy\tweb\n")
	h.settle()
	h.wantText(strings.Replace(shop, basket, "  - [ ] Something else (S) @cy &days.3 &web\n", 1))
	if h.press(fyne.KeyEscape); h.card.Visible() || h.window.Canvas().Focused() != h.Pane {
		t.Error("Esc does not lead back to the diagram")
	}
}

func TestAViewersCardOnlyTells(t *testing.T) {
	h := open(t, shop)
	h.SetEditable(false)
	h.clickAt(h.middle("Hosted"))
	for target := range h.card.Sheet.Targets() {
		h.moveCaret("Hosted")
		h.card.open()
		if h.card.Sheet.Tap(target); h.card.Input.IsOpen() || h.window.Canvas().Overlays().Top() != nil || len(h.edits) > 0 {
			t.Fatalf("target %d edits", target)
		}
	}
	if h.card.open(); strings.Contains(words(h.card.Sheet), "Add") {
		t.Errorf("the card says %s", words(h.card.Sheet))
	}
}

func TestInASmallWindowThePictureMakesRoomForTheWholeCard(t *testing.T) {
	h := open(t, grid(6, 8))
	h.window.Resize(fyne.NewSize(555, 480))
	h.clickAt(h.middle("2.1"))
	if h.card.Visible() {
		t.Fatal("the picture has moved under a click that may become a double one")
	}
	h.time.Advance(doubleClickTime)
	h.runUntil("the card", h.card.Visible)
	area := sheet.Area(h.card)
	if !h.card.Visible() || area.Overlaps(h.box("2.1")) || !h.inSight("2.1") || area.Height() < h.card.Sheet.MinSize().Height {
		t.Errorf("the card is at %v, needs %v, and its node is at %v", area, h.card.Sheet.MinSize(), h.box("2.1"))
	}
}

func TestALongDescriptionLeavesRoomForTheFields(t *testing.T) {
	h := open(t, "Move\n  - #lease: Lease\n  - [!] Fibre (S) @ben :#lease https://example.org\n    \" "+strings.Repeat("Call them early. ", 40)+"Last.\n")
	h.window.Resize(fyne.NewSize(555, 490))
	h.press(fyne.KeyEnd, fyne.KeySpace)
	if said := words(h.card.Sheet); h.card.Size().Height < h.card.Sheet.MinSize().Height || strings.Contains(said, "Last.") {
		t.Fatalf("the card has %v, needs %v, and says %s", h.card.Size(), h.card.Sheet.MinSize(), said)
	}
	if h.tap(h.card.Sheet, h.card.Sheet, "More"); !strings.Contains(words(h.card.Sheet), "Last.") {
		t.Errorf("the card says %s", words(h.card.Sheet))
	}
}

func TestAnEmptyFieldIsOfferedByItsName(t *testing.T) {
	h := open(t, shop)
	h.press(fyne.KeyEnd, fyne.KeySpace)
	h.tap(h.card.Sheet, h.card.Sheet, "+ Due")
	h.typeText("2027-03-31\n")
	h.wantStep(shop, basket, "  - [ ] Basket (S) &due.2027-03-31\n")
}

func TestTheCardLeavesItsBarInSight(t *testing.T) {
	for _, size := range []fyne.Size{{Width: 555, Height: 490}, {Width: 770, Height: 670}} {
		h := open(t, grid(3, 5))
		h.window.Resize(size)
		h.SetOptions(view.Timeline, layout.Columns, layout.Toggles{})
		h.settle()
		for shown := range h.shown.Nodes {
			h.Select.visit(shown)
			h.card.open()
			if area, bar := sheet.Area(h.card), h.viewport.place(h.shown.Nodes[shown].Bar); bar.Width() == 0 || area.Overlaps(bar) {
				t.Errorf("in %v, the card of %s is at %v, and its bar at %v", size, h.label(shown), area, bar)
			}
		}
	}
}

func TestASectionCanBeAdded(t *testing.T) {
	h := open(t, shop)
	h.AddSection(func(s *Section) { s.Nodes("Parent", []int{s.Source().Parent}) })
	h.clickAt(h.middle("Logo"))
	if !slices.Contains(strings.Fields(words(h.card.Sheet)), "Parent") {
		t.Fatalf("the card says %s", words(h.card.Sheet))
	}
	h.card.Sheet.Tap(2) // after the label and the description
	h.wantSelected("Design")
}

func TestANodeIsOfferedAsADependencyInOneLine(t *testing.T) {
	tree := notation.Parse("Move\n  - #lease: Sign\n  - #van\n")
	for node, want := range []kit.ListRow{{Title: "Move"}, {Title: "Sign  #lease", Note: "Move"}, {Title: "#van", Note: "Move"}} {
		if got := nodeRow(tree, node); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
