package linediff_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"werkbaum/internal/linediff"
	"werkbaum/internal/plain"
)

func TestHunksLeadToTheOtherList(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		// Few kinds of element and many changes reach the fallback; many kinds, the anchors.
		size, kinds := 1+random.IntN(1<<(seed%12)), 1+random.IntN(1<<(seed%13))
		a := make([]int, size)
		for i := range a {
			a[i] = random.IntN(kinds)
		}
		b := slices.Clone(a)
		changes := random.IntN(size)
		for range changes {
			at := random.IntN(len(b) + 1)
			b = slices.Replace(b, at, min(at+random.IntN(2), len(b)), []int{random.IntN(kinds)}[:random.IntN(2)]...)
		}
		var got []int
		done, cost := 0, 0
		for i, h := range linediff.Hunks(a, b) {
			if i > 0 && h.AStart <= done {
				t.Fatalf("seed %d: hunks touch", seed)
			}
			got, done = append(append(got, a[done:h.AStart]...), b[h.BStart:h.BEnd]...), h.AEnd
			cost += h.AEnd - h.AStart + h.BEnd - h.BStart
		}
		if got = append(got, a[done:]...); !slices.Equal(got, b) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, b)
		}
		if size < 100 && cost > 2*changes {
			t.Errorf("seed %d: %d changes took %d steps", seed, changes, cost)
		}
	}
}

func TestFarChangesAmongEqualElementsStayApart(t *testing.T) {
	a := make([]int, 50_000)
	b := slices.Concat([]int{1}, a, []int{2})
	if got, want := linediff.Hunks(a, b), []linediff.Hunk{{0, 0, 0, 1}, {50_000, 50_000, 50_001, 50_002}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEditsReplaceWholeLines(t *testing.T) {
	got := linediff.Edits("a\r\nb\rc\nd", "a\r\nB\rc\nd\n")
	if want := []plain.Edit{{Start: 3, End: 5, Text: "B\r"}, {Start: 7, End: 8, Text: "d\n"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
