package editor

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"werkbaum/internal/buffer"
)

// rowsOf returns a line as it shows, with a space for each column of its hanging indent.
func (r *rig) rowsOf(line int) (rows []string) {
	g := r.area.geometry()
	w := g.wrap(line)
	for row := range w.count {
		rows = append(rows, strings.Repeat(" ", min(row, 1)*w.hang/g.cell)+w.text.Slice(w.rowStart(row), w.rowStart(row+1)))
	}
	return rows
}

// narrow makes the pane so wide that lines wrap after some columns.
func (r *rig) narrow(columns int) {
	g := r.area.geometry()
	r.window.Resize(fyne.NewSize(float32(g.size.X-g.room.X+(columns+1)*g.cell), 400))
}

func TestLinesWrapUnderTheirLabel(t *testing.T) {
	for line, want := range map[string][]string{
		"  - [ ] Pack all the boxes (M) @anna": {"  - [ ] Pack all the ", "        boxes (M) ", "        @anna"},
		`  " Two short sentences. Or three.`:   {`  " Two short `, "    sentences. Or ", "    three."},
		"- 引っ越しの準備をすべて終える":                     {"- 引っ越しの準備をす", "  べて終える"},
		"- abcdefghijklmnopqrstuvwxyz":         {"- abcdefghijklmnopqr", "  stuvwxyz"},
		"- Rent a van &due.2027-03-31":         {"- Rent a van ", "  &due.2027-03-31"},
		"- See https://example.org/offer":      {"- See https://", "  example.org/offer"},
		"- exactly twenty col":                 {"- exactly twenty col"},
	} {
		r := newRig(t, line)
		if r.narrow(20); !slices.Equal(r.rowsOf(0), want) {
			t.Errorf("got %q, want %q", r.rowsOf(0), want)
		}
	}
}

func TestEveryRowFitsAndEveryPlaceCanBeReached(t *testing.T) {
	r := newRig(t, "")
	pieces := []string{"word", " ", "      ", "\t", "漢字", "e\u0301", "🎉", "\n", "\n  - [x] ", "https://example.org/a/long/address/of/a/page", strings.Repeat("long 漢", 600)}
	rapid.Check(t, func(t *rapid.T) {
		r.load(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, "text"), ""))
		r.narrow(rapid.IntRange(narrowestWrap, 50).Draw(t, "columns"))
		text := r.buffer.Snapshot()
		near := rapid.IntRange(0, text.Len()).Draw(t, "offset")
		offset, _ := text.AtColumn(text.LineAt(near), text.Column(near))
		r.area.jumpTo(buffer.At(offset))
		g := r.area.geometry()
		at, height := r.area.cellAt(r.area.caret())
		if at.X > float32(g.size.X-barWidth) || at.Y < 0 || at.Y+height > 400 {
			t.Fatalf("the caret is at %v", at)
		}
		if found := g.offsetAt(g.point(at)); found != r.area.caret() {
			t.Fatalf("a click on the caret at %d finds %d", r.area.caret(), found)
		}
	})
}

func TestUpAndDownGoByRowsAndKeepTheirColumn(t *testing.T) {
	r := newRig(t, "abcd‸e\nx\n漢字漢\n\te\u0301fg")
	for _, want := range []string{"abcde\nx‸\n漢字漢\n\te\u0301fg", "abcde\nx\n漢字‸漢\n\te\u0301fg", "abcde\nx\n漢字漢\n\te\u0301f‸g", "abcde\nx\n漢字漢\n\te\u0301fg‸"} {
		r.keys("<Down>")
		r.expect(want)
	}
	r.keys("<Shift+Prior>")
	r.expect("‸abcde\nx\n漢字漢\n\te\u0301fg⟨")

	r.load("- Pa‸ck all the boxes and label them\n- End")
	r.narrow(20)
	r.keys("<Down>")
	r.expect("- Pack all the boxes an‸d label them\n- End")
	r.keys("<Down><Up><Up>")
	r.expect("- Pa‸ck all the boxes and label them\n- End")
}

func TestTheScrollBarReachesTheEndOfWrappedLines(t *testing.T) {
	r := newRig(t, numbered(100)+strings.Repeat(strings.Repeat("wide ", 60)+"\n", 20)+"end")
	r.mouseDown(fyne.NewPos(595, 10), 0)
	r.dragTo(fyne.NewPos(595, 900))
	if at, height := r.area.cellAt(r.buffer.Snapshot().Len()); at.Y+height > 400 || at.Y < 350 || r.area.view.left != 0 {
		t.Errorf("the last line is at %v", at)
	}
}
