package buffer

import (
	"werkbaum/internal/change"
	"werkbaum/internal/plain"
)

// Follow makes text the whole text because it changed outside. It is for the
// owner: it does not pass the gate and is no undo step. The caret stays with
// its node, and undo goes on undoing only the user's own steps; a step whose
// text has changed can no longer be undone.
func (b *Buffer) Follow(text string) { b.takeOutside(text, nil) }

// FollowTrail is Follow for an owner that knows already where the nodes went,
// as after a merge. A trail that starts from another text is just its end.
func (b *Buffer) FollowTrail(trail *change.Trail) {
	text := trail.After
	if trail.Before != b.String() {
		trail = nil
	}
	b.takeOutside(text, trail)
}

func (b *Buffer) takeOutside(text string, trail *change.Trail) {
	edits := Diff(b.String(), text)
	if len(edits) == 0 {
		return
	}
	after := NewSnapshot(text)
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
