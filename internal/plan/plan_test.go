package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

// The conformance cases run in package planjson. These cover what its JSON does not show.

func TestFlags(t *testing.T) {
	p := analyze(`Root (S)
  - Large leaf (M)
  - Assumed leaf
  - [-] Dropped (L)
  - [-] Dropped with a part (L)
    - Part (S)`)
	tests := map[string]struct {
		has  func(Facts) bool
		want []int
	}{
		"breakdown": {func(f Facts) bool { return f.NeedsBreakdown }, []int{2}},
		"conflict":  {func(f Facts) bool { return f.SizeConflict }, []int{1}},
		"assumed":   {func(f Facts) bool { return f.Assumed }, []int{3}},
		"discarded": {func(f Facts) bool { return f.Discarded }, []int{4, 5, 6}},
	}
	for name, test := range tests {
		if got := lines(p, test.has); !slices.Equal(got, test.want) {
			t.Errorf("%s: lines %v, want %v", name, got, test.want)
		}
	}
	if !slices.Equal(p.Stations, []int{1, 2}) {
		t.Errorf("stations %v", p.Stations)
	}
}

func TestProgress(t *testing.T) {
	for text, want := range map[string]float64{
		"A\n - [x] B (XS)\n - [~] C &days.3":                  0.25,
		"A\n - B (XXL)\n  - [x] C (S)\n  - D (S)":             0.5,
		"A\n - [^] B\n  - C (S)\n - D (S)":                    0.5,
		"A\n - [x] B (S)\n + C (L)\n - [-] D (L)":             1,
		"A\n - [x] B &days.999\n - C (XS)":                    0.99,
		"A\n - [x] B (S)\n - Milestone &days.0":               0.99,
		"A\n | B (XS)\n | [x] C (L)":                          1,
		"A\n | B (S)\n  - [x] C (XS)\n  - D (XS)\n | E (XXL)": 0.5,
	} {
		if got := analyze(text).Facts[0].Progress(); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestLoad(t *testing.T) {
	p := analyze("Shop (XL) @zoe\n - Front (S)\n - Back (S) @zoe @bob @ann\n - [x] Logo (S) @cy\nStore (XS)")
	var got []string
	for _, share := range p.Load.Shares {
		got = append(got, fmt.Sprint(share.Person, " ", share.Days, " ", share.Percent()))
	}
	if diff := cmp.Diff([]string{"zoe 2.666667 53", "ann 0.666667 13", "bob 0.666667 13", " 1 20"}, got); diff != "" {
		t.Error(diff)
	}
	if p.Cost != 6 || p.Load.Overloaded != "zoe" || !slices.Equal(p.Facts[1].People, []string{"zoe"}) {
		t.Errorf("load %+v, inherited people %v", p.Load, p.Facts[1].People)
	}
}

// teams has a part for each size of team up to n. The first person is in all of them.
func teams(n int) string {
	return repeat(n, func(i int) string {
		return "Part (S)" + repeat(i+1, func(j int) string { return fmt.Sprint(" @p", j) }) + "\n"
	})
}

func TestExactlyHalfIsNoOverload(t *testing.T) {
	text := strings.Repeat("Mine &days.0.1 @ann\n", 30) + "Yours &days.3 @bob"
	if load := analyze(text).Load; load.Overloaded != "" || load.Shares[0].Person != "ann" {
		t.Errorf("%+v", load)
	}
}

func repeat(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
	}
	return text.String()
}

// extremes have about n nodes, in shapes that make a careless pass quadratic.
// Each starts with a coupled choice, so that the search sees them too.
func extremes(n int) map[string]string {
	const choice = "Choice\n | Long way (XS) :#n0\n | Short way (S)\n"
	return map[string]string{
		"chain": choice + "Rest\n" + repeat(n, func(i int) string { return fmt.Sprintf(" + [x] #n%d :#n%d\n", i, i+1) }) +
			fmt.Sprintf(" + [~] #n%d :#n0\n", n),
		"options":            choice + "#n0\n" + repeat(n, func(i int) string { return fmt.Sprintf(" | #o%d :#o%d\n", i, i%100) }),
		"options in a chain": choice + "#n0\n" + repeat(n, func(i int) string { return fmt.Sprintf(" | #o%d :#o%d\n", i, i+1) }),
		"options with tools": choice + "#n0\n" + repeat(n, func(i int) string { return fmt.Sprintf(" | O :#t%d,#t%d\n", i%40, i/40%40) }) +
			"Tools\n" + repeat(40, func(i int) string { return fmt.Sprintf(" + #t%d (M)\n", i) }),
		"choices": choice + "#n0\n + #tool\n" + repeat(n/3, func(int) string { return " - C\n  | A (S) :#tool\n  | B (M)\n" }),
		"path": choice + "#n0\n" + repeat(n/10, func(i int) string {
			return fmt.Sprintf(" - C\n  | A :#t%d\n  | B :#t%d\n + #t%[1]d (L)\n", i, i+1)
		}),
		"team": choice + "#n0" + repeat(n/10, func(i int) string { return fmt.Sprint(" @p", i) }) + strings.Repeat("\n - Part", n),
		"deep": choice + "> #n0\n" + repeat(min(n, 3000), func(i int) string {
			return fmt.Sprintf("%s| < #n%d :#n%d\n", strings.Repeat(" ", i+1), i+1, i)
		}),
	}
}

func TestExtremeShapesStayExact(t *testing.T) {
	for name, text := range extremes(30_000) {
		p := analyze(text)
		if approximate(p) || !p.Facts[1].Needed && !p.Facts[2].Needed {
			t.Errorf("%s: warnings %v", name, p.Warnings)
		}
		if name == "chain" && p.Facts[4].Effective != notation.StatusInProgress {
			t.Errorf("the head of the chain is %v", p.Facts[4].Effective)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for seed := range uint64(4) {
		f.Add(plangen.Random(seed, 12))
		f.Add(tangle(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := analyze(text)
		if want := enumerate(p.Tree, 256); want != nil {
			assertSamePlan(t, want, p)
		}
	})
}

func benchmark(b *testing.B, name, text string) {
	b.Run(name, func(b *testing.B) {
		tree := notation.Parse(text)
		b.ReportAllocs()
		for b.Loop() {
			Analyze(tree)
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		benchmark(b, fmt.Sprint(nodes), plangen.Realistic(nodes, 1, true))
	}
}

func BenchmarkSixtyChoices(b *testing.B) {
	for name, shape := range map[string]plangen.Coupling{
		"clusters":      {Choices: 60, Options: 2, Clusters: 15, Tools: 2},
		"one-cluster":   {Choices: 60, Options: 2, Clusters: 1, Tools: 30},
		"three-options": {Choices: 60, Options: 3, Clusters: 1, Tools: 30},
	} {
		benchmark(b, name, plangen.Coupled(1, shape))
	}
}

func BenchmarkTeams(b *testing.B) {
	for _, n := range []int{500, 1000} {
		benchmark(b, fmt.Sprint(n), teams(n))
	}
}

func BenchmarkOneHugeCluster(b *testing.B) {
	for _, choices := range []int{25_000, 100_000} {
		benchmark(b, fmt.Sprint(choices), plangen.Coupled(1, plangen.Coupling{Choices: choices, Options: 2, Clusters: 1, Tools: choices / 2}))
	}
}

func BenchmarkExtremes(b *testing.B) {
	for _, nodes := range []int{40_000, 400_000} {
		for name, text := range extremes(nodes) {
			benchmark(b, fmt.Sprint(name, "/", nodes), text)
		}
	}
}
