package ui

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
)

func TestReadingsDoNotPileUpBehindABusyUIThread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		posted := make(chan func(), 9)
		var shown []string
		show := func(r reading, done func()) {
			shown = append(shown, r.plan.Tree.Title())
			posted <- done
		}
		r := startReader(clockwork.NewRealClock(), func(f func()) { posted <- f }, show, nil)
		defer r.stop()
		for _, text := range []string{"R", "Ro", "Roo", "Roof"} {
			r.read("plan", "", buffer.NewSnapshot(text), nil, nil)
			synctest.Wait()
		}
		for len(posted) > 0 {
			(<-posted)()
			synctest.Wait()
		}
		if !slices.Equal(shown, []string{"R", "Roof"}) {
			t.Errorf("shown: %q", shown)
		}
	})
}
