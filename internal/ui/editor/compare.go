package editor

import (
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// contextLines is how many unchanged lines are shown on each side of a change.
const contextLines = 3

// comparison is a line diff as a text, with a row for each of its lines.
type comparison struct {
	text   string
	rows   []row
	digits int // of the highest line number
}

// side is how far one of two compared texts has been read.
type side struct {
	number int
	state  notation.State
}

// take reads a line, and returns its row.
func (s *side) take(kind rowKind, line string) row {
	s.number++
	r := row{kind: kind, number: s.number, state: s.state}
	s.state = s.state.Next(strings.TrimSuffix(line, "\n"))
	return r
}

type comparer struct {
	before, after side
	text          strings.Builder
	rows          []row
}

// compare ignores the kind of line ends. The result is empty if nothing else differs.
func compare(before, after string) comparison {
	before, after = withPlainEnds(before), withPlainEnds(after)
	if before == after {
		return comparison{}
	}
	var c comparer
	done := 0
	for _, edit := range linediff.Edits(before, after) {
		c.unchanged(before[done:edit.Start], true)
		c.changed(&c.before, removed, before[edit.Start:edit.End])
		c.changed(&c.after, added, edit.Text)
		done = edit.End
	}
	c.unchanged(before[done:], false)
	return comparison{strings.TrimSuffix(c.text.String(), "\n"), c.rows, len(strconv.Itoa(max(c.before.number, c.after.number)))}
}

// withPlainEnds ends every line, the last too, in LF.
func withPlainEnds(text string) string {
	text = plain.WithLF(text)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

func (c *comparer) add(r row, line string) {
	c.rows = append(c.rows, r)
	c.text.WriteString(line)
}

func (c *comparer) changed(s *side, kind rowKind, lines string) {
	for line := range strings.Lines(lines) {
		c.add(s.take(kind, line), line)
	}
}

// unchanged adds the lines that are near a change, and one row for those between.
func (c *comparer) unchanged(text string, changeFollows bool) {
	lines := slices.Collect(strings.Lines(text))
	from, to := 0, len(lines) // what is left out
	if len(c.rows) > 0 {
		from += contextLines
	}
	if changeFollows {
		to -= contextLines
	}
	for i, line := range lines {
		c.before.take(ordinary, line)
		switch r := c.after.take(ordinary, line); {
		case i < from || i >= to || to-from == 1:
			c.add(r, line)
		case i == from:
			c.add(row{kind: elided}, i18n.N("editor.unchanged_lines", to-from)+"\n")
		}
	}
}
