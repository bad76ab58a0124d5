package phrase_test

import (
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
)

func TestEveryStatusHasANameOfItsOwn(t *testing.T) {
	taken := map[string]bool{}
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		name := phrase.StatusName(status)
		if taken[name] || strings.HasPrefix(name, "status.") {
			t.Errorf("%v is called %q", status, name)
		}
		taken[name] = true
	}
}
