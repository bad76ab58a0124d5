package diagram

import (
	"werkbaum/internal/change"
	"werkbaum/internal/plan"
)

// succession tells what became of one plan's nodes in the next, by package change's match.
type succession struct {
	before, after *plan.Plan // nil between two documents
	pairs         change.Pairs
	moved         []bool // by node of before: it has passed another node, or changed its level
}

func succeed(before, after *edition) succession {
	if before.document != after.document {
		return succession{}
	}
	s := succession{before: before.plan, after: after.plan}
	a, b := s.before.Tree.Nodes, s.after.Tree.Nodes
	if s.moved = make([]bool, len(a)); s.sameNodes() {
		return s
	}
	s.pairs = change.Match(s.before.Tree, s.after.Tree)
	for node, highest := 0, none; node < len(a); node++ {
		if now := s.follow(node); now != none {
			s.moved[node], highest = now < highest || a[node].Depth != b[now].Depth, max(highest, now)
		}
	}
	for node, lowest := len(a)-1, len(b); node >= 0; node-- {
		if now := s.follow(node); now != none {
			s.moved[node], lowest = s.moved[node] || now > lowest, min(lowest, now)
		}
	}
	return s
}

// sameNodes needs no match.
func (s succession) sameNodes() bool {
	return s.before != nil && s.before.Tree == s.after.Tree || s.relabelled()
}

// relabelled reports whether the text was edited, and only in the words of labels and descriptions.
func (s succession) relabelled() bool { return s.before != nil && s.after.Tree.Relabels(s.before.Tree) }

// follow returns what a node, or none, has become; none if it is gone.
func (s succession) follow(node int) int {
	if s.sameNodes() {
		return node
	}
	return s.pairs.After(node)
}

// unmoved is follow, but none for a node that has moved.
func (s succession) unmoved(node int) int {
	if now := s.follow(node); now != none && !s.moved[node] {
		return now
	}
	return none
}

// unchanged is follow, but none for a node that has another label, status or size.
func (s succession) unchanged(node int) int {
	now := s.follow(node)
	if now == none {
		return none
	}
	if a, b := &s.before.Tree.Nodes[node], &s.after.Tree.Nodes[now]; a.Label != b.Label || a.Status != b.Status || a.Size != b.Size {
		return none
	}
	return now
}
