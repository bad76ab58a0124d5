package change_test

import (
	"testing"

	"werkbaum/internal/change"
)

func TestDaysAndDatesMergeAsFieldsOfTheirOwn(t *testing.T) {
	for _, test := range []struct {
		base, ours, theirs, want string
		conflicts                int
	}{
		{"- A @bo/", "- A @bo &due.2027-03-31/", "- A @bo &days.3/", "- A @bo &days.3 &due.2027-03-31/", 0},
		{"- A &k &days.1/", "- A &k &days.2/", "- A &j &days.1 &start.2027-03-01/", "- A &j &days.2 &start.2027-03-01/", 0},
		{"- A &days.1 &k/", "- A &k/", "- A &days.1 &k &j/", "- A &k &j/", 0},
		{"- A/", "- A &due.1.3.2027/", "- A &due.2027-03-01 &k/", "- A &due.1.3.2027 &k/", 0},
		{"- A/", "- A &due.2027-03-01/", "- A &days.2 &due.2027-04-01/", "- A &days.2 &due.2027-03-01/", 1},
	} {
		merged := change.Merge(lines(test.base), lines(test.ours), lines(test.theirs))
		if got := merged.Text(change.Ours); got != lines(test.want) || len(merged.Conflicts) != test.conflicts {
			t.Errorf("got %q with %+v, want %q", got, merged.Conflicts, lines(test.want))
		}
	}
}
