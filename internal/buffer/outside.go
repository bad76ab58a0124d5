package buffer

import (
	"werkbaum/internal/change"
	"werkbaum/internal/plain"
)

// Follow makes text the whole text because it changed outside. It is for the
// owner: it does not pass the gate and is no undo step. The caret stays with
// its node, and the history is treated as by ApplyForeign.
func (b *Buffer) Follow(text string) {
	b.takeOutside(Diff(b.String(), text), NewSnapshot(text), nil)
}

// FollowTrail is Follow for an owner that knows already where the nodes went,
// as after a merge. A trail that starts from another text is just its end.
func (b *Buffer) FollowTrail(trail *change.Trail) {
	text := trail.After
	if trail.Before != b.String() {
		trail = nil
	}
	b.takeOutside(Diff(b.String(), text), NewSnapshot(text), trail)
}

// ApplyForeign makes somebody else's edits. It is for the owner: it does not
// pass the gate and is no undo step. The caret stays with its node, and undo goes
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
	b.takeOutside(narrow, b.text.edited(narrow), nil)
	return nil
}

func (b *Buffer) takeOutside(edits []plain.Edit, after *Snapshot, trail *change.Trail) {
	if len(edits) == 0 {
		return
	}
	before, caret, goal, lost := b.text, b.selection.Caret, b.goal, b.lost
	finder := newFinder(before, after, edits, trail)
	selection, found := finder.selection(b.selection)
	if lost == nil && !found {
		lost = lostLineAt(before, caret)
	}
	b.history.rebase(edits)
	b.setText(after)
	b.place(selection)
	b.goal, b.lost = goal, lost
	b.announce(Change{Before: before, After: after, Edits: edits, Outside: true, CaretBefore: caret, finder: finder})
}

// KeepPlace tells where a selection in s lies after edits that were not made at
// it. Unlike with plain.MapOffset, its ends stay in their lines: in front of
// text inserted right there, but behind whole lines inserted above.
func (s *Snapshot) KeepPlace(selection Selection, edits []plain.Edit) Selection {
	keep := func(offset int) int { return keepOffset(offset, s.LineStart(s.LineAt(offset)) == offset, edits) }
	return Selection{keep(selection.Anchor), keep(selection.Caret)}
}

func keepOffset(offset int, startsLine bool, edits []plain.Edit) int {
	shift := 0
	for _, edit := range edits {
		if edit.End > offset || edit.Start == offset && (!startsLine || !endsLine(edit.Text)) {
			return min(offset, edit.Start) + shift
		}
		shift += edit.Growth()
	}
	return offset + shift
}
