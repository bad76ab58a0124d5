package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"werkbaum/internal/buffer"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/test/plangen"
)

func TestKeys(t *testing.T) {
	command.System = "linux"
	const people = "a @mira @max\n  - #pay: Payments &web\n"
	tests := []struct{ name, text, keys, want string }{
		{"typing replaces the selection", "a⟨bc‸d", "äx", "aäx‸d"},
		{"arrows collapse a selection", "a⟨bc‸d", "<Left>", "a‸bcd"},
		{"selecting by words", "‸one two", "<Ctrl+Shift+Right><Shift+Right>", "⟨one ‸two"},
		{"deleting characters", "e\u0301‸👩‍👩‍👧x", "<BackSpace><Delete>", "‸x"},
		{"deleting words", "one two‸ three four", "<Ctrl+BackSpace><Ctrl+Delete>", "one ‸ four"},
		{"both ends", "a\n‸b\nc", "<Ctrl+End><Ctrl+Shift+Home>", "‸a\nb\nc⟨"},
		{"cut and paste", "⟨a\r\n‸b", "<Ctrl+X><End><Ctrl+V><Ctrl+V>", "ba\r\na\r\n‸"},
		{"undo and redo", "‸", "one two<Ctrl+Z><Ctrl+Z><Ctrl+Shift+Z>", "one ‸"},
		{"AltGr on Windows", "‸", "<Ctrl+Alt+Q>@<Ctrl+Alt+8>[", "@[‸"},
		{"Enter continues", "a\r\n  | b‸", "<Return>c", "a\r\n  | b\r\n  | c‸"},
		{"the keypad's Enter too", "a\n  - b‸", "<KP_Enter>", "a\n  - b\n  - ‸"},
		{"Shift+Enter does not", "a\n  - b‸", "<Shift+Return>", "a\n  - b\n‸"},
		{"a first plan", "‸", "Goal<Return><Tab>- a<Return><Tab>b<Return><Return>c", "Goal\n  - a\n    - b\n  - c‸"},
		{"Tab takes the subtree", "a\n  - b\n  - c‸\n    - d", "<Tab>", "a\n  - b\n    - c‸\n      - d"},
		{"Shift+Tab", "a\n  - b\n    - c‸", "<Shift+Tab>", "a\n  - b\n  - c‸"},

		{"completing an id", people + "  - b ‸", ":#<Tab>", people + "  - b :#pay‸"},
		{"choosing a person", people + "  - b ‸", "@m<Down><Return>", people + "  - b @mira‸"},
		{"the list returns after a typo", people + "  - b ‸", "&wx<BackSpace><Return>", people + "  - b &web‸"},
		{"Esc closes the list", people + "  - b ‸", "@m<Escape><Return>", people + "  - b @m\n  - ‸"},
		{"moving closes the list", people + "  - b ‸", "@m<Left><Right><Return>", people + "  - b @m\n  - ‸"},
		{"Enter after a whole name", "a @jo @joe\n  - b ‸", "@jo<Return>", "a @jo @joe\n  - b @jo\n  - ‸"},

		{"a short id at its colon", "#a A\n  - ‸", "#.b: B", "#a A\n  - #a.b: B‸"},
		{"a short id on leaving", "#a A\n  - ‸", "#.b<Up>", "#a A‸\n  - #a.b"},
		{"a short id on Enter", "#a A\n  - ‸", "#.b<Return>", "#a A\n  - #a.b\n  - ‸"},
		{"not in a line only visited", "#a A\n  - #.b‸", "<Up>", "#a A‸\n  - #.b"},
		{"nor again after undo", "#a A\n  - ‸", "#.b:<Ctrl+Z><Up>", "#a A‸\n  - #.b:"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, test.text)
			r.keys(test.keys)
			r.expect(test.want)
		})
	}
}

func TestMacKeys(t *testing.T) {
	r := newRig(t, "‸one two three")
	r.keysOn("darwin").Run(command.Alt(fyne.KeyRight))
	r.expect("one‸ two three")
	r.keysOn("darwin").Run(command.Ctrl(fyne.KeyRight))
	r.expect("one two three‸")
}

func TestCommands(t *testing.T) {
	tests := []struct {
		command    func(*Editor)
		text, want string
	}{
		{func(e *Editor) { e.Outline.MoveUp() }, "a\n  - b\n  - c‸\n", "a\n  - c‸\n  - b\n"},
		{func(e *Editor) { e.Outline.MoveDown() }, "a\n  - b‸\n  - c\n", "a\n  - c\n  - b‸\n"},
		{func(e *Editor) { e.Outline.StepStatus(1) }, "- [~] a‸", "- [x] a‸"},
		{func(e *Editor) { e.Outline.GoToBlock() }, "#a A\n  - ‸#b B\n---\n#a\n  one\n#b\n  two", "#a A\n  - #b B\n---\n#a\n  one\n#b\n  ‸two"},
		{func(e *Editor) { e.Outline.GoToBlock() }, "#a A\n  - #b B\n---\n#b\n  one\n  tw‸o", "#a A\n  - ‸#b B\n---\n#b\n  one\n  two"},
		{func(e *Editor) { e.Outline.StepSize(-1) }, "- ‸a (M)", "- ‸a (S)"},
		{func(e *Editor) { e.Outline.ToggleComment() }, "- a‸", "%% - a‸"},
		{func(e *Editor) { e.Outline.AddChild() }, "a‸\n  | b\n", "a\n  | b\n  | ‸\n"},
		{func(e *Editor) { e.Outline.AddSibling() }, "a\n  - b‸\n    - c\n", "a\n  - b\n    - c\n  - ‸\n"},
		{func(e *Editor) { e.Outline.RenameID("new") }, "‸#a A\nb :#a", "‸#new A\nb :#new"},
		{func(e *Editor) { e.Outline.GoToDependency() }, "x :#‸b\n  - #b B", "x :#b\n  - ‸#b B"},
		{func(e *Editor) { e.GoToLine(99) }, "‸a\n  b", "a\n  ‸b"},
		{func(e *Editor) { e.GoToLine(2) }, "‸a\n  - [x] b", "a\n  - [x] ‸b"},
		{func(e *Editor) { e.GoToLine(0) }, "a\nb‸", "‸a\nb"},
	}
	for _, test := range tests {
		r := newRig(t, test.text)
		test.command(r.Editor)
		r.expect(test.want)
	}
}

func TestPastingNothingKeepsTheSelection(t *testing.T) {
	r := newRig(t, "⟨keep‸")
	fyne.CurrentApp().Clipboard().SetContent("")
	r.Paste()
	r.expect("⟨keep‸")
}

func TestRefusalsAreReportedAndWorded(t *testing.T) {
	r := newRig(t, "a\n  - b‸")
	r.Outline.MoveUp()
	r.Outline.GoToDependency()
	fyne.CurrentApp().Clipboard().SetContent(strings.Repeat("\n", plain.MaxLines+1))
	r.Paste()
	r.expect("a\n  - b‸")
	if want := []error{outline.ErrNoSibling, errNoDependency, plain.ErrTooManyLines}; !slices.EqualFunc(r.refused, want, errors.Is) {
		t.Fatalf("refused %v, want %v", r.refused, want)
	}
	for _, err := range r.refused {
		if message := wording.Error(err); !strings.HasSuffix(message, ".") {
			t.Errorf("%v is worded as %q", err, message)
		}
	}
}

var (
	someKeys = []string{
		"a", " ", "#.x", ":", " :#", " @", "<Return>", "<Shift+Return>", "<Tab>", "<Shift+Tab>", "<BackSpace>", "<Ctrl+Delete>", "<Down>",
		"<Shift+Down>", "<End>", "<Ctrl+Right>", "<Next>", "<Ctrl+X>", "<Ctrl+V>", "<Ctrl+Z>", "<Ctrl+Y>", "<Escape>",
	}
	someCommands = []func(*Editor){
		func(e *Editor) { e.Outline.MoveUp() }, func(e *Editor) { e.Outline.MoveDown() }, func(e *Editor) { e.Outline.ToggleComment() }, func(e *Editor) { e.Outline.AddChild() }, func(e *Editor) { e.Outline.AddSibling() },
		(*Editor).DuplicateLine, (*Editor).DeleteLine, func(e *Editor) { e.Completion.Offer() }, func(e *Editor) { e.Outline.GoToDependency() },
		func(e *Editor) { e.Outline.StepStatus(1) }, func(e *Editor) { e.Outline.StepSize(-1) }, func(e *Editor) { e.Outline.RenameID("other") },
		func(e *Editor) { e.FindBar.replaceCurrent() }, func(e *Editor) { e.FindBar.replaceEvery() },
	}
)

// work does random things to a random plan, and returns the text it started from.
func (r *rig) work(t *rapid.T) string {
	start := plangen.Random(rapid.Uint64().Draw(t, "seed"), 12)
	start = strings.ReplaceAll(start, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
	r.load(start)
	r.GoToLine(rapid.IntRange(1, 12).Draw(t, "line"))
	for _, action := range rapid.SliceOfN(rapid.IntRange(0, len(someKeys)+len(someCommands)-1), 15, 40).Draw(t, "actions") {
		if r.Focus(); action < len(someKeys) {
			r.keys(someKeys[action])
		} else {
			someCommands[action-len(someKeys)](r.Editor)
		}
	}
	picture(r.area)
	return start
}

func TestUndoRestoresAnySequenceOfEdits(t *testing.T) {
	r := newRig(t, "")
	r.FindBar.Replace()
	r.keys("e")
	rapid.Check(t, func(t *rapid.T) {
		start := r.work(t)
		for r.buffer.CanUndo() {
			r.Undo()
		}
		if r.buffer.String() != start || slices.Contains(r.refused, buffer.ErrBadEdit) {
			t.Fatalf("undone to %q, want %q; refused %v", r.buffer.String(), start, r.refused)
		}
	})
}

func TestNothingChangesTheTextWhileViewing(t *testing.T) {
	r := newRig(t, "")
	r.closed = true
	r.FindBar.Replace()
	r.keys("e")
	rapid.Check(t, func(t *rapid.T) {
		if start := r.work(t); r.buffer.String() != start {
			t.Fatalf("the text became %q", r.buffer.String())
		}
	})
	if !slices.Contains(r.refused, errViewing) {
		t.Error("the owner's reason was never reported")
	}
}

func TestHeldInputGoesToTheDocumentItWasMeantFor(t *testing.T) {
	r := newRig(t, "old‸")
	old := r.buffer
	r.OnChord = func(chord kit.Chord) bool {
		if chord.Key == fyne.KeyN {
			r.Hold()
		}
		return chord.Key == fyne.KeyN
	}
	r.keys("<Ctrl+N>- a<Return>b<Ctrl+N>second")
	r.load("‸")
	r.Release(true)
	r.expect("- a\n- b‸")
	r.load("‸")
	r.Release(true)
	r.expect("second‸")
	r.keys("<Ctrl+N>dropped")
	r.Release(false)
	r.expect("second‸")
	if old.String() != "old" {
		t.Errorf("the first document became %q", old.String())
	}
}

func TestHeldKeysFollowTheKeyboard(t *testing.T) {
	r := newRig(t, "‸one two")
	r.Hold()
	r.FindBar.Find()
	r.keys("two<Escape>2")
	r.Release(true)
	r.expect("one 2‸")
}

func TestHeldKeysReachADialogThatOneOfThemOpens(t *testing.T) {
	r := newRig(t, "‸text")
	field, submitted := kit.NewEntry(""), ""
	field.OnSubmitted = func(text string) { submitted = text }
	r.OnChord = func(kit.Chord) bool {
		r.window.Canvas().Overlays().Add(field)
		r.window.Canvas().Focus(field)
		r.Hold() // the replay is interrupted while the dialog is open
		return true
	}
	r.Hold()
	r.keys("<Ctrl+P>name<Return>")
	r.Release(true)
	r.Release(true)
	if r.expect("‸text"); submitted != "name" {
		t.Errorf("the dialog got %q", submitted)
	}
}

func TestTheWindowGetsTheKeysThatTheListAndTheTextLeave(t *testing.T) {
	r := newRig(t, "a @mira\nb ‸")
	var passed []kit.Chord
	r.OnChord = func(chord kit.Chord) bool {
		passed = append(passed, chord)
		return true
	}
	r.keys("x<BackSpace>@<Tab><F2>")
	if r.expect("a @mira\nb @mira‸"); !slices.Equal(passed, []kit.Chord{{Key: fyne.KeyF2}}) {
		t.Errorf("the window got %v", passed)
	}
}

func TestALargePlanIsCompletedInTheBackground(t *testing.T) {
	r := newRig(t, "a @mira @max\nb ‸\n"+numbered(quickText/8))
	r.keys("@m")
	await(func() bool { return !r.Completion.running })
	if names := r.Completion.offer.Candidates; len(names) != 2 {
		t.Errorf("offered %v", names)
	}
	r.keys("i<Tab>")
	await(func() bool { return !r.Completion.running })
	if line := r.buffer.Snapshot().Line(1); line != "b @mira" || r.Completion.shown() {
		t.Errorf("Tab before the answer gave %q; the list shows: %v", line, r.Completion.shown())
	}
}

func numbered(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "line %d\n", i+1)
	}
	return text.String()
}

func TestTheViewAndCaretKeepTheirPlace(t *testing.T) {
	r := newRig(t, numbered(500))
	var caret Position
	r.OnCaret = func(at Position) { caret = at }
	r.GoToLine(300)
	first, top := r.buffer, r.topLine()
	first.Follow("new\nlines\n" + first.String())
	if r.topLine() != top || caret != (Position{302, 1}) {
		t.Errorf("after an outside change: %q on top, want %q; caret at %v", r.topLine(), top, caret)
	}
	r.load("other")
	r.SetBuffer(first)
	if r.buffer = first; r.topLine() != top || top == "line 1" {
		t.Errorf("back in the buffer: %q on top, want %q", r.topLine(), top)
	}
}

func TestTheViewGoesWithTheCaretsNode(t *testing.T) {
	r := newRig(t, numbered(500))
	r.GoToLine(300)
	text := r.buffer.Snapshot()
	rowsAbove := 299 - r.area.view.top.line
	r.buffer.Follow(text.Slice(0, text.LineStart(99)) + "line 300\n" + strings.Replace(text.Slice(text.LineStart(99), text.Len()), "line 300\n", "", 1))
	if r.Caret().Line != 100 || r.area.view.top.line != 99-rowsAbove {
		t.Errorf("the caret is at %v, and %q on top", r.Caret(), r.topLine())
	}
}

func TestTheCaretStaysInView(t *testing.T) {
	r := newRig(t, numbered(200)+strings.Repeat("漢字 wide ", 30)+"\n"+strings.Repeat("é long ", 9000))
	for _, key := range []string{"<Next>", "<Ctrl+End>", "x", "<Up>", "<Home>", "<End>", "<Prior>", "<Ctrl+Home>"} {
		r.keys(key)
		picture(r.area)
		at, height := r.area.cellAt(r.area.caret())
		if at.X < float32(r.area.geometry().gutter) || at.X > 600-barWidth || at.Y < 0 || at.Y+height > 400 {
			t.Errorf("after %s the caret is at %v", key, at)
		}
	}
}

func TestTheCaretStaysInViewWhenThePaneShrinks(t *testing.T) {
	r := newRig(t, strings.Repeat("line\n", 15)+"‸last")
	r.window.Resize(fyne.NewSize(600, 120))
	if at, height := r.area.cellAt(r.area.caret()); at.Y < 0 || at.Y+height > 120 {
		t.Errorf("the caret is at %v", at)
	}
}
