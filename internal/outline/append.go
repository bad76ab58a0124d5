package outline

import (
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Append writes words of the notation at the end of a node's first physical
// line, before a continuing backslash or a comment. Where they would take the
// place of an id that stands on a continuation line, they go on the last one.
func (d *Draft) Append(node int, words string) error {
	if err := d.checkNodes(node); err != nil {
		return err
	}
	line, have := d.line(node), d.tree.Nodes[node]
	firstEnd, _ := notation.LineEnd(d.text, line.Start)
	for _, limit := range []int{firstEnd, line.End} {
		edits := []plain.Edit{insertion(endOfWords(line, limit), " "+words)}
		longer := notation.LineAt(plain.Apply(d.text, edits), line.Start)
		got := longer.Node()
		if have.ID != "" && got.ID != have.ID {
			continue
		}
		want := slices.Clone(d.tree.Nodes)
		got.Depth, got.Description = have.Depth, have.Description
		want[node] = got
		if err := d.commit(edits, want); err != nil {
			return err
		}
		d.putCaretAt(node)
		return nil
	}
	return ErrMisread
}

// endOfWords is the end of the last token up to limit that belongs to the node itself.
func endOfWords(line notation.Line, limit int) int {
	end := line.IndentEnd
	for _, token := range line.Tokens() {
		if token.End <= limit && token.Kind != notation.TokenComment && token.Kind != notation.TokenContinuation {
			end = max(end, token.End)
		}
	}
	return end
}
