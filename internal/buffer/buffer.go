// Package buffer holds the text being edited, byte for byte, with its
// selection and undo history. Every change by the user passes one gate, at
// which the buffer's owner may refuse it.
//
// A Buffer belongs to one goroutine, the window's. Others get a Snapshot.
package buffer

import (
	"slices"

	"werkbaum/internal/plain"
)

// Owner decides whether a buffer may be edited, and keeps what was.
type Owner interface {
	// MayEdit is asked before every change by the user, undo and redo too. An
	// error refuses the change and is returned to whoever tried it.
	MayEdit() error
	// Edited is called after every change by the user, before the observers.
	// Follow, being the owner's own doing, does not call it.
	Edited(Change)
}

// Change is one change of the text.
type Change struct {
	Before, After *Snapshot
	// Edits turn Before into After. They must not be modified.
	Edits []plain.Edit
	// Outside is set for Follow and FollowTrail.
	Outside bool
	// CaretBefore is where the caret was in Before. Only a change from outside has it.
	CaretBefore int

	finder *finder // set if nodes may have moved
}

// Selection is the text between two offsets. Without one, both are the caret.
type Selection struct {
	Anchor, Caret int
}

// At returns the caret at offset with nothing selected.
func At(offset int) Selection { return Selection{offset, offset} }

// Range returns the selection's ends in order.
func (s Selection) Range() (start, end int) { return min(s.Anchor, s.Caret), max(s.Anchor, s.Caret) }

// Empty reports whether nothing is selected.
func (s Selection) Empty() bool { return s.Anchor == s.Caret }

// Buffer is a text with its selection and history.
type Buffer struct {
	owner Owner
	text  *Snapshot
	// lineBreak ends the first line, or did when there last was one.
	lineBreak string
	selection Selection
	// goal is the distance from the left edge that moves up and down aim for, or noGoal.
	goal int
	// lost is set while the line that the caret was in is gone.
	lost      *lostLine
	history   history
	observers []*func(Change)
}

const noGoal = -1

// New returns a buffer with the caret at the start. With a nil owner, it may
// always be edited.
func New(text string, owner Owner) *Buffer {
	b := &Buffer{owner: owner, lineBreak: "\n", goal: noGoal}
	b.setText(NewSnapshot(text))
	return b
}

func (b *Buffer) setText(text *Snapshot) {
	if b.text = text; text.LineCount() > 1 {
		b.lineBreak = text.Slice(text.LineEnd(0), text.LineStart(1))
	}
}

// Snapshot returns the present text. It is the same pointer until the text changes.
func (b *Buffer) Snapshot() *Snapshot { return b.text }

// String returns the present text.
func (b *Buffer) String() string { return b.text.String() }

// Observe calls changed after every change of the text, until stop is called.
// An observer must not change the text.
func (b *Buffer) Observe(changed func(Change)) (stop func()) {
	b.observers = append(b.observers, &changed)
	return func() {
		// A copy, since the list may be being walked.
		b.observers = slices.DeleteFunc(slices.Clone(b.observers), func(o *func(Change)) bool { return o == &changed })
	}
}

// Selection returns the selection, which holds the caret.
func (b *Buffer) Selection() Selection { return b.selection }

// SelectedText returns what is selected.
func (b *Buffer) SelectedText() string { return b.text.Slice(b.selection.Range()) }

// Select sets the selection, moved to the nearest places that a caret can be in.
func (b *Buffer) Select(selection Selection) {
	b.history.closeGroup()
	b.place(selection)
}

func (b *Buffer) place(selection Selection) {
	b.selection = Selection{b.text.snap(selection.Anchor), b.text.snap(selection.Caret)}
	b.goal, b.lost = noGoal, nil
}

func (b *Buffer) announce(change Change) {
	if b.owner != nil && !change.Outside {
		b.owner.Edited(change)
	}
	for _, observer := range b.observers {
		(*observer)(change)
	}
}
