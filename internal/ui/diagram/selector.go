package diagram

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// Selector has the ways in which the user selects nodes. It moves the caret with the selection.
type Selector struct {
	host      *Host
	builder   *builder
	selection *selection
	viewport  *viewport
	editor    *editor
	card      *nodeCard
}

// selectShown moves the caret to a shown node. While a newer text is being
// laid out, the line may be another node's by now, and nothing happens.
func (s *Selector) selectShown(shown int) {
	if s.builder.settled() {
		s.selection.set(&s.selection.Selected, shown)
		s.moveCaret(s.selection.shown.Nodes[shown].Index)
	}
}

func (s *Selector) moveCaret(node int) {
	line := s.selection.shown.Plan.Tree.Nodes[node].Line
	s.builder.latest.caretLine, s.selection.shown.edition.caretLine = line, line
	s.selection.followCaret()
	s.host.OnSelect(line)
}

// visit selects a shown node alone, if there is such a one, and brings it into view.
func (s *Selector) visit(shown int) {
	if shown >= 0 && shown < len(s.selection.shown.Nodes) {
		s.selection.unmark()
		s.selectShown(shown)
		s.viewport.reveal(s.selection.Selected)
		s.card.follow()
	}
}

// visitNode is visit for a plan node, which may be hidden.
func (s *Selector) visitNode(node int) {
	if s.builder.settled() {
		s.selection.unmark()
		s.moveCaret(node)
		s.viewport.reveal(s.selection.Selected)
		s.card.follow()
	}
}

// PutCaretOnSelection brings a caret that is hidden in a fold to the node that stands in for it.
func (s *Selector) PutCaretOnSelection() {
	if s.selection.Selected != none && s.selection.shown.Showing(s.selection.current) == none {
		s.selectShown(s.selection.Selected)
	}
}

// goToSelected gives the keyboard to the text, on the selected node's line.
func (s *Selector) goToSelected() {
	if s.selection.Selected != none && s.builder.settled() {
		s.card.Close()
		s.host.OnGoTo(s.selection.shown.Plan.Tree.Nodes[s.selection.current].Line)
	}
}

// selectAll selects some shown nodes. The first gets the caret.
func (s *Selector) selectAll(shown []int) {
	s.card.Close()
	if len(shown) > 0 && s.builder.settled() {
		s.selectShown(shown[0])
		s.selection.mark(shown)
	}
}

// selectUpTo selects the nodes from where the selection began to a shown node, if there is such a one.
func (s *Selector) selectUpTo(last int) {
	if last < 0 || last >= len(s.selection.shown.Nodes) {
		return
	}
	first := last
	if all := s.selection.all(); len(all) > 0 {
		if first = all[0]; first == s.selection.Selected {
			first = all[len(all)-1]
		}
	}
	s.selectAll(append([]int{last}, between(first, last)...))
	s.viewport.reveal(last)
}

// SelectAll selects every node that is shown.
func (s *Selector) SelectAll() {
	if len(s.selection.shown.Nodes) > 0 {
		s.selectAll(append([]int{max(s.selection.Selected, 0)}, between(0, len(s.selection.shown.Nodes)-1)...))
	}
}

func between(a, b int) (numbers []int) {
	for n := min(a, b); n <= max(a, b); n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// HasSeveral reports whether more than one node is selected.
func (s *Selector) HasSeveral() bool { return len(s.selection.Marked) > 0 }

// selected returns the nodes that a command is for, in the text as it is now.
func (s *Selector) selected() target {
	text, tree := s.host.Text(), s.selection.shown.Plan.Tree
	if last := s.editor.last; len(last.nodes) > 1 && last.tree.Text() == text {
		return last // the picture of that edit is still to come
	}
	if s.HasSeveral() || s.editor.focused() && s.selection.Selected != none && text == tree.Text() && s.builder.settled() {
		if t, err := s.editor.present(s.selection.shown.target(s.selection.nodes()...)); err == nil {
			return t
		}
		return target{document: s.editor.document, tree: tree}
	}
	if text != tree.Text() {
		tree = notation.Parse(text)
	}
	return target{s.editor.document, tree, outline.OnLines(tree, between(s.host.SelectedLines())...)}
}
