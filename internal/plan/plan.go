// Package plan computes what a parsed plan means: effective statuses, sizes,
// the cheapest path, the load on each person, folds and warnings.
//
// All of it takes linear time, except the search for the cheapest path, which
// has a budget. The passes rely on the order of notation.Tree.Nodes: forwards
// they meet a parent before its children, backwards after them.
package plan

import (
	"slices"

	"werkbaum/internal/notation"
)

// Plan is a tree and everything computed from it. It is immutable, and so
// safe to share between goroutines.
type Plan struct {
	Tree *notation.Tree
	// Facts is parallel to Tree.Nodes. A node's resolved dependencies are its Targets.
	Facts []Facts
	// Stations are the indices of the stations, in text order.
	Stations []int
	Load     Load
	// Warnings holds the tree's and the plan's, sorted by line and code.
	Warnings []notation.Warning
	// Provisional is set on a plan from Analyzer.Quick whose path may not be
	// the cheapest yet.
	Provisional bool
}

// Facts is what is computed for one node.
type Facts struct {
	// People are the node's own, else those of its nearest ancestor that has any.
	People []string
	// Margin is the cost that a needed node adds to that of its needed children.
	Margin int
	// Progress is the finished share of the work below the node, from 0 to 1.
	Progress float64

	// Effective is the node's status, lowered by what it depends on.
	Effective notation.Status
	// Size is the written size, else the assumed one; never SizeNone.
	Size notation.Size
	// Gate is the gate of the node's children.
	Gate notation.Gate

	Assumed        bool // no size is written
	SizeConflict   bool // the children outgrow the written size
	NeedsBreakdown bool // a leaf written as M or larger
	Discarded      bool // at or below a discarded node
	Needed         bool // on the cheapest path
	Station        bool // needed and unfinished, with nothing of that kind below
	Collapsed      bool // folded, by the marks in the text
}

// analysis is a plan in the making.
type analysis struct {
	*Plan
	nodes []notation.Node
	// picks holds for each choice its member by the uncoupled rule, and
	// notation.None for other nodes.
	picks []int
}

// begin computes all that does not depend on the path.
func begin(tree *notation.Tree) *analysis {
	a := &analysis{
		Plan:  &Plan{Tree: tree, Facts: make([]Facts, len(tree.Nodes)), Warnings: slices.Clone(tree.Warnings)},
		nodes: tree.Nodes,
	}
	a.inherit()
	a.holdBack()
	a.readGates()
	a.readSizes()
	a.pickAlone()
	for i, collapsed := range collapsedBy(a.Plan, writtenFolds(tree)) {
		a.Facts[i].Collapsed = collapsed
	}
	return a
}

// complete adds all that follows from the members picked.
func (a *analysis) complete(picks []int) *Plan {
	for i, needed := range a.reach(picks, nil) {
		a.Facts[i].Needed = needed
	}
	a.findMargins()
	a.findStations()
	a.measureProgress(picks)
	a.shareLoad()
	notation.SortWarnings(a.Warnings)
	return a.Plan
}

func (a *analysis) inherit() {
	for i := range a.nodes {
		node, facts := &a.nodes[i], &a.Facts[i]
		if node.Parent != notation.None {
			facts.People, facts.Discarded = a.Facts[node.Parent].People, a.Facts[node.Parent].Discarded
		}
		if len(node.People) > 0 {
			facts.People = node.People
		}
		facts.Discarded = facts.Discarded || node.Status == notation.StatusDiscarded
	}
}

func (a *analysis) warn(warning notation.Warning) { a.Warnings = append(a.Warnings, warning) }

// HasWorkBelow reports whether a node's Progress means anything.
func (p *Plan) HasWorkBelow(node int) bool {
	return slices.ContainsFunc(p.Tree.Nodes[node].Children, func(child int) bool { return !p.Facts[child].Discarded })
}
