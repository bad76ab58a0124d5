package outline

import (
	"errors"
	"strings"
	"testing"

	"werkbaum/internal/plain"
)

// In these tables "‸" is the caret and "«" the anchor of a selection.

func unmark(marked string) (string, Selection) {
	caret := strings.Index(strings.Replace(marked, "«", "", 1), "‸")
	anchor := strings.Index(strings.Replace(marked, "‸", "", 1), "«")
	if anchor < 0 {
		anchor = caret
	}
	return strings.NewReplacer("‸", "", "«", "").Replace(marked), Selection{anchor, caret}
}

func mark(text string, s Selection) string {
	switch {
	case s.Anchor < s.Caret:
		return text[:s.Anchor] + "«" + text[s.Anchor:s.Caret] + "‸" + text[s.Caret:]
	case s.Anchor > s.Caret:
		return text[:s.Caret] + "‸" + text[s.Caret:s.Anchor] + "«" + text[s.Anchor:]
	}
	return text[:s.Caret] + "‸" + text[s.Caret:]
}

type command func(string, Selection) (Change, error)

func never(command func(string, Selection) Change) command {
	return func(text string, selection Selection) (Change, error) { return command(text, selection), nil }
}

// example wants a marked text, or an error.
type example struct {
	name, before string
	want         any
}

// try runs each example with all three line ends.
func try(t *testing.T, run command, examples []example) {
	t.Helper()
	for _, e := range examples {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			if ending != "\n" && !strings.Contains(e.before, "\n") {
				continue
			}
			text, selection := unmark(strings.ReplaceAll(e.before, "\n", ending))
			change, err := run(text, selection)
			if want, ok := e.want.(error); ok {
				if !errors.Is(err, want) || change.Edits != nil {
					t.Errorf("%s: got %v, %v; want %v", e.name, change.Edits, err, want)
				}
				continue
			}
			got := mark(plain.Apply(text, change.Edits), change.Selection)
			if want := strings.ReplaceAll(e.want.(string), "\n", ending); err != nil || got != want {
				t.Errorf("%s: %v\n got %q\nwant %q", e.name, err, got, want)
			}
		}
	}
}

func TestEnter(t *testing.T) {
	try(t, never(Enter), []example{
		{"empty text", "‸", "\n‸"},
		{"after a root", "A‸", "A\n‸"},
		{"continues indentation and sign", "A\n\t| [x] B (S)‸\n", "A\n\t| [x] B (S)\n\t| ‸\n"},
		{"a parent gets a first child", "A\n  - B‸\n    \" b\n    | C", "A\n  - B\n    \" b\n    | ‸\n    | C"},
		{"a first child is not optional", "A‸\n\t+ B", "A\n\t- ‸\n\t+ B"},
		{"an empty item leaves its siblings", "- A\n  - B\n  - ‸\n  - C\n- D", "- A\n  - B\n  - C\n- ‸\n- D"},
		{"after a comment", "A\n  + B %% c‸", "A\n  + B %% c\n  + ‸"},
		{"splits a label", "A\n  - B‸ C", "A\n  - B\n  - ‸C"},
		{"replaces the selection", "A\n  - B«b\n  - c‸C", "A\n  - B\n  - ‸C"},
		{"replaces whole lines", "A\n«  - B\n‸  - C", "A\n\n‸  - C"},
		{"before the label", "A\n  - [x] ‸B", "A\n  - \n  - [x] ‸B"},
		{"at the start of a line", "A\n‸  - B", "A\n\n‸  - B"},
		{"in the indentation", "A\n ‸ - B", "A\n\n ‸ - B"},
		{"after a byte order mark", "‸\ufeffA", "\ufeff\n‸A"},
		{"empty item outdents", "A\n  | B\n    - ‸\n", "A\n  | B\n  | ‸\n"},
		{"empty item below a root", "A\n  - B\n  - ‸", "A\n  - B\n‸"},
		{"empty item at the top", "- A\n- ‸", "- A\n‸"},
		{"empty item without a sign", "A\n  B\n    C\n    ‸", "A\n  B\n    C\n  ‸"},
		{"a box is kept", "A\n  - [ ] ‸", "A\n  - [ ] \n  - ‸"},
		{"a node keeps its description", "- A‸\n  \" a\n\n  \" b\n- B", "- A\n  \" a\n\n  \" b\n- ‸\n- B"},
		{"continues a description", "A\n  \" a‸", "A\n  \" a\n  \" ‸"},
		{"splits a description", "A\n  \" a ‸b", "A\n  \" a \n  \" ‸b"},
		{"ends a description", "A\n  - B\n    \" b\n    \" ‸", "A\n  - B\n    \" b\n  - ‸"},
		{"ends a parent's description", "A\n  \" ‸\n  | B", "A\n  | ‸\n  | B"},
		{"makes a paragraph", "A\n  \" ‸\n  \" a", "A\n  \" \n  \" ‸\n  \" a"},
		{"splits a comment", "A\n  - B %% c‸ d", "A\n  - B %% c\n  %% ‸d"},
		{"splits a comment in a continuation", "- B \\ %% c‸ d\n  C", "- B \\ %% c\n  \\ %% ‸d\n  C"},
		{"after a backslash", "A\n  - B \\‸", "A\n  - B \\\n    ‸"},
		{"after a continuation", "A\n  - B \\\n      C‸", "A\n  - B \\\n      C\n  - ‸"},
		{"keeps a continuation whole", "- B \\\n  ‸C", "- B \\\n  \\\n  ‸C"},
		{"after the separator", "A\n---‸", "A\n---\n‸"},
		{"after a block's head", "#a\n\t- B\n---\n#a:‸", "#a\n\t- B\n---\n#a:\n\t‸"},
		{"in a block", "#a\n---\n#a\n   - x‸", "#a\n---\n#a\n   - x\n   ‸"},
		{"paragraph in a block", "#a\n---\n#a\n  x\n  ‸", "#a\n---\n#a\n  x\n\n  ‸"},
	})
}

func TestTypeOverSign(t *testing.T) {
	try(t, never(TypeOverSign), []example{
		{"another sign", "A\n  - | ‸\n", "A\n  | ‸\n"},
		{"the same sign", "A\n  - - ‸", "A\n  - ‸"},
		{"a description", "A\n  - \" ‸", "A\n  \" ‸"},
		{"a second space", "A\n  -  ‸", "A\n  -  ‸"},
		{"the only sign", "A\n  - ‸", "A\n  - ‸"},
		{"a label", "A\n  - B ‸", "A\n  - B ‸"},
		{"after a label", "A\n  B - ‸", "A\n  B - ‸"},
		{"before a label", "A\n  - + ‸B", "A\n  - + ‸B"},
		{"in the description part", "#a\n---\n#a\n  - - ‸", "#a\n---\n#a\n  - - ‸"},
	})
}

func TestIndent(t *testing.T) {
	try(t, Indent, []example{
		{"with the subtree", "A\n  - B\n  - ‸C \\\n    c\n    \" d\n\n    - D\n%% e\n  - E", "A\n  - B\n    - ‸C \\\n      c\n      \" d\n\n      - D\n%% e\n  - E"},
		{"by the plan's level", "A\n    - B\n    - ‸C", "A\n    - B\n        - ‸C"},
		{"by a tab", "A\n\t- B\n\t- «C‸", "A\n\t- B\n\t\t- «C‸"},
		{"by two spaces without a model", "A\n‸B", "A\n  ‸B"},
		{"joins the sibling's children", "A\n  - B\n       - b\n  - ‸C", "A\n  - B\n       - b\n       - ‸C"},
		{"mixed tabs and spaces", "A\n - B\n - ‸C\n\t- D", "A\n - B\n  - ‸C\n   - D"},
		{"an empty item takes no children along", "- A\n- ‸\n  - B", "- A\n  - ‸\n  - B"},
		{"takes the group's sign", "A\n  - B\n    | b\n  - ‸C", "A\n  - B\n    | b\n    | ‸C"},
		{"an empty item starts a group of parts", "A\n  | B\n  | ‸", "A\n  | B\n    - ‸"},
		{"stays optional", "A\n  - B\n  + ‸C", "A\n  - B\n    + ‸C"},
		{"a first child", "A\n  - ‸B", ErrNoSibling},
		{"a blank line", "A\n‸", "A\n  ‸"},
		{"selected lines", "A\n«  - B\n\n  - C\n‸  - D", "A\n«    - B\n\n    - C\n‸  - D"},
		{"selected upwards", "‸A\nB«", "‸  A\n  B«"},
		{"in the description part", "A\n---\n#a\n‸x\n  y", "A\n---\n#a\n  ‸x\n  y"},
	})
}

func TestOutdent(t *testing.T) {
	try(t, Outdent, []example{
		{"with the subtree", "A\n  - B\n    - ‸C\n      - D\n  - E", "A\n  - B\n  - ‸C\n    - D\n  - E"},
		{"leaves its siblings", "A\n  - B\n    | «C‸\n      - c\n    | D\n  - E", "A\n  - B\n    | D\n  - «C‸\n    - c\n  - E"},
		{"leaves them at the end of the text", "- A\n  - ‸\n  - B", "- A\n  - B\n- ‸"},
		{"to the parent's indentation", "A\n\t- B\n       - ‸C", "A\n\t- B\n\t- ‸C"},
		{"caret in the indentation", "A\n ‸ - B", "A\n‸- B"},
		{"an indented root", "  ‸A", "‸A"},
		{"selected lines by the plan's level", "A\n    - B\n«        - C\n        - D‸", "A\n    - B\n«    - C\n    - D‸"},
		{"selected lines that were just indented", "A\n«    - B\n    - C‸", "A\n«  - B\n  - C‸"},
		{"a root", "‸A\n  - B", ErrTopLevel},
		{"selected lines", "«A\n  - B\n\t- C\n - D‸", "«A\n- B\n- C\n- D‸"},
	})
}

func TestMoveUp(t *testing.T) {
	try(t, MoveUp, []example{
		{"with all its lines", "A\n  - B\n    - b\n\n  %% c\n  - C \\\nc\n\" ‸d\n    - D\n  - E", "A\n  - C \\\nc\n\" ‸d\n    - D\n\n  %% c\n  - B\n    - b\n  - E"},
		{"without a final line end", "Long\n‸B", "‸B\nLong"},
		{"unequal indentation", "A\n    - B\n      - b\n  - ‸C", "A\n    - ‸C\n  - B\n    - b"},
		{"a backslash at the end of the text", "A\n‸B \\", "‸B \\\n\nA"},
		{"selected siblings", "A\n«B\nC‸\nD", "«B\nC‸\nA\nD"},
		{"the first", "A\n  - B\nC\n  - ‸D", ErrNoSibling},
		{"on a comment", "A\n%% ‸c", ErrNoNode},
		{"in the description part", "A\n---\nB\n‸C", ErrNoNode},
	})
}

func TestMoveDown(t *testing.T) {
	try(t, MoveDown, []example{
		{"with its subtree", "- ‸A\n  - a\n\n- B\n---\n", "- B\n\n- ‸A\n  - a\n---\n"},
		{"unequal indentation", "A\n    - ‸B\n  - C\n", "A\n    - C\n  - ‸B\n"},
		{"past a backslash", "‸A\nB \\", "B \\\n\n‸A"},
		{"the last", "A\n  - ‸B\nC", ErrNoSibling},
		{"before the separator", "‸A\n---\nB", ErrNoSibling},
	})
}

func stepping(step func(string, Selection, Direction) (Change, error), direction Direction) command {
	return func(text string, selection Selection) (Change, error) { return step(text, selection, direction) }
}

func TestSteps(t *testing.T) {
	try(t, stepping(StepStatus, Forward), []example{
		{"from none", "- ‸A", "- [?] ‸A"},
		{"from a description", "- [/] A\n  \" ‸a", "- [x] A\n  \" ‸a"},
		{"an empty item", "- ‸", "- [?] ‸"},
		{"discarded comes back as an idea", "[-] A‸", "[?] A‸"},
		{"each selected line", "«[?] A\n  - [ ] B\n\n  - [!] C\n  - [~] D\n  - [x] E\n  - [^] F\n‸G", "«[ ] A\n  - [~] B\n\n  - [~] C\n  - [x] D\n  - [x] E\n  - [^] F\n‸G"},
		{"no line of the description part", "A «a\n---\n#b\n  - c‸", "[?] A «a\n---\n#b\n  - c‸"},
		{"a blank line", "A\n‸", ErrNoNode},
	})
	try(t, stepping(StepStatus, Backward), []example{
		{"back", "[ ] A‸", "[?] A‸"},
		{"to none", "[?] A‸", "A‸"}, {"not to a none that would be misread", "[?] - A‸", "[?] - A‸"},
		{"the rarer ones", "[!] A«a\n[/] B\n[^] C\nD‸", "[ ] A«a\n[~] B\n[x] C\nD‸"},
	})
	try(t, ToggleDone, []example{
		{"one key", "- [?] ‸A", "- [x] ‸A"}, {"and back", "- [x] ‸A", "- [ ] ‸A"},
		{"some are open", "[x] A«a\nB\n[^] C‸", "[x] A«a\n[x] B\n[^] C‸"},
		{"all are finished", "[x] A«a\n[^] C‸", "[ ] A«a\n[^] C‸"},
	})
	try(t, stepping(StepSize, Forward), []example{
		{"from none", "A‸ @li", "A‸ (XS) @li"},
		{"up", "A (xl)‸", "A (XXL)‸"},
		{"round again", "‸A (XXL)", "‸A"},
		{"each selected line", "A«a (S)\n  - B‸b", "A«a (M)\n  - B‸b (XS)"},
	})
	try(t, stepping(StepSize, Backward), []example{{"down", "‸A (S)", "‸A (XS)"}, {"an empty item", "- ‸", ErrNoNode}})
}

func TestToggleComment(t *testing.T) {
	try(t, never(ToggleComment), []example{
		{"on", "A\n  - ‸B", "A\n  %% - ‸B"},
		{"off", "A\n  %% - ‸B", "A\n  - ‸B"},
		{"off without a space", "%%A‸", "A‸"},
		{"a blank line", "‸", "%% ‸"},
		{"a setting is switched off", "%%! team: 2‸", "%% %%! team: 2‸"},
		{"and on again", "%% %%! team: 2‸", "%%! team: 2‸"},
		{"some are comments", "«A\n\n  %% b\n‸C", "«%% A\n\n  %% %% b\n‸C"},
		{"all are comments", "«%% A\n\n  %% %% b\n‸C", "«A\n\n  %% b\n‸C"},
	})
}
