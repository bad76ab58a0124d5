package outline

import (
	"cmp"
	"slices"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Draft gathers edits by node, which then are one Change. A node is an index
// into Tree, so Add, Move, Remove and Paste renumber the nodes after theirs.
//
// Each edit reads its own result, and is refused if anything but what it meant
// has changed. A refused edit leaves the draft as it was.
type Draft struct {
	before string
	// text always ends with a line end, so that a last line is like any other.
	// padding is what that took; the result goes without it again.
	text, padding string
	tree          *notation.Tree
	edits         []plain.Edit // from before to text
	caret         int
}

// NewDraft starts from a parsed text.
func NewDraft(tree *notation.Tree) *Draft {
	text := tree.Text()
	d := &Draft{before: text, text: text, tree: tree}
	last := notation.LineAt(text, len(text))
	switch {
	case tree.SeparatorLine == 0 && last.Start < len(text):
		d.padding = closing(text, &last) + lineEnding(text, len(text))
	case notation.LineStart(text, len(text)) < len(text):
		d.padding = lineEnding(text, len(text))
	default:
		return d
	}
	d.text, d.edits = text+d.padding, []plain.Edit{insertion(len(text), d.padding)}
	return d
}

// Edit is the one change that all the edits of a function come to.
func Edit(text string, edit func(*Draft) error) (Change, error) {
	d := NewDraft(notation.Parse(text))
	if err := edit(d); err != nil {
		return Change{}, err
	}
	return d.Change(), nil
}

// Tree is the plan after the edits so far.
func (d *Draft) Tree() *notation.Tree { return d.tree }

// Text is the text after the edits so far.
func (d *Draft) Text() string {
	if text, padded := strings.CutSuffix(d.text, d.padding); padded {
		return text
	}
	return d.text
}

// Change is all edits as one undo step. The caret is at the label of the first
// node of the last edit, or where a removed one was.
func (d *Draft) Change() Change {
	text := d.Text()
	change := Change{Selection: At(min(d.caret, len(text)))}
	if text != d.before {
		change.Edits = plain.Compose(d.edits, []plain.Edit{{Start: len(text), End: len(d.text)}})
	}
	return change
}

// atomically takes back all steps of an edit if one of them is refused.
func (d *Draft) atomically(steps func() error) error {
	saved := *d
	err := steps()
	if err != nil {
		*d = saved
	}
	return err
}

// commit makes the edits if the result reads as want. Of a node's place in the
// tree only the depth is compared, which with the order says it all.
func (d *Draft) commit(edits []plain.Edit, want []notation.Node) error {
	if len(edits) == 0 {
		return nil
	}
	slices.SortStableFunc(edits, func(a, b plain.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	text := plain.Apply(d.text, edits)
	if err := plain.CheckLimits(text); err != nil {
		return err
	}
	tree := notation.Parse(text)
	if len(tree.Nodes) != len(want) {
		return ErrMisread
	}
	for i := range want {
		if !sameNode(&tree.Nodes[i], &want[i]) {
			return ErrMisread
		}
	}
	d.text, d.tree, d.edits = text, tree, plain.Compose(d.edits, edits)
	return nil
}

func sameNode(a, b *notation.Node) bool {
	return a.Depth == b.Depth && a.Sign == b.Sign && a.Status == b.Status && a.Size == b.Size &&
		a.Fold == b.Fold && a.Focus == b.Focus && a.BareLabel == b.BareLabel && a.ID == b.ID &&
		a.URL == b.URL && a.Description == b.Description &&
		slices.Equal(a.People, b.People) && slices.Equal(a.Keywords, b.Keywords) && slices.Equal(a.Deps, b.Deps)
}

func (d *Draft) line(node int) notation.Line {
	return notation.LineAt(d.text, d.tree.Nodes[node].Offset)
}

func (d *Draft) putCaretAt(node int) {
	line := d.line(node)
	d.caret = line.Head().End
}

// checkNodes refuses an empty list too: an edit of nothing is a mistake.
func (d *Draft) checkNodes(nodes ...int) error {
	if len(nodes) == 0 || slices.Min(nodes) < 0 || slices.Max(nodes) >= len(d.tree.Nodes) {
		return ErrNoNode
	}
	return nil
}

// outermost sorts the nodes, and leaves out those that lie below another of them.
func outermost(tree *notation.Tree, nodes []int) (roots []int) {
	end := 0
	for _, node := range slices.Sorted(slices.Values(nodes)) {
		if node >= end {
			roots, end = append(roots, node), tree.Nodes[node].End
		}
	}
	return roots
}

// usedIDs holds every id that a plan names. A new id must not be one that a
// dependency or a block names in vain, or it would take those over unasked.
// typed is the exception: the dependency that is being typed.
func usedIDs(typed string, trees ...*notation.Tree) *notation.IDs {
	var ids notation.IDs
	for _, tree := range trees {
		for i := range tree.Nodes {
			ids.Claim(tree.Nodes[i].ID)
		}
		for _, warning := range tree.Warnings {
			if warning.Code == notation.UnknownDep && warning.Subject != typed || warning.Code == notation.UnknownDesc {
				ids.Claim(warning.Subject)
			}
		}
	}
	return &ids
}
