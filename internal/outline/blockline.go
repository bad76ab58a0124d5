package outline

import (
	"errors"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// ErrNoBlock says that a node has no block in the description part.
var ErrNoBlock = errors.New("the node has no description block")

// BlockLine finds the first line of text in a node's block of the description
// part, or the block's head if it is empty.
func BlockLine(tree *notation.Tree, node int) (line int, found bool) {
	if tree.SeparatorLine == 0 {
		return 0, false
	}
	owns := func(line int) bool {
		owner, _ := tree.NodeAt(line)
		return owner == node
	}
	for line, last := tree.SeparatorLine+1, plain.CountLines(tree.Text()); line <= last; line++ {
		if owns(line) && owns(line+1) {
			return line + 1, true
		} else if owns(line) {
			return line, true
		}
	}
	return 0, false
}
