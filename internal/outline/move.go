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

// resign gives the node the sign of the group that it lands in, if that is another.
func (to *landing) resign(node notation.Line) ([]plain.Edit, error) {
	if parent, _ := parentOf(node); parent.Kind == to.parent.Kind && parent.Start == to.parent.Start {
		return nil, nil
	}
	edits, _, err := to.signNewcomer(node)
	return edits, err
}

// signNewcomer gives a node from elsewhere the sign of the group.
func (to *landing) signNewcomer(node notation.Line) (edits []plain.Edit, sign notation.Sign, err error) {
	own, sign := node.Head().Sign, to.sign
	switch {
	case own == notation.SignOptional && !sign.Gate().IsChoice():
		return nil, own, nil
	case sign == notation.SignNone && own != notation.SignNone && to.parent.Kind == notation.LineItem:
		sign = notation.SignAll // only a root loses its sign
	}
	if edits, err = node.SetSign(sign); errors.Is(err, ErrMisread) { // its label starts like a sign
		sign = notation.SignAll
		edits, err = node.SetSign(sign)
	}
	return edits, sign, err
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
