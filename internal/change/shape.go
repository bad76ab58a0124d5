package change

// shape is the merged tree for one set of choices: which entries are in it, and
// under which parents.
type shape struct {
	*merger
	choices []Side
	parents []int  // none for an entry that is left out
	rooted  []bool // its parents lead to the top
}

func (m *merger) shapeFor(choices []Side) *shape {
	s := &shape{merger: m, choices: choices, parents: make([]int, len(m.entries)), rooted: make([]bool, len(m.entries))}
	s.parents[0] = none
	for e := 1; e < len(m.entries); e++ {
		if s.parents[e] = none; s.wanted(e) {
			s.parents[e] = m.entries[e].parent[s.winner(m.entries[e].place)]
		}
	}
	s.dropOrphans()
	s.rootAll()
	return s
}

func (s *shape) winner(conflict int) Side {
	if conflict == none {
		return Ours
	}
	return s.choices[conflict]
}

func (s *shape) has(e int) bool { return e == 0 || s.parents[e] != none }

func (s *shape) wanted(e int) bool {
	en := &s.entries[e]
	if en.removal != none {
		return en.in(s.winner(en.removal))
	}
	if keeper, removed := s.keeper(e); removed && en.role == roleSeparator && en.in(base) {
		return s.item(e, keeper).body != s.item(e, base).body // it has a new comment
	}
	return !en.in(base) || en.in(Ours) && en.in(Theirs)
}

// dropOrphans leaves out what only one side has, if its parent is left out. A
// comment moves up instead, since nobody was asked about it.
func (s *shape) dropOrphans() {
	for _, side := range []Side{Ours, Theirs} {
		items := s.sides[side].items
		shelter := make([]int, len(items)) // the nearest entry at or above each item that is left in
		for i := 1; i < len(items); i++ {
			e := s.entryOf[side][i]
			en, parent := &s.entries[e], s.entryOf[side][items[i].parent]
			switch {
			case !s.has(e) || s.parents[e] != parent || s.has(parent):
			case s.entries[parent].role == roleSeparator && en.role != roleBlank:
				s.parents[parent] = 0
				shelter[items[i].parent] = parent
			case en.role == roleComment || en.role == roleBlank && en.in(side.other()):
				s.parents[e] = shelter[items[i].parent]
			case !en.in(side.other()):
				s.parents[e] = none
			}
			if shelter[i] = shelter[items[i].parent]; s.has(e) {
				shelter[i] = e
			}
		}
	}
}

// rootAll mends what the choices left hanging: a node that was moved into a
// branch which is left out, and circles. Such a node goes where one side has it.
func (s *shape) rootAll() {
	s.rooted[0] = true
	var hanging []int
	visited := make([]bool, len(s.entries))
	for start := range s.entries {
		var path []int
		e := start
		for ; s.has(e) && !s.rooted[e] && !visited[e]; e = s.parents[e] {
			visited[e], path = true, append(path, e)
		}
		for _, below := range path {
			s.rooted[below] = s.rooted[e]
		}
		if len(path) > 0 && !s.has(e) {
			hanging = append(hanging, path[len(path)-1])
		}
	}
	for _, circle := range circles(s.parents) {
		side := Ours
		for _, e := range circle {
			if place := s.entries[e].place; place != none {
				side = s.winner(place)
			}
		}
		for _, e := range circle {
			if s.entries[e].in(side) && s.parents[e] != s.parentOn(e, side) {
				s.rootAs(side, e)
			}
		}
	}
	for _, e := range hanging {
		side := s.holder(e, Ours)
		if s.parentOn(e, side) == s.parents[e] {
			side = s.holder(e, Theirs)
		}
		s.rootAs(side, e)
	}
}

// rootAs gives an entry the ancestors that it has on one side, up to the first
// that is known to lead to the top.
func (s *shape) rootAs(side Side, e int) {
	for ; !s.rooted[e]; e = s.parents[e] {
		s.parents[e], s.rooted[e] = s.parentOn(e, side), true
	}
}
