package search

import (
	"cmp"
	"slices"
)

// solution decides a cluster. It shares the solutions of the clusters that
// this one fell into, so making one does not copy them.
type solution struct {
	cost  int32
	picks []pick // only those of other than the first option
	parts []*solution
}

type pick struct{ choice, option int32 }

// picksSince starts a solution with what was decided after a moment.
func (b *board) picksSince(start moment) *solution {
	s := &solution{cost: b.cost - start.cost}
	for _, d := range b.trail[start.trail:] {
		if d.isChoice && b.choices[d.index].picked > 0 {
			s.picks = append(s.picks, pick{d.index, b.choices[d.index].picked})
		}
	}
	return s
}

// allPicks appends the picks of a solution and its parts.
func (s *solution) allPicks(all []pick) []pick {
	all = append(all, s.picks...)
	for _, part := range s.parts {
		all = part.allPicks(all)
	}
	return all
}

// beats reports whether x is cheaper than y, or as cheap and lexicographically first.
func (b *board) beats(x, y *solution) bool {
	if x.cost != y.cost {
		return x.cost < y.cost
	}
	// Where the lists differ in the choice, the one with the later choice
	// takes the first option of the earlier.
	return slices.CompareFunc(b.sortedPicks(x), b.sortedPicks(y), func(p, q pick) int {
		return cmp.Or(cmp.Compare(q.choice, p.choice), cmp.Compare(p.option, q.option))
	}) < 0
}

func (b *board) sortedPicks(s *solution) []pick {
	picks := s.allPicks(nil)
	slices.SortFunc(picks, func(p, q pick) int { return cmp.Compare(p.choice, q.choice) })
	b.steps += 8 * len(picks)
	return picks
}
