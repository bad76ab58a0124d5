package outline

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// AddChild starts a new last child of the node at a line, with its group's
// sign. The caret ends where the label is typed.
func AddChild(text string, line int) (Change, error) {
	parent, err := nodeOnLine(text, line)
	if err != nil {
		return Change{}, err
	}
	tree := subtreeOf(parent)
	return lineAfter(text, &tree.last, itemStart(childIndentation(text, parent), groupSign(childrenOf(parent)))), nil
}

// AddSibling starts a new item after the subtree of the node at a line, with
// its group's sign. The caret ends where the label is typed.
func AddSibling(text string, line int) (Change, error) {
	node, err := nodeOnLine(text, line)
	if err != nil {
		return Change{}, err
	}
	tree := subtreeOf(node)
	return lineAfter(text, &tree.last, itemStart(node.Indentation(), siblingSign(text, node))), nil
}

// lineAfter types a new line below another.
func lineAfter(text string, above *notation.Line, line string) Change {
	return typing(above.End, above.End, closing(text, above)+lineEnding(text, above.End)+line)
}

// closing is what a line needs before another may follow it: an empty line for
// its backslash to take in, if the text ends with one.
func closing(text string, line *notation.Line) string {
	if line.Dangles() {
		return lineEnding(text, line.End)
	}
	return ""
}

// removal takes a line end along: the one after the subtree, else the one before.
func (s *subtree) removal(text string) plain.Edit {
	if s.last.Next > s.end() {
		return plain.Edit{Start: s.start(), End: s.last.Next}
	}
	return plain.Edit{Start: s.start() - len(endingBefore(text, s.start())), End: s.end()}
}
