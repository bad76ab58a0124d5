package outline_test

import (
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

func TestBelowLine(t *testing.T) {
	tree := notation.Parse("A\n  - B\n  - \n  - C\n\n")
	end := outline.Position{Place: outline.Into, Node: notation.None}
	for line, want := range []outline.Position{end, {Place: outline.Into}, {Place: outline.Into, Node: 1}, {Place: outline.After, Node: 1}, {Place: outline.Into, Node: 2}, end, end} {
		if got := outline.BelowLine(tree, line); got != want {
			t.Errorf("line %d: got %v, want %v", line, got, want)
		}
	}
}
