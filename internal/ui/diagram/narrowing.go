package diagram

import (
	"context"
	"slices"
	"strconv"

	"werkbaum/internal/filter"
	"werkbaum/internal/plan"
	"werkbaum/internal/view"
)

// narrowing is how the user has narrowed the plan, and the alternative being
// tried. Its nodes are those of the last picture, and follow them through edits.
// No slice in it is ever changed, so the builder's goroutine may read them.
type narrowing struct {
	terms  filter.Filter // without the branch
	branch int           // the one that is shown alone, or none
	depth  int           // 0 for all levels
	added  []int         // nodes that are new since it was chosen, and so stay in sight
	tried  int           // an alternative, or none
	// choice counts the changes that the user has made, each of which gets a first view.
	choice int
}

// mostAdded tells typing and pasting from a text that was replaced, whose nodes are all new.
const mostAdded = 100

func noNarrowing() narrowing { return narrowing{branch: none, tried: none} }

func (n narrowing) active() bool { return len(n.terms) > 0 || n.branch != none || n.depth > 0 }

// into puts it into the options for a plan.
func (n narrowing) into(o *view.Options, p *plan.Plan) {
	o.Filter, o.Depth, o.Kept = n.terms, n.depth, n.added
	if n.branch != none {
		o.Filter = append(slices.Clip(n.terms), filter.Term{Kind: filter.In, Text: "line:" + strconv.Itoa(p.Tree.Nodes[n.branch].Line)})
	}
}

// asShown is the plan with the tried alternative taken.
func (n narrowing) asShown(p *plan.Plan) *plan.Plan {
	if n.tried != none {
		p, _ = p.AsIf(context.Background(), n.tried) // fails only when cancelled
	}
	return p
}

// carried moves it to the next plan.
func (n narrowing) carried(s succession) narrowing {
	if s.before == nil { // another document
		n.branch, n.tried = none, none
	}
	if s.before == nil || s.sameNodes() {
		return n
	}
	if n.tried = s.follow(n.tried); n.tried != none && !s.after.IsAlternative(n.tried) {
		n.tried = none
	}
	for n.branch != none && s.follow(n.branch) == none {
		n.branch = s.before.Tree.Nodes[n.branch].Parent
	}
	n.branch = s.follow(n.branch)
	var kept, added []int
	for _, node := range n.added {
		if now := s.follow(node); now != none {
			kept = append(kept, now)
		}
	}
	for node := 0; n.active() && node < len(s.after.Facts) && len(added) <= mostAdded; node++ {
		if s.pairs.Before(node) == none {
			added = append(added, node)
		}
	}
	if n.added = kept; len(added) <= mostAdded {
		n.added = slices.Concat(kept, added)
	}
	// A sibling that is added beside the branch would be out of sight.
	if nodes := s.after.Tree.Nodes; n.branch != none && len(added) == 1 && added[0] == nodes[n.branch].End && nodes[added[0]].Parent == nodes[n.branch].Parent {
		n.branch = nodes[n.branch].Parent
	}
	return n
}

// Filters narrow what the pane shows, in every view.
type Filters struct{ pane *Pane }

// Filters returns the pane's.
func (p *Pane) Filters() Filters { return Filters{p} }

func (f Filters) now() narrowing { return f.pane.builder.narrowing }

func (f Filters) change(change func(*narrowing)) {
	b := f.pane.builder
	change(&b.narrowing)
	b.narrowing.added, b.narrowing.choice, b.folds.narrowed = nil, b.narrowing.choice+1, nil
	f.pane.card.Close()
	b.rebuild()
}

// Active reports whether anything narrows the plan.
func (f Filters) Active() bool { return f.now().active() }

// Terms is the filter in use, without its branch.
func (f Filters) Terms() filter.Filter { return f.now().terms }

// Add adds terms, each in place of those that it contradicts.
func (f Filters) Add(terms ...filter.Term) {
	f.change(func(n *narrowing) {
		for _, term := range terms {
			if branch := term.Branch(f.pane.shown.Plan.Tree); term.Kind == filter.In && !term.Not && branch != none {
				n.branch = branch
			} else {
				n.terms = n.terms.With(term)
			}
		}
	})
}

// Toggle takes a term out if it is there, and else adds it.
func (f Filters) Toggle(term filter.Term) {
	f.change(func(n *narrowing) { n.terms = n.terms.Toggle(term) })
}

// Clear shows the whole plan again.
func (f Filters) Clear() {
	if f.Active() {
		f.change(func(n *narrowing) { n.terms, n.branch, n.depth = nil, none, 0 })
	}
}

// Depth is the number of levels shown; 0 for all.
func (f Filters) Depth() int { return f.now().depth }

// SetDepth folds everything below a level.
func (f Filters) SetDepth(depth int) { f.change(func(n *narrowing) { n.depth = depth }) }

// OnlySelectedBranch shows the selected node's branch alone. For a leaf, that is its parent's.
func (f Filters) OnlySelectedBranch() {
	if p := f.pane; p.HasSelection() {
		branch := p.shown.Nodes[p.selection.Selected].Index
		if node := &p.shown.Plan.Tree.Nodes[branch]; len(node.Children) == 0 && node.Parent != none {
			branch = node.Parent
		}
		f.setBranch(branch)
	}
}

// InBranch reports whether a branch is shown alone.
func (f Filters) InBranch() bool { return f.now().branch != none }

// Up shows the branch above the one that is shown alone.
func (f Filters) Up() {
	if f.InBranch() {
		f.setBranch(f.pane.shown.Plan.Tree.Nodes[f.now().branch].Parent)
	}
}

func (f Filters) setBranch(node int) {
	if roots := f.pane.shown.Plan.Tree.Roots; len(roots) == 1 && node == roots[0] {
		node = none
	}
	f.change(func(n *narrowing) { n.branch = node })
}
