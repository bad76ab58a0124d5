package change

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

// A piece is the merged lines of one entry.
type piece struct {
	entry        int
	indent, text string
	// contested is set if the piece stands here only because of a choice.
	contested bool
}

func writePieces(text *strings.Builder, pieces []piece) {
	for _, p := range pieces {
		text.WriteString(p.indent)
		text.WriteString(p.text)
	}
}

type writer struct {
	*shape
	children [][]int
	pieces   []piece
	dangles  bool // the last piece would take in the next
}

func (m *merger) write(choices []Side) []piece {
	w := writer{shape: m.shapeFor(choices), children: make([][]int, len(m.entries)), pieces: make([]piece, 0, len(m.entries))}
	for e, parent := range w.parents {
		if parent != none {
			w.children[parent] = append(w.children[parent], e)
		}
	}
	w.writeChildren(0, "", false)
	return w.pieces
}

func (w *writer) writeChildren(parent int, parentIndent string, contested bool) {
	children := w.order(parent, w.children[parent])
	for i, indent := range w.indents(parent, parentIndent, children) {
		e := children[i]
		en := &w.entries[e]
		text := en.text[w.winner(en.fields)].at(indent)
		if en.notesAt != none && w.has(en.notesAt) {
			text.notes, text.dangles = "", false
		}
		if w.dangles {
			w.pieces[len(w.pieces)-1].text += w.form.lineEnd
		}
		contested := contested || en.place != none
		w.pieces, w.dangles = append(w.pieces, piece{e, indent, text.body + text.notes, contested}), text.dangles
		if len(w.children[e]) > 0 {
			w.writeChildren(e, indent, contested)
		}
	}
}

// indents gives each child the indentation that its side gave it, as far as the
// text then still says who its parent is.
func (w *writer) indents(parent int, parentIndent string, children []int) []string {
	type model struct {
		side   Side
		indent string
	}
	indents := make([]string, len(children))
	var nodes, newcomers []int
	for i, e := range children {
		side, settled := w.indenter(e, parent)
		if indents[i] = w.indentBelow(e, side, parentIndent); w.entries[e].role != roleNode {
			continue
		}
		if nodes = append(nodes, i); !settled {
			newcomers = append(newcomers, i)
		}
	}
	// A newcomer lines up with the siblings that it lined up with on its side.
	if len(newcomers) > 0 {
		models := map[model]string{}
		for _, i := range nodes {
			if _, settled := w.indenter(children[i], parent); settled {
				models[model{Ours, w.item(children[i], Ours).indent}] = indents[i]
				models[model{Theirs, w.item(children[i], Theirs).indent}] = indents[i]
			}
		}
		for _, i := range newcomers {
			side, _ := w.indenter(children[i], parent)
			if indent, ok := models[model{side, w.item(children[i], side).indent}]; ok {
				indents[i] = indent
			}
		}
	}
	// A node that is indented more than the one above would be its child.
	for n, i := range slices.Backward(nodes) {
		if _, isNew := slices.BinarySearch(newcomers, i); isNew && n+1 < len(nodes) && deeper(indents[nodes[n+1]], indents[i]) {
			indents[i] = indents[nodes[n+1]]
		}
	}
	for n, i := range nodes {
		if n > 0 && deeper(indents[i], indents[nodes[n-1]]) {
			indents[i] = indents[nodes[n-1]]
		}
	}
	return indents
}

func deeper(a, b string) bool { return a != b && notation.IndentWidth(a) > notation.IndentWidth(b) }

// indenter returns the side whose indentation an entry takes, and whether both
// sides have it under this parent.
func (w *writer) indenter(e, parent int) (side Side, settled bool) {
	inOurs, inTheirs := w.parentOn(e, Ours) == parent, w.parentOn(e, Theirs) == parent
	switch {
	case inOurs && inTheirs:
		if w.entries[e].in(base) && w.step(e, Ours) == w.step(e, base) {
			return Theirs, true
		}
		return Ours, true
	case inTheirs:
		return Theirs, false
	}
	return w.holder(e, Ours), false
}

// step is what an entry's indentation adds to its parent's on a side, or all of
// it if it does not start like that.
func (w *writer) step(e int, s Side) string {
	it := w.item(e, s)
	return strings.TrimPrefix(it.indent, w.sides[s].items[it.parent].indent)
}

// indentBelow carries an entry's indentation on a side over to a parent that
// is indented like this.
func (w *writer) indentBelow(e int, s Side, parentIndent string) string {
	it := w.item(e, s)
	above := &w.sides[s].items[it.parent]
	switch {
	case above.indent == parentIndent, above.role != roleNode, it.role == roleBlank:
		return it.indent
	case strings.HasPrefix(it.indent, above.indent) && deeper(it.indent, above.indent):
		return parentIndent + w.step(e, s)
	case it.role == roleComment:
		return it.indent
	}
	return parentIndent + strings.Repeat(" ", notation.IndentWidth(it.indent)-notation.IndentWidth(above.indent))
}
