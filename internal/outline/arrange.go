package outline

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Position is where nodes land. Into notation.None is after the last root.
type Position struct {
	Place Place
	Node  int
}

// spot is a position worked out, in the text and in the tree.
type spot struct {
	landing
	parentNode int
	index      int // of the node before which it lies
	depth      int
}

func (d *Draft) spotAt(at Position) (spot, error) {
	if at.Node == notation.None && at.Place == Into {
		if len(d.tree.Roots) == 0 {
			return spot{landing: landing{offset: notation.TreeEnd(d.text)}, parentNode: notation.None}, nil
		}
		at = Position{After, d.tree.Roots[len(d.tree.Roots)-1]}
	}
	if err := d.checkNodes(at.Node); err != nil {
		return spot{}, err
	}
	target := &d.tree.Nodes[at.Node]
	s := spot{newLanding(d.text, d.line(at.Node), at.Place), target.Parent, target.End, target.Depth}
	switch at.Place {
	case Before:
		s.index = at.Node
	case Into:
		s.parentNode, s.depth = at.Node, target.Depth+1
	}
	return s, nil
}

// Move moves nodes with their subtrees, and returns where they then are. No
// other node changes its parent. In a new group a node takes that group's sign,
// but an optional one stays optional in an all-of group.
func (d *Draft) Move(nodes []int, at Position) (moved []int, err error) {
	if err := d.checkNodes(nodes...); err != nil {
		return nil, err
	}
	roots := outermost(d.tree, nodes)
	if slices.ContainsFunc(roots, func(root int) bool { return root <= at.Node && at.Node < d.tree.Nodes[root].End }) {
		return nil, ErrOwnSubtree
	}
	to, err := d.spotAt(at)
	if err != nil {
		return nil, err
	}
	var edits []plain.Edit
	var arriving []notation.Node
	var text strings.Builder
	for _, root := range roots {
		c, sign := cargo{subtree: subtreeOf(d.line(root))}, d.tree.Nodes[root].Sign
		var resigning []plain.Edit
		if d.tree.Nodes[root].Parent != to.parentNode {
			if resigning, sign, err = to.signNewcomer(c.root); err != nil {
				return nil, err
			}
		}
		c.fit(d.text, to.indentation, resigning)
		text.WriteString(c.edited(d.text) + d.text[c.end():c.last.Next])
		edits = append(edits, plain.Edit{Start: c.start(), End: c.last.Next})
		moved = append(moved, len(arriving))
		arriving = appendSubtree(arriving, d.tree, root, to.depth, sign)
	}
	above, below := d.remaining(roots, 0, to.index), d.remaining(roots, to.index, len(d.tree.Nodes))
	if err := d.commit(append(edits, insertion(to.offset, text.String())), slices.Concat(above, arriving, below)); err != nil {
		return nil, err
	}
	return d.arrived(moved, len(above)), nil
}

// arrived turns places among the arriving nodes into nodes of the tree.
func (d *Draft) arrived(places []int, first int) []int {
	for i := range places {
		places[i] += first
	}
	d.putCaretAt(first)
	return places
}

// appendSubtree appends a subtree as it will be read at another depth, with another sign.
func appendSubtree(nodes []notation.Node, tree *notation.Tree, root, depth int, sign notation.Sign) []notation.Node {
	first := len(nodes)
	nodes = append(nodes, tree.Nodes[root:tree.Nodes[root].End]...)
	for i := first; i < len(nodes); i++ {
		nodes[i].Depth += depth - tree.Nodes[root].Depth
	}
	nodes[first].Sign = sign
	return nodes
}

// remaining lists the nodes of a run that are in none of the sorted subtrees.
func (d *Draft) remaining(roots []int, from, to int) []notation.Node {
	nodes := make([]notation.Node, 0, to-from)
	for _, root := range roots {
		if from <= root && root < to {
			nodes, from = append(nodes, d.tree.Nodes[from:root]...), d.tree.Nodes[root].End
		}
	}
	return append(nodes, d.tree.Nodes[from:to]...)
}

// Remove removes nodes with their subtrees and description blocks. Dependencies
// on them stay, so that a warning shows each, and pasting them back mends it.
func (d *Draft) Remove(nodes []int) error {
	if err := d.checkNodes(nodes...); err != nil {
		return err
	}
	roots := outermost(d.tree, nodes)
	var edits []plain.Edit
	for _, root := range roots {
		lines := subtreeOf(d.line(root))
		edits = append(edits, d.removal(lines.start(), lines.last.Next))
	}
	caret := edits[0].Start
	edits = d.withoutBlocks(edits, blocksBelow(d.text, d.tree, roots))
	if err := d.commit(edits, d.remaining(roots, 0, len(d.tree.Nodes))); err != nil {
		return err
	}
	d.caret = caret
	return nil
}

// Add adds a node with its group's sign. The label is any text; see Label.
// Nodes that the fields name are those of the tree before.
func (d *Draft) Add(at Position, label string, fields ...Field) (node int, err error) {
	return d.AddLine(at, "new", append([]Field{Label(label)}, fields...)...)
}

// AddLine is Add for a line as a user types it, such as "[~] Paint (S) @ben".
// Without a sign of its own it gets its group's. Further lines may follow, for
// children and siblings; the fields and the result are those of the first.
func (d *Draft) AddLine(at Position, line string, fields ...Field) (node int, err error) {
	typed := notation.Parse(line)
	if len(typed.Nodes) == 0 {
		return notation.None, ErrNoLabel
	}
	// A second holder of an id only gets a warning, unless it could take the first one's blocks.
	blocks := readBlocks(d.text, d.tree)
	for i := range typed.Nodes {
		if list := blocks[typed.Nodes[i].ID]; list != nil && list[0].owner != notation.None {
			return notation.None, ErrIDTaken
		}
	}
	err = d.atomically(func() error {
		added, err := d.insert(typed, at, true)
		if err != nil {
			return err
		}
		node = added[0]
		return d.Set(added[:1], renumbered(fields, node, len(typed.Nodes))...)
	})
	if err != nil {
		return notation.None, err
	}
	return node, nil
}

// renumbered makes fields name the same nodes after some were added.
func renumbered(fields []Field, first, count int) []Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].targets = slices.Clone(fields[i].targets)
		for t, target := range fields[i].targets {
			if target >= first {
				fields[i].targets[t] += count
			}
		}
	}
	return fields
}
