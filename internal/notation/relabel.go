package notation

import (
	"reflect"
	"slices"
	"strings"

	"werkbaum/internal/plain"
)

// Relabel gives what Parse would for a text that differs from the tree's only in
// the words of one line, of a label or a description, as it does after most
// keys. It reads just that line. For any other text it returns nil.
func (t *Tree) Relabel(text string) *Tree {
	same := commonPrefix(t.text, text)
	before := LineAt(t.text, same)
	if before.Start > same { // they differ in the byte order mark
		return nil
	}
	after, line := LineAt(text, before.Start), t.lineStartingAt(before.Start)
	index, owned := t.NodeAt(line)
	if !owned || before.Start != after.Start || t.text[before.End:] != text[after.End:] || !isSingle(&before) || !isSingle(&after) ||
		before.Kind != after.Kind || before.Indentation() != after.Indentation() || t.warnsOf(line) {
		return nil
	}
	node := t.Nodes[index]
	if inBlock := t.SeparatorLine != 0 && line > t.SeparatorLine; !node.takeWords(&before, &after, inBlock) {
		return nil
	}

	next := *t
	next.text, next.Nodes, next.Warnings = text, slices.Clone(t.Nodes), slices.Clone(t.Warnings)
	next.Nodes[index] = node
	growth := len(text) - len(t.text)
	for i := len(next.Nodes) - 1; i >= 0 && next.Nodes[i].Line > line; i-- {
		next.Nodes[i].Offset += growth
	}
	for i := range next.Warnings {
		if w := &next.Warnings[i]; w.Line > line {
			w.Start, w.End = w.Start+growth, w.End+growth
		}
	}
	return &next
}

// lineStartingAt counts from the nearest node, which spares most keys a pass over the text.
func (t *Tree) lineStartingAt(offset int) int {
	nodes, _ := slices.BinarySearchFunc(t.Nodes, offset+1, func(n Node, offset int) int { return n.Offset - offset })
	if nodes == 0 {
		return 0 // no node owns a line up there
	}
	above := &t.Nodes[nodes-1]
	return above.Line + plain.CountLines(t.text[above.Offset:offset])
}

// takeWords takes the new words of one of the node's lines, and reports whether that is all that has changed.
func (n *Node) takeWords(before, after *Line, inBlock bool) bool {
	switch {
	case before.Kind != LineItem && before.Kind != LineQuote:
		return false
	case inBlock:
		return before.Indent > 0 && n.redescribe(trimSpaceRight(before.content), trimSpaceRight(after.content))
	case before.Kind == LineQuote:
		return n.redescribe(before.Quoted(), after.Quoted())
	}
	return n.relabel(before.content, after.content)
}

// relabel takes the label of its line's new content, if all else there is as before.
func (n *Node) relabel(before, after string) bool {
	var was, now Node
	var items itemReader
	items.read(before, &was)
	unknownBox := items.read(after, &now)
	was.Label, was.BareLabel = now.Label, now.BareLabel
	// After a number of days, a comma may be a mistake to warn of.
	if now.Label == "" || unknownBox != "" || !reflect.DeepEqual(was, now) || now.Schedule().HasDays && strings.Contains(now.Label, ",") {
		return false
	}
	// Copies, or each node that was ever edited would keep a whole text alive.
	n.Label, n.BareLabel = strings.Clone(now.Label), strings.Clone(now.BareLabel)
	return true
}

// redescribe replaces a line of its description, if there is just one like it.
// Empty lines make paragraphs, and are left to Parse.
func (n *Node) redescribe(before, after string) bool {
	lines, old := strings.Split(n.Description, "\n"), Normal(before)
	at := slices.Index(lines, old)
	if before == "" || after == "" || at < 0 || slices.Contains(lines[at+1:], old) {
		return false
	}
	lines[at] = Normal(after)
	n.Description = strings.Clone(strings.Join(lines, "\n")) // Join does not copy a single line
	return true
}

// Relabels reports whether the trees are two of those that Relabel has made
// from one another. Each node is then the same in both, but for its words.
func (t *Tree) Relabels(other *Tree) bool {
	return t != other && len(t.owners) > 0 && len(other.owners) > 0 && &t.owners[0] == &other.owners[0]
}

func isSingle(line *Line) bool { return len(line.joints) == 0 && !line.Dangles() }

func (t *Tree) warnsOf(line int) bool {
	return slices.ContainsFunc(t.Warnings, func(w Warning) bool { return w.Line == line })
}

// commonPrefix compares by blocks, which is many times quicker than by bytes.
func commonPrefix(a, b string) (length int) {
	for block := 4096; block > 0; block /= 64 {
		for end := length + block; end <= min(len(a), len(b)) && a[length:end] == b[length:end]; end += block {
			length = end
		}
	}
	return length
}
