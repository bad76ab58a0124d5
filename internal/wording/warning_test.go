package wording_test

import (
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

func TestMessagesGiveTheDetail(t *testing.T) {
	for text, want := range map[string]string{
		"[o] A":                      "[o] is no status",
		"[\x1b] A":                   "[\uFFFD] is no status",
		"A :#gone":                   "depends on #gone,",
		"\n#a\n#a":                   "#a is already used on line 2,",
		"A\n---\n#gone":              "is for #gone,",
		"\" Stray":                   "describes no node",
		"A\n - <B> & co\n - C\n | D": "“<B> & co” and its sibling on line 4 ",
		"A\n = [x] B\n = [~] C":      "both “C” and the one on line 2 ",
		"A (S)\n - B (M)":            "“A” is sized S,",
		"A (S) @ann\nB (XS) @bo":     "@ann has more than half of the open work on the cheapest path (67%)",
		strings.Repeat("ä", 61) + " (S)\n B (M)": "“" + strings.Repeat("ä", 60) + "…”",
	} {
		warnings := plan.Analyze(notation.Parse(text)).Warnings
		if len(warnings) != 1 || !strings.Contains(wording.Warning(warnings[0]), want) {
			t.Errorf("%q: got %v, want one with %q", text, warnings, want)
		}
	}
	if got := wording.Warning(notation.Warning{Code: notation.CheapApprox}); !strings.Contains(got, "best one found") {
		t.Errorf("got %q", got)
	}
}
