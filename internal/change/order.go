package change

import (
	"slices"

	"werkbaum/internal/linediff"
)

// childrenOn lists the entries that are an entry's children on one side.
func (m *merger) childrenOn(e int, s Side) []int {
	if !m.entries[e].in(s) {
		return nil
	}
	children := m.sides[s].children(m.entries[e].at[s])
	for i, child := range children {
		children[i] = m.entryOf[s][child]
	}
	return children
}

// order sorts the children that a parent has in the merged tree. The base gives
// the order; what a side added or moved follows the neighbour that it has there.
func (s *shape) order(parent int, children []int) []int {
	if len(children) < 2 {
		return children
	}
	was := s.childrenOn(parent, base)
	lists := [2][]int{s.childrenOn(parent, Ours), s.childrenOn(parent, Theirs)}
	if slices.Equal(lists[Ours], lists[Theirs]) && len(children) == len(lists[Ours]) && s.allUnder(parent, lists[Ours]) {
		return lists[Ours]
	}
	// runs[side][n] is what the side put before the base's child n.
	runs := [2]map[int][]int{s.placed(parent, was, lists[Ours]), s.placed(parent, was, lists[Theirs])}
	placedAt := [2]map[int]int{placesOf(runs[Ours]), placesOf(runs[Theirs])}
	ordered, done := make([]int, 0, len(children)), make(map[int]bool, len(children))
	add := func(entries ...int) {
		for _, e := range entries {
			if s.parents[e] == parent && !done[e] {
				ordered, done[e] = append(ordered, e), true
			}
		}
	}
	for place := range len(was) + 1 {
		ours := runs[Ours][place]
		for ; len(ours) > 0 && s.goesFirst(ours[0], runs[Theirs][place]); ours = ours[1:] {
			add(ours[0])
		}
		for _, e := range runs[Theirs][place] {
			switch at := placedAt[Ours][e]; at {
			case 0:
				add(e)
			case place + 1:
				for ; !done[e] && len(ours) > 0; ours = ours[1:] {
					add(ours[0])
				}
			}
		}
		add(ours...)
		if place < len(was) && placedAt[Ours][was[place]] == 0 && placedAt[Theirs][was[place]] == 0 {
			add(was[place])
		}
	}
	add(children...) // comments whose parent is gone
	return s.withSeparatorLast(ordered)
}

// placesOf gives each entry of some runs the place of its run, counted from 1.
func placesOf(runs map[int][]int) map[int]int {
	places := map[int]int{}
	for place, run := range runs {
		for _, e := range run {
			places[e] = place + 1
		}
	}
	return places
}

// withSeparatorLast keeps nodes out of the description part.
func (s *shape) withSeparatorLast(ordered []int) []int {
	if i := slices.IndexFunc(ordered, func(e int) bool { return s.entries[e].role == roleSeparator }); i >= 0 {
		separator := ordered[i]
		ordered = append(slices.Delete(ordered, i, i+1), separator)
	}
	return ordered
}

// goesFirst reports whether an entry that ours placed goes before what theirs
// put at the same place. An old node goes before new ones. An empty item with
// children stays next to the node that the parser gives them to meanwhile.
func (s *shape) goesFirst(e int, theirs []int) bool {
	if len(theirs) == 0 || s.item(theirs[0], Theirs).empty() {
		return false
	}
	return s.entries[e].in(base) && !s.entries[theirs[0]].in(base) ||
		s.item(e, Ours).empty() && s.sides[Ours].hasChildren(s.entries[e].at[Ours])
}

func (s *shape) allUnder(parent int, entries []int) bool {
	return !slices.ContainsFunc(entries, func(e int) bool { return s.parents[e] != parent })
}

// placed finds the children that a side added or moved, by their place in the base.
func (s *shape) placed(parent int, was, list []int) map[int][]int {
	var indices, oldPlaces []int
	for i, e := range list {
		if s.parentOn(e, base) == parent {
			// The base's items are the first entries, in its order.
			oldPlace, _ := slices.BinarySearch(was, e)
			indices, oldPlaces = append(indices, i), append(oldPlaces, oldPlace)
		}
	}
	stayed := linediff.Rising(oldPlaces)
	runs, place := map[int][]int{}, 0
	for i, e := range list {
		if len(stayed) > 0 && indices[stayed[0]] == i {
			place, stayed = oldPlaces[stayed[0]]+1, stayed[1:]
		} else if s.parents[e] == parent {
			runs[place] = append(runs[place], e)
		}
	}
	return runs
}
