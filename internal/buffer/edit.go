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
	return b.Apply(edits, b.text.KeepPlace(b.selection, edits))
}

// ReplaceAll makes text the whole text, as one undo step. The caret keeps its place.
func (b *Buffer) ReplaceAll(text string) error {
	return b.ApplyInPlace(Diff(b.String(), text))
}

// Type puts typed text in place of the selection. What is typed in a row is
// undone word by word.
func (b *Buffer) Type(text string) error { return b.replaceSelection(text, typing) }

// Insert puts text in place of the selection as one undo step, as pasting does.
func (b *Buffer) Insert(text string) error { return b.replaceSelection(text, single) }

// Delete removes the selection, or else the text that the motion would pass.
func (b *Buffer) Delete(motion Motion) error {
	if !b.selection.Empty() {
		return b.Insert("")
	}
	start, end := Selection{b.selection.Caret, motion(b.text, b.selection.Caret)}.Range()
	return b.edit([]plain.Edit{{Start: start, End: end}}, At(start), deleting)
}

func (b *Buffer) replaceSelection(text string, kind stepKind) error {
	start, end := b.selection.Range()
	text = b.withOwnBreaks(text)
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
