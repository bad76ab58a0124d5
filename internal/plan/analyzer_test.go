package plan

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

// slowPlan takes more steps than Quick has, and far fewer than Finish.
func slowPlan() string {
	return plangen.Coupled(1, plangen.Coupling{Choices: 90, Options: 3, Clusters: 1, Tools: 50})
}

func assertSamePlan(t *testing.T, want, got *Plan) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Plan{}, "Tree"), cmp.AllowUnexported(Facts{}, Order{})); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func finished(t *testing.T, z *Analyzer, text string) *Plan {
	t.Helper()
	p, err := z.Finish(t.Context(), z.Quick(notation.Parse(text)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestQuickPlanIsProvisionalAndFinishEqualsAnalyze(t *testing.T) {
	var z Analyzer
	quick := z.Quick(notation.Parse(slowPlan()))
	if !quick.Provisional || approximate(quick) {
		t.Fatalf("provisional: %v, warnings: %v", quick.Provisional, quick.Warnings)
	}
	before := neededLines(quick)
	final, err := z.Finish(t.Context(), quick)
	if err != nil {
		t.Fatal(err)
	}
	assertSamePlan(t, Analyze(quick.Tree), final)
	if final.Provisional || approximate(final) || final.Cost >= quick.Cost {
		t.Errorf("finishing went from %d to %d, warnings: %v", quick.Cost, final.Cost, final.Warnings)
	}
	if !slices.Equal(before, neededLines(quick)) {
		t.Error("finishing changed the quick plan")
	}
}

func TestEditsThatLeaveTheProblemAloneNeedNoSearch(t *testing.T) {
	var z Analyzer
	text := slowPlan()
	finished(t, &z, text)
	for _, edit := range [][2]string{
		{"Workshop 7\n", "Workshop seven @ann\n"},
		{"Method 2", "Another way"},
		{"  - Workshop 3\n", "  - Sweep up (L)\n  %% later\n  - Workshop 3\n"},
	} {
		text = strings.Replace(text, edit[0], edit[1], 1)
		quick := z.Quick(notation.Parse(text))
		assertSamePlan(t, Analyze(quick.Tree), quick)
	}
}

func TestProvisionalPlanKeepsTheFormerPicks(t *testing.T) {
	var z Analyzer
	before := finished(t, &z, slowPlan())
	text := "New first line\n" + slowPlan()
	text = strings.Replace(text, "#t1: ", "[x] #t1: ", 1)
	quick := z.Quick(notation.Parse(text))
	if !quick.Provisional {
		t.Fatal("the edit needed no search")
	}
	for i, facts := range before.Facts {
		if facts.Needed != quick.Facts[i+1].Needed {
			t.Fatalf("line %d flickers", before.Tree.Nodes[i].Line)
		}
	}
	assertSamePlan(t, Analyze(quick.Tree), finished(t, &z, text))
}

func TestCancelledFinishLeavesNoTrace(t *testing.T) {
	var z Analyzer
	quick := z.Quick(notation.Parse(slowPlan()))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if p, err := z.Finish(ctx, quick); p != nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, %v", p, err)
	}
	assertSamePlan(t, Analyze(quick.Tree), finished(t, &z, slowPlan()))
}

func TestAnalyzerNoticesEveryChangeOfTheProblem(t *testing.T) {
	swaps := [][2]string{{"(XS)", "(XXL)"}, {"(S)", "(M)"}, {"| #", "| [~] #"}, {":#n1", ":#n2"}, {"+ #", "- #"}}
	for seed := range uint64(150) {
		var z Analyzer
		text := tangle(seed)
		for step := range 2 * len(swaps) {
			swap := swaps[step%len(swaps)]
			text = strings.Replace(text, swap[0], swap[1], 1)
			if got, want := neededLines(finished(t, &z, text)), neededLines(analyze(text)); !slices.Equal(got, want) {
				t.Fatalf("seed %d: needs %v, want %v\n%s", seed, got, want, text)
			}
		}
	}
}

func TestPastTheBudgetTheBestFoundStandsWithAWarning(t *testing.T) {
	var z Analyzer
	text := plangen.Coupled(1, plangen.Coupling{Choices: 600, Options: 3, Clusters: 1, Tools: 200})
	p := finished(t, &z, text)
	if alone := byUncoupledRule(p.Tree); !approximate(p) || p.Provisional || p.Cost >= alone.Cost {
		t.Errorf("costs %d, the uncoupled rule %d; warnings: %v", p.Cost, alone.Cost, p.Warnings)
	}
	assertSamePlan(t, p, z.Quick(notation.Parse(text)))
}
