package plan

import (
	"slices"

	"werkbaum/internal/notation"
)

// cost prices a node with its whole subtree.
func (a *analysis) cost(node int) int {
	if a.nodes[node].Status.Finished() {
		return 0
	}
	return int(a.Facts[node].Size)
}

// cheapest is the first member of the lowest cost.
func (a *analysis) cheapest(pool []int) int {
	return slices.MinFunc(pool, func(x, y int) int { return a.cost(x) - a.cost(y) })
}

// pickAlone decides every choice by the uncoupled rule.
func (a *analysis) pickAlone() {
	a.picks = make([]int, len(a.nodes))
	var pool []int
	for i := range a.picks {
		a.picks[i] = notation.None
		if !a.Facts[i].Gate.IsChoice() {
			continue
		}
		if pool = a.pool(pool[:0], i, isPathChild); len(pool) > 0 {
			a.picks[i] = a.cheapest(pool)
		}
	}
}

// pullable reports whether a dependency on this target makes it needed.
func (a *analysis) pullable(target int) bool {
	return target != notation.None && !a.Facts[target].Discarded
}

// reach marks the nodes that are needed when each choice takes its pick, and
// also all the members that pools lists for it.
func (a *analysis) reach(picks []int, pools map[int][]int) []bool {
	reached := make([]bool, len(a.nodes))
	var work []int
	pull := func(targets ...int) {
		for _, target := range targets {
			if a.pullable(target) && !reached[target] {
				reached[target] = true
				work = append(work, target)
			}
		}
	}
	pull(a.Tree.Roots...)
	for len(work) > 0 {
		node := pop(&work)
		pull(a.nodes[node].Targets...)
		if a.Facts[node].Gate.IsChoice() {
			pull(picks[node])
			pull(pools[node]...)
			continue
		}
		for _, child := range a.nodes[node].Children {
			if isPathChild(&a.nodes[child]) {
				pull(child)
			}
		}
	}
	return reached
}

func (a *analysis) findMargins() {
	for i := range a.nodes {
		if !a.Facts[i].Needed {
			continue
		}
		a.Facts[i].Margin = a.cost(i)
		if node := &a.nodes[i]; node.Parent != notation.None && isPathChild(node) {
			parent := &a.Facts[node.Parent]
			parent.Margin = max(parent.Margin-a.cost(i), 0)
		}
	}
	for i := range a.Facts {
		a.Cost += a.Facts[i].Margin
	}
}

func (a *analysis) findStations() {
	nextOpen := len(a.nodes) // the first needed, unfinished node after i
	for i := len(a.nodes) - 1; i >= 0; i-- {
		if !a.Facts[i].Needed || a.nodes[i].Status.Finished() {
			continue
		}
		if nextOpen >= a.nodes[i].End {
			a.Facts[i].Station = true
			a.Stations = append(a.Stations, i)
		}
		nextOpen = i
	}
	slices.Reverse(a.Stations)
}
