package buffer

import (
	"errors"
	"strings"
	"unicode/utf8"

	"werkbaum/internal/plain"
)

// ErrBadEdit refuses edits that are out of order, overlap, lie outside the
// text or cut a code point: they were made for another text.
var ErrBadEdit = errors.New("the edit does not fit the text")

// change is the gate: the only way by which the user changes the text. It
// hands the edits that take the change back to record, before anybody hears of it.
//
// It fails with the owner's error, ErrBadEdit, or plain's ErrNotUTF8,
// ErrTooLarge or ErrTooManyLines, and has then changed nothing.
func (b *Buffer) change(edits []plain.Edit, selection Selection, record func(inverse []plain.Edit)) error {
	if b.owner != nil {
		if err := b.owner.MayEdit(); err != nil {
			return err
		}
	}
	before := b.text
	after, err := before.admit(edits)
	if err != nil {
		return err
	}
	if before.unchangedBy(edits) {
		b.Select(selection)
		return nil
	}
	record(before.invert(edits))
	b.setText(after)
	b.place(selection)
	b.announce(Change{Before: before, After: after, Edits: edits})
	return nil
}

// admit returns the edited text if it can be a document. A text that came from
// outside past a limit may still shrink.
func (s *Snapshot) admit(edits []plain.Edit) (*Snapshot, error) {
	if !s.fits(edits) {
		return nil, ErrBadEdit
	}
	size := s.Len()
	for _, edit := range edits {
		size += edit.Growth()
	}
	if size > max(plain.MaxBytes, s.Len()) {
		return nil, plain.ErrTooLarge
	}
	for _, edit := range edits {
		// Saved, such a text could not be read again.
		if !utf8.ValidString(edit.Text) || strings.IndexByte(edit.Text, 0) >= 0 {
			return nil, plain.ErrNotUTF8
		}
	}
	after := s.edited(edits)
	if after.LineCount() > plain.MaxLines && after.storedLines() > max(plain.MaxLines, s.storedLines()) {
		return nil, plain.ErrTooManyLines
	}
	return after, nil
}

func (s *Snapshot) fits(edits []plain.Edit) bool {
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > s.Len() || s.inRune(edit.Start) || s.inRune(edit.End) {
			return false
		}
		done = edit.End
	}
	return true
}

func (s *Snapshot) inRune(offset int) bool {
	return offset < s.Len() && !utf8.RuneStart(s.Slice(offset, offset+1)[0])
}

func (s *Snapshot) unchangedBy(edits []plain.Edit) bool {
	for _, edit := range edits {
		if edit.Growth() != 0 || edit.Text != s.Slice(edit.Start, edit.End) {
			return false
		}
	}
	return true
}

// invert returns the edits that lead back to s from the edited text.
func (s *Snapshot) invert(edits []plain.Edit) []plain.Edit {
	inverse := make([]plain.Edit, len(edits))
	shift := 0
	for i, edit := range edits {
		// The clone lets go of the leaf or the whole text that the slice is part of.
		removed := strings.Clone(s.Slice(edit.Start, edit.End))
		inverse[i] = plain.Edit{Start: edit.Start + shift, End: edit.Start + shift + len(edit.Text), Text: removed}
		shift += edit.Growth()
	}
	return inverse
}
