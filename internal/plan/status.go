package plan

import "werkbaum/internal/notation"

// heldAt is the status that a node shows when it is held back to a rank.
var heldAt = [...]notation.Status{
	notation.StatusIdea, notation.StatusPlanned, notation.StatusInProgress, notation.StatusSkeleton, notation.StatusDone,
}

// holdBack finds the effective statuses. Each rank, the lowest first, spreads
// against the dependencies to all that is still above it, so no node is
// lowered twice and cycles need no care.
func (a *analysis) holdBack() {
	dependents := map[int][]int{}
	var targets []int
	for i := range a.nodes {
		a.Facts[i].Effective = a.nodes[i].Status
		for _, target := range a.nodes[i].Targets {
			if target == notation.None {
				continue
			}
			if dependents[target] == nil {
				targets = append(targets, target)
			}
			dependents[target] = append(dependents[target], i)
		}
	}
	for rank, status := range heldAt {
		var work []int
		for _, target := range targets {
			if a.Facts[target].Effective.Rank() == rank {
				work = append(work, target)
			}
		}
		for len(work) > 0 {
			for _, dependent := range dependents[pop(&work)] {
				if facts := &a.Facts[dependent]; facts.Effective.Rank() > rank {
					facts.Effective = status
					work = append(work, dependent)
				}
			}
		}
	}
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
