package planjson_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/format/planjson"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

func analyze(text string) *plan.Plan { return plan.Analyze(notation.Parse(text)) }

func TestConformance(t *testing.T) {
	for _, file := range []string{"cases.jsonl", "ours.jsonl"} {
		content, err := os.ReadFile("../../../testdata/conformance/" + file)
		if err != nil || len(content) == 0 {
			t.Fatalf("no cases in %s: %v", file, err)
		}
		for line := range bytes.Lines(content) {
			var c struct {
				Name, Text string
				Want       any
			}
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(withoutOurs(c.Want), withoutOurs(exported(t, c.Text))); diff != "" {
				t.Errorf("%s:\n%s\n-want +got:\n%s", c.Name, c.Text, diff)
			}
		}
	}
}

// withoutOurs takes out what the web editor does not have: titles, the warning
// about tabs, and what comes from days. Other packages have the cases for those.
func withoutOurs(export any) any {
	fields := export.(map[string]any)
	delete(fields, "load")
	fields["warnings"] = slices.DeleteFunc(fields["warnings"].([]any), func(warning any) bool {
		code := warning.(map[string]any)["code"]
		return code == string(notation.AssigneeOverload) || code == string(notation.MixedIndent)
	})
	for _, node := range fields["nodes"].([]any) {
		delete(node.(map[string]any), "title")
		delete(node.(map[string]any), "state")
		delete(node.(map[string]any), "daysLeft")
	}
	return fields
}

func exported(t *testing.T, text string) (result any) {
	t.Helper()
	var out bytes.Buffer
	if err := planjson.Write(&out, analyze(text)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestLoadIsRoundedHalfUp(t *testing.T) {
	// One part in 32 is 0.03125, which rounding to even would make 0.0312.
	text := "Mine (XS) @ann\nRest &days.31"
	got := exported(t, text).(map[string]any)["load"]
	if diff := cmp.Diff(map[string]any{"ann": 0.0313, "": 0.9688}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTitleShowsAnIDInsideASentence(t *testing.T) {
	node := exported(t, "Fix issue #412 on login").(map[string]any)["nodes"].([]any)[0].(map[string]any)
	if node["label"] != "Fix issue on login" || node["title"] != "Fix issue #412 on login" || node["id"] != "412" {
		t.Error(node)
	}
}
