package library

import (
	"slices"
	"testing"

	"werkbaum/internal/notation"
)

func TestNewInProduction(t *testing.T) {
	for _, test := range []struct {
		name, then, now string
		want            []int
	}{
		{"lines move", "P\n  - [^] A\n  - [^] B", "P\n  - C\n  - [^] B\n  - [^] A", nil},
		{"done is not production", "P\n  - A", "P\n  - [x] A", nil},
		{"a new node", "P", "P\n  - [^] A", []int{1}},
		{"reworded, with an id", "P\n  - [^] A #a", "Q\n  - [^] B #a", nil},
		{"given an id", "P\n  - [^] A", "P\n  - [^] A #a", nil},
		{"a namesake", "P\n  - A\n    - [^] T\n  - B\n    - T", "P\n  - A\n    - [^] T\n  - B\n    - [^] T", []int{4}},
	} {
		t.Run(test.name, func(t *testing.T) {
			seen := &Seen{tree: notation.Parse(test.then)}
			if got := seen.NewInProduction(notation.Parse(test.now)); !slices.Equal(got, test.want) {
				t.Errorf("got the nodes %v, want %v", got, test.want)
			}
		})
	}
}
