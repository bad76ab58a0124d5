package diagram

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/sheet"
)

// Nodes are the edits of the selected nodes: those of the diagram while it has
// the keyboard, else those on the selected lines of the text. Each is one undo step.
type Nodes struct {
	host     *Host
	editor   *editor
	selected func() target
}

// Selected returns the selected nodes, and the tree that numbers them.
func (n *Nodes) Selected() (*notation.Tree, []int) {
	t := n.selected()
	return t.tree, t.nodes
}

// StepStatus gives each selected node its next or previous status.
func (n *Nodes) StepStatus(direction outline.Direction) {
	n.edit(n.selected(), setting(outline.Update(func(node *notation.Node) { node.Status = outline.NextStatus(node.Status, direction) })))
}

// StepSize gives each selected node its next or previous size.
func (n *Nodes) StepSize(direction outline.Direction) {
	n.edit(n.selected(), setting(outline.Update(func(node *notation.Node) { node.Size = outline.NextSize(node.Size, direction) })))
}

// ToggleDone ticks the selected nodes, or opens them again if all are done.
func (n *Nodes) ToggleDone() {
	t := n.selected()
	var statuses []notation.Status
	for _, node := range t.nodes {
		statuses = append(statuses, t.tree.Nodes[node].Status)
	}
	tick := outline.Tick(statuses)
	n.edit(t, setting(outline.Update(func(node *notation.Node) { node.Status = tick(node.Status) })))
}

func (n *Nodes) edit(t target, do draftEdit) (done bool) {
	_, err := n.editor.edit(t, do)
	return err == nil
}

// Delete removes the selected nodes with all below them, and selects a neighbour.
func (n *Nodes) Delete() {
	if t := n.selected(); len(t.nodes) > 0 && n.edit(t, removing) {
		if len(t.nodes) == 1 {
			n.host.OnNotice(i18n.T("diagram.deleted", "Name", shortLabel(t.tree, t.nodes[0])))
		} else {
			n.host.OnNotice(i18n.T("card.deletedSeveral", "Nodes", i18n.N("card.nodes", len(t.nodes))))
		}
	}
}

func shortLabel(tree *notation.Tree, node int) string {
	return sheet.Ellipsis(tree.Nodes[node].Label, 180, sheet.BodyFont)
}

func removing(d *outline.Draft, nodes []int) ([]int, error) {
	first := slices.Min(nodes)
	neighbour := siblingBefore(d.Tree(), first)
	if neighbour == none {
		neighbour = d.Tree().Nodes[first].Parent
	}
	if err := d.Remove(nodes); err != nil || len(d.Tree().Nodes) == 0 {
		return nil, err
	}
	return []int{max(neighbour, 0)}, nil // it comes before all that went, and so keeps its number
}

func siblingsOf(tree *notation.Tree, node int) []int {
	if parent := tree.Nodes[node].Parent; parent != none {
		return tree.Nodes[parent].Children
	}
	return tree.Roots
}

func siblingBefore(tree *notation.Tree, node int) int {
	siblings := siblingsOf(tree, node)
	if at, _ := slices.BinarySearch(siblings, node); at > 0 {
		return siblings[at-1]
	}
	return none
}

// Copy puts the selected nodes on the clipboard as a plan, which any window or program can paste.
func (n *Nodes) Copy() {
	if t := n.selected(); len(t.nodes) > 0 {
		fyne.CurrentApp().Clipboard().SetContent(outline.Copy(t.tree, t.nodes))
	}
}

// Cut is Copy, and then removes the nodes.
func (n *Nodes) Cut() {
	if t := n.selected(); len(t.nodes) > 0 {
		n.Copy()
		n.edit(t, removing)
	}
}

// Paste adds the clipboard's lines after the last selected node, or below it if that is a root.
func (n *Nodes) Paste() {
	text := fyne.CurrentApp().Clipboard().Content()
	if strings.TrimSpace(text) == "" {
		return
	}
	before := n.host.Text()
	n.edit(n.selected(), func(d *outline.Draft, nodes []int) ([]int, error) {
		at := outline.Position{Place: outline.Into, Node: none}
		if len(nodes) > 0 {
			if at.Node = slices.Max(nodes); d.Tree().Nodes[at.Node].Parent != none {
				at.Place = outline.After
			}
		}
		return d.Paste(at, text)
	})
	if n.host.Text() != before {
		n.host.OnPasted(text)
	}
}

// Indent makes the selected nodes children of the sibling before the first.
func (n *Nodes) Indent() {
	n.move(outline.Into, outline.ErrNoSibling, func(tree *notation.Tree, nodes []int) int { return siblingBefore(tree, nodes[0]) })
}

// Outdent puts the selected nodes after the parent of the first.
func (n *Nodes) Outdent() {
	n.move(outline.After, outline.ErrTopLevel, func(tree *notation.Tree, nodes []int) int { return tree.Nodes[nodes[0]].Parent })
}

// MoveUp puts the selected nodes before the sibling before the first.
func (n *Nodes) MoveUp() {
	n.move(outline.Before, outline.ErrNoSibling, func(tree *notation.Tree, nodes []int) int { return siblingBefore(tree, nodes[0]) })
}

// MoveDown puts the selected nodes after the sibling after the last.
func (n *Nodes) MoveDown() {
	n.move(outline.After, outline.ErrNoSibling, func(tree *notation.Tree, nodes []int) int {
		last := nodes[0] // of those that are not below another of them
		for _, node := range nodes {
			if node >= tree.Nodes[last].End {
				last = node
			}
		}
		if next := tree.Nodes[last].End; next < len(tree.Nodes) && tree.Nodes[next].Parent == tree.Nodes[last].Parent {
			return next
		}
		return none
	})
}

func (n *Nodes) move(place outline.Place, nowhere error, beside func(*notation.Tree, []int) int) {
	n.edit(n.selected(), func(d *outline.Draft, nodes []int) ([]int, error) {
		if len(nodes) == 0 {
			return nil, outline.ErrNoNode
		}
		other := beside(d.Tree(), slices.Sorted(slices.Values(nodes)))
		if other == none {
			return nil, nowhere
		}
		return d.Move(nodes, outline.Position{Place: place, Node: other})
	})
}

// signing gives nodes a sign. A group is a choice as a whole or not at all, so
// where that changes, the siblings change with them.
func signing(sign notation.Sign) draftEdit {
	return func(d *outline.Draft, nodes []int) ([]int, error) {
		tree, seen := d.Tree(), map[int]bool{}
		var siblings []int
		for _, node := range nodes {
			if parent := tree.Nodes[node].Parent; !seen[parent] {
				seen[parent] = true
				siblings = append(siblings, siblingsOf(tree, node)...)
			}
		}
		siblings = slices.DeleteFunc(siblings, func(node int) bool { return tree.Nodes[node].Sign.Gate() == sign.Gate() })
		if len(siblings) > 0 {
			if err := d.Set(siblings, outline.Sign(sign.Gate().Sign())); err != nil {
				return nil, err
			}
		}
		return nil, d.Set(nodes, outline.Sign(sign))
	}
}

// addDependency makes some nodes need another one of the same tree.
func (n *Nodes) addDependency(t target, needed int) {
	count := len(t.nodes)
	t.nodes = append(slices.Clone(t.nodes), needed)
	done := n.edit(t, func(d *outline.Draft, nodes []int) ([]int, error) {
		return nil, d.Set(nodes[:count], outline.Needs(outline.Also, nodes[count]))
	})
	if done && count == 1 {
		n.host.OnNotice(dependencyWords(t.tree, t.nodes[0], needed))
	}
}

func dependencyWords(tree *notation.Tree, node, needed int) string {
	return i18n.T("card.dependency", "Name", shortLabel(tree, node), "Other", shortLabel(tree, needed))
}
