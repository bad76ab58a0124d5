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
func (o *Outliner) HasBlocks() bool { return o.editor.tree != nil && o.editor.tree.SeparatorLine > 0 }

// GoToBlock goes from a node to its block in the description part, and from there back.
func (o *Outliner) GoToBlock() {
	o.editor.command(func() error {
		tree, line := o.editor.currentTree(), o.editor.Caret().Line
		node, found := tree.NodeAt(line)
		switch {
		case !found:
			return outline.ErrNoNode
		case tree.SeparatorLine > 0 && line > tree.SeparatorLine:
			o.editor.jumpToLine(tree.Nodes[node].Line - 1)
			return nil
		}
		block, found := outline.BlockLine(tree, node)
		if !found {
			return outline.ErrNoBlock
		}
		o.editor.jumpToLine(block - 1)
		return nil
	})
}
