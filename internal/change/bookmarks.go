package change

import (
	"slices"

	"werkbaum/internal/notation"
)

// Bookmarks name some nodes of a plan so that they can be stored, and found
// again after any edits. Beside those nodes they hold just enough of the plan
// to tell equal labels apart: every node that has children, and its first child.
type Bookmarks struct {
	Outline string `json:"outline"`
	Marked  []int  `json:"marked"` // nodes of the outline
}

// Bookmark names some nodes, which are given in text order.
func Bookmark(tree *notation.Tree, nodes []int) (b Bookmarks) {
	var roots []*notation.Item
	items, count := make([]*notation.Item, len(tree.Nodes)), 0
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		_, marked := slices.BinarySearch(nodes, i)
		if firstChild := node.Parent != notation.None && node.Parent == i-1; !marked && !firstChild && len(node.Children) == 0 {
			continue
		}
		if items[i] = (&notation.Item{Label: node.Label, ID: node.ID}); node.Parent == notation.None {
			roots = append(roots, items[i])
		} else {
			items[node.Parent].Children = append(items[node.Parent].Children, items[i])
		}
		if marked {
			b.Marked = append(b.Marked, count)
		}
		count++
	}
	b.Outline, _ = notation.Print(roots) // past the limits it is empty, and nothing is found again
	return b
}

// In finds the bookmarks in a later tree. It has true for the nodes that were
// named, false for the others that had children then, and nothing for the rest.
func (b Bookmarks) In(tree *notation.Tree) map[int]bool {
	then := notation.Parse(b.Outline)
	found, pairs := map[int]bool{}, Match(then, tree)
	for node := range then.Nodes {
		_, marked := slices.BinarySearch(b.Marked, node)
		if now := pairs.After(node); now != notation.None && (marked || len(then.Nodes[node].Children) > 0) {
			found[now] = marked
		}
	}
	return found
}
