package editor

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/kit"
)

// clickAgain presses as if right after the click before, however slow the machine is.
func (r *rig) clickAgain(at fyne.Position) {
	r.area.pointer.clickTime = time.Now().Add(time.Hour)
	r.mouseDown(at, 0)
}

func TestClicksAndDrags(t *testing.T) {
	r := newRig(t, "one two three\n漢字 four\nfive")
	r.mouseDown(r.before("wo"), 0)
	r.expect("one t‸wo three\n漢字 four\nfive")
	r.clickAgain(r.before("wo"))
	r.expect("one ⟨two‸ three\n漢字 four\nfive")
	r.dragTo(r.before("ne"))
	r.expect("‸one two⟨ three\n漢字 four\nfive")
	r.clickAgain(r.before("wo"))
	r.expect("⟨one two three\n‸漢字 four\nfive")
	r.mouseDown(r.before("字"), kit.Shift)
	r.expect("⟨one two three\n漢‸字 four\nfive")
	r.dragTo(fyne.NewPos(100, 300))
	r.expect("⟨one two three\n漢字 four\nfive‸")
	r.mouseDown(fyne.NewPos(5, r.before("four").Y), 0)
	r.expect("one two three\n⟨漢字 four\n‸five")
}

func TestAClickFindsThePlaceWhereTheCaretIsDrawn(t *testing.T) {
	for _, line := range []string{"a\tb e\u0301 漢字 🎉\u200bx", "@अनु योजना x", "  - [ ] " + strings.Repeat("some 漢字 words ", 12), strings.Repeat("a漢\t", 2000)} {
		r := newRig(t, line)
		text := r.buffer.Snapshot()
		for offset := text.Len(); offset > max(0, text.Len()-200); offset = text.PrevChar(offset) {
			r.SetWrap(offset%2 == 0)
			r.area.reveal(offset)
			at, _ := r.area.cellAt(offset)
			if g := r.area.geometry(); g.offsetAt(g.point(at)) != offset {
				t.Errorf("%.20q: a click at offset %d finds %d", line, offset, g.offsetAt(g.point(at)))
			}
		}
	}
}

func TestClicksInRightToLeftWordsAreMirrored(t *testing.T) {
	r := newRig(t, "a שלום עולם b")
	first, second := r.before("לום"), r.before("ולם")
	r.mouseDown(second, 0)
	if r.expect("a שלום ע‸ולם b"); second.X >= first.X {
		t.Errorf("the second word is at %v, the first at %v", second.X, first.X)
	}
}

func TestDraggingPastTheEdgeScrollsAndKeepsTheKeyboard(t *testing.T) {
	r := newRig(t, numbered(500))
	r.mouseDown(r.before("line 2"), 0)
	r.dragTo(fyne.NewPos(100, 450))
	r.area.autoscroll(time.Second)
	r.window.Canvas().Unfocus() // as Fyne does when the button comes up outside
	r.area.DragEnd()
	if r.area.view.top.line < 20 || r.Caret().Line < 40 || r.buffer.Selection().Anchor != len("line 1\n") || !r.HasFocus() {
		t.Errorf("top %v, caret %v, selection %v, keyboard %v", r.area.view.top, r.Caret(), r.buffer.Selection(), r.HasFocus())
	}
}

func TestScrolling(t *testing.T) {
	r := newRig(t, strings.Repeat("wide ", 100)+numbered(500))
	r.SetWrap(false)
	picture(r.area)
	r.mouseDown(fyne.NewPos(100, 395), 0)
	r.dragTo(fyne.NewPos(900, 395))
	if g := r.area.geometry(); r.area.view.left+g.columns() < 506 {
		t.Errorf("the thumb at the right shows from column %v", r.area.view.left)
	}
	r.area.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: -wheelNotch}})
	if r.topLine() != "line 4" {
		t.Errorf("a notch of the wheel shows %q", r.topLine())
	}
	r.mouseDown(fyne.NewPos(595, 10), 0)
	r.dragTo(fyne.NewPos(595, 900))
	if g := r.area.geometry(); round(g.share(r.area.view.top)+g.rows()) != 501 || r.buffer.Selection() != buffer.At(0) {
		t.Errorf("the thumb at the bottom shows from %q, with %v selected", r.topLine(), r.buffer.Selection())
	}
}

func TestCtrlClickFollowsADependency(t *testing.T) {
	r := newRig(t, "x :#pay\n  - #pay P")
	r.mouseDown(r.before("ay"), kit.Ctrl)
	r.expect("x :#pay\n  - ‸#pay P")
}

func TestTheMenuKeepsASelectionThatIsClicked(t *testing.T) {
	r, menus := newRig(t, "⟨one two‸ three"), 0
	r.OnMenu = func(fyne.Position) { menus++ }
	r.area.TappedSecondary(&fyne.PointEvent{Position: r.before("two")})
	r.expect("⟨one two‸ three")
	r.area.TappedSecondary(&fyne.PointEvent{Position: r.before("ree")})
	r.expect("one two th‸ree")
	if r.keys("<Shift+F10>"); menus != 3 {
		t.Errorf("%d menus, want 3", menus)
	}
}

func TestAWarningStaysWithItsLineAndTellsWhy(t *testing.T) {
	r := newRig(t, "‸one\ntwo\nthree")
	parsed, all := r.buffer.Snapshot(), []Warning{{2, "Odd."}, {0, "Of the whole plan."}}
	r.SetPlan(parsed, nil, all)
	r.keys("<Shift+Return>")
	r.SetPlan(parsed, nil, all) // a parse that comes late
	for line, want := range map[string]string{"one": "", "two": "Odd.", "three": ""} {
		r.area.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: r.before(line)}})
		if r.area.pointer.note != want || r.area.Cursor() != desktop.TextCursor {
			t.Errorf("over %q the note is %q, want %q and an I-beam", line, r.area.pointer.note, want)
		}
	}
}

func TestTheMiddleButtonPastesWhatWasSelected(t *testing.T) {
	kit.UseSelected(test.NewClipboard())
	defer kit.UseSelected(nil)
	r := newRig(t, "‸one two")
	r.keys("<Ctrl+Shift+Right>")
	r.area.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: r.before("wo")}, Button: desktop.MouseButtonTertiary})
	r.expect("one tone‸wo")
}
