package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/workspace"
)

func TestBothPanesFindTheirFoldsAgainAfterAnEdit(t *testing.T) {
	const text = "Root\n  - A\n    - a\n  - B\n    - b\n"
	r := newRig(t, newProfile(t, text))
	r.until("the diagram", r.panes.diagram.Settled)
	r.panes.editor.GoToLine(2)
	r.press(ctrl(fyne.KeyE))
	r.panes.editor.GoToLine(4)
	r.press(ctrlShift(fyne.KeyE))
	if got := r.front.text().String(); got != text {
		t.Errorf("folding wrote\n%s", got)
	}
	r.panes.editor.GoToLine(1)
	r.press(ctrlShift(fyne.KeyReturn))
	r.typeText("New")
	r.press(alt(fyne.KeyUp), alt(fyne.KeyUp), ctrl(fyne.KeyN))
	r.settle()
	r.documents.open(workspace.Document("plan"))
	r.settle()
	r.until("the text's fold", func() bool { return slices.Equal(r.panes.editor.Folds.Lines(), []int{5}) })
	r.until("the diagram", r.panes.diagram.Settled)
	if folds := r.panes.diagram.Options().Folds; len(folds) != 1 || !folds[2] {
		t.Errorf("the diagram's folds are %v", folds)
	}
	r.run("Write Folds")
	if got, want := r.front.text().String(), "Root\n  - New\n  - > A\n    - a\n  - B\n    - b\n"; got != want {
		t.Errorf("the text is\n%s\nwant\n%s", got, want)
	}
}

func TestNodeCommandsOfTheDiagramActOnTheSelectedLines(t *testing.T) {
	r := newRig(t, newProfile(t, "Root\n  - A\n  - B\n"))
	r.press(ctrl(fyne.KeyA))
	r.run("Size: XL")
	if got, want := r.front.text().String(), "Root (XL)\n  - A (XL)\n  - B (XL)\n"; got != want {
		t.Errorf("the text is\n%s\nwant\n%s", got, want)
	}
}
