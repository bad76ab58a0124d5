package plan

import (
	"context"
	"slices"

	"werkbaum/internal/notation"
)

// IsAlternative reports whether a node is a member of a choice that is still
// open: neither it nor all of its siblings are discarded.
func (p *Plan) IsAlternative(node int) bool {
	parent := p.Tree.Nodes[node].Parent
	return parent != notation.None && p.Facts[parent].Gate.IsChoice() && !p.Facts[node].Discarded && isPathChild(&p.Tree.Nodes[node]) &&
		slices.ContainsFunc(p.Tree.Nodes[parent].Children, func(other int) bool { return p.isRival(other, node) })
}

func (p *Plan) isRival(other, node int) bool {
	return other != node && isPathChild(&p.Tree.Nodes[other])
}

// Rivals are the nodes to discard for an alternative to be taken, in text
// order: the others of its choice, and of each choice that has so far decided
// against the branch it is in.
func (p *Plan) Rivals(alternative int) (rivals []int) {
	nodes := p.Tree.Nodes
	for node := alternative; nodes[node].Parent != notation.None; node = nodes[node].Parent {
		parent := nodes[node].Parent
		if !p.Facts[parent].Gate.IsChoice() || node != alternative && p.Facts[node].Needed {
			continue
		}
		for _, other := range nodes[parent].Children {
			if p.isRival(other, node) {
				rivals = append(rivals, other)
			}
		}
	}
	slices.Sort(rivals)
	return rivals
}

// AsIf is the plan with an alternative taken. Its path and its amounts are those
// that discarding the Rivals would give; its tree, statuses and warnings are p's.
func (p *Plan) AsIf(ctx context.Context, alternative int) (*Plan, error) {
	tree := *p.Tree
	tree.Nodes = slices.Clone(tree.Nodes)
	for _, rival := range p.Rivals(alternative) {
		tree.Nodes[rival].Status = notation.StatusDiscarded
	}
	taken, err := new(Analyzer).analyze(ctx, &tree)
	if err != nil {
		return nil, err
	}
	taken.Tree, taken.Warnings, taken.Supposes = p.Tree, p.Warnings, tree.Nodes[alternative].Label
	for i := range taken.Facts {
		facts, written := &taken.Facts[i], &p.Facts[i]
		if facts.Discarded {
			*facts = *written
			facts.Needed, facts.Station, facts.Task, facts.State, facts.Margin = false, false, false, StateNone, 0
		}
		facts.Effective, facts.Collapsed = written.Effective, written.Collapsed
	}
	return taken, nil
}

// BringsIn lists the branches outside an alternative that are needed in taken,
// its AsIf, and not in p.
func (p *Plan) BringsIn(taken *Plan, alternative int) (branches []int) {
	nodes := p.Tree.Nodes
	for i := 0; i < len(nodes); {
		switch holdsIt := i < alternative && alternative < nodes[i].End; {
		case i == alternative:
			i = nodes[i].End
		case !holdsIt && taken.Facts[i].Needed && !p.Facts[i].Needed:
			branches, i = append(branches, i), nodes[i].End
		default:
			i++
		}
	}
	return branches
}
