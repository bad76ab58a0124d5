package notation

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"werkbaum/internal/plain"
)

func seed(f *testing.F) {
	for _, c := range planCases(f) {
		if len(c.Text) < 200 {
			f.Add(c.Text)
		}
	}
}

// FuzzParse checks that the tree is sound, and that the ways of reading a
// single line agree with it.
func FuzzParse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		tree := Parse(text)
		for i, node := range tree.Nodes {
			checkLinks(t, tree, i)
			checkLocalReading(t, text, tree, node)
			if wrapped := strings.Join(WrapLabel(node.Label), ""); strings.ReplaceAll(wrapped, " ", "") != strings.ReplaceAll(node.Label, " ", "") {
				t.Errorf("wrapping %q gives %q", node.Label, wrapped)
			}
		}
		checkTokens(t, text, tree)
	})
}

func checkLinks(t *testing.T, tree *Tree, i int) {
	node, next := tree.Nodes[i], i+1
	for _, child := range node.Children {
		if child != next || tree.Nodes[child].Parent != i || tree.Nodes[child].Depth != node.Depth+1 {
			t.Fatalf("node %d has the wrong child %d", i, child)
		}
		next = tree.Nodes[child].End
	}
	if owner, _ := tree.NodeAt(node.LastLine); next != node.End || owner != i {
		t.Fatalf("node %d ends at %d, not %d; its last line belongs to %d", i, node.End, next, owner)
	}
}

func checkLocalReading(t *testing.T, text string, tree *Tree, node Node) {
	line := LineAt(text, node.Offset)
	if again := LineAt(text, line.End); again.Start != node.Offset || !line.IsNode() || line.Node().Label != node.Label {
		t.Fatalf("line %d reads differently alone", node.Line)
	}
	parent, ok := line.NodeAbove(line.Indent)
	if ok != (node.Parent != None) || ok && parent.Start != tree.Nodes[node.Parent].Offset {
		t.Fatalf("line %d has another parent when read alone", node.Line)
	}
}

func checkTokens(t *testing.T, text string, tree *Tree) {
	var state State
	for number, at := 1, LineStart(text, 0); at < len(text); number++ {
		end, next := LineEnd(text, at)
		line := text[at:end]
		if state != StateAt(text, at) || state.InDescriptions() != (tree.SeparatorLine > 0 && number > tree.SeparatorLine) {
			t.Fatalf("line %d has the wrong state %v", number, state)
		}
		tokens, after := state.Tokens(nil, line)
		done := 0
		for _, token := range tokens {
			if token.Start < done || token.End <= token.Start || strings.TrimSpace(line[done:token.Start]) != "" {
				t.Fatalf("%q has the tokens %v", line, tokens)
			}
			done = token.End
		}
		if strings.TrimSpace(line[done:]) != "" || after != state.Next(line) {
			t.Fatalf("%q has the tokens %v and is followed by %v", line, tokens, after)
		}
		state, at = after, next
	}
}

// FuzzEdits checks that an edit which is not refused changes one fact of the plan.
func FuzzEdits(f *testing.F) {
	seed(f)
	changes := []struct {
		edit lineEdit
		want func(*exportedNode)
	}{
		{size(SizeNone), func(n *exportedNode) { n.Size = "" }},
		{size(SizeXL), func(n *exportedNode) { n.Size = "XL" }},
		{status(StatusNone), func(n *exportedNode) { n.Status = "none" }},
		{status(StatusDone), func(n *exportedNode) { n.Status = "done" }},
		{fold(FoldNone), func(n *exportedNode) { n.Fold = "" }},
		{fold(FoldClosed), func(n *exportedNode) { n.Fold = ">" }},
		{sign(SignNone), func(n *exportedNode) { n.Gate = "root" }},
		{sign(SignOne), func(n *exportedNode) { n.Gate = "one" }},
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree := Parse(text)
		if !utf8.ValidString(text) || len(tree.Nodes) > 10 {
			t.Skip()
		}
		for i, node := range tree.Nodes {
			for _, change := range changes {
				line := LineAt(text, node.Offset)
				edits, err := change.edit(&line)
				want := export(tree).Nodes
				change.want(&want[i])
				if edited := plain.Apply(text, edits); err == nil && !reflect.DeepEqual(export(Parse(edited)).Nodes, want) {
					t.Fatalf("%q became %q", text, edited)
				}
			}
		}
	})
}
