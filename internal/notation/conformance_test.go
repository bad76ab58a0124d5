package notation

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"werkbaum/internal/plain"
)

func readCases[T any](t testing.TB, name string) (cases []T) {
	t.Helper()
	file, err := os.Open(filepath.Join("..", "..", "testdata", "conformance", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var one T
		if err := decoder.Decode(&one); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, one)
	}
	if len(cases) == 0 {
		t.Fatalf("%s holds no cases", name)
	}
	return cases
}

type exportedNode struct {
	Line, Parent                                          int
	Gate, Label, ID, Status, Size, URL, Fold, Description string
	People, Keywords, Deps                                []string
	Focus                                                 bool
}

type exportedWarning struct {
	Line int
	Code Code
}

type exported struct {
	Nodes    []exportedNode
	Warnings []exportedWarning
}

type planCase struct {
	Name, Text string
	Want       exported
}

func planCases(t testing.TB) []planCase {
	return append(readCases[planCase](t, "cases.jsonl"), readCases[planCase](t, "ours.jsonl")...)
}

func export(tree *Tree) (result exported) {
	for _, n := range tree.Nodes {
		parent := 0
		if n.Parent != None {
			parent = tree.Nodes[n.Parent].Line
		}
		result.Nodes = append(result.Nodes, exportedNode{
			Line: n.Line, Parent: parent, Gate: n.Sign.String(), Label: n.BareLabel, ID: n.ID,
			Status: n.Status.String(), Size: n.Size.String(), URL: n.URL, Fold: n.Fold.String(),
			Description: n.Description, People: n.People, Keywords: n.Keywords, Deps: n.Deps, Focus: n.Focus,
		})
	}
	for _, warning := range tree.Warnings {
		if warning.Code != MixedIndent { // the web editor has no such warning
			result.Warnings = append(result.Warnings, exportedWarning{warning.Line, warning.Code})
		}
	}
	return result
}

func TestConformingParse(t *testing.T) {
	computed := []Code{MixedGate, XorConflict, SizeConflict, AssigneeOverload, CheapApprox}
	for _, c := range planCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			c.Want.Warnings = slices.DeleteFunc(c.Want.Warnings, func(w exportedWarning) bool {
				return slices.Contains(computed, w.Code)
			})
			if diff := cmp.Diff(c.Want, export(Parse(c.Text)), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

type editCase struct {
	Name, Op, Text string
	Args           struct{ Mark, Code string }
	Want           any
}

func (c editCase) run(t *testing.T) any {
	var edits []plain.Edit
	var err error
	switch line := LineAt(c.Text, 0); c.Op {
	case "setFoldMark":
		edits, err = line.SetFold(readFold(c.Args.Mark + " "))
	case "setStatusBox":
		status, _ := readBox("[" + c.Args.Code + "]")
		edits, err = line.SetStatus(status)
	case "expandShortIds":
		return expandLineByLine(c.Text)
	case "wrapLabel":
		var lines []any
		for _, line := range WrapLabel(c.Text) {
			lines = append(lines, line)
		}
		return lines
	default:
		t.Fatalf("unknown operation %q", c.Op)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plain.Apply(c.Text, edits)
}

func expandLineByLine(text string) string {
	for at := 0; at < TreeEnd(text); at = LineAt(text, at).Next {
		line := LineAt(text, at)
		text = plain.Apply(text, line.ExpandShortID())
	}
	return text
}

func TestConformingEdits(t *testing.T) {
	for _, c := range readCases[editCase](t, "edits.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			if diff := cmp.Diff(c.Want, c.run(t)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
