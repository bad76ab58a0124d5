package library_test

import (
	"errors"
	"testing"

	"werkbaum/internal/library"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestANameFindsItsNewestVersionInAnyCaseOfLetters(t *testing.T) {
	lib := library.New(storetest.New(t, store.Options{}))
	doc := must(lib.Create("Plan", "Now"))(t)
	for _, version := range [][2]string{{"First", "Week 12"}, {"Second", "Week 12"}, {"Third", ""}} {
		must(lib.Profile().AddNamedVersion(doc.ID, version[0], version[1]))(t)
	}
	past := must(doc.Past(t.Context()))(t)
	if found := must(past.Find(t.Context(), "week 12"))(t); found.Text != "Second" {
		t.Errorf("found %q", found.Text)
	}
	if _, err := past.Find(t.Context(), ""); !errors.Is(err, library.ErrNoEarlier) {
		t.Errorf("the empty name: %v", err)
	}
}
