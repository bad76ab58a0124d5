package editor

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"werkbaum/internal/buffer"
)

// Warning marks a line, counted from 1, and tells why.
type Warning struct {
	Line    int
	Message string
}

// warnings are sorted by line.
type warnings []Warning

// set tells whether anything changed.
func (w *warnings) set(all []Warning) bool {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
	changed := !slices.Equal(*w, all)
	*w = all
	return changed
}

// from returns the warnings of a line and those below it.
func (w warnings) from(line int) warnings {
	return w[sort.Search(len(w), func(i int) bool { return w[i].Line >= line }):]
}

// follow moves the marks below a change along, until the parser has caught up.
func (w warnings) follow(change buffer.Change) {
	grown := change.After.LineCount() - change.Before.LineCount()
	if grown == 0 {
		return
	}
	start := change.Edits[0].Start
	first := change.Before.LineAt(start) + 1
	below := w.from(first + 1)
	if start == change.Before.LineStart(first-1) {
		below = w.from(first)
	}
	for i := range below {
		below[i].Line = max(first, below[i].Line+grown)
	}
}

// dress gives a folded line the warnings of what it hides, too.
func (e *Editor) dress(line int, r *row) {
	const most = 3
	if _, found := slices.BinarySearch(e.arrived, e.area.text().LineStart(line)); found {
		r.kind = arrived
	}
	var messages []string
	for _, warning := range e.warnings.from(line + 1) {
		if warning.Line > line+1+r.hidden || len(messages) == most {
			break
		}
		r.kind, messages = warned, append(messages, warning.Message)
	}
	r.note = strings.Join(messages, "\n")
	if e.tree != nil && e.area.pointer.overMargin {
		_, r.foldable = foldAt(e.tree, e.area.text().LineCount(), line)
	}
}
