package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

const house = "House\n  - Roof\n    - Tiles\n    - Gutter\n\n  - Walls\n    - Bricks\n---\n#a\n  Text"

// expectShown reads the plan anew, as the window would, and compares the lines that are not folded away.
func (r *rig) expectShown(want string) {
	r.t.Helper()
	text := r.buffer.Snapshot()
	r.SetPlan(text, notation.Parse(text.String()), nil)
	var shown []string
	for line := 0; line < text.LineCount(); line = r.area.folds.after(line) {
		shown = append(shown, strings.Trim(text.Line(line), " -"))
	}
	if picture(r.area); strings.Join(shown, ",") != want {
		r.t.Errorf("it shows %q, want %q", strings.Join(shown, ","), want)
	}
}

func TestFoldingIsAViewThatKeysStepOver(t *testing.T) {
	r := newRig(t, house)
	r.closed = true // it works while viewing only
	r.GoToLine(3)
	r.Folds.Toggle()
	r.GoToLine(9)
	r.Folds.Toggle()
	r.expectShown("House,Roof,,Walls,Bricks,")
	r.GoToLine(2)
	for _, step := range []struct {
		keys string
		line int
	}{{"<Down>", 5}, {"<Left>", 2}, {"<Right>", 5}, {"<Up>", 2}, {"<Next>", 8}} {
		if r.keys(step.keys); r.Caret().Line != step.line {
			t.Errorf("%s leads to line %d, want %d", step.keys, r.Caret().Line, step.line)
		}
	}
	r.expectShown("House,Roof,,Walls,Bricks,")
	r.GoToLine(4)
	if r.expectShown("House,Roof,Tiles,Gutter,,Walls,Bricks,"); r.buffer.String() != house || len(r.refused) > 0 {
		t.Errorf("the text is %q; refused: %v", r.buffer.String(), r.refused)
	}
}

func TestAFoldStaysWithItsNode(t *testing.T) {
	r := newRig(t, house)
	r.Folds.SetLines([]int{2, 6, 8})
	r.GoToLine(2)
	r.keys("Flat ")
	r.Outline.MoveDown()
	r.expectShown("House,Walls,,Flat Roof,")
	r.Undo()
	r.expectShown("House,Flat Roof,,Walls,")
	r.buffer.Follow(strings.NewReplacer("House\n", "House\n  - Cellar\n", "Tiles\n", "Tiles\n    - Chimney\n").Replace(r.buffer.String()))
	r.expectShown("House,Cellar,Flat Roof,,Walls,")
	r.DeleteLine()
	r.expectShown("House,Cellar,Tiles,Chimney,Gutter,,Walls,")
}

func TestNothingIsTypedOutOfSight(t *testing.T) {
	r := newRig(t, house)
	r.Folds.SetLines([]int{2})
	r.GoToLine(5)
	r.keys("<BackSpace>s")
	r.expectShown("House,Roof,Tiles,Gutters,Walls,Bricks,,#a,Text")
}

func TestTheMarginAndTheCountFoldByMouse(t *testing.T) {
	r := newRig(t, house)
	r.mouseDown(fyne.NewPos(float32(r.area.geometry().gutter-2), r.before("Walls").Y), 0)
	r.expectShown("House,Roof,Tiles,Gutter,,Walls,,#a,Text")
	r.mouseDown(r.before("\n    - Bricks").AddXY(16, 0), 0)
	r.expectShown("House,Roof,Tiles,Gutter,,Walls,Bricks,,#a,Text")
}

func TestTheCaretShowsAfterEveryKeyWhateverIsFolded(t *testing.T) {
	r := newRig(t, "")
	keys := strings.Fields("x <Return> <BackSpace> <Delete> <Up> <Down> <Left> <Right> <Shift+Down> <Next> <Prior> <Ctrl+End> <Ctrl+Right> <Tab> <Shift+Tab> <Ctrl+Z> <Ctrl+X> <Ctrl+V>")
	rapid.Check(t, func(t *rapid.T) {
		r.load(plangen.Realistic(20, rapid.Uint64Range(1, 5).Draw(t, "plan"), true))
		r.narrow(24)
		for range 25 {
			rapid.SampledFrom([]func(){r.Folds.Toggle, r.Folds.Toggle, r.Outline.MoveUp, r.Outline.MoveDown, r.DeleteLine, func() {
				r.GoToLine(rapid.IntRange(1, 60).Draw(t, "line"))
			}, func() {
				_, rest, _ := strings.Cut(r.buffer.String(), "\n")
				r.buffer.Follow(rest)
			}, func() {
				r.SetPlan(r.buffer.Snapshot(), notation.Parse(r.buffer.String()), nil)
			}}).Draw(t, "command")()
			r.refused = nil
			r.keys(rapid.SampledFrom(keys).Draw(t, "key"))
			line := r.Caret().Line - 1
			if g := r.area.geometry(); len(r.refused) == 0 && (r.area.folds.showing(line) != line || !r.area.view.shows(g, g.spotOf(r.area.caret()))) {
				t.Fatalf("line %d is out of sight from %v, with the folds %v", line, r.area.view.top, r.area.folds.all)
			}
		}
		picture(r.area)
	})
}
