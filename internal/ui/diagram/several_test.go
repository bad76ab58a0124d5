package diagram

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/change"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

const tree = "R\n  - A\n    - a\n    - b\n    - c\n  - B\n    - d\n"

func TestSelectingSeveral(t *testing.T) {
	h := open(t, tree)
	h.clickAt(h.middle("a"))
	h.clickWith(kit.Ctrl, "d")
	h.clickWith(kit.Ctrl, "c")
	h.wantMarked("a c d")
	h.clickWith(kit.Ctrl, "a")
	h.wantMarked("c d")
	h.line++
	h.setText("Other\n" + tree)
	h.wantMarked("c d")
	h.clickAt(h.middle("c"))
	h.clickWith(kit.Shift, "a")
	h.wantMarked("a b c")
	h.TypedChord(command.CtrlShift(fyne.KeyDown))
	h.wantMarked("b c")
	h.press(fyne.KeyEscape)
	h.wantMarked("b")
	h.Select.SelectAll()
	h.wantMarked("Other R A a b c B d")
	h.moveCaret("d")
	h.wantMarked("d")
}

func TestARubberBand(t *testing.T) {
	h := open(t, tree)
	from := button(h.at("c", 0.5, 3))
	from.Modifier = kit.Shift
	h.MouseDown(from)
	h.Dragged(&fyne.DragEvent{PointEvent: button(h.at("b", 0.8, 0.5)).PointEvent})
	h.frame()
	h.release()
	h.wantMarked("b c")
}

func TestSeveralNodesAreEditedInOneStep(t *testing.T) {
	for name, c := range map[string]struct {
		do           func(*harness)
		want, marked string
	}{
		"status": {func(h *harness) { h.choose(h.menuOf("b"), "Status", "Done") }, "R\n  - A\n    - a\n    - [x] b\n    - [x] c\n  - B\n    - d\n", "b c"},
		"size":   {func(h *harness) { h.choose(h.menuOf("b"), "Size", "L") }, "R\n  - A\n    - a\n    - b (L)\n    - c (L)\n  - B\n    - d\n", "b c"},
		"people": {func(h *harness) {
			h.press(fyne.KeySpace)
			h.card.Edit(peopleField)
			h.typeText("al\n")
		}, "R\n  - A\n    - a\n    - b @al\n    - c @al\n  - B\n    - d\n", "b c"},
		"done":   {func(h *harness) { h.Nodes.ToggleDone() }, "R\n  - A\n    - a\n    - [x] b\n    - [x] c\n  - B\n    - d\n", "b c"},
		"larger": {func(h *harness) { h.Nodes.StepSize(outline.Forward) }, "R\n  - A\n    - a\n    - b (XS)\n    - c (XS)\n  - B\n    - d\n", "b c"},
		"delete": {func(h *harness) { h.press(fyne.KeyDelete) }, "R\n  - A\n    - a\n  - B\n    - d\n", "a"},
		"drag": {func(h *harness) {
			h.dragTo(h.middle("b"), h.middle("d"))
			h.frame()
			h.release()
		}, "R\n  - A\n    - a\n  - B\n    - d\n      - b\n      - c\n", "b c"},
		"up":      {func(h *harness) { h.Nodes.MoveUp() }, "R\n  - A\n    - b\n    - c\n    - a\n  - B\n    - d\n", "b c"},
		"indent":  {func(h *harness) { h.Nodes.Indent() }, "R\n  - A\n    - a\n      - b\n      - c\n  - B\n    - d\n", "b c"},
		"outdent": {func(h *harness) { h.Nodes.Outdent() }, "R\n  - A\n    - a\n  - b\n  - c\n  - B\n    - d\n", "b c"},
	} {
		t.Run(name, func(t *testing.T) {
			h := open(t, tree)
			h.clickAt(h.middle("b"))
			h.clickWith(kit.Ctrl, "c")
			c.do(h)
			h.wantStep(c.want)
			h.wantMarked(c.marked)
		})
	}
}

func TestMovingSeveralDownTwiceWithoutWaiting(t *testing.T) {
	h := open(t, "R\n  - a\n  - b\n  - c\n  - d\n")
	h.clickAt(h.middle("a"))
	h.clickWith(kit.Shift, "b")
	h.Nodes.MoveDown()
	h.Nodes.MoveDown()
	if h.Nodes.MoveDown(); len(h.refusals) != 1 {
		t.Errorf("the refusals are %q", h.refusals)
	}
	h.settle()
	h.wantText("R\n  - c\n  - d\n  - a\n  - b\n")
}

func TestCutAndPasteTakeTheDescriptionBlockToAnotherPlan(t *testing.T) {
	h := open(t, "R\n  - #a: A\n    - a\n  - B\n  - C\n---\n#a\n  Why.\n")
	h.clickAt(h.middle("A"))
	h.clickWith(kit.Ctrl, "C")
	h.TypedChord(command.Ctrl(fyne.KeyX))
	if h.settle(); strings.Contains(h.text, "Why") || len(h.undo) != 1 {
		t.Errorf("%d steps left\n%s", len(h.undo), h.text)
	}
	h.wantShown("R B")
	h.Reset(nil)
	h.setText("Other\n\t- x\n\t- y\n")
	h.moveCaret("x")
	h.TypedChord(command.Ctrl(fyne.KeyV))
	h.settle()
	h.wantShown("Other x A a C y")
	if h.wantMarked("A C"); h.shown.Source(h.find("A")).Description != "Why." || len(h.undo) != 2 {
		t.Errorf("%d steps made\n%s", len(h.undo), h.text)
	}
}

func TestTheHandleAddsADependencyOrAChild(t *testing.T) {
	h := open(t, tree)
	h.dragTo(h.at("d", 1, 0.5).AddXY(handleDistance, 0), h.middle("b"))
	h.frame()
	h.release()
	h.wantStep(tree, "- b", "- #b: b", "- d", "- d :#b")
	h.clickAt(h.at("d", 1, 0.5).AddXY(handleDistance, 0))
	h.typeText("e\n")
	if !strings.HasSuffix(h.text, "- d :#b\n      - e\n") {
		t.Errorf("the text is\n%s", h.text)
	}
}

type memory struct{ record *change.Bookmarks }

func (m *memory) Load() *change.Bookmarks              { return m.record }
func (m *memory) Save(record func() *change.Bookmarks) { m.record = record() }

func TestFoldsAreRememberedByNode(t *testing.T) {
	const text = "R\n  - A\n    - Tests\n      - x\n  - B\n    - Tests\n      - y\n  - > C\n    - z\n"
	h, kept := open(t, ""), &memory{}
	reopen := func(text string) {
		h.Reset(kept)
		h.setText(text)
	}
	reopen(text)
	h.wantShown("R A Tests x B Tests y C")
	h.clickAt(h.handle("C"))
	h.Folds.toggle(h.find("y") - 1)
	h.settle()
	reopen("R\n  - > New\n    - n\n  - > C\n    - z\n  - B\n    - Tests\n      - y\n  - A renamed\n    - Tests\n      - x\n")
	h.wantShown("R New C z B Tests A renamed Tests x")
	h.Folds.AsMarked()
	if h.settle(); kept.record != nil || len(h.edits) > 0 {
		t.Errorf("the record is %v; edits: %v", kept.record, h.edits)
	}
	kept.record = &change.Bookmarks{Outline: "R\n - A", Marked: []int{-4, 99}} // as if damaged
	reopen(text)
	h.wantShown("R A Tests x B Tests y C")
}
