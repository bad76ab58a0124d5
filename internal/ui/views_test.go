package ui

import (
	"slices"
	"testing"

	"werkbaum/internal/view"
)

func TestANewViewNeedsNoChangeOfTheMenu(t *testing.T) {
	all := slices.Repeat(view.All(), 2)
	rows := views{}.switches(all)
	if len(rows) != len(all) {
		t.Fatalf("%d rows for %d views", len(rows), len(all))
	}
	if fourth, sixth := rows[3].Keys, rows[5].Keys; len(fourth) != 1 || fourth[0] != ctrl("8") || len(sixth) != 0 {
		t.Errorf("the fourth view has the keys %v, and the sixth %v", fourth, sixth)
	}
}
