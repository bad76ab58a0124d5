package diagram

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// This file has the ways in which the user selects nodes.

// selectShown moves the caret to a shown node. While a newer text is being
// laid out, the line may be another node's by now, and nothing happens.
func (p *Pane) selectShown(shown int) {
	if p.Settled() {
		p.selection.set(&p.selection.Selected, shown)
		p.moveCaret(p.shown.Nodes[shown].Index)
	}
}

func (p *Pane) moveCaret(node int) {
	line := p.shown.Plan.Tree.Nodes[node].Line
	p.builder.latest.caretLine, p.shown.edition.caretLine = line, line
	p.selection.followCaret()
	p.OnSelect(line)
}

// visit selects a shown node alone, if there is such a one, and brings it into view.
func (p *Pane) visit(shown int) {
	if shown >= 0 && shown < len(p.shown.Nodes) {
		p.selection.unmark()
		p.selectShown(shown)
		p.viewport.reveal(p.selection.Selected)
		p.card.follow()
	}
}

// visitNode is visit for a plan node, which may be hidden.
func (p *Pane) visitNode(node int) {
	if p.Settled() {
		p.selection.unmark()
		p.moveCaret(node)
		p.viewport.reveal(p.selection.Selected)
		p.card.follow()
	}
}

// PutCaretOnSelection brings a caret that is hidden in a fold to the node that stands in for it.
func (p *Pane) PutCaretOnSelection() {
	if p.HasSelection() && p.shown.Showing(p.selection.current) == none {
		p.selectShown(p.selection.Selected)
	}
}

// goToSelected gives the keyboard to the text, on the selected node's line.
func (p *Pane) goToSelected() {
	if p.HasSelection() && p.Settled() {
		p.card.Close()
		p.OnGoTo(p.shown.Plan.Tree.Nodes[p.selection.current].Line)
	}
}

// selectAll selects some shown nodes. The first gets the caret.
func (p *Pane) selectAll(shown []int) {
	p.card.Close()
	if len(shown) > 0 && p.Settled() {
		p.selectShown(shown[0])
		p.selection.mark(shown)
	}
}

// selectUpTo selects the nodes from where the selection began to a shown node, if there is such a one.
func (p *Pane) selectUpTo(last int) {
	if last < 0 || last >= len(p.shown.Nodes) {
		return
	}
	first := last
	if all := p.selection.all(); len(all) > 0 {
		if first = all[0]; first == p.selection.Selected {
			first = all[len(all)-1]
		}
	}
	p.selectAll(append([]int{last}, between(first, last)...))
	p.viewport.reveal(last)
}

// SelectAll selects every node that is shown.
func (p *Pane) SelectAll() {
	if len(p.shown.Nodes) > 0 {
		p.selectAll(append([]int{max(p.selection.Selected, 0)}, between(0, len(p.shown.Nodes)-1)...))
	}
}

func between(a, b int) (numbers []int) {
	for n := min(a, b); n <= max(a, b); n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// HasSeveral reports whether more than one node is selected.
func (p *Pane) HasSeveral() bool { return len(p.selection.Marked) > 0 }

// selected returns the nodes that a command is for, in the text as it is now.
func (p *Pane) selected() target {
	text, tree := p.Text(), p.shown.Plan.Tree
	if last := p.editor.last; len(last.nodes) > 1 && last.tree.Text() == text {
		return last // the picture of that edit is still to come
	}
	if p.HasSeveral() || p.HasFocus() && p.HasSelection() && text == tree.Text() && p.Settled() {
		if t, err := p.editor.present(p.shown.target(p.selection.nodes()...)); err == nil {
			return t
		}
		return target{document: p.editor.document, tree: tree}
	}
	if text != tree.Text() {
		tree = notation.Parse(text)
	}
	return target{p.editor.document, tree, outline.OnLines(tree, between(p.SelectedLines())...)}
}
