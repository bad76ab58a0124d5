package outline

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "pick") }

// drawPlan makes a plan whose nodes each have an id of their own. In a tidy one
// every node is one level deeper than its parent.
func drawPlan(t *rapid.T, tidy bool) string {
	level := pick(t, "  ", "\t", "    ", " ")
	anyIndentation := func() string {
		return strings.Repeat(level, pick(t, 0, 1, 2, 3)) + map[bool]string{false: pick(t, "", "", " ", "\t", "\u00a0")}[tidy]
	}
	var lines []string
	depth := -1
	for i := range rapid.IntRange(2, 9).Draw(t, "nodes") {
		depth = rapid.IntRange(0, depth+1).Draw(t, "depth")
		indentation := strings.Repeat(level, depth)
		if !tidy {
			indentation = anyIndentation()
		}
		line := fmt.Sprintf("%s%s%s#n%d: Größe", indentation, pick(t, "- ", "+ ", "| ", "= ", "-", ""), pick(t, "", "[x] ", "[-] > "), i)
		lines = append(lines, line+pick(t, "", " (S) @mira", " :#n0 %% note", " \\\n"+anyIndentation()+"- more", " \\\n"))
		for range pick(t, 0, 0, 1, 2) {
			lines = append(lines, pick(t, "", anyIndentation())+pick(t, "", "%% comment", fmt.Sprintf(`" about %d`, i), `"`, "- [ ]"))
		}
	}
	text := pick(t, "", "", "\ufeff", "%% title\n") + strings.Join(lines, "\n") +
		pick(t, "\n", "", " \\", " \\\n", "\n\n\n---\n#n1\n  - a block\n#n0\n  another")
	return strings.ReplaceAll(text, "\n", pick(t, "\n", "\r\n", "\r"))
}

type facts struct {
	Parent, Label, Description string
	Sign                       notation.Sign
	Status                     notation.Status
	Size                       notation.Size
}

func factsByID(tree *notation.Tree) map[string]facts {
	all := map[string]facts{}
	for _, node := range tree.Nodes {
		own := facts{"", node.Label, node.Description, node.Sign, node.Status, node.Size}
		if node.Parent != notation.None {
			own.Parent = tree.Nodes[node.Parent].ID
		}
		all[node.ID] = own
	}
	return all
}

func siblingsOf(tree *notation.Tree, node notation.Node) (ids []string) {
	siblings := tree.Roots
	if node.Parent != notation.None {
		siblings = tree.Nodes[node.Parent].Children
	}
	for _, sibling := range siblings {
		ids = append(ids, tree.Nodes[sibling].ID)
	}
	return ids
}

func nodeWithID(tree *notation.Tree, id string) notation.Node {
	index, _ := tree.Lookup(id)
	return tree.Nodes[index]
}

func isBoundary(text string, offset int) bool {
	return offset == 0 || offset == len(text) ||
		offset > 0 && offset < len(text) && utf8.RuneStart(text[offset]) && text[offset-1:offset+1] != "\r\n"
}

// apply also checks what every change promises.
func apply(t *rapid.T, text string, change Change) string {
	done := 0
	for _, edit := range change.Edits {
		if edit.Start < done || edit.End < edit.Start || !isBoundary(text, edit.Start) || !isBoundary(text, edit.End) {
			t.Fatalf("%q gets the bad edits %+v", text, change.Edits)
		}
		done = edit.End
	}
	edited := plain.Apply(text, change.Edits)
	if !isBoundary(edited, change.Selection.Anchor) || !isBoundary(edited, change.Selection.Caret) {
		t.Fatalf("%q has the bad selection %v", edited, change.Selection)
	}
	if strings.ContainsAny(strings.ReplaceAll(edited, lineEnding(text, 0), ""), "\r\n") {
		t.Fatalf("%q has mixed line ends", edited)
	}
	return edited
}

func expectFacts(t *rapid.T, want map[string]facts, text, edited string) {
	if diff := cmp.Diff(want, factsByID(notation.Parse(edited))); diff != "" {
		t.Fatalf("%q became %q -want +got:\n%s", text, edited, diff)
	}
}

func expectSameComments(t *rapid.T, text, edited string) {
	if strings.Count(text, "%%") != strings.Count(edited, "%%") || strings.Count(text, "- [ ]") != strings.Count(edited, "- [ ]") {
		t.Fatalf("%q lost a line: %q", text, edited)
	}
}

func caretInID(text string, node notation.Node) Selection {
	return At(node.Offset + strings.Index(text[node.Offset:], "#") + 1)
}

func TestSwapChangesOnlyTheOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		tree := notation.Parse(text)
		for _, node := range tree.Nodes {
			for offset, swap := range map[int]command{-1: MoveUp, +1: MoveDown} {
				order := siblingsOf(tree, node)
				own := slices.Index(order, node.ID)
				change, err := swap(text, caretInID(text, node))
				if other := own + offset; errors.Is(err, ErrNoSibling) != (other < 0 || other == len(order)) {
					t.Fatalf("%q: %s by %d gives %v", text, node.ID, offset, err)
				}
				if err != nil {
					continue
				}
				edited := apply(t, text, change)
				expectFacts(t, factsByID(tree), text, edited)
				expectSameComments(t, text, edited)
				order[own], order[own+offset] = order[own+offset], order[own]
				after := notation.Parse(edited)
				if moved := nodeWithID(after, node.ID); !slices.Equal(siblingsOf(after, moved), order) || change.Selection != caretInID(edited, moved) {
					t.Fatalf("%q became %q", text, mark(edited, change.Selection))
				}
			}
		}
	})
}

func TestMoveChangesOnlyOneParent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		tree := notation.Parse(text)
		node := pick(t, tree.Nodes...)
		for i, target := range tree.Nodes {
			for _, place := range []Place{Before, After, Into} {
				change, err := moveLine(text, node.Line, target.Line, place)
				if inside := target.Line >= node.Line && i < node.End; inside && errors.Is(err, ErrOwnSubtree) {
					continue
				} else if inside || err != nil {
					t.Fatalf("%q: %s to %s gives %v", text, node.ID, target.ID, err)
				}
				checkMove(t, text, change, node.ID, target.ID, place)
			}
		}
	})
}

func checkMove(t *rapid.T, text string, change Change, id, targetID string, place Place) {
	edited := apply(t, text, change)
	want, after := factsByID(notation.Parse(text)), notation.Parse(edited)
	moved, own := nodeWithID(after, id), want[id]
	own.Parent, own.Sign = want[targetID].Parent, moved.Sign
	order := siblingsOf(after, moved)
	position := slices.Index(order, targetID) + map[Place]int{Before: -1, After: +1}[place]
	if place == Into {
		own.Parent, position = targetID, len(order)-1
	}
	want[id] = own
	expectFacts(t, want, text, edited)
	expectSameComments(t, text, edited)
	if slices.Index(order, id) != position || !strings.HasPrefix(edited[change.Selection.Caret:], "#"+id) {
		t.Fatalf("%q became %q", text, mark(edited, change.Selection))
	}
}

// withSignOf lets one node have the sign that it has in a text.
func withSignOf(id, text string, all map[string]facts) map[string]facts {
	own := all[id]
	own.Sign = nodeWithID(notation.Parse(text), id).Sign
	all[id] = own
	return all
}

func TestOutdentGivesNoOtherNodeANewParent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		tree := notation.Parse(text)
		for _, node := range tree.Nodes {
			if node.Parent == notation.None {
				continue
			}
			change, _ := Outdent(text, caretInID(text, node))
			outdented, want := apply(t, text, change), factsByID(tree)
			own := want[node.ID]
			own.Parent = want[own.Parent].Parent
			want[node.ID] = own
			expectFacts(t, withSignOf(node.ID, outdented, want), text, outdented)
		}
	})
}

func TestOutdentUndoesIndent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tidy := pick(t, true, false)
		text := drawPlan(t, tidy)
		tree := notation.Parse(text)
		for _, node := range tree.Nodes {
			order := siblingsOf(tree, node)
			change, err := Indent(text, caretInID(text, node))
			if (order[0] == node.ID) != errors.Is(err, ErrNoSibling) {
				t.Fatalf("%q: %s gives %v", text, node.ID, err)
			}
			if err != nil {
				continue
			}
			indented, want := apply(t, text, change), factsByID(tree)
			own := want[node.ID]
			own.Parent = order[slices.Index(order, node.ID)-1]
			want[node.ID] = own
			expectFacts(t, withSignOf(node.ID, indented, want), text, indented)

			change, err = Outdent(indented, change.Selection)
			restored := apply(t, indented, change)
			expectFacts(t, withSignOf(node.ID, restored, factsByID(tree)), text, restored)
			sameSign := nodeWithID(notation.Parse(restored), node.ID).Sign == node.Sign
			if err != nil || tidy && sameSign && (restored != text || change.Selection != caretInID(text, node)) {
				t.Fatalf("%q became %q, %v", text, restored, err)
			}
		}
	})
}

func TestAddingAndDeletingTouchNoOtherNode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		tree := notation.Parse(text)
		for i, node := range tree.Nodes {
			for parent, add := range map[string]func(string, int) (Change, error){node.ID: AddChild, factsByID(tree)[node.ID].Parent: AddSibling} {
				change, _ := add(text, node.Line)
				caret := change.Selection.Caret
				edited := plain.Apply(apply(t, text, change), []plain.Edit{insertion(caret, "#new")})
				want := factsByID(tree)
				want["new"] = facts{Parent: parent, Label: "#new", Sign: factsByID(notation.Parse(edited))["new"].Sign}
				expectFacts(t, want, text, edited)
			}
			change, _ := removeLine(text, node.Line)
			want := factsByID(tree)
			for _, gone := range tree.Nodes[i:node.End] {
				delete(want, gone.ID)
			}
			expectFacts(t, want, text, apply(t, text, change))
		}
	})
}

var keyCommands = map[string]command{
	"Enter": never(Enter), "Indent": Indent, "Outdent": Outdent, "MoveUp": MoveUp, "MoveDown": MoveDown,
	"StepStatus": stepping(StepStatus, Forward), "StepSize": stepping(StepSize, Backward),
	"ToggleComment": never(ToggleComment), "ExpandAtColon": never(ExpandAtColon), "TypeOverSign": never(TypeOverSign),
}

func TestAnyKeysAnywhereGiveSoundChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		offset := func() int {
			at := rapid.IntRange(0, len(text)).Draw(t, "offset")
			for !isBoundary(text, at) {
				at--
			}
			return at
		}
		for range 10 {
			selection := At(offset())
			if pick(t, false, true) {
				selection.Anchor = offset()
			}
			for _, run := range keyCommands {
				change, _ := run(text, selection)
				apply(t, text, change)
			}
		}
	})
}

// FuzzCommands looks for panics and for edits that cannot be applied.
func FuzzCommands(f *testing.F) {
	f.Add("#a: A \\\n b (S)\r\n\t- [x] #.c: :#a @m %% d\n  \" e\n  | f\n---\n#a\n  g", uint8(20), uint8(9))
	f.Fuzz(func(t *testing.T, text string, anchor, caret uint8) {
		selection := Selection{int(anchor), int(caret)}
		if !utf8.ValidString(text) || !isBoundary(text, selection.Anchor) || !isBoundary(text, selection.Caret) {
			t.Skip()
		}
		Complete(text, selection.Caret, notation.Parse(text))
		commands := []command{renameTo("z"), moveTo(Before), moveTo(After), moveTo(Into), onCaretLine(AddChild), onCaretLine(removeLine)}
		for _, run := range slices.AppendSeq(commands, maps.Values(keyCommands)) {
			change, _ := run(text, selection)
			if edited := plain.Apply(text, change.Edits); !utf8.ValidString(edited) || change.Selection.start() < 0 || change.Selection.end() > len(edited) {
				t.Fatalf("got %q with %v", edited, change.Selection)
			}
		}
	})
}
