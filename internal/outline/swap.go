package outline

import (
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// MoveUp swaps the caret's node, or the selected siblings, with the sibling
// above. Subtrees go along, and the lines between the two stay between them.
func MoveUp(text string, selection Selection) (Change, error) {
	node, err := nodeAt(text, selection.start())
	if err != nil {
		return Change{}, err
	}
	sibling, ok := previousSibling(node)
	if !ok {
		return Change{}, ErrNoSibling
	}
	upper, lower := newSwap(text, subtreeOf(sibling), selectedSiblings(node, selection))
	return Change{swapEdits(text, upper, lower), lower.carry(selection, upper.start())}, nil
}

// MoveDown is MoveUp with the sibling below.
func MoveDown(text string, selection Selection) (Change, error) {
	node, err := nodeAt(text, selection.start())
	if err != nil {
		return Change{}, err
	}
	own := selectedSiblings(node, selection)
	sibling, ok := own.nextSibling()
	if !ok {
		return Change{}, ErrNoSibling
	}
	upper, lower := newSwap(text, own, subtreeOf(sibling))
	shift := lower.end() - upper.end() + growth(lower.edits) + len(closing(text, &lower.last))
	return Change{swapEdits(text, upper, lower), upper.carry(selection, upper.start()+shift)}, nil
}

// selectedSiblings is the subtree of the node where the selection starts,
// extended over the equally indented siblings that it reaches into.
func selectedSiblings(node notation.Line, selection Selection) subtree {
	run := subtreeOf(node)
	for run.following.Kind == notation.LineItem && run.following.Indent == node.Indent && run.following.Start < selection.end() {
		next := subtreeOf(run.following)
		run.last, run.following = next.last, next.following
	}
	return run
}

// newSwap exchanges the indentations too. Siblings may differ in it, and the
// lower would else become the child of the upper.
func newSwap(text string, upper, lower subtree) (_, _ *cargo) {
	return &cargo{upper, upper.reindent(text, lower.root.Indentation())},
		&cargo{lower, lower.reindent(text, upper.root.Indentation())}
}

// swapEdits leaves the longer of the two where it is.
func swapEdits(text string, upper, lower *cargo) []plain.Edit {
	between := closing(text, &lower.last) + text[upper.end():lower.start()]
	if upper.end()-upper.start() < lower.end()-lower.start() {
		return slices.Concat(
			[]plain.Edit{{Start: upper.start(), End: lower.start()}},
			lower.edits,
			[]plain.Edit{insertion(lower.end(), between+upper.edited(text))})
	}
	return slices.Concat(
		[]plain.Edit{insertion(upper.start(), lower.edited(text)+between)},
		upper.edits,
		[]plain.Edit{{Start: upper.end(), End: lower.end()}})
}

// cargo is a subtree on the move, with the edits that fit it for its new place.
type cargo struct {
	subtree
	edits []plain.Edit
}

// edited is the subtree's text after its edits.
func (c *cargo) edited(text string) string {
	local := make([]plain.Edit, len(c.edits))
	for i, edit := range c.edits {
		local[i] = plain.Edit{Start: edit.Start - c.start(), End: edit.End - c.start(), Text: edit.Text}
	}
	return plain.Apply(text[c.start():c.end()], local)
}

// carry tells where a selection is once the subtree starts at newStart.
func (c *cargo) carry(selection Selection, newStart int) Selection {
	carry := func(offset int) int {
		return plain.MapOffset(min(max(offset, c.start()), c.end()), c.edits) - c.start() + newStart
	}
	return Selection{carry(selection.Anchor), carry(selection.Caret)}
}

func growth(edits []plain.Edit) (bytes int) {
	for _, edit := range edits {
		bytes += edit.Growth()
	}
	return bytes
}
