package phrase_test

import (
	"strings"
	"testing"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

func TestChangesAreGroupedSentences(t *testing.T) {
	before := notation.Parse("Garden\n  - [ ] Fence (S) @ann\n  - [ ] Lawn (S)\n  - [x] Pond (S) &wet\n  - Shed (S)\n  - Gnome (S)\n")
	after := notation.Parse("Garden\n  - [x] Fence (S) @bo @cy\n    - Hedge (XS)\n  - [~] Lawn (S)\n  + [~] Pond (S)\n  - [-] Shed (S)\n")
	d := change.Compare(before, after)
	var got strings.Builder
	for _, section := range phrase.Sections(d) {
		got.WriteString("\n" + section.Group.Title() + ":")
		for _, c := range section.Changes {
			got.WriteString(" " + phrase.Sentence(d, c))
		}
	}
	days, progress := phrase.Movement(plan.Work{Days: 8, DaysLeft: 6}, plan.Work{Days: 8, DaysLeft: 4.5})
	got.WriteString("\n" + phrase.Summary(d) + "\n" + days + " " + progress)
	const want = `
Finished: “Fence” is finished.
Started: “Lawn” was started.
Added: “Hedge” was added under “Fence”.
Dropped: “Shed” was discarded. “Gnome” was removed from “Garden”.
Reassigned: “Fence” went from @ann to @bo, @cy.
Other changes: “Pond”: status changed from Done to In progress. “Pond”: keywords &wet removed. “Pond” is now an optional extra.
1 finished · 1 started · 1 added · 2 dropped · 1 reassigned · 1 changed
Days of work left went from 6 to 4.5. Progress went from 25% to 44%.`
	if got.String() != want {
		t.Errorf("got%s\nwant%s", &got, want)
	}
}
