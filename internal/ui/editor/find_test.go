package editor

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func (r *rig) expectCount(want string) {
	r.t.Helper()
	if got := r.FindBar.count.Text; got != want {
		r.t.Errorf("the count says %q, want %q", got, want)
	}
}

func TestFinding(t *testing.T) {
	r := newRig(t, "cat\r\n‸dog\r\nCat cat")
	var lines []int
	r.OnMatches = func(matching []int) { lines = matching }
	r.FindBar.Find()
	r.keys("cat")
	r.expect("cat\r\ndog\r\n⟨Cat‸ cat")
	r.expectCount("2 of 3")
	r.keys("<Return><Return>")
	r.expectCount("1 of 3")
	r.keys("<Shift+Return><Alt+C>")
	r.expectCount("2 of 2")
	if !slices.Equal(lines, []int{1, 3}) {
		t.Errorf("matching lines %v", lines)
	}
	r.keys("<Ctrl+Return><Escape>x")
	r.expect("cat\r\ndog\r\nCat x‸")
	if lines != nil {
		t.Errorf("lines %v still match after closing", lines)
	}
	r.FindBar.Next()
	r.keys("y")
	r.expect("y‸\r\ndog\r\nCat x")
	r.expectCount("No matches")
}

func TestReplacing(t *testing.T) {
	r := newRig(t, "⟨a‸ b A b a")
	r.FindBar.Replace()
	r.window.Canvas().FocusNext()
	r.keys("aa<Return>")
	r.expect("aa b ⟨A‸ b a")
	r.keys("<Ctrl+Return>")
	r.expectCount("4 replaced")
	if got := r.buffer.String(); got != "aaaa b aa b aa" {
		t.Errorf("replaced to %q", got)
	}
	r.keys("<Ctrl+Z>") // in the field
	r.expect("aa b ⟨A‸ b a")
	r.keys("x<Ctrl+Z>") // now it is the field's own
	r.expect("aa b ⟨A‸ b a")
}

func TestALargeTextIsSearchedInTheBackground(t *testing.T) {
	r := newRig(t, numbered(quickText/8))
	r.FindBar.Find()
	r.keys("line 9999")
	r.expectCount("")
	await(r.FindBar.search.current)
	if r.expectCount("1 of 1"); r.Caret().Line != 9999 {
		t.Errorf("the caret is in line %d", r.Caret().Line)
	}

	r.FindBar.Find()
	r.keys("line 7777<Escape>typed before the search was done")
	await(func() bool { return !r.FindBar.search.running })
	if line := r.buffer.Snapshot().Line(7776); !strings.HasPrefix(line, "typed") {
		t.Errorf("the line that was looked for reads %q", line)
	}
}

func TestTheFindBarOpensInAPaneThatIsLowerThanItself(t *testing.T) {
	r := newRig(t, "Roof")
	without := r.MinSize().Height
	r.Resize(fyne.NewSize(600, without))
	r.FindBar.Replace()
	if size := r.area.Size(); size.Height < 0 || r.MinSize().Height <= without {
		t.Fatalf("the text has %v, and the pane asks for %v", size, r.MinSize())
	}
	r.area.frame(600, -12) // as Fyne asks for it before the pane has grown
}

func TestRegularExpressions(t *testing.T) {
	r := newRig(t, "‸a @anna\nb @bo")
	r.FindBar.Replace()
	r.keys(`<Alt+R>@(\w+`)
	r.expectCount("Not a valid expression")
	r.keys(`)$`)
	r.expectCount("1 of 2")
	r.window.Canvas().Focus(r.FindBar.replacement)
	r.keys("&$1<Return>")
	r.expect("a &anna\nb ⟨@bo‸")
}
