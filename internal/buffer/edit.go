package buffer

import (
	"strings"

	"werkbaum/internal/plain"
)

// Apply makes the edits, byte for byte, as one undo step. The selection refers
// to the text after them.
//
// Like every change by the user it fails, having changed nothing, with the
// owner's error, ErrBadEdit, or plain's ErrNotUTF8, ErrTooLarge or ErrTooManyLines.
func (b *Buffer) Apply(edits []plain.Edit, selection Selection) error {
	return b.edit(edits, selection, single)
}

// ApplyInPlace is Apply with the selection staying where it is in the text.
func (b *Buffer) ApplyInPlace(edits []plain.Edit) error {
	lost := b.lost
	err := b.Apply(edits, b.text.KeepPlace(b.selection, edits))
	b.lost = lost
	return err
}

// ReplaceAll makes text the whole text, as one undo step. The caret stays
// with its node.
func (b *Buffer) ReplaceAll(text string) error {
	edits := Diff(b.String(), text)
	if len(edits) == 0 {
		return b.ApplyInPlace(nil)
	}
	selection, _ := newFinder(b.text, NewSnapshot(text), edits, nil).selection(b.selection)
	return b.Apply(edits, selection)
}

// Type puts typed text in place of the selection. What is typed in a row is
// undone word by word.
func (b *Buffer) Type(text string) error { return b.replaceSelection(text, typing) }

// Insert puts text in place of the selection as one undo step, as pasting does.
func (b *Buffer) Insert(text string) error { return b.replaceSelection(text, single) }

// Delete removes the selection, or else the text that the motion would pass.
func (b *Buffer) Delete(motion Motion) error {
	if !b.selection.Empty() || b.Adrift() {
		return b.Insert("")
	}
	start, end := Selection{b.selection.Caret, motion(b.text, b.selection.Caret)}.Range()
	return b.edit([]plain.Edit{{Start: start, End: end}}, At(start), deleting)
}

func (b *Buffer) replaceSelection(text string, kind stepKind) error {
	start, end := b.selection.Range()
	text = b.withOwnBreaks(text)
	if b.Adrift() {
		return b.landWith(text, kind)
	}
	return b.edit([]plain.Edit{{Start: start, End: end, Text: text}}, At(start+len(text)), kind)
}

func (b *Buffer) edit(edits []plain.Edit, selection Selection, kind stepKind) error {
	return b.change(edits, selection, func(inverse []plain.Edit) {
		b.history.add(step{edits: inverse, from: selection, to: b.selection}, kind, edits[0].Text)
	})
}

// withOwnBreaks gives the lines of text the document's line end.
func (b *Buffer) withOwnBreaks(text string) string {
	if countBreaks(text) == 0 {
		return text
	}
	own := b.lineBreak
	return strings.NewReplacer("\r\n", own, "\r", own, "\n", own).Replace(text)
}
