package diagram

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

func TestRenamingInPlace(t *testing.T) {
	for typed, want := range map[string]string{
		"Sign":                  "- [x] #logo: Sign &art",
		"[~] Sign (L) @cy":      "- [~] #logo: Sign (L) @cy &art",
		"Sign :#other":          "- [x] #logo: Sign &art :#other",
		"Sign #412 at the door": `- [x] #logo: Sign #412 at the door &art`,
	} {
		h := open(t, shop)
		h.moveCaret("Logo")
		h.press(fyne.KeyF2)
		if !sheet.Area(h.Labels.input).Overlaps(h.box("Logo")) {
			t.Errorf("the input is at %v, the node at %v", sheet.Area(h.Labels.input), h.box("Logo"))
		}
		h.typeText(typed + "\n")
		if h.wantStep(shop, "- [x] #logo: Logo &art", want); h.window.Canvas().Focused() != h.Pane {
			t.Error("the pane has not got the keyboard back")
		}
	}
}

func TestWhatIsNoMarkStaysInTheLabel(t *testing.T) {
	for _, typed := range []string{"50 %% off (S)", `" quoted`, "- dash", "> (S) more", "(S)", "---"} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeyF2)
		h.typeText(typed + "\n")
		h.settle()
		// The notation's quotes and spaces keep it text.
		bare := strings.NewReplacer(`"`, "", " ", "").Replace
		if got := h.label(h.selection.Selected); bare(got) != bare(typed) {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestALabelIsWrittenUnlessItIsCancelled(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*harness)
		want string
	}{
		"Esc":               {func(h *harness) { h.press(fyne.KeyEscape) }, "Basket"},
		"a click elsewhere": {func(h *harness) { h.clickAt(h.middle("Pay")) }, "Cart"},
		"the keyboard goes": {func(h *harness) { h.window.Canvas().Unfocus() }, "Cart"},
		"the window closes": {func(h *harness) { h.Leave() }, "Cart"},
	} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeyF2)
		h.typeText("Cart")
		c.end(h)
		if h.settle(); h.text != strings.Replace(shop, "Basket", c.want, 1) {
			t.Errorf("%s: the text is\n%s", name, h.text)
		}
	}
}

func TestALabelFindsItsNodeAfterOtherEdits(t *testing.T) {
	h := open(t, shop)
	h.press(fyne.KeyEnd, fyne.KeyF2)
	h.typeText("Cart")
	h.text = "First\n" + shop // and no plan of it has come yet
	h.typeText("\n")
	h.wantStep("First\n"+shop, "Basket", "Cart")
}

func TestALabelWithNowhereToGoIsOnTheClipboard(t *testing.T) {
	for name, meanwhile := range map[string]func(*harness){
		"its node is deleted": func(h *harness) { h.replace("  - [ ] Basket (S)\n", "") },
		"editing ends":        func(h *harness) { h.SetEditable(false) },
		"another document":    func(h *harness) { h.Reset(nil) },
	} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeyF2)
		h.typeText("Cart")
		meanwhile(h)
		if h.Flush(); len(h.edits) > 0 || fyne.CurrentApp().Clipboard().Content() != "Cart" {
			t.Errorf("%s: edits %v, clipboard %q", name, h.edits, fyne.CurrentApp().Clipboard().Content())
		}
	}
}

func TestANewNodeWithoutALabelLeavesNoTrace(t *testing.T) {
	for _, key := range []fyne.KeyName{fyne.KeyEscape, fyne.KeyReturn} {
		h := open(t, shop)
		h.moveCaret("Logo")
		h.Labels.AddChild()
		h.settle()
		h.wantSelected("New node")
		if h.press(key); h.text != shop || len(h.undo) > 0 {
			t.Errorf("%s: %d undo steps, and the text\n%s", key, len(h.undo), h.text)
		}
	}
}

func TestANewNodeOutlastsAnEditElsewhere(t *testing.T) {
	for typed, want := range map[string]string{"Map\n": "Other\nTrip\n  - Map\n", "\n": "Other\nTrip\n"} {
		h := open(t, "Trip\n")
		h.moveCaret("Trip")
		h.Labels.AddChild()
		h.line++
		h.setText("Other\n" + h.text)
		h.typeText(typed)
		h.wantText(want)
	}
}

func TestAChildOfAFoldedNodeIsTypedInSight(t *testing.T) {
	h := open(t, strings.Replace(shop, "Design", "> Design", 1))
	h.moveCaret("Design")
	h.Labels.AddChild()
	h.typeText("Fonts\n")
	h.settle()
	h.wantSelected("Fonts")
}

func TestKeysWaitForThePictureOfTheLastEdit(t *testing.T) {
	h := open(t, "")
	kit.Focus(h.Pane)
	h.typeText("Trip\n")
	h.Labels.AddChild()
	h.typeText("Tent (S)\n")
	for _, key := range []fyne.KeyName{fyne.KeyUp, fyne.KeyF2} {
		h.TypedKey(&fyne.KeyEvent{Name: key})
	}
	h.typeText("Hike\n")
	h.settle()
	h.wantText("Hike\n  - Tent (S)\n")
}

// typeAndPause waits until the text has a label that is not confirmed.
func (h *harness) typeAndPause(typed, kept string) {
	h.t.Helper()
	h.typeText(typed)
	h.time.Advance(3 * time.Second)
	h.runUntil(kept, func() bool { return strings.Contains(h.text, kept) })
}

func TestALabelIsKeptInAPauseAndStaysOneStep(t *testing.T) {
	for name, c := range map[string]struct {
		begin func(*harness)
		want  string
	}{
		"in place":    {func(h *harness) { h.press(fyne.KeyF2) }, "  - [ ] Wagon (S) @ben\n"},
		"on the card": {func(h *harness) { h.press(fyne.KeySpace); h.card.Edit("label") }, "  - [ ] Wagon (S) @ben\n"},
		"a new node":  {func(h *harness) { h.Labels.AddChild() }, basket + "    - Wagon @ben\n"},
	} {
		for _, end := range []fyne.KeyName{fyne.KeyReturn, fyne.KeyEscape} {
			h := open(t, shop)
			h.press(fyne.KeyEnd)
			c.begin(h)
			h.typeAndPause("Wag", "Wag")
			h.typeAndPause("on @be", "Wagon @ be")
			h.typeText("n")
			if h.press(end); end == fyne.KeyReturn {
				h.wantStep(shop, basket, c.want)
			} else if h.text != shop || len(h.undo) > 0 {
				t.Errorf("%s: Esc leaves %d steps, and\n%s", name, len(h.undo), h.text)
			}
		}
	}
}

func TestAKeptLabelOutlastsAnEditElsewhere(t *testing.T) {
	for end, want := range map[fyne.KeyName]string{fyne.KeyReturn: "Trolley", fyne.KeyEscape: "Basket"} {
		h := open(t, shop)
		h.press(fyne.KeyEnd, fyne.KeyF2)
		h.typeAndPause("Trol", "Trol")
		h.line++
		h.setText("First\n" + h.text)
		h.typeText("ley")
		h.press(end)
		h.wantText("First\n" + strings.Replace(shop, "Basket", want, 1))
	}
}
