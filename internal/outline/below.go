package outline

import (
	"strings"

	"werkbaum/internal/notation"
)

// BelowLine is where nodes go that are inserted at a 1-based line: into that
// line's node. An item that is only begun puts them after the node above it, and
// any other line at the end of the plan.
func BelowLine(tree *notation.Tree, line int) Position {
	if node, ok := tree.NodeAt(line); ok {
		return Position{Place: Into, Node: node}
	}
	if above, ok := tree.NodeAt(line - 1); ok && tree.Nodes[above].Line == line-1 {
		_, next := notation.LineEnd(tree.Text(), tree.Nodes[above].Offset)
		if end, _ := notation.LineEnd(tree.Text(), next); strings.TrimSpace(tree.Text()[next:end]) != "" && tree.SeparatorLine != line {
			return Position{Place: After, Node: above}
		}
	}
	return Position{Place: Into, Node: notation.None}
}
