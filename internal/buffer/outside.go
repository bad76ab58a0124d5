package buffer

import "werkbaum/internal/plain"

// Follow makes text the whole text because it changed outside. It is for the
// owner: it does not pass the gate and is no undo step. The caret keeps its
// place, and the history is treated as by ApplyForeign.
func (b *Buffer) Follow(text string) {
	b.takeOutside(Diff(b.String(), text), NewSnapshot(text))
}

// ApplyForeign makes somebody else's edits. It is for the owner: it does not
// pass the gate and is no undo step. The caret follows its line, and undo goes
// on undoing only the user's own steps; a step whose text the edits touch can
// no longer be undone. The only error is ErrBadEdit.
func (b *Buffer) ApplyForeign(edits []plain.Edit) error {
	if !b.text.fits(edits) {
		return ErrBadEdit
	}
	// They come as whole lines, of which mostly a few letters differ.
	var narrow []plain.Edit
	for _, edit := range edits {
		narrow = appendDiff(narrow, edit.Start, b.text.Slice(edit.Start, edit.End), edit.Text)
	}
	b.takeOutside(narrow, b.text.edited(narrow))
	return nil
}

func (b *Buffer) takeOutside(edits []plain.Edit, after *Snapshot) {
	if len(edits) == 0 {
		return
	}
	before, goal := b.text, b.goal
	b.history.rebase(edits)
	b.text = after
	b.place(b.selection.Kept(edits))
	b.goal = goal
	b.announce(Change{Before: before, After: after, Edits: edits, Outside: true})
}

// KeepPlace tells where an offset lies after edits that were not made at it.
// Unlike plain.MapOffset, it stays in front of text inserted at that very
// place, unless that text is whole lines: so it stays in its line.
func KeepPlace(offset int, edits []plain.Edit) int {
	shift := 0
	for _, edit := range edits {
		if edit.End > offset || edit.Start == offset && !endsLine(edit.Text) {
			return min(offset, edit.Start) + shift
		}
		shift += edit.Growth()
	}
	return offset + shift
}

// Kept is the selection after edits that were not made at it; see KeepPlace.
func (s Selection) Kept(edits []plain.Edit) Selection {
	return Selection{KeepPlace(s.Anchor, edits), KeepPlace(s.Caret, edits)}
}
