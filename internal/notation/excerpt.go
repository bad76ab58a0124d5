package notation

import "slices"

// Excerpt is a tree of some of the nodes, for an export. A node whose parent is
// left out becomes a root, and a dependency on one that is left out has no
// target. Nodes keep their lines, and warnings go with their nodes.
func (t *Tree) Excerpt(keep []bool) *Tree {
	part := *t
	part.Nodes, part.holders, part.Warnings = nil, map[string]int{}, nil
	index := slices.Repeat([]int{None}, len(t.Nodes))
	now := func(node int) int {
		if node == None {
			return None
		}
		return index[node]
	}
	for i, node := range t.Nodes {
		if !keep[i] {
			continue
		}
		index[i], node.Children, node.End = len(part.Nodes), nil, len(part.Nodes)+1
		if node.Parent, node.Depth = now(node.Parent), 0; node.Parent != None {
			node.Depth = part.Nodes[node.Parent].Depth + 1
		}
		if holder, _ := t.Lookup(node.ID); holder == i {
			part.holders[node.ID] = index[i]
		}
		part.Nodes = append(part.Nodes, node)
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
	part.Warnings = t.WarningsOf(t.Warnings, keep)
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
