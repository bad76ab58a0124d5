package outline

import (
	"iter"
	"math"

	"werkbaum/internal/notation"
)

// subtree is the lines that go along with a node: its continuations, its
// descendants, all their `"` lines, and what else is indented below it. Blank
// lines and shallower comments at its end are not part of it.
type subtree struct {
	root notation.Line
	last notation.Line
	// following is the next node after the subtree, if its Kind is LineItem.
	following notation.Line
}

func subtreeOf(root notation.Line) subtree {
	tree := subtree{root: root, last: root}
	for line := root; line.Advance() && line.Kind != notation.LineSeparator; {
		switch {
		case line.Kind == notation.LineBlank:
		case line.Kind == notation.LineQuote || line.Indent > root.Indent:
			tree.last = line
		case line.IsNode():
			tree.following = line
			return tree
		}
	}
	return tree
}

func (s *subtree) start() int { return s.root.Start }
func (s *subtree) end() int   { return s.last.End }

// nextSibling is the following node, unless that belongs to an ancestor's group.
func (s *subtree) nextSibling() (notation.Line, bool) {
	next := s.following
	if next.Kind != notation.LineItem {
		return next, false
	}
	if next.Indent < s.root.Indent {
		// It is a sibling after all if this node is indented more than it need be.
		parent, hasParent := parentOf(s.root)
		return next, !hasParent || parent.Indent < next.Indent
	}
	return next, true
}

// isFollowedIn reports whether a node of the parent's subtree comes after the line.
func isFollowedIn(parent, line notation.Line) bool {
	for line.Advance() && line.Kind != notation.LineSeparator {
		if line.IsNode() {
			return line.Indent > parent.Indent
		}
	}
	return false
}

// nodeAbove finds the nearest node above a line.
func nodeAbove(line notation.Line) (notation.Line, bool) {
	return line.NodeAbove(math.MaxInt)
}

func parentOf(line notation.Line) (notation.Line, bool) {
	return line.NodeAbove(line.Indent)
}

// previousSibling is the shallowest node between a line and its parent; the last of them.
func previousSibling(line notation.Line) (sibling notation.Line, ok bool) {
	above, found := line.NodeAbove(line.Indent + 1)
	if found && above.Indent == line.Indent {
		return above, true
	}
	for above, found = nodeAbove(line); found && above.Indent > line.Indent; above, found = parentOf(above) {
		sibling, ok = above, true
	}
	return sibling, ok
}

// childrenOf yields a node's children.
func childrenOf(parent notation.Line) iter.Seq[notation.Line] {
	return func(yield func(notation.Line) bool) {
		if first := parent; first.Advance() {
			group(first, parent.Indent)(yield)
		}
	}
}

// group yields the siblings from the line on that are indented more than outer.
func group(line notation.Line, outer int) iter.Seq[notation.Line] {
	return func(yield func(notation.Line) bool) {
		indent := math.MaxInt
		for more := true; more && line.Kind != notation.LineSeparator; more = line.Advance() {
			if line.Indent > indent || !line.IsNode() {
				continue
			}
			if line.Indent <= outer || !yield(line) {
				return
			}
			indent = line.Indent
		}
	}
}

// childIndentation is the indentation of a new last child.
func childIndentation(text string, parent notation.Line) string {
	indentation := ""
	for child := range childrenOf(parent) {
		indentation = child.Indentation()
	}
	if indentation == "" {
		return parent.Indentation() + level(text, parent.Start)
	}
	return indentation
}

// groupSign is the sign of an ordinary member of a group: that of its first
// member that is not discarded, else of the first; "-" if it has none.
func groupSign(members iter.Seq[notation.Line]) notation.Sign {
	sign, first := notation.SignAll, true
	for member := range members {
		head := member.Head()
		if head.Status != notation.StatusDiscarded {
			return ordinary(head.Sign)
		}
		if first {
			sign, first = ordinary(head.Sign), false
		}
	}
	return sign
}

// siblingSign is the groupSign of the group that a node is in.
func siblingSign(text string, node notation.Line) notation.Sign {
	if parent, ok := parentOf(node); ok {
		return groupSign(childrenOf(parent))
	}
	return groupSign(group(notation.LineAt(text, 0), -1))
}

func ordinary(sign notation.Sign) notation.Sign {
	if sign == notation.SignOptional {
		return notation.SignAll
	}
	return sign
}

// itemStart is what stands before the label of a new item.
func itemStart(indentation string, sign notation.Sign) string {
	if sign == notation.SignNone {
		return indentation
	}
	return indentation + sign.Mark() + " "
}
