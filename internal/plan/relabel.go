package plan

import (
	"slices"

	"werkbaum/internal/notation"
)

// Relabels reports whether an Analyzer has made the two plans from trees that
// differ only in the words of labels and descriptions. All that it has computed is then the same.
func (p *Plan) Relabels(other *Plan) bool {
	return p != other && len(p.Facts) > 0 && len(other.Facts) > 0 && &p.Facts[0] == &other.Facts[0]
}

// relabelled is the plan of a tree that differs only in words. Nothing is
// computed from those, but warnings quote labels and point into the text.
func (p *Plan) relabelled(tree *notation.Tree) *Plan {
	next := *p
	next.Tree, next.Warnings = tree, slices.Clone(tree.Warnings)
	for _, w := range p.Warnings {
		switch w.Code {
		case notation.MixedGate, notation.XorConflict, notation.SizeConflict:
			node, _ := tree.NodeAt(w.Line)
			w.Subject, w.Start, w.End = tree.Nodes[node].Label, 0, 0
			next.Warnings = append(next.Warnings, w)
		case notation.AssigneeOverload, notation.CheapApprox:
			next.Warnings = append(next.Warnings, w)
		}
	}
	notation.SortWarnings(next.Warnings)
	tree.Locate(next.Warnings)
	return &next
}
