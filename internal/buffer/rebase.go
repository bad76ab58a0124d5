package buffer

import (
	"slices"
	"strings"

	"werkbaum/internal/plain"
)

// maxLayers bounds the work for one foreign change: below that many steps that
// it collided with, the history is forgotten.
const maxLayers = 64

// rebase fits the history to a text that somebody else is about to edit.
func (h *history) rebase(foreign []plain.Edit) {
	var whole bool
	if h.undo, whole = h.undo.rebased(foreign); !whole {
		h.closeGroup()
	}
	h.redo, _ = h.redo.rebased(foreign)
}

// rebased carries the foreign edits down the stack, moving each step past them
// and them past each step. A step that collides with them is dropped, since
// half of it would garble the text. Its change then stays for good, so to the
// steps below it is one more layer of foreign edits.
func (s stack) rebased(foreign []plain.Edit) (result stack, whole bool) {
	layers := [][]plain.Edit{foreign}
	kept := make([]step, 0, len(s.steps))
	for i := len(s.steps) - 1; i >= 0 && len(layers) <= maxLayers; i-- {
		if moved, below, ok := s.steps[i].past(layers); ok {
			kept, layers = append(kept, moved), below
			result.bytes += moved.bytes()
		} else {
			layers = slices.Insert(layers, 0, outlineOfInverse(s.steps[i].edits))
		}
	}
	slices.Reverse(kept)
	result.steps = kept
	return result, len(kept) == len(s.steps)
}

// past returns the step as it applies after the layers, and the layers as they
// apply after the step.
func (s step) past(layers [][]plain.Edit) (moved step, below [][]plain.Edit, ok bool) {
	below = make([][]plain.Edit, len(layers))
	for i, layer := range layers {
		if s.edits, below[i], ok = transform(s.edits, layer); !ok {
			return step{}, nil, false
		}
		s.from, s.to = s.from.past(layer), s.to.past(below[i])
	}
	return s, below, true
}

// past is KeepPlace for a text that is no longer at hand.
func (s Selection) past(edits []plain.Edit) Selection {
	return Selection{keepOffset(s.Anchor, true, edits), keepOffset(s.Caret, true, edits)}
}

// transform takes two lists of edits of one text, and returns each as it
// applies after the other. It fails if they collide.
func transform(own, foreign []plain.Edit) (ownAfter, foreignAfter []plain.Edit, ok bool) {
	ownAfter, foreignAfter = make([]plain.Edit, 0, len(own)), make([]plain.Edit, 0, len(foreign))
	ownGrowth, foreignGrowth := 0, 0
	for len(own) > 0 || len(foreign) > 0 {
		switch {
		case len(foreign) == 0 || len(own) > 0 && precedes(own[0], foreign[0]):
			ownAfter = append(ownAfter, shifted(own[0], foreignGrowth))
			ownGrowth, own = ownGrowth+own[0].Growth(), own[1:]
		case len(own) == 0 || foreign[0].End <= own[0].Start:
			foreignAfter = append(foreignAfter, shifted(foreign[0], ownGrowth))
			foreignGrowth, foreign = foreignGrowth+foreign[0].Growth(), foreign[1:]
		default:
			return nil, nil, false
		}
	}
	return ownAfter, foreignAfter, true
}

// precedes reports whether an own edit lies safely before a foreign one. Where
// they meet, a piece of a line must not end up in another line.
func precedes(own, foreign plain.Edit) bool {
	switch {
	case own.End != foreign.Start:
		return own.End < foreign.Start
	case own.Start < own.End || endsLine(own.Text):
		return true
	}
	return foreign.Start == foreign.End && !endsLine(foreign.Text)
}

func shifted(edit plain.Edit, by int) plain.Edit {
	return plain.Edit{Start: edit.Start + by, End: edit.End + by, Text: edit.Text}
}

// outlineOfInverse returns edits with the places and lengths of those that
// take the given ones back. Layers are never applied, so their text is filler.
func outlineOfInverse(edits []plain.Edit) []plain.Edit {
	inverse := make([]plain.Edit, len(edits))
	shift := 0
	for i, edit := range edits {
		start := edit.Start + shift
		inverse[i] = plain.Edit{Start: start, End: start + len(edit.Text), Text: strings.Repeat(" ", edit.End-edit.Start)}
		shift += edit.Growth()
	}
	return inverse
}
