package phrase

import (
	"testing"

	"werkbaum/internal/filter"
	"werkbaum/internal/notation"
)

func TestAFilterIsNamedWithoutItsSpellings(t *testing.T) {
	terms := filter.Filter{filter.HideFinished, {Kind: filter.Person, Text: "ben"}, {Kind: filter.In, Text: "line:2"}, {Kind: filter.In, Text: "#wifi", Not: true}}
	got := FilterName(terms, notation.Parse("Move\n  - IT\n    - #wifi: Wi-Fi\n"))
	if want := "Finished hidden · @ben · IT · Not: Wi-Fi"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
