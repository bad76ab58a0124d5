package outline

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

const separator = "---"

// Copy writes nodes with their subtrees as a plan of their own: as they were
// typed, without their common indentation, and followed by their blocks.
func Copy(tree *notation.Tree, nodes []int) string {
	d := NewDraft(tree)
	if d.checkNodes(nodes...) != nil {
		return ""
	}
	roots := outermost(tree, nodes)
	var copied strings.Builder
	for _, root := range roots {
		c := cargo{subtree: subtreeOf(d.line(root))}
		c.fit(d.text, "", nil)
		copied.WriteString(c.edited(d.text) + d.text[c.end():c.last.Next])
	}
	for i, b := range blocksBelow(d.text, tree, roots) {
		if i == 0 {
			copied.WriteString(separator + lineEnding(d.text, 0))
		}
		copied.WriteString(d.text[b.start:b.end])
	}
	return copied.String()
}

// Paste inserts a plan, such as one from Copy or notation.Print, and returns
// its roots. They take their group's sign if they join one, the lines take this plan's
// indentation and line ends, and an id that is taken here is changed.
func (d *Draft) Paste(at Position, text string) (pasted []int, err error) {
	if err := plain.CheckLimits(text); err != nil {
		return nil, err
	}
	arriving := NewDraft(notation.Parse(text))
	if len(arriving.tree.Nodes) == 0 {
		return nil, ErrNoLabel
	}
	if err := d.freeIDs(arriving); err != nil {
		return nil, err
	}
	return d.insert(arriving.tree, at, at.Place == Into && d.isLeaf(at.Node))
}

// freeIDs changes the ids of another plan that would clash with this one's.
func (d *Draft) freeIDs(other *Draft) error {
	w, ids, blocks := other.newRewrite(), usedIDs("", d.tree, other.tree), readBlocks(d.text, d.tree)
	named := map[int]bool{}
	for i := range w.want {
		for _, target := range w.want[i].Targets {
			named[target] = true
		}
	}
	for i, node := range other.tree.Nodes {
		switch _, taken := d.tree.Lookup(node.ID); {
		case !taken && blocks[node.ID] == nil:
		case node.Label != node.BareLabel && node.Description == "" && !named[i]:
			w.node(i).ID = "" // "issue #412" must not become "issue #412-2"
		default:
			w.node(i).ID = ids.Another(node.ID)
		}
	}
	return w.commit()
}

func (d *Draft) isLeaf(node int) bool {
	return d.checkNodes(node) == nil && d.tree.Nodes[node].Children == nil
}

// insert puts in all of another plan. With keepSigns, only roots without a sign take the group's.
func (d *Draft) insert(other *notation.Tree, at Position, keepSigns bool) (roots []int, err error) {
	to, err := d.spotAt(at)
	if err != nil {
		return nil, err
	}
	text := NewDraft(other).text
	var arriving []notation.Node
	var resigning []plain.Edit
	for _, root := range other.Roots {
		var edits []plain.Edit
		sign := other.Nodes[root].Sign
		if !keepSigns || sign == notation.SignNone {
			if edits, sign, err = to.signNewcomer(notation.LineAt(text, other.Nodes[root].Offset)); err != nil {
				return nil, err
			}
		}
		resigning, roots = append(resigning, edits...), append(roots, len(arriving))
		arriving = appendSubtree(arriving, other, root, to.depth, sign)
	}
	text = plain.Apply(text, resigning)
	treeEnd, ending := notation.TreeEnd(text), lineEnding(d.text, to.offset)
	if notation.LineStart(d.text, 0) == len(d.text) { // an earlier edit has left nothing to learn from
		ending = lineEnding(d.before, 0)
	}
	lines, err := reindented(text[:treeEnd], other, to.indentation, level(d.text, to.offset), ending)
	if err != nil {
		return nil, err
	}
	edits := []plain.Edit{insertion(to.offset, lines)}
	if _, blocks := notation.LineEnd(text, treeEnd); blocks < len(text) {
		if d.tree.SeparatorLine == 0 {
			blocks = treeEnd
		}
		edits = append(edits, insertion(len(d.text), strings.NewReplacer("\r\n", ending, "\r", ending, "\n", ending).Replace(text[blocks:])))
	}
	want := slices.Concat(d.tree.Nodes[:to.index], arriving, d.tree.Nodes[to.index:])
	d.adoptBlocks(edits, want[to.index:to.index+len(arriving)], to.index)
	if err := d.commit(edits, want); err != nil {
		return nil, err
	}
	return d.arrived(roots, to.index), nil
}

// adoptBlocks expects of a typed node the description of the blocks that have waited for its id.
func (d *Draft) adoptBlocks(edits []plain.Edit, arriving []notation.Node, first int) {
	waits := func(w notation.Warning) bool { return w.Code == notation.UnknownDesc && w.Subject == arriving[0].ID }
	if slices.ContainsFunc(d.tree.Warnings, waits) {
		arriving[0].Description = d.descriptionAfter(first, edits)
	}
}

// reindented writes the lines of a tree below an indentation, with a step for
// each level. Lines that are no nodes move with the node above them.
func reindented(text string, tree *notation.Tree, base, step, ending string) (string, error) {
	var out strings.Builder
	from, to, node := "", base, 0
	for at, number := notation.LineStart(text, 0), 1; at < len(text); number++ {
		r, next := readRow(text, at)
		if node < len(tree.Nodes) && tree.Nodes[node].Line == number {
			from, to = r.indentation(text), base+strings.Repeat(step, tree.Nodes[node].Depth)
			node++
		}
		if !r.blank() {
			out.WriteString(to + strings.TrimPrefix(text[r.start:r.end], from))
		}
		if out.WriteString(ending); out.Len() > plain.MaxBytes {
			return "", plain.ErrTooLarge
		}
		at = next
	}
	return out.String(), nil
}
