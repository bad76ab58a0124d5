package live

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

// repetitive texts are the hard ones for a diff.
var repetitive = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "b", "c", "ü"}), 1, 14), Join)

func numbered(count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprint("line ", i)
	}
	return lines
}

func TestEveryDiffLeadsToItsTarget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := repetitive.Draw(t, "from"), repetitive.Draw(t, "to")
		limit := rapid.IntRange(1, 3).Draw(t, "limit")
		joined := coalesce(Lines(from), Diff(from, to), limit)
		for name, ops := range map[string]Ops{"plain": Diff(from, to), "fine": fineOps(Lines(from), Lines(to)), "joined": joined} {
			if got, err := Apply(from, ops); got != to || err != nil {
				t.Fatalf("%s diff %v gives %q, %v", name, ops, got, err)
			}
		}
		if len(joined) > limit {
			t.Fatalf("%d ops are left", len(joined))
		}
	})
}

func TestChangesFarApart(t *testing.T) {
	for lines, want := range map[int]int{1000: 2, 1001: 1} {
		from, to := numbered(lines), numbered(lines)
		to[0], to[lines-1] = "first", "last"
		if got := len(Diff(Join(from), Join(to))); got != want {
			t.Errorf("%d lines: Diff has %d ops, want %d", lines, got, want)
		}
		if got := len(fineOps(from, to)); got != 2 {
			t.Errorf("%d lines: fineOps has %d ops, want 2", lines, got)
		}
	}
}
