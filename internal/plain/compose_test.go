package plain

import (
	"math/rand/v2"
	"testing"
)

func TestComposedEditsDoWhatBothDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someEdits := func(text, with string) (edits []Edit) {
		for at := random.IntN(4); at <= len(text); at += random.IntN(5) {
			end := min(at+random.IntN(4), len(text))
			edits, at = append(edits, Edit{at, end, with[:random.IntN(4)]}), end
		}
		return edits
	}
	for range 5000 {
		text := "0123456789"[:random.IntN(11)]
		first := someEdits(text, "abc")
		middle := Apply(text, first)
		second := someEdits(middle, "XYZ")
		if got, want := Apply(text, Compose(first, second)), Apply(middle, second); got != want {
			t.Fatalf("%q, %v, %v: got %q, want %q", text, first, second, got, want)
		}
	}
	if edits := Compose([]Edit{{1, 1, "a"}}, []Edit{{1, 2, ""}}); edits != nil {
		t.Errorf("taking an insertion back leaves %v", edits)
	}
}
