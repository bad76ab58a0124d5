package plan

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/test/plangen"
)

func TestTogglingWritesTheFewestMarks(t *testing.T) {
	tests := []struct {
		name, text string
		toggle     int
		want       string // empty: inexpressible
	}{
		{"folds after the box", "[x] A\r\n - B\r\n", 0, "[x] > A\r\n - B\r\n"},
		{"unfolds", "> [x] A\n - B\n", 0, "[x] A\n - B\n"},
		{"ignores a leaf", "A\n - B\n", 1, "A\n - B\n"},
		{"leaves other marks", "> A\n - < B\n  - C\n   - > D\n", 2, "> A\n - < B\n  - > C\n   - > D\n"},
		{"opens what an ancestor's mark folded", "> A\n - < B\n - C\n  - D\n - E\n  - F\n", 2, "A\n - B\n - C\n  - D\n - > E\n  - F\n"},
		{"folds over a node in view", "A\n - < B\n", 0, "> A\n - B\n"},
		{"cannot hide the focus", "A\n - B !!!\n", 0, ""},
		{"hides a discarded focus", "A\n - [-] B !!!\n", 0, "> A\n - [-] B !!!\n"},
		{"never changes a label", "> - 5 degrees\n - B\n", 0, ""},
	}
	for _, test := range tests {
		p := analyze(test.text)
		want := p.Collapsed()
		want[test.toggle] = !want[test.toggle]
		edits, err := p.FoldEdits(test.text, want)
		if test.want == "" {
			if !errors.Is(err, ErrInexpressible) || edits != nil {
				t.Errorf("%s: got %v, %v", test.name, edits, err)
			}
		} else if got := plain.Apply(test.text, edits); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestPresets(t *testing.T) {
	p := analyze(`Root (XL)
  - Small (M)
    - Leaf (S) :#pulled
  - Small by its leaf
    - Leaf (XS)
  + Holds a needed node (L)
    - #pulled: Leaf (S)
    - Off the path (L)
      - Leaf (S)`)
	for preset, want := range map[Preset][]int{FoldNothing: nil, FoldSmall: {2, 4}, FoldOffPath: {8}, FoldAll: {1, 2, 4, 6, 8}} {
		var got []int
		for i, collapsed := range p.CollapsedBy(preset) {
			if collapsed {
				got = append(got, i+1)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("preset %d folds lines %v, want %v", preset, got, want)
		}
	}
}

func hidesFocus(p *Plan, collapsed []bool) bool {
	for i, node := range p.Tree.Nodes {
		for up := i; up != notation.None && node.Focus && !p.Facts[i].Discarded; up = p.Tree.Nodes[up].Parent {
			if collapsed[up] {
				return true
			}
		}
	}
	return false
}

func TestWrittenFoldsReadBack(t *testing.T) {
	withoutMarks := strings.NewReplacer("> #", "#", "< #", "#")
	for seed := range uint64(300) {
		text := plangen.Random(seed, 25)
		p := analyze(text)
		states := [][]bool{p.CollapsedBy(FoldNothing), p.CollapsedBy(FoldSmall), p.CollapsedBy(FoldOffPath), p.CollapsedBy(FoldAll)}
		for i, node := range p.Tree.Nodes {
			if toggled := p.Collapsed(); len(node.Children) > 0 {
				toggled[i] = !toggled[i]
				states = append(states, toggled)
			}
		}
		for _, want := range states {
			edits, err := p.FoldEdits(text, want)
			if (err != nil) != hidesFocus(p, want) {
				t.Fatalf("seed %d: %v for %v\n%s", seed, err, want, text)
			}
			edited := plain.Apply(text, edits)
			if err == nil && !slices.Equal(analyze(edited).Collapsed(), want) || withoutMarks.Replace(edited) != withoutMarks.Replace(text) {
				t.Fatalf("seed %d: wanted %v, and\n%s\nbecame\n%s", seed, want, text, edited)
			}
		}
	}
}
