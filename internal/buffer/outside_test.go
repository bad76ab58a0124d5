package buffer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"werkbaum/internal/plain"
)

func TestFollowKeepsTheCaretsPlace(t *testing.T) {
	tests := []struct{ text, want string }{
		{"a\nb‸c\nd\n", "new\na\nb‸c\nd\nmore\n"},
		{"a\n‸b\n", "a\nnew\n‸b\n"},
		{"- a\n‸- b\n", "- a\n- c\n‸- b\n"},
		{"a\nb‸", "a\nb‸\nc"},
		{"a\nb‸", "a\nb‸\nc\n"},
		{"a\nb‸b\nc\n", "a\n‸c\n"},
		{"one\ntw‸o\nthree\n", "  one\n  tw‸o\n  three\n"},
		{"one\ntw‸o\n", "one\r\ntw‸o\r\n"},
		{"[ ] ⟨task‸ (S)\n", "[x] ⟨task‸ (S)\n"},
	}
	for _, test := range tests {
		b := marked(test.text)
		b.Follow(marked(test.want).String())
		expect(t, b, test.want)
		if b.CanUndo() {
			t.Errorf("%q: following is an undo step", test.text)
		}
	}
}

func TestDiffLeadsToTheOtherText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := texts().Draw(t, "before")
		after := plain.Apply(before, drawEdits(t, before))
		if edits := Diff(before, after); !NewSnapshot(before).fits(edits) || plain.Apply(before, edits) != after {
			t.Fatalf("edits %v", edits)
		}
	})
}

func TestUndoAfterForeignEdits(t *testing.T) {
	b := marked("one‸\ntwo\n")
	typeIn(t, b, " mine")
	b.Follow(plain.Apply(b.String(), []plain.Edit{{Start: 0, End: 9, Text: "top\none mine\n"}, {Start: 9, End: 13, Text: "two theirs\n"}}))
	typeIn(t, b, "!")
	expect(t, b, "top\none mine!‸\ntwo theirs\n")
	must(t, b.Undo())
	expect(t, b, "top\none ‸\ntwo theirs\n")
	b.Follow("one \ntwo theirs\n")
	must(t, b.Redo())
	expect(t, b, "one mine!‸\ntwo theirs\n")
}

func TestAStepThatOthersTouchedIsSkipped(t *testing.T) {
	b := marked("one‸\ntwo words\nthree\n")
	typeIn(t, b, "!")
	b.Select(Selection{5, 9})
	must(t, b.Insert(""))
	b.Follow(plain.Apply(b.String(), []plain.Edit{{Start: 5, End: 11}}))
	must(t, b.Undo())
	expect(t, b, "one‸\nthree\n")
}

// Both sides add, move and delete numbered lines. Whatever is undone, lines
// stay whole, and what the other side did stays done.
func TestUndoNeverUndoesOrGarblesForeignLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := New("<base 0>\n<base 1>\n<base 2>\n", nil)
		var added, removed []string
		for i := range rapid.IntRange(1, 30).Draw(t, "steps") {
			text := b.Snapshot()
			line := rapid.IntRange(0, text.LineCount()-1).Draw(t, "line")
			start, end := text.LineStart(line), text.LineStart(line+1)
			switch old := text.Slice(start, end); rapid.IntRange(0, 6).Draw(t, "action") {
			case 0:
				must(t, b.ApplyInPlace([]plain.Edit{{Start: start, End: start, Text: fmt.Sprintf("<own %d>\n", i)}}))
			case 1:
				must(t, b.ApplyInPlace([]plain.Edit{{Text: old}, {Start: start, End: end}}))
			case 2:
				must(t, b.Undo())
			case 3:
				must(t, b.Redo())
			case 4, 5:
				added = append(added, fmt.Sprintf("<foreign %d>\n", i))
				b.Follow(plain.Apply(b.String(), []plain.Edit{{Start: start, End: start, Text: added[len(added)-1]}}))
			case 6:
				removed = append(removed, old)
				b.Follow(plain.Apply(b.String(), []plain.Edit{{Start: start, End: end}}))
			}
		}
		for b.CanUndo() {
			must(t, b.Undo())
		}
		lines := slices.Collect(strings.Lines(b.String()))
		for i, line := range lines {
			if strings.Count(line, "<") != 1 || !strings.HasSuffix(line, ">\n") || slices.Contains(removed, line) || slices.Index(lines, line) != i {
				t.Fatalf("line %q in %q", line, lines)
			}
		}
		for _, line := range append(added, "<base 0>\n", "<base 1>\n", "<base 2>\n") {
			if !slices.Contains(removed, line) && !slices.Contains(lines, line) {
				t.Fatalf("%q is lost from %q", line, lines)
			}
		}
	})
}
