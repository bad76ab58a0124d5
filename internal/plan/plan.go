// Package plan computes what a parsed plan means: effective statuses, sizes,
// the cheapest path, days of work, what waits for what, the load on each person,
// folds and warnings.
//
// All of it takes linear time, except the search for the cheapest path, which
// has a budget. The passes rely on the order of notation.Tree.Nodes: forwards
// they meet a parent before its children, backwards after them.
package plan

import (
	"slices"

	"werkbaum/internal/calendar"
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
	// Cost is what the path is chosen by, the sum of all margins. Nobody reads
	// it: every amount that is shown comes from Work.
	Cost  int
	Work  Work
	Load  Load
	Order Order
	// Warnings holds the tree's and the plan's, sorted by line and code.
	Warnings []notation.Warning
	// Provisional is set on a plan from Analyzer.Quick whose path may not be
	// the cheapest yet.
	Provisional bool
	// Supposes is the label of the alternative that a plan from AsIf takes.
	Supposes string
}

// Facts is what is computed for one node.
type Facts struct {
	// People are the node's own, else those of its nearest ancestor that has any.
	People []string
	// Margin is the cost that a needed node adds to that of its needed children.
	Margin int
	// Work is that at or below the node. Off the path it is what the node would
	// come to if it were taken, and a discarded node has none.
	Work
	// Start and Due are the latest and the earliest of the node's and its ancestors'.
	Start, Due calendar.Date
	State      State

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
	Task           bool // needed, with no needed node below
	Ticked         bool // its box says finished or, without one, that of its nearest ancestor with one

	sums bool // Work is that of nodes below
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
	a.measureWork(picks)
	a.findOrder()
	a.findStates()
	a.shareLoad()
	notation.SortWarnings(a.Warnings)
	a.Tree.Locate(a.Warnings)
	return a.Plan
}

func (a *analysis) inherit() {
	for i := range a.nodes {
		node, facts := &a.nodes[i], &a.Facts[i]
		if node.Parent != notation.None {
			above := &a.Facts[node.Parent]
			facts.People, facts.Discarded, facts.Ticked = above.People, above.Discarded, above.Ticked
			facts.Start, facts.Due = above.Start, above.Due
		}
		inheritDates(facts, node)
		if node.Status != notation.StatusNone {
			facts.Ticked = node.Status.Finished()
		}
		if len(node.People) > 0 {
			facts.People = node.People
		}
		facts.Discarded = facts.Discarded || node.Status == notation.StatusDiscarded
	}
}

func (a *analysis) warn(warning notation.Warning) { a.Warnings = append(a.Warnings, warning) }
