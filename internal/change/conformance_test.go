package change_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"werkbaum/internal/change"
)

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
		merged := change.Merge(c.Base, c.Ours, c.Theirs)
		if got := merged.Text(change.Ours); len(merged.Conflicts) > 0 || got != c.Want {
			t.Errorf("case %d: conflicts %+v, got\n%s\nwant\n%s", n+1, merged.Conflicts, got, c.Want)
		}
	}
}
