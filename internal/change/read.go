package change

import (
	"strings"
	"unicode"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// reader builds the outline of a text.
type reader struct {
	text  string
	items []item
	open  []int  // the latest item that is not loose, and its ancestors
	loose []item // comments and blank lines whose place depends on what follows

	line, counted int // the number of the line at the offset counted
}

func readOutline(text string) *outline {
	r := reader{text: text, open: []int{0}, line: 1}
	end := notation.TreeEnd(text)
	blocks := strings.Count(text[end:], "\n#")
	r.items = append(make([]item, 0, plain.CountLines(text[:end])+2*blocks+3), item{parent: none})
	r.readTree(text[:end], notation.Parse(text[:end]).Nodes)
	r.readBlocks(end)
	r.closeDownTo(0)
	return &outline{items: r.items}
}

func (r *reader) readTree(tree string, nodes []notation.Node) {
	for line, more := notation.LineAt(tree, 0), notation.LineStart(tree, 0) < len(tree); more; more = line.Advance() {
		it := r.itemAt(line.Start, line.Next)
		dangles := line.End == line.Next
		switch {
		case line.Kind == notation.LineItem:
			it.role, it.dangles = roleNode, dangles
			if len(nodes) > 0 && nodes[0].Offset == line.Start {
				it.node, it.label, it.id, nodes = &nodes[0], nodes[0].BareLabel, nodes[0].ID, nodes[1:]
			}
			r.add(it, line.Indent)
		case line.Kind == notation.LineQuote && len(r.open) > 1:
			r.extendNotes(line.Next).dangles = dangles
		default:
			it.dangles = dangles
			r.addLoose(it)
		}
	}
	r.placeLoose(0)
}

func (r *reader) readBlocks(at int) {
	for first := true; at < len(r.text); first = false {
		_, next := notation.LineEnd(r.text, at)
		it := r.itemAt(at, next)
		code, _, _ := strings.Cut(it.body, notation.CommentMark)
		switch code = strings.TrimSpace(code); {
		case first:
			it.role, it.label = roleSeparator, "---"
			r.add(it, 0)
		case code == "":
			r.addLoose(it)
		case it.indent != "" && r.items[r.open[len(r.open)-1]].role == roleBlock:
			r.extendNotes(next)
		default:
			it.role, it.label = roleBlock, notation.Normal(strings.TrimSuffix(code, ":"))
			r.placeBelowSeparator()
			r.push(it)
		}
		at = next
	}
	if len(r.loose) > 0 {
		r.placeBelowSeparator()
	}
}

func (r *reader) itemAt(start, end int) item {
	for r.counted < start {
		_, next := notation.LineEnd(r.text, r.counted)
		if next > start {
			break // only a byte order mark is before it
		}
		r.counted, r.line = next, r.line+1
	}
	indent := indentOf(r.text[start:end])
	return item{line: r.line, offset: start, indent: indent, body: r.text[start+len(indent) : end]}
}

func indentOf(line string) string {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return r != '\n' && r != '\r' && unicode.IsSpace(r) })
	return line[:len(line)-len(rest)]
}

func (r *reader) addLoose(it item) {
	if it.role, it.label = roleComment, strings.TrimSpace(it.body); it.label == "" {
		it.role = roleBlank
	}
	r.loose = append(r.loose, it)
}

// extendNotes gives the latest item all lines up to end.
func (r *reader) extendNotes(end int) *item {
	it := &r.items[r.open[len(r.open)-1]]
	it.notes, r.loose = r.text[it.offset+len(it.indent)+len(it.body):end], r.loose[:0]
	return it
}

func (r *reader) add(it item, width int) {
	r.placeLoose(width)
	r.push(it)
}

// placeLoose ends the branches that an item of this indentation is not part of.
// A comment above it that is indented more deeply stays in the branch above,
// and so do the blank lines before that comment.
func (r *reader) placeLoose(width int) {
	done := 0
	for i, it := range r.loose {
		if it.role == roleComment {
			r.closeWidth(max(width, notation.IndentWidth(it.indent)))
			r.addLeaves(r.loose[done : i+1])
			done = i + 1
		}
	}
	r.closeWidth(width)
	r.addLeaves(r.loose[done:])
	r.loose = r.loose[:0]
}

func (r *reader) placeBelowSeparator() {
	r.closeDownTo(2)
	r.addLeaves(r.loose)
	r.loose = r.loose[:0]
}

func (r *reader) addLeaves(leaves []item) {
	for _, it := range leaves {
		r.push(it)
		r.closeDownTo(len(r.open) - 1)
	}
}

func (r *reader) push(it item) {
	it.parent = r.open[len(r.open)-1]
	r.open, r.items = append(r.open, len(r.items)), append(r.items, it)
}

func (r *reader) closeWidth(width int) {
	for len(r.open) > 1 && notation.IndentWidth(r.items[r.open[len(r.open)-1]].indent) >= width {
		r.closeDownTo(len(r.open) - 1)
	}
}

func (r *reader) closeDownTo(depth int) {
	for _, i := range r.open[depth:] {
		r.items[i].end = len(r.items)
	}
	r.open = r.open[:depth]
}
