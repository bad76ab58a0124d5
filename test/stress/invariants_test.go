package stress

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"werkbaum/internal/store"
)

// survivor is what the profile holds of a document in the end, deleted or not.
type survivor struct {
	listed   bool
	items    []string // of its text
	tokens   []string // the roots of its text and all its versions
	collided bool
	onDemand map[string]bool
}

func readSurvivors(t *testing.T, profile *store.Profile) map[string]survivor {
	listing, err := profile.ListChecked()
	if err != nil {
		t.Fatal(err)
	}
	token := func(text string, err error) string {
		token, items := tokensOf(text)
		doubled := len(slices.Compact(slices.Sorted(slices.Values(items)))) < len(items)
		if err != nil || doubled || text != "" && text != textOf(token, items) {
			t.Fatalf("a text is not whole: %v, root %q, items %q, %.300q", err, token, items, text)
		}
		return token
	}
	survivors := map[string]survivor{}
	for _, entry := range append(listing.Documents, listing.Deleted...) {
		doc, err := profile.Load(entry.ID)
		s := survivor{listed: !entry.Deleted(), tokens: []string{token(doc.Text, err)}, onDemand: map[string]bool{}}
		_, s.items = tokensOf(doc.Text)
		versions, err := profile.Versions(entry.ID)
		if err != nil {
			t.Fatal(err)
		}
		for _, version := range versions {
			kept := token(profile.VersionText(entry.ID, version.ID))
			s.tokens = append(s.tokens, kept)
			s.collided = s.collided || version.Reason == store.Overwritten
			s.onDemand[kept] = s.onDemand[kept] || version.Reason == store.OnDemand
		}
		survivors[entry.ID] = s
	}
	return survivors
}

// violations returns the first few breaches of each promise.
func violations(events []event, final map[string]survivor) (all []string) {
	for _, found := range [][]string{lostTexts(events, final), lostItems(events, final), secondHolders(events), unaskedReturns(events, final)} {
		all = append(all, found[:min(len(found), 5)]...)
	}
	return all
}

// lostItems expects the writers who edit anyway to keep all that does not collide.
func lostItems(events []event, final map[string]survivor) (found []string) {
	dropped := map[string]bool{}
	for _, e := range events {
		dropped[e.token] = dropped[e.token] || e.kind == dropping
	}
	for _, e := range events {
		if e.kind == added && !dropped[e.token] && !slices.Contains(final[e.doc].items, e.token) {
			found = append(found, fmt.Sprintf("%s: the item %s is not in the text", e.doc, e.token))
		}
	}
	return found
}

// lostTexts expects every confirmed root to survive, or an edit based on it.
// Nothing is erased in a run, so that goes for deleted documents too.
func lostTexts(events []event, final map[string]survivor) (found []string) {
	parents := map[string]string{}
	for _, e := range events {
		if e.kind == editing {
			parents[e.token] = e.parent
		}
	}
	safe := map[[2]string]bool{}
	for doc, s := range final {
		for _, token := range s.tokens {
			for ; token != "" && !safe[[2]string{doc, token}]; token = parents[token] {
				safe[[2]string{doc, token}] = true
			}
		}
	}
	for _, e := range events {
		if e.kind == confirmed && !safe[[2]string{e.doc, e.token}] || e.kind == versioned && !final[e.doc].onDemand[e.token] {
			found = append(found, fmt.Sprintf("%s: the %s text %s is lost", e.doc, e.kind, e.token))
		}
	}
	return found
}

func secondHolders(events []event) (found []string) {
	holders, holds, doomed := map[string]string{}, map[string]string{}, map[string]bool{}
	for i, e := range events {
		switch {
		case e.kind == held && !doomed[e.window]:
			if other := holders[e.doc]; other != "" {
				found = append(found, fmt.Sprintf("%s: at line %d both %s and %s hold it", e.doc, i+1, other, e.window))
			}
			holders[e.doc], holds[e.window] = e.window, e.doc
		case e.kind == leaving || e.kind == dying:
			doomed[e.window] = doomed[e.window] || e.kind == dying
			delete(holders, holds[e.window])
			delete(holds, e.window)
		}
	}
	return found
}

// span is from one line of the journal to another.
type span struct{ from, to int }

// spans pairs each beginning with the same window's next end for that document.
// Of those that never end, unfinished ones last until the window is dead.
func spans(events []event, begin, end eventKind, unfinished bool) map[string][]span {
	all := map[string][]span{}
	open := map[string]map[string]int{} // by window and document
	finish := func(window string, at int) {
		for doc, from := range open[window] {
			if unfinished {
				all[doc] = append(all[doc], span{from, at})
			}
		}
		delete(open, window)
	}
	for i, e := range events {
		from, begun := open[e.window][e.doc]
		switch {
		case e.kind == begin && (!begun || !unfinished):
			if open[e.window] == nil {
				open[e.window] = map[string]int{}
			}
			open[e.window][e.doc] = i
		case e.kind == end && begun:
			all[e.doc] = append(all[e.doc], span{from, i})
			delete(open[e.window], e.doc)
		case e.kind == dead:
			finish(e.window, i)
		}
	}
	for window := range open {
		finish(window, math.MaxInt)
	}
	return all
}

// unaskedReturns expects a request between a deletion and any later listing of the document.
func unaskedReturns(events []event, final map[string]survivor) (found []string) {
	deletions, requests := spans(events, deleting, deleted, false), spans(events, reviving, revived, true)
	listings := spans(events, looking, seenListed, false)
	for doc, s := range final {
		if s.listed {
			listings[doc] = append(listings[doc], span{len(events), len(events)})
		}
		for _, listing := range listings[doc] {
			latest := -1
			for _, deletion := range deletions[doc] {
				if deletion.to < listing.from {
					latest = max(latest, deletion.from)
				}
			}
			asked := func(request span) bool { return request.to > latest && request.from < listing.to }
			if latest >= 0 && !slices.ContainsFunc(requests[doc], asked) {
				found = append(found, fmt.Sprintf("%s: deleted at line %d, and back unasked at line %d", doc, latest+1, listing.to+1))
			}
		}
	}
	return found
}
