package buffer

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/plain"
)

// marked makes a buffer from a text with ‸ for the caret and ⟨ for the anchor.
func marked(text string) *Buffer {
	caret := strings.Index(strings.Replace(text, "⟨", "", 1), "‸")
	anchor := strings.Index(strings.Replace(text, "‸", "", 1), "⟨")
	if anchor < 0 {
		anchor = caret
	}
	b := New(strings.NewReplacer("‸", "", "⟨", "").Replace(text), nil)
	b.Select(Selection{anchor, caret})
	return b
}

func shown(b *Buffer) string {
	s := b.Selection()
	marks := []plain.Edit{{Start: s.Caret, End: s.Caret, Text: "‸"}}
	if !s.Empty() {
		marks = append(marks, plain.Edit{Start: s.Anchor, End: s.Anchor, Text: "⟨"})
		slices.SortFunc(marks, func(a, b plain.Edit) int { return a.Start - b.Start })
	}
	return plain.Apply(b.String(), marks)
}

func expect(t *testing.T, b *Buffer, want string) {
	t.Helper()
	if got := shown(b); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func typeIn(t *testing.T, b *Buffer, text string) {
	t.Helper()
	for _, r := range text {
		must(t, b.Type(string(r)))
	}
}

func TestMotions(t *testing.T) {
	tests := []struct {
		motion     Motion
		text, want string
	}{
		{(*Snapshot).NextChar, "‸e\u0301x", "e\u0301‸x"},
		{(*Snapshot).NextChar, "a‸\r\nb", "a\r\n‸b"},
		{(*Snapshot).NextChar, "‸👩‍👩‍👧x", "👩‍👩‍👧‸x"},
		{(*Snapshot).NextChar, "a‸", "a‸"},
		{(*Snapshot).PrevChar, "a\r\n‸b", "a‸\r\nb"},
		{(*Snapshot).PrevChar, "🇩🇪🇫🇷‸", "🇩🇪‸🇫🇷"},
		{(*Snapshot).PrevChar, "किताब कि‸", "किताब ‸कि"},
		{(*Snapshot).PrevChar, "‸a", "‸a"},
		{(*Snapshot).NextWord, "‸  Größe_2 b", "  Größe_2‸ b"},
		{(*Snapshot).NextWord, "a‸ :#b", "a :#‸b"},
		{(*Snapshot).NextWord, "a‸  \nb", "a  ‸\nb"},
		{(*Snapshot).NextWord, "a‸\nb", "a\n‸b"},
		{(*Snapshot).PrevWord, "one two  ‸", "one ‸two  "},
		{(*Snapshot).PrevWord, "one\n  ‸two", "one\n‸  two"},
		{(*Snapshot).PrevWord, "one\r\n‸two", "one‸\r\ntwo"},
		{(*Snapshot).PrevWord, "  ‸a", "‸  a"},
		{(*Snapshot).Home, "a\n \t- b‸", "a\n \t‸- b"},
		{(*Snapshot).Home, "a\n \t‸- b", "a\n‸ \t- b"},
		{(*Snapshot).End, "‸a\r\nb", "a‸\r\nb"},
	}
	for _, test := range tests {
		b := marked(test.text)
		b.Move(test.motion, false)
		expect(t, b, test.want)
	}
}

func TestNewLinesTakeTheDocumentsEnd(t *testing.T) {
	for text, want := range map[string]string{
		"‸":         "1\n2\n3\n‸",
		"a\r\n‸b\n": "a\r\n1\r\n2\r\n3\r\n‸b\n",
		"a\r⟨b‸":    "a\r1\r2\r3\r‸",
	} {
		b := marked(text)
		must(t, b.Insert("1\n2\r\n3\r"))
		expect(t, b, want)
	}
}

func TestUndoGoesByWords(t *testing.T) {
	b := marked("⟨old‸")
	typeIn(t, b, "one two  three")
	for range 7 {
		must(t, b.Delete((*Snapshot).PrevChar))
	}
	steps := []string{"one two‸", "one two  three‸", "one two  ‸", "one ‸", "⟨old‸"}
	for _, want := range steps[1:] {
		must(t, b.Undo())
		expect(t, b, want)
	}
	for _, want := range slices.Backward(steps[:len(steps)-1]) {
		must(t, b.Redo())
		expect(t, b, want)
	}
}

func TestMovingTheCaretEndsAStep(t *testing.T) {
	b := marked("‸")
	typeIn(t, b, "ab")
	b.MoveTo(2, false)
	typeIn(t, b, "cd")
	must(t, b.Undo())
	expect(t, b, "ab‸")
	typeIn(t, b, "x")
	if b.CanRedo() {
		t.Error("a new edit left something to redo")
	}
}

func TestAnEditThatChangesNothingIsNoStep(t *testing.T) {
	b := marked("‸same")
	b.Observe(func(Change) { t.Error("an observer was called") })
	must(t, b.Delete((*Snapshot).PrevChar))
	must(t, b.ReplaceAll("same"))
	if b.CanUndo() {
		t.Error("there is a step to undo")
	}
}

func TestTheGateRefusesWhatCannotBeADocument(t *testing.T) {
	full := strings.Repeat("\n", plain.MaxLines)
	tests := []struct {
		text string
		edit plain.Edit
		want error
	}{
		{"a", plain.Edit{Text: strings.Repeat("x", plain.MaxBytes)}, plain.ErrTooLarge},
		{full, plain.Edit{Text: "\r"}, nil},
		{full, plain.Edit{Text: "\n"}, plain.ErrTooManyLines},
		{full, plain.Edit{Start: len(full), End: len(full), Text: "x"}, plain.ErrTooManyLines},
		{full + "\n\n", plain.Edit{End: 1}, nil},
		{"a", plain.Edit{Text: "\xff"}, plain.ErrNotUTF8},
		{"a", plain.Edit{Text: "\x00"}, plain.ErrNotUTF8},
		{"ä", plain.Edit{End: 1}, ErrBadEdit},
		{"a", plain.Edit{End: 2}, ErrBadEdit},
	}
	for i, test := range tests {
		b := New(test.text, nil)
		err := b.Apply([]plain.Edit{test.edit}, At(0))
		if !errors.Is(err, test.want) || (b.String() == test.text) != (err != nil) || b.CanUndo() != (err == nil) {
			t.Errorf("case %d: error %v, want %v and a change only without one", i, err, test.want)
		}
	}
}

func TestFind(t *testing.T) {
	tests := []struct {
		query Query
		text  string
		want  []int
	}{
		{Query{Text: "äb"}, "ÄB äb", []int{0, 4}},
		{Query{Text: "äb", MatchCase: true}, "ÄB äb", []int{4}},
		{Query{Text: "aa"}, "aaaaa", []int{0, 2}},
		{Query{Text: "x"}, "İ\u212Ax", []int{5}},
		{Query{Text: "ΟΣ"}, "ος", []int{0}},
		{Query{}, "a", nil},
		{pattern(t, `^ä\w$`), "ÄB\r\nxäb\räb", []int{0, 10}},
		{pattern(t, `a\s*b`), "a\nb a b", []int{4}},
		{pattern(t, `x*`), "axxa", []int{1}},
	}
	for _, test := range tests {
		if got := slices.Sorted(maps.Keys(maps.Collect(test.query.Find(test.text)))); !slices.Equal(got, test.want) {
			t.Errorf("%v in %q: %v, want %v", test.query, test.text, got, test.want)
		}
	}
}

func TestReplacingAllMatchesIsOneStep(t *testing.T) {
	for _, count := range []int{0, 3, maxSeparateEdits + 7} {
		text := strings.Repeat("a Cat,", count) + "end"
		b := New(text, nil)
		replaced, err := b.ReplaceMatches(Query{Text: "cat"}, "cat cat")
		if want := strings.Repeat("a cat cat,", count) + "end"; err != nil || replaced != count || b.String() != want {
			t.Errorf("%d matches: replaced %d, error %v", count, replaced, err)
		}
		if must(t, b.Undo()); b.String() != text {
			t.Errorf("%d matches: one undo did not restore the text", count)
		}
	}
}

func TestUndoPassesAWordTypedOverItself(t *testing.T) {
	b := marked("‸")
	typeIn(t, b, "ab")
	b.Select(Selection{0, 2})
	typeIn(t, b, "ab")
	must(t, b.Undo())
	expect(t, b, "‸")
}

func TestLineCommands(t *testing.T) {
	tests := []struct {
		command    func(*Buffer) error
		text, want string
	}{
		{(*Buffer).DuplicateLines, "a\r\nb‸c", "a\r\nbc\r\nb‸c"},
		{(*Buffer).DuplicateLines, "⟨a\nb\n‸c", "a\nb\n⟨a\nb\n‸c"},
		{(*Buffer).DeleteLines, "a\nb‸b\ncc\n", "a\nc‸c\n"},
		{(*Buffer).DeleteLines, "aa\r\nb‸b", "a‸a"},
		{(*Buffer).DeleteLines, "⟨a\nb‸", "‸"},
	}
	for _, test := range tests {
		b := marked(test.text)
		must(t, test.command(b))
		expect(t, b, test.want)
	}
}

func pattern(t *testing.T, text string) Query {
	t.Helper()
	query, err := Query{Text: text}.AsPattern()
	must(t, err)
	return query
}

func TestReplacingWithGroups(t *testing.T) {
	b := New("a @anna\r\nb @ben", nil)
	if count, err := b.ReplaceMatches(pattern(t, `@(\w+)$`), "&$1_was $$1"); count != 2 || err != nil || b.String() != "a &anna_was $1\r\nb &ben_was $1" {
		t.Errorf("%d matches, error %v, text %q", count, err, b.String())
	}
	b = marked("ab ⟨ab‸")
	if replaced, _ := b.ReplaceSelectedMatch(pattern(t, `^ab`), "x"); replaced {
		t.Error("the selection is taken for the start of a line")
	}
	if _, err := b.ReplaceSelectedMatch(pattern(t, `(a)(b)`), "$2$1"); err != nil {
		t.Error(err)
	}
	expect(t, b, "ab ba‸")
	if query, err := (Query{Text: "("}).AsPattern(); err == nil || query.Text != "" {
		t.Errorf("a broken expression gives %v, %v", query, err)
	}
}
