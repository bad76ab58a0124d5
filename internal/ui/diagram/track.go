package diagram

import (
	"math"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// Nodes have no identity beyond their text. This file tells which node of a
// new plan is which of the old one.

// change says that the nodes from start up to oldEnd became those up to newEnd.
type change struct{ start, oldEnd, newEnd int }

func compare(before, after *notation.Tree) change {
	a, b := before.Nodes, after.Nodes
	c := change{0, len(a), len(b)}
	for c.start < min(len(a), len(b)) && alike(&a[c.start], &b[c.start]) {
		c.start++
	}
	for c.start < min(c.oldEnd, c.newEnd) && alike(&a[c.oldEnd-1], &b[c.newEnd-1]) {
		c.oldEnd, c.newEnd = c.oldEnd-1, c.newEnd-1
	}
	return c
}

func alike(a, b *notation.Node) bool {
	return a.Depth == b.Depth && a.Status == b.Status && a.Size == b.Size && a.Label == b.Label
}

// unchanged returns the new index of a node outside the change, else none.
func (c change) unchanged(node int) int {
	switch {
	case node < c.start:
		return node
	case node >= c.oldEnd:
		return node - c.oldEnd + c.newEnd
	}
	return none
}

// follow is unchanged, but also knows a node that alone was edited.
func (c change) follow(node int) int {
	if node == c.start && c.oldEnd == node+1 && c.newEnd == node+1 {
		return node
	}
	return c.unchanged(node)
}

// successor returns what an unchanged node of the picture before is in this one's plan, else none.
func (p *picture) successor(before *picture, node int) int {
	if p.document != before.document {
		return none
	}
	return p.change.unchanged(node)
}

// showing returns the shown node that is a plan node itself, and no stand-in for it, else none.
func (p *picture) showing(node int) int {
	if shown := p.StandIn(node); shown != none && p.Nodes[shown].Index == node {
		return shown
	}
	return none
}

// carryFolds moves the folds that are kept in memory to a new plan. One ends
// when the text changes its own mind about that node.
func carryFolds(folds map[int]bool, before, after *plan.Plan) map[int]bool {
	if len(folds) == 0 {
		return nil
	}
	c := compare(before.Tree, after.Tree)
	byLabel := make(map[string]int)
	for node := c.newEnd - 1; node >= c.start; node-- {
		byLabel[after.Tree.Nodes[node].Label] = node
	}
	carried := make(map[int]bool, len(folds))
	for node, folded := range folds {
		next := c.follow(node)
		if moved, ok := byLabel[before.Tree.Nodes[node].Label]; ok && next == none {
			next = moved
		}
		if next != none && before.Facts[node].Collapsed == after.Facts[next].Collapsed {
			carried[next] = folded
		}
	}
	return carried
}

// anchor is a shown node of the old picture, and the same in the new one.
type anchor struct{ from, to int }

// anchorFor picks the node that stays where it is: the one that was folded, else
// the selected one if it is in sight, else the one nearest to the middle.
func (v *View) anchorFor(next *picture) anchor {
	old := v.shown
	pair := func(from int) anchor {
		if from == none || next.document != old.document {
			return anchor{none, none}
		}
		if to := next.showing(next.change.follow(old.Nodes[from].Index)); to != none {
			return anchor{from, to}
		}
		return anchor{none, none}
	}
	sight := v.sight()
	for _, from := range []int{old.StandIn(v.held), v.highlights.Selected} {
		if a := pair(from); a.to != none && old.Nodes[from].Box.Overlaps(sight) {
			return a
		}
	}
	best, least := anchor{none, none}, float32(math.Inf(1))
	for from := range old.Nodes {
		if away := distance(old.Nodes[from].Box, sight.Center()); away < least {
			if a := pair(from); a.to != none {
				best, least = a, away
			}
		}
	}
	return best
}

// distance is that from a rectangle to a point, along the axes.
func distance(r scene.Rect, p scene.Point) float32 {
	return max(r.Min.X-p.X, p.X-r.Max.X, 0) + max(r.Min.Y-p.Y, p.Y-r.Max.Y, 0)
}
