package library_test

import (
	"slices"
	"testing"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestABaselineOfHashesStillTellsWhatIsNew(t *testing.T) {
	const text = "Plan\n  - [^] Old\n  - [^] New\n"
	lib := library.New(storetest.New(t, store.Options{}))
	doc := must(lib.Create("Plan", text))(t)
	must(0, lib.Profile().Settings.SetSeen(doc.ID, "[365393237793738628]"))(t) // as stored for a plan with only Old in production
	for range 2 {
		if got := must(doc.Seen(text))(t).NewInProduction(notation.Parse(text)); !slices.Equal(got, []int{2}) {
			t.Errorf("got the nodes %v", got)
		}
	}
}
