package buffer

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Query is a text to look for.
type Query struct {
	Text      string
	MatchCase bool

	pattern *regexp.Regexp // set if Text is a regular expression
}

// AsPattern reads the query's text as a regular expression in RE2's syntax. It
// is matched with each line on its own. After an error the query finds nothing.
func (q Query) AsPattern() (Query, error) {
	flags := "(?i)"
	if q.MatchCase {
		flags = ""
	}
	pattern, err := regexp.Compile(flags + q.Text)
	if q.pattern = pattern; err != nil {
		return Query{}, err
	}
	return q, nil
}

// match is a place where a query is found.
type match struct {
	start, end int
	line       string // for a pattern, the line that groups counts in
	groups     []int
}

// Find yields the start and end of each match, in order and not overlapping. None is empty.
func (q Query) Find(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for found := range q.matches(text) {
			if !yield(found.start, found.end) {
				return
			}
		}
	}
}

func (q Query) matches(text string) iter.Seq[match] {
	return func(yield func(match) bool) {
		switch {
		case q.Text == "":
		case q.pattern != nil:
			q.matchLines(text, yield)
		default:
			within, wanted := q.comparable(text), q.comparable(q.Text)
			for at := 0; ; at += len(wanted) {
				skipped := strings.Index(within[at:], wanted)
				if at += skipped; skipped < 0 || !yield(match{start: at, end: at + len(wanted)}) {
					return
				}
			}
		}
	}
}

func (q Query) matchLines(text string, yield func(match) bool) {
	for start := 0; start < len(text); {
		end, next := notation.LineEnd(text, start)
		line := text[start:end]
		for _, groups := range q.pattern.FindAllStringSubmatchIndex(line, -1) {
			if groups[0] < groups[1] && !yield(match{start + groups[0], start + groups[1], line, groups}) {
				return
			}
		}
		start = next
	}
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

var groupNumber = regexp.MustCompile(`\$\$|\$\d+`)

// replacer returns what a match is replaced with. For a pattern, $1 stands for its first group.
func (q Query) replacer(replacement string) func(match) string {
	if q.pattern == nil {
		return func(match) string { return replacement }
	}
	// Go would read "$1st" as a group of that name, and put nothing in its place.
	template := groupNumber.ReplaceAllStringFunc(replacement, func(group string) string {
		if group == "$$" {
			return group
		}
		return "${" + group[1:] + "}"
	})
	return func(found match) string {
		return string(q.pattern.ExpandString(nil, template, found.line, found.groups))
	}
}

func (b *Buffer) selectedMatch(query Query) (match, bool) {
	start, end := b.selection.Range()
	from, to := start, end
	if query.pattern != nil { // what stands around it may matter
		from, to = b.text.LineStart(b.text.LineAt(start)), b.text.End(start)
	}
	for found := range query.matches(b.text.Slice(from, to)) {
		if from+found.start >= start {
			return found, from+found.start == start && from+found.end == end
		}
	}
	return match{}, false
}

// SelectsMatch reports whether the selection is exactly a match.
func (b *Buffer) SelectsMatch(query Query) bool {
	_, selected := b.selectedMatch(query)
	return selected
}

// ReplaceSelectedMatch replaces the selection if that is a match.
func (b *Buffer) ReplaceSelectedMatch(query Query, replacement string) (replaced bool, err error) {
	found, selected := b.selectedMatch(query)
	if !selected {
		return false, nil
	}
	err = b.Insert(query.replacer(replacement)(found))
	return err == nil, err
}

// maxSeparateEdits is the most matches that are replaced one by one. More
// become one edit, which takes no memory per match.
const maxSeparateEdits = 50_000

// ReplaceMatches replaces every match as one undo step, and returns their number.
func (b *Buffer) ReplaceMatches(query Query, replacement string) (int, error) {
	text, replace := b.String(), query.replacer(b.withOwnBreaks(replacement))
	var edits []plain.Edit
	var rest strings.Builder // the text from the end of the separate edits to done
	count, done, written := 0, 0, 0
	for found := range query.matches(text) {
		with := replace(found)
		if count++; count <= maxSeparateEdits {
			edits = append(edits, plain.Edit{Start: found.start, End: found.end, Text: with})
		} else {
			rest.WriteString(text[done:found.start])
			rest.WriteString(with)
		}
		if done, written = found.end, written+len(with); written > plain.MaxBytes {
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
