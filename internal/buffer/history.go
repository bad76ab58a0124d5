package buffer

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"werkbaum/internal/plain"
)

// The oldest steps are forgotten beyond these bounds.
const (
	maxSteps        = 10_000
	maxHistoryBytes = 2 * plain.MaxBytes
	editOverhead    = 32
)

// step is one thing to undo or redo: edits for the text as it is when the step
// is on top, and the selections before and after making them.
type step struct {
	edits    []plain.Edit
	from, to Selection
}

func (s step) bytes() int {
	total := 0
	for _, edit := range s.edits {
		total += editOverhead + len(edit.Text)
	}
	return total
}

// stack holds steps, the next one last.
type stack struct {
	steps []step
	bytes int
}

func (s *stack) push(next step) {
	s.steps, s.bytes = append(s.steps, next), s.bytes+next.bytes()
	for len(s.steps) > maxSteps || s.bytes > maxHistoryBytes && len(s.steps) > 1 {
		s.bytes -= s.steps[0].bytes()
		s.steps[0], s.steps = step{}, s.steps[1:]
	}
}

func (s *stack) clone() (copied stack) {
	for _, next := range s.steps {
		next.edits = slices.Clone(next.edits)
		copied.push(next)
	}
	return copied
}

func (s *stack) top() step { return s.steps[len(s.steps)-1] }

func (s *stack) pop() {
	s.bytes -= s.top().bytes()
	s.steps = slices.Delete(s.steps, len(s.steps)-1, len(s.steps))
}

// stepKind tells which changes may share a step.
type stepKind int

const (
	single stepKind = iota
	typing
	deleting
)

type history struct {
	undo, redo stack
	// open is the kind of change that may still join the top undo step.
	open stepKind
	// afterSpace tells that the last change of that kind was of a space.
	afterSpace bool
}

func (h *history) closeGroup() { h.open = single }

// add records the step that undoes a change; typed is the text that it put in.
func (h *history) add(next step, kind stepKind, typed string) {
	h.redo = stack{}
	changed := typed
	if kind == deleting {
		changed = next.edits[0].Text
	}
	first, size := utf8.DecodeRuneInString(changed)
	space := unicode.IsSpace(first)
	if cluster, _ := FirstCluster(changed); kind == deleting && len(changed) > max(size, len(cluster)) {
		kind = single // a whole word went at once
	}
	if kind != single && kind == h.open && (space || !h.afterSpace) {
		if both, ok := joined(h.undo.top(), next); ok {
			h.undo.pop()
			next = both
		}
	}
	h.undo.push(next)
	h.open, h.afterSpace = kind, space
}

// joined returns one step that undoes two neighbouring changes.
func joined(earlier, later step) (step, bool) {
	first, second := earlier.edits[0], later.edits[0]
	switch deleted := second.Start == second.End; {
	case second.Text == "" && second.Start == first.End: // typed on
		first.End = second.End
	case deleted && second.Start == first.Start: // deleted forwards
		first.Text += second.Text
	case deleted && second.Start+len(second.Text) == first.Start: // backwards
		first = plain.Edit{Start: second.Start, End: second.End, Text: second.Text + first.Text}
	default:
		return step{}, false
	}
	return step{edits: []plain.Edit{first}, from: later.from, to: earlier.to}, true
}

// TakeOver goes on where the user left another buffer: with its selection and,
// if it has the same text, with its steps to undo and redo.
func (b *Buffer) TakeOver(from *Buffer) {
	if b.String() == from.String() {
		b.history = history{undo: from.history.undo.clone(), redo: from.history.redo.clone()}
	}
	b.Select(from.selection)
}

// CanUndo reports whether there is a step to undo.
func (b *Buffer) CanUndo() bool { return len(b.history.undo.steps) > 0 }

// CanRedo reports whether there is a step to redo.
func (b *Buffer) CanRedo() bool { return len(b.history.redo.steps) > 0 }

// Undo takes back the user's latest step, if there is one. It passes the gate.
func (b *Buffer) Undo() error { return b.travel(&b.history.undo, &b.history.redo) }

// Redo makes the step again that was last undone, if there is one. It passes the gate.
func (b *Buffer) Redo() error { return b.travel(&b.history.redo, &b.history.undo) }

func (b *Buffer) travel(from, to *stack) error {
	// A word typed over itself makes a step that changes nothing.
	for len(from.steps) > 0 && b.text.unchangedBy(from.top().edits) {
		from.pop()
		b.history.closeGroup()
	}
	if len(from.steps) == 0 {
		return nil
	}
	next := from.top()
	return b.change(next.edits, next.to, func(inverse []plain.Edit) {
		from.pop()
		to.push(step{edits: inverse, from: next.to, to: next.from})
		b.history.closeGroup()
	})
}
