package buffer

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"werkbaum/internal/plain"
)

// Query is a text to look for.
type Query struct {
	Text      string
	MatchCase bool
}

// Find yields the offsets at which the query's text starts, in order and not
// overlapping. Every match is as long as that text.
func (q Query) Find(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		if q.Text == "" {
			return
		}
		within, wanted := q.comparable(text), q.comparable(q.Text)
		for at := 0; ; at += len(wanted) {
			skipped := strings.Index(within[at:], wanted)
			if at += skipped; skipped < 0 || !yield(at) {
				return
			}
		}
	}
}

// Matches reports whether text as a whole is a match.
func (q Query) Matches(text string) bool {
	return q.Text != "" && len(text) == len(q.Text) && q.comparable(text) == q.comparable(q.Text)
}

func (q Query) comparable(text string) string {
	if q.MatchCase {
		return text
	}
	return strings.Map(foldInPlace, text)
}

// foldInPlace gives both cases of a letter one form of the same length in
// bytes, so that offsets in the folded text are offsets in the text.
func foldInPlace(r rune) rune {
	if folded := unicode.ToLower(unicode.ToUpper(r)); utf8.RuneLen(folded) == utf8.RuneLen(r) {
		return folded
	}
	return r
}

// maxSeparateEdits is the most matches that are replaced one by one. More
// become one edit, which takes no memory per match.
const maxSeparateEdits = 50_000

// ReplaceMatches replaces every match as one undo step, and returns their number.
func (b *Buffer) ReplaceMatches(query Query, replacement string) (int, error) {
	text, replacement := b.String(), b.withOwnBreaks(replacement)
	var edits []plain.Edit
	var rest strings.Builder // the text from the end of the separate edits to done
	count, done := 0, 0
	for start := range query.Find(text) {
		if count++; count <= maxSeparateEdits {
			edits = append(edits, plain.Edit{Start: start, End: start + len(query.Text), Text: replacement})
		} else {
			rest.WriteString(text[done:start])
			rest.WriteString(replacement)
		}
		if done = start + len(query.Text); rest.Len() > plain.MaxBytes {
			return 0, plain.ErrTooLarge
		}
	}
	if count > maxSeparateEdits {
		edits = append(edits, plain.Edit{Start: edits[len(edits)-1].End, End: done, Text: rest.String()})
	}
	if err := b.ApplyInPlace(edits); err != nil {
		return 0, err
	}
	return count, nil
}
