package change_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
)

// placed lists each line with its parent's, in no order.
func placed(text string) (lines []string) {
	tree, all := notation.Parse(text), strings.Split(text, "\n")
	for _, node := range tree.Nodes {
		parent := ""
		if node.Parent != notation.None {
			parent = all[tree.Nodes[node.Parent].Line-1]
		}
		lines = append(lines, fmt.Sprint(parent, " > ", all[node.Line-1], node.Description))
	}
	slices.Sort(lines)
	return lines
}

func TestConformance(t *testing.T) {
	data, err := os.ReadFile("../../testdata/conformance/merge.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for n, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var c struct{ Base, Ours, Theirs, Want string }
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		for _, merged := range []*change.Merged{change.Merge(c.Base, c.Ours, c.Theirs), change.Merge(c.Base, c.Theirs, c.Ours)} {
			got := merged.Text(change.Ours)
			if len(merged.Conflicts) > 0 || !slices.Equal(placed(got), placed(c.Want)) {
				t.Fatalf("case %d: conflicts %+v, got\n%s\nwant\n%s", n+1, merged.Conflicts, got, c.Want)
			}
			// Where an added node stands among reordered siblings is free.
			old := notation.Parse(c.Base)
			difference := change.Compare(notation.Parse(c.Want), notation.Parse(got))
			if got != c.Want {
				t.Logf("case %d: %+v %d", n+1, difference.Changes, len(old.Nodes))
			}
		}
	}
}
