package diagram

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/view"
)

func TestFoldingLeavesTheTextAloneAndKeepsTheNodeInPlace(t *testing.T) {
	for _, kind := range layout.Kinds() {
		h := open(t, shop)
		h.SetOptions("", kind, layout.Toggles{})
		h.settle()
		h.moveCaret("Basket")
		h.wantInPlace("Design", "Design", func() { h.clickAt(h.handle("Design")) })
		h.wantText(shop)
		h.Folds.Write()
		h.settle()
		h.wantText(strings.Replace(shop, "Design", "> Design", 1))
		h.wantShown("Shop Design Pay Hosted Own Basket")
		h.clickAt(h.handle("Design"))
		h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	}
}

func TestOnlyAMarkTypedHereFoldsAnOpenPlan(t *testing.T) {
	h := open(t, shop)
	h.moveCaret("Logo")
	h.replace("Design", "> Design")
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	h.moveCaret("Pay")
	h.replace("Pay", "> Pay")
	h.wantShown("Shop Design Logo Colours Pay Basket")
	h.replace("> Pay", "Pay")
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
}

func TestAFocusMarkUnfoldsTheWayToItself(t *testing.T) {
	h := open(t, shop)
	h.clickAt(h.handle("Pay"))
	h.replace("Hosted", "Hosted !!!")
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
}

func TestAFoldHandleTooSmallToSeeSelects(t *testing.T) {
	h := open(t, grid(40, 40))
	h.Zoom.Fit()
	h.clickAt(h.handle("Column 3"))
	h.wantSelected("Column 3")
	h.wantText(grid(40, 40))
}

func TestWritingAPresetIsOneEdit(t *testing.T) {
	h := open(t, grid(3, 2))
	h.Folds.By(plan.FoldSmall)
	h.Folds.Write()
	h.settle()
	if len(h.edits) != 1 || strings.Count(h.text, ">") < 3 || len(h.Options().Folds) > 0 {
		t.Errorf("%d edits made\n%s", len(h.edits), h.text)
	}
	h.Folds.By(plan.FoldNothing)
	h.Folds.Write()
	h.settle()
	h.wantText(grid(3, 2))
}

func TestAViewerFoldsInMemory(t *testing.T) {
	h := open(t, shop)
	h.SetEditable(false)
	h.clickAt(h.handle("Pay"))
	h.replace("  - [~] Design", "  - New\n  - [~] Design")
	h.replace("Pay", "Payments")
	h.wantShown("Shop New Design Logo Colours Payments Basket")
	if exported := view.Build(h.shown.Plan, h.Options()); len(exported.Nodes) != 7 || len(h.edits) > 0 {
		t.Errorf("an export has %d nodes; edits: %v", len(exported.Nodes), h.edits)
	}
	h.setText("Shop\n - Payments\n  - Hosted\n - Design\n  - Logo\n")
	h.wantShown("Shop Payments Design Logo")
}

func TestAFoldThatMarksCannotExpressStaysInMemory(t *testing.T) {
	text := strings.Replace(shop, "Hosted", "Hosted !!!", 1)
	h := open(t, text)
	h.clickAt(h.handle("Pay"))
	if h.Folds.Write(); len(h.refusals) != 1 {
		t.Errorf("the refusals are %q", h.refusals)
	}
	h.wantShown("Shop Design Logo Colours Pay Basket")
	h.wantText(text)
}

func TestTheNodeMenu(t *testing.T) {
	for _, c := range []struct {
		path  []string
		want  string
		typed string
	}{
		{[]string{"Status", "Done"}, "  - [x] Basket (S)\n", ""},
		{[]string{"Size", "XL"}, "  - [ ] Basket (XL)\n", ""},
		{[]string{"Size", "No Size"}, "  - [ ] Basket\n", ""},
		{[]string{"Status", "Discarded"}, "  - [-] Basket (S)\n", ""},
		{[]string{"Kind", "Optional Extra"}, "  + [ ] Basket (S)\n", ""},
		{[]string{"Delete with Subtree"}, "", ""},
		{[]string{"Rename"}, "  - [ ] Cart (S)\n", "Cart\n"},
		{[]string{"Add Child"}, "  - [ ] Basket (S)\n    - New\n", "New\n"},
		{[]string{"Add Sibling"}, "  - [ ] Basket (S)\n  - New\n", "New\n"},
		{[]string{"Add Dependency…"}, "  - [ ] Basket (S) :#logo\n", "logo\n"},
	} {
		h := open(t, shop)
		h.choose(h.menuOf("Basket"), c.path...)
		h.typeText(c.typed)
		if h.wantStep(shop, "  - [ ] Basket (S)\n", c.want); c.typed == "New\n" && h.line != 11 {
			t.Errorf("%v: the caret is on line %d", c.path, h.line)
		}
	}
}

func TestAGroupBecomesAChoiceAsAWholeAndBack(t *testing.T) {
	const text = "R\n  - A\n  + B\n  - C\n"
	h := open(t, text)
	h.choose(h.menuOf("A"), "Kind", "Alternatives: Exactly One")
	h.wantStep(text, "- ", "= ", "+ ", "= ")
	h.choose(h.menuOf("B"), "Kind", "Optional Extra")
	h.wantText(text)
	h.choose(h.menuOf("B"), "Kind", "Required")
	h.wantText("R\n  - A\n  - B\n  - C\n")
}

func TestTheMenuWorksByKeyboard(t *testing.T) {
	h := open(t, shop)
	h.press(fyne.KeyEnd, desktop.KeyMenu, fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeyRight, fyne.KeyDown, fyne.KeyReturn)
	h.wantText(strings.Replace(shop, "[ ] Basket", "[?] Basket", 1))
}

func TestAnOpenMenuFollowsItsNode(t *testing.T) {
	h := open(t, shop)
	menu := h.menuOf("Pay")
	h.line++
	h.setText("Other\n" + shop)
	h.replace("Basket", "Trolley")
	h.choose(menu, "Status", "Discarded")
	h.wantText("Other\n" + strings.NewReplacer("[ ] Pay", "[-] Pay", "Basket", "Trolley").Replace(shop))
}

func TestAMenuWhoseNodeHasChangedEditsNothing(t *testing.T) {
	for name, meanwhile := range map[string]func(*harness){
		"replaced": func(h *harness) { h.replace("Basket", "Trolley") },
		"in another document": func(h *harness) {
			h.Reset(nil)
			h.setText(shop)
		},
	} {
		h := open(t, shop)
		menu := h.menuOf("Basket")
		meanwhile(h)
		if h.choose(menu, "Delete with Subtree"); len(h.edits) > 0 || len(h.refusals) != 1 {
			t.Errorf("%s: edits %v, refusals %q", name, h.edits, h.refusals)
		}
	}
}

func TestDeletingSaysWhatWent(t *testing.T) {
	h := open(t, shop)
	var notice string
	h.OnNotice = func(message string) { notice = message }
	h.moveCaret("Design")
	if h.press(fyne.KeyDelete); strings.Contains(h.text, "Logo") || !strings.Contains(notice, "“Design”") {
		t.Errorf("the notice is %q for\n%s", notice, h.text)
	}
}

func TestAViewerIsOfferedNoEdit(t *testing.T) {
	h := open(t, shop)
	h.SetEditable(false)
	for _, item := range h.menuOf("Pay") {
		for _, leaf := range append(item.Items, item) {
			if leaf.Run != nil && !leaf.Disabled && !item.Disabled {
				leaf.Run()
				h.Filters().Clear()
				h.settle()
			}
		}
	}
	h.press(fyne.KeyEscape, fyne.KeyF2, fyne.KeyDelete)
	h.typeText("typed\n")
	from := h.middle("Basket")
	h.dragTo(from, from.AddXY(-50, 20))
	if h.release(); len(h.edits) > 0 || !within(h.middle("Basket"), from.AddXY(-50, 20), 0.1) {
		t.Errorf("edits: %v; the node went from %v to %v", h.edits, from, h.middle("Basket"))
	}
}

func TestDraggingANode(t *testing.T) {
	const text = "R\n  - A\n    - a\n    - b\n  - B\n    | c\n"
	for _, c := range []struct {
		node, target string
		across, down float32
		want         string
	}{
		{"b", "a", 0.5, 0.1, "R\n  - A\n    - b\n    - a\n  - B\n    | c\n"},
		{"a", "c", 0.5, 0.9, "R\n  - A\n    - b\n  - B\n    | c\n    | a\n"},
		{"a", "b", 0.5, 0.5, "R\n  - A\n    - b\n      - a\n  - B\n    | c\n"},
		{"c", "A", 0.5, 0.95, "R\n  - A\n    - c\n    - a\n    - b\n  - B\n"},
		{"B", "A", 0.1, 0.5, "R\n  - B\n    | c\n  - A\n    - a\n    - b\n"},
		{"A", "A", 0.9, 0.5, text},
		{"A", "c", 0.5, 6, text},
	} {
		h := open(t, text)
		h.dragTo(h.middle(c.node), h.at(c.target, c.across, c.down))
		h.release()
		if h.wantText(c.want); c.want != text {
			h.wantSelected(c.node)
		}
		if len(h.refusals) > 0 {
			t.Errorf("%v: refused with %q", c, h.refusals)
		}
	}
}

func TestADragOutlastsAnEditElsewhere(t *testing.T) {
	h := open(t, "R\n  - A\n    - a\n    - b\n")
	h.dragTo(h.middle("b"), h.middle("R"))
	h.replace("  - A", "  - New\n  - A")
	h.Dragged(&fyne.DragEvent{PointEvent: button(h.at("a", 0.5, 0.1)).PointEvent})
	h.release()
	h.wantText("R\n  - New\n  - A\n    - b\n    - a\n")
}

func TestTheDropMarkerShows(t *testing.T) {
	h := open(t, shop)
	h.dragTo(h.middle("Basket"), h.at("Colours", 0.9, 0.1))
	gap := h.at("Colours", 0.3, 0).AddXY(0, -9)
	got, want := h.frame().RGBAAt(int(gap.X), int(gap.Y)), layout.Colors(false).Selected
	if got.R != want.R || got.B != want.B {
		t.Errorf("the gap is %v, want %v", got, want)
	}
}

func TestADragThatMustNotEdit(t *testing.T) {
	for name, c := range map[string]struct {
		target    string
		meanwhile func(*harness)
		refusals  []string
	}{
		"into its own subtree": {"Logo", func(*harness) {}, []string{"A node cannot move into its own subtree."}},
		"with Esc":             {"Basket", func(h *harness) { h.press(fyne.KeyEscape) }, nil},
		"as its node changes":  {"Basket", func(h *harness) { h.replace("Design", "Other") }, []string{"The text changed meanwhile, so nothing was edited. Please try again."}},
		"as editing ends":      {"Basket", func(h *harness) { h.SetEditable(false) }, nil},
		"ending outside":       {"Basket", func(h *harness) { h.DragEnd() }, nil},
	} {
		h := open(t, shop)
		h.dragTo(h.middle("Design"), h.middle(c.target))
		c.meanwhile(h)
		if h.release(); len(h.edits) > 0 || !slices.Equal(h.refusals, c.refusals) {
			t.Errorf("%s: edits %v, refusals %q", name, h.edits, h.refusals)
		}
	}
}

func TestDraggingToTheEdgeScrolls(t *testing.T) {
	h := open(t, grid(20, 40))
	h.dragTo(h.middle("1.1"), fyne.NewPos(h.middle("1.1").X, h.Size().Height-2))
	for range 100 {
		h.time.Advance(50 * time.Millisecond)
		h.drag.scroller.Tick(0)
	}
	if !h.inSight("1.39") {
		t.Fatalf("the last row is at %v", h.box("1.39"))
	}
	h.Dragged(&fyne.DragEvent{PointEvent: button(h.at("1.39", 0.5, 0.9)).PointEvent})
	if h.release(); h.drag.scroller != nil || !strings.Contains(h.text, "1.39 (S)\n    - 1.1 (S)\n") {
		t.Error("the node did not land after the last row, or the view still scrolls")
	}
}
