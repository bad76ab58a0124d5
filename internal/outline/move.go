package outline

import (
	"cmp"
	"errors"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Place is where a moved node lands, seen from another node.
type Place uint8

// The places.
const (
	Before Place = iota // as the sibling above
	After               // as the sibling below
	Into                // as the last child
)

// Move moves the node at a line, with its subtree, to a place by the node at
// targetLine. No other node changes its parent. In a new group it takes that
// group's sign, but an optional node stays optional in an all-of group. The
// caret ends at the moved node's label.
func Move(text string, line, targetLine int, place Place) (Change, error) {
	node, err := nodeOnLine(text, line)
	if err != nil {
		return Change{}, err
	}
	target, err := nodeOnLine(text, targetLine)
	if err != nil {
		return Change{}, err
	}
	moved := cargo{subtree: subtreeOf(node)}
	if moved.holds(target.Start) {
		return Change{}, ErrOwnSubtree
	}
	to := newLanding(text, target, place)
	resigning, err := to.resign(node)
	if err != nil {
		return Change{}, err
	}
	moved.fit(text, to.indentation, resigning)
	return moved.land(text, to, At(node.Head().End)), nil
}

func (c *cargo) fit(text, indentation string, resigning []plain.Edit) {
	c.edits = slices.Concat(c.reindent(text, indentation), resigning)
	slices.SortStableFunc(c.edits, func(a, b plain.Edit) int { return cmp.Compare(a.Start, b.Start) })
}

// landing describes the place that a node moves to.
type landing struct {
	offset      int    // a line start, or the end of a text without a final line end
	lead        string // what must go before the node in that second case
	indentation string
	parent      notation.Line // the zero Line for a root
	sign        notation.Sign
}

func newLanding(text string, target notation.Line, place Place) landing {
	to := landing{offset: target.Start}
	if place == Into {
		to.parent, to.indentation, to.sign = target, childIndentation(text, target), groupSign(childrenOf(target))
	} else {
		to.parent, _ = parentOf(target)
		to.indentation, to.sign = target.Indentation(), siblingSign(text, target)
	}
	if place != Before {
		last := subtreeOf(target).last
		if to.offset = last.Next; last.Next == last.End {
			to.lead = closing(text, &last) + lineEnding(text, last.End)
		}
	}
	return to
}

// resign gives the node the sign of the group that it lands in.
func (to *landing) resign(node notation.Line) ([]plain.Edit, error) {
	own, sign := node.Head().Sign, to.sign
	parent, _ := parentOf(node)
	switch {
	case parent.Kind == to.parent.Kind && parent.Start == to.parent.Start:
		return nil, nil
	case own == notation.SignOptional && !sign.Gate().IsChoice():
		return nil, nil
	case sign == notation.SignNone && own != notation.SignNone && to.parent.Kind == notation.LineItem:
		sign = notation.SignAll // only a root loses its sign
	}
	edits, err := node.SetSign(sign)
	if errors.Is(err, ErrMisread) { // its label starts like a sign
		return node.SetSign(notation.SignAll)
	}
	return edits, err
}

func (c *cargo) land(text string, to landing, selection Selection) Change {
	if to.offset == c.start() || to.offset == c.last.Next {
		return carrying(selection, c.edits)
	}
	arrival := insertion(to.offset, to.lead+c.edited(text))
	if to.lead == "" {
		arrival.Text += closing(text, &c.last) + lineEnding(text, to.offset)
	}
	removal, start := c.removal(text), to.offset+len(to.lead)
	if to.offset < c.start() {
		return Change{[]plain.Edit{arrival, removal}, c.carry(selection, start)}
	}
	return Change{[]plain.Edit{removal, arrival}, c.carry(selection, start+removal.Growth())}
}
