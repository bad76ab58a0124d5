package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"werkbaum/internal/plain"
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
		for name, ops := range map[string]Ops{"plain": Diff(from, to), "anchored": betweenAnchors(Lines(from), Lines(to), 0), "joined": joined} {
			if got, err := Apply(from, ops); got != to || err != nil {
				t.Fatalf("%s diff %v gives %q, %v", name, ops, got, err)
			}
		}
		if len(joined) > limit {
			t.Fatalf("%d ops are left", len(joined))
		}
		if got := plain.Apply(from, Edits(from, to)); got != to {
			t.Fatalf("edits %v give %q", Edits(from, to), got)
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
		if got := len(fineDiff(from, to)); got != 2 {
			t.Errorf("%d lines: fineDiff has %d ops, want 2", lines, got)
		}
	}
}

func TestMergeAgreesWithTheServer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, mine, theirs := repetitive.Draw(t, "base"), repetitive.Draw(t, "mine"), repetitive.Draw(t, "theirs")
		want, accepted := outcome(base, Diff(base, mine), Diff(base, theirs))
		got, collisions := merge(base, mine, theirs, Mine)
		if accepted && (got != want || collisions != nil) {
			t.Fatalf("merged to %q with %v, the server to %q", got, collisions, want)
		}
		for _, c := range collisions {
			if !slices.Equal(Lines(mine)[c.Line:c.Line+len(c.Mine)], c.Mine) {
				t.Fatalf("%v is not where it says", c)
			}
		}
	})
}

func TestMerge(t *testing.T) {
	lines := strings.NewReplacer(" ", "\n").Replace
	for _, test := range []struct {
		name, mine, theirs, keepMine, takeTheirs string
		collisions                               []Collision
	}{
		{"apart", "A b c d e", "a b c d E", "A b c d E", "A b c d E", nil},
		{"foreign insert first", "a M b c d e", "a T b c d e", "a T M b c d e", "a T M b c d e", nil},
		{"the same change", "a B c d e", "a B c d E", "a B c d E", "a B c d E", nil},
		{"only the colliding line", "N a b M d e", "a b T d E", "N a b M d E", "N a b T d E", []Collision{{3, []string{"M"}, []string{"T"}}}},
		{"insert into a deletion", "a b M c d e", "a d e", "a b M c d e", "a d e", []Collision{{1, []string{"b", "M", "c"}, []string{}}}},
	} {
		for winner, want := range map[Side]string{Mine: test.keepMine, Theirs: test.takeTheirs} {
			got, collisions := merge(lines("a b c d e"), lines(test.mine), lines(test.theirs), winner)
			if got != lines(want) || !cmp.Equal(collisions, test.collisions) {
				t.Errorf("%s, side %d: got %q, %v", test.name, winner, got, collisions)
			}
		}
	}
}

func BenchmarkMerge(b *testing.B) {
	for _, size := range []int{1000, 11_000, 110_000} {
		base, mine, theirs := numbered(size), numbered(size), numbered(size)
		mine[size/2], theirs[0], theirs[size-1] = "mine", "first", "last"
		baseText, myText, theirText := Join(base), Join(mine), Join(theirs)
		b.Run(fmt.Sprint(size, " lines"), func(b *testing.B) {
			for b.Loop() {
				merge(baseText, myText, theirText, Mine)
			}
		})
	}
}
