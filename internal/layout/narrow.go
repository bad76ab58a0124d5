package layout

import (
	"context"
	"slices"

	"werkbaum/internal/filter"
	"werkbaum/internal/forecast"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Excerpt is the part of a plan that the options leave to be shown. Every view
// and every export starts from it.
type Excerpt struct {
	// Count is the number of nodes that the filter found.
	Count int

	found   *filter.Result // nil without a filter
	plan    *plan.Plan
	options *Options
	held    map[int]bool // the nodes above those of Options.Kept
}

// Excerpt applies the filter. dates may be nil; it is then made if the filter needs it.
func (o *Options) Excerpt(p *plan.Plan, dates *forecast.Forecast) *Excerpt {
	e := &Excerpt{plan: p, options: o, held: map[int]bool{}}
	kept := slices.DeleteFunc(slices.Clone(o.Kept), func(node int) bool { return node >= len(p.Facts) }) // an export reads a newer text
	for _, node := range kept {
		for up := p.Tree.Nodes[node].Parent; up != None && !e.held[up]; up = p.Tree.Nodes[up].Parent {
			e.held[up] = true
		}
	}
	if len(o.Filter) == 0 {
		return e
	}
	if dates == nil && o.Filter.NeedsForecast() {
		dates, _ = forecast.Schedule(context.Background(), p, o.Day()) // fails only when cancelled
	}
	e.found = o.Filter.Apply(p, dates)
	showsDiscarded := o.showsDiscarded()
	for node, matches := range e.found.Matches {
		if e.found.Matches[node] = matches && (showsDiscarded || !p.Facts[node].Discarded); e.found.Matches[node] {
			e.Count++
		}
	}
	for _, node := range kept {
		e.found.Matches[node] = e.found.Matches[node] || e.inBranch(node)
	}
	e.found.FindWays(p.Tree)
	return e
}

func (o *Options) showsDiscarded() bool { return o.ShowDiscarded || o.Filter.WantsDiscarded() }

// Branch is the node that stands alone at the top, or None for the whole plan.
func (e *Excerpt) Branch() int {
	if e.found == nil {
		return None
	}
	return e.found.Branch
}

func (e *Excerpt) inBranch(node int) bool {
	branch := e.Branch()
	return branch == None || branch <= node && node < e.plan.Tree.Nodes[branch].End
}

// Level is 1 for a node at the top.
func (e *Excerpt) Level(node int) int {
	level := e.plan.Tree.Nodes[node].Depth + 1
	if branch := e.Branch(); branch != None {
		level -= e.plan.Tree.Nodes[branch].Depth
	}
	return level
}

// Matches reports whether the filter lets a node through.
func (e *Excerpt) Matches(node int) bool { return e.found == nil || e.found.Matches[node] }

// Has reports whether a node matches or leads to one that does, whatever its level.
func (e *Excerpt) Has(node int) bool { return e.found == nil || e.found.Keeps(node) }

// Cuts reports whether the depth hides what is below a node.
func (e *Excerpt) Cuts(node int) bool {
	return e.options.Depth > 0 && e.Level(node) >= e.options.Depth && !e.held[node]
}

// Keep tells for each node whether an export that is no picture holds it; nil if
// all are held. It refuses a filter that names a branch which is not there.
func (o Options) Keep(p *plan.Plan) ([]bool, error) {
	if !o.Narrows() {
		return nil, nil
	}
	o.ShowDiscarded = true // as without a filter
	e, keep := o.Excerpt(p, nil), make([]bool, len(p.Facts))
	for node := range keep {
		keep[node] = e.Has(node) && (o.Depth == 0 || e.Level(node) <= o.Depth)
	}
	return keep, o.Filter.Check(p.Tree)
}

// admits reports whether a node shows if its parent is open. Where a way ends,
// the node is folded; whoever opens it sees all its children.
func (e *Excerpt) admits(node int) bool {
	if e.Has(node) {
		return true
	}
	parent := e.plan.Tree.Nodes[node].Parent
	return parent != None && node != e.Branch() && !e.found.Leads[parent] && e.inBranch(node)
}

// folds reports whether a node is folded. A filter or a depth takes the place of the fold marks.
func (e *Excerpt) folds(node int) bool {
	if folded, overridden := e.options.Folds[node]; overridden {
		return folded
	}
	if e.options.Narrows() {
		return e.Cuts(node) || e.found != nil && !e.found.Leads[node]
	}
	return !e.options.Unfold && e.plan.Facts[node].Collapsed
}

func (e *Excerpt) leavesOut(node int) bool {
	return e.plan.Tree.Nodes[node].Status == notation.StatusDiscarded && !e.options.showsDiscarded() && !e.options.Dropped[node]
}
