package notation

import "slices"

// Excerpt is a tree of some of the nodes, for an export. A node whose parent is
// left out becomes a root, and a dependency on one that is left out has no
// target. Nodes keep their lines, and warnings go with their nodes.
func (t *Tree) Excerpt(keep []bool) *Tree {
	var slots []Slot
	index := slices.Repeat([]int{None}, len(t.Nodes))
	for i, node := range t.Nodes {
		if !keep[i] {
			continue
		}
		if index[i], slots = len(slots), append(slots, Slot{Node: i, Parent: None}); node.Parent != None {
			slots[index[i]].Parent = index[node.Parent]
		}
	}
	part := t.Arranged(slots)
	part.Warnings = t.WarningsOf(t.Warnings, keep)
	return part
}

// Slot is a place in a tree that is made from another.
type Slot struct {
	Parent int // an earlier slot, or None
	Node   int // of the other tree, or None for a ghost
	// Ghost is a node of some earlier text. It becomes a discarded one without a line.
	Ghost *Node
}

// Arranged is a tree with a node for each slot. The slots are in text order.
func (t *Tree) Arranged(slots []Slot) *Tree {
	part := *t
	part.Nodes, part.holders = make([]Node, len(slots)), map[string]int{}
	index := slices.Repeat([]int{None}, len(t.Nodes))
	now := func(node int) int {
		if node == None {
			return None
		}
		return index[node]
	}
	for i, slot := range slots {
		node := &part.Nodes[i]
		if ghost := slot.Ghost; ghost != nil {
			*node = Node{Label: ghost.Label, BareLabel: ghost.BareLabel, Sign: ghost.Sign, Size: ghost.Size, Status: StatusDiscarded}
		} else {
			*node, index[slot.Node] = t.Nodes[slot.Node], i
			if holder, _ := t.Lookup(node.ID); holder == slot.Node {
				part.holders[node.ID] = i
			}
		}
		if node.Parent, node.Depth, node.Children, node.End = slot.Parent, 0, nil, i+1; slot.Parent != None {
			node.Depth = part.Nodes[slot.Parent].Depth + 1
		}
	}
	for i := range slices.Backward(part.Nodes) {
		node := &part.Nodes[i]
		if node.Parent != None {
			part.Nodes[node.Parent].End = max(part.Nodes[node.Parent].End, node.End)
		}
		node.Targets = slices.Clone(node.Targets)
		for d, target := range node.Targets {
			node.Targets[d] = now(target)
		}
	}
	part.owners = slices.Clone(t.owners)
	for line, owner := range part.owners {
		part.owners[line] = int32(now(int(owner)))
	}
	(&parser{tree: &part}).linkChildren()
	return &part
}

// WarningsOf leaves out the warnings on the lines of nodes that are not kept.
func (t *Tree) WarningsOf(warnings []Warning, keep []bool) []Warning {
	return slices.DeleteFunc(slices.Clone(warnings), func(w Warning) bool {
		node, owned := t.NodeAt(w.Line)
		return owned && !keep[node]
	})
}
