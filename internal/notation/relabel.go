package notation

import (
	"reflect"
	"slices"
	"strings"
)

// Relabel gives what Parse would for a text that differs from the tree's only
// in the label of one node, as it does after most keys. It reads just that
// line. For any other text it returns nil.
func (t *Tree) Relabel(text string) *Tree {
	same := commonPrefix(t.text, text)
	before := LineAt(t.text, same)
	if before.Start > same { // they differ in the byte order mark
		return nil
	}
	after := LineAt(text, before.Start)
	node, found := slices.BinarySearchFunc(t.Nodes, before.Start, func(n Node, offset int) int { return n.Offset - offset })
	if !found || before.Start != after.Start || t.text[before.End:] != text[after.End:] || !isPlainItem(&before) || !isPlainItem(&after) ||
		before.Indentation() != after.Indentation() || t.warnsOf(t.Nodes[node].Line) {
		return nil
	}
	var was, now Node
	var items itemReader
	items.read(before.content, &was)
	unknownBox := items.read(after.content, &now)
	was.Label, was.BareLabel = now.Label, now.BareLabel
	// After a number of days, a comma may be a mistake to warn of.
	if now.Label == "" || unknownBox != "" || !reflect.DeepEqual(was, now) || now.Schedule().HasDays && strings.Contains(now.Label, ",") {
		return nil
	}

	next := *t
	next.text, next.Nodes, next.Warnings = text, slices.Clone(t.Nodes), slices.Clone(t.Warnings)
	// Copies, or each node that was ever edited would keep a whole text alive.
	next.Nodes[node].Label, next.Nodes[node].BareLabel = strings.Clone(now.Label), strings.Clone(now.BareLabel)
	growth := len(text) - len(t.text)
	for i := node + 1; i < len(next.Nodes); i++ {
		next.Nodes[i].Offset += growth
	}
	for i := range next.Warnings {
		if w := &next.Warnings[i]; w.Line > t.Nodes[node].Line {
			w.Start, w.End = w.Start+growth, w.End+growth
		}
	}
	return &next
}

// Relabels reports whether the trees are two of those that Relabel has made
// from one another. Each node is then the same in both, but for its label.
func (t *Tree) Relabels(other *Tree) bool {
	return t != other && len(t.owners) > 0 && len(other.owners) > 0 && &t.owners[0] == &other.owners[0]
}

func isPlainItem(line *Line) bool {
	return line.Kind == LineItem && len(line.joints) == 0 && !line.Dangles()
}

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
