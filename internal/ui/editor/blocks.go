package editor

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// currentTree is the tree of the text as it is now.
func (e *Editor) currentTree() *notation.Tree {
	if text := e.area.buffer.String(); e.tree == nil || e.tree.Text() != text {
		return notation.Parse(text)
	}
	return e.tree
}

// HasBlocks tells whether the plan has a description part.
func (e *Editor) HasBlocks() bool { return e.tree != nil && e.tree.SeparatorLine > 0 }

// GoToBlock goes from a node to its block in the description part, and from there back.
func (e *Editor) GoToBlock() {
	e.command(func() error {
		tree, line := e.currentTree(), e.Caret().Line
		node, found := tree.NodeAt(line)
		switch {
		case !found:
			return outline.ErrNoNode
		case tree.SeparatorLine > 0 && line > tree.SeparatorLine:
			e.jumpToLine(tree.Nodes[node].Line - 1)
			return nil
		}
		block, found := outline.BlockLine(tree, node)
		if !found {
			return outline.ErrNoBlock
		}
		e.jumpToLine(block - 1)
		return nil
	})
}
