package outline

import (
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

func lineOf(text string, offset int) int {
	return plain.CountLines(text[:notation.LineStart(text, offset)]) + 1
}

func onCaretLine(edit func(string, int) (Change, error)) command {
	return func(text string, selection Selection) (Change, error) {
		return edit(text, lineOf(text, selection.Caret))
	}
}

func moveLine(text string, line, targetLine int, place Place) (Change, error) {
	return Edit(text, func(d *Draft) error {
		target, ok := d.Tree().NodeAt(targetLine)
		if !ok {
			return ErrNoNode
		}
		_, err := d.Move(OnLines(d.Tree(), line), Position{place, target})
		return err
	})
}

func removeLine(text string, line int) (Change, error) {
	return Edit(text, func(d *Draft) error { return d.Remove(OnLines(d.Tree(), line)) })
}

func setOnLine(text string, line int, field Field) (Change, error) {
	return Edit(text, func(d *Draft) error { return d.Set(OnLines(d.Tree(), line), field) })
}

// moveTo moves the caret's node to the anchor's.
func moveTo(place Place) command {
	return func(text string, selection Selection) (Change, error) {
		return moveLine(text, lineOf(text, selection.Caret), lineOf(text, selection.Anchor), place)
	}
}

func TestAddChild(t *testing.T) {
	try(t, onCaretLine(AddChild), []example{
		{"the first", "‸A\n  \" a\nB", "A\n  \" a\n  - ‸\nB"},
		{"the last of a choice", "‸A\n\t- [-] B\n\t= C\n\t\t- D\n\nE", "A\n\t- [-] B\n\t= C\n\t\t- D\n\t= ‸\n\nE"},
		{"among optional ones", "‸A\n  + B", "A\n  + B\n  - ‸"},
		{"after a backslash", "‸A \\", "A \\\n\n  - ‸"},
		{"past the end", "A\n‸", ErrNoNode},
	})
}

func TestAddSibling(t *testing.T) {
	try(t, onCaretLine(AddSibling), []example{
		{"after the subtree", "A\n  | ‸B\n    - b\n  | C", "A\n  | B\n    - b\n  | ‸\n  | C"},
		{"a root", "‸A\n  - B\n---\n", "A\n  - B\n‸\n---\n"},
	})
}

func TestDelete(t *testing.T) {
	try(t, onCaretLine(removeLine), []example{
		{"with the subtree", "A\n  - ‸B\n\" b\n    - C\n\n  %% d\n  - D", "A\n‸\n  %% d\n  - D"},
		{"the last line", "A\n  - ‸B", "A‸"},
		{"with its block", "‸#a\n#b\n---\n#a\n  text\n\n#b\n  stays", "‸#b\n---\n#b\n  stays"},
	})
}

func TestSetMarks(t *testing.T) {
	done := func(text string, line int) (Change, error) { return setOnLine(text, line, Status(notation.StatusDone)) }
	large := func(text string, line int) (Change, error) { return setOnLine(text, line, Size(notation.SizeL)) }
	try(t, onCaretLine(done), []example{{"status", "A\n  - B‸", "A\n  - [x] ‸B"}, {"no node", "A\n‸%%", ErrNoNode}})
	try(t, onCaretLine(large), []example{{"size", "A\n  - B‸ (S)", "A\n  - ‸B (L)"}})
}

func TestMove(t *testing.T) {
	try(t, moveTo(Into), []example{
		{"takes the group's sign", "A\n  - ‸B\n    - b\n  - «C\n    | c\n", "A\n  - C\n    | c\n    | ‸B\n      - b\n"},
		{"a leaf makes an all-of group", "A\n  | «B\n  | ‸C", "A\n  | B\n    - ‸C"},
		{"optional stays optional", "«A\n  - B\nC\n  + ‸D\n", "A\n  - B\n  + ‸D\nC\n"},
		{"but not in a choice", "«A\n  = B\nC\n  + ‸D", "A\n  = B\n  = ‸D\nC"},
		{"a root gains a sign", "[x] ‸A\n«B", "B\n  - [x] ‸A"},
		{"where it is", "«A\n  - ‸B", "A\n  - ‸B"},
		{"itself", "«‸A", ErrOwnSubtree},
		{"its own subtree", "‸A\n  - B\n    - «C", ErrOwnSubtree},
	})
	try(t, moveTo(Before), []example{
		{"keeps its sign in its group", "A\n  - «B\n  | ‸C", "A\n  | ‸C\n  - B"},
		{"a root loses its sign", "«A\n  - ‸B\n", "‸B\nA\n"},
		{"unless its label starts like one", "«A\n  | ‸-18 degrees\n", "- ‸-18 degrees\nA\n"},
	})
	try(t, moveTo(After), []example{
		{"its own parent", "A\n  - «B\n    - ‸C\n    - D\n", "A\n  - B\n    - D\n  - ‸C\n"},
		{"the descriptions go along", "‸A\n\" a\n«B\n\" b", "B\n\" b\n‸A\n\" a"},
	})
}
