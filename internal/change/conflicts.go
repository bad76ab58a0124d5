package change

import (
	"cmp"
	"slices"
	"strings"

	"werkbaum/internal/linediff"
)

// addConflict returns the number of a new conflict about an entry.
func (m *merger) addConflict(cause Cause, e int) int {
	c := Conflict{Cause: cause, Label: m.item(e, m.holder(e, Ours)).title()}
	for s := range c.Sides {
		if side := Side(s); m.entries[e].in(side) {
			it := m.item(e, side)
			c.Sides[s] = Version{Line: it.line, Text: shown(it), Parent: m.sides[s].items[it.parent].title()}
			if m.sides[s].items[it.parent].role != roleNode {
				c.Sides[s].Parent = ""
			}
		}
	}
	m.conflicts = append(m.conflicts, c)
	return len(m.conflicts) - 1
}

// shown is an item's lines for a person to read.
func shown(it *item) string {
	w := it.wording().at("")
	lines := linediff.Split(w.body + w.notes)
	for i, line := range lines {
		lines[i] = withoutLineEnd(line)
	}
	return strings.Join(lines, "\n")
}

// keeper returns the one side that still has an entry which the other removed.
func (m *merger) keeper(e int) (s Side, ok bool) {
	en := &m.entries[e]
	return m.holder(e, Ours), en.in(Ours) != en.in(Theirs) && (en.in(base) || m.mode == baseless)
}

// findRemovalConflicts finds the branches that one side removed while the other
// worked in them. Each is one conflict, since its removal was one act.
func (m *merger) findRemovalConflicts() {
	for _, s := range []Side{Ours, Theirs} {
		items := m.sides[s].items
		heads := slices.Repeat([]int{none}, len(items)) // the topmost removed entry at or above each item
		holders := map[string]int{}                     // the heads of the removed items with ids
		lost := map[int][]string{}
		for i := 1; i < len(items); i++ {
			it, e := &items[i], m.entryOf[s][i]
			keeper, removed := m.keeper(e)
			removed = removed && keeper == s && it.role != roleSeparator
			head := heads[it.parent]
			if owner, ok := holders[it.label]; ok && it.role == roleBlock {
				head = owner
			}
			if removed {
				if head == none {
					head = e
				}
				if heads[i] = head; it.id != "" {
					holders["#"+it.id] = head
				}
			} else if it.role == roleBlock && !m.entries[e].in(base) {
				heads[i] = head
			}
			if head == none || !m.workedOn(e, s, removed) {
				continue
			}
			if m.entries[head].removal == none {
				m.entries[head].removal = m.addConflict(RemovedByTheirs-Cause(s), head)
			}
			if e != head {
				lost[head] = append(lost[head], "  "+strings.ReplaceAll(shown(it), "\n", "\n  "))
			}
		}
		for i, head := range heads {
			if head != none {
				m.entries[m.entryOf[s][i]].removal = m.entries[head].removal
			}
		}
		for head, lines := range lost {
			m.conflicts[m.entries[head].removal].Sides[s].Text += "\n" + strings.Join(lines, "\n")
		}
	}
}

// workedOn reports whether a side did something to an entry in a branch that
// the other side removed, which that removal would undo.
func (m *merger) workedOn(e int, s Side, removed bool) bool {
	en, it := &m.entries[e], m.item(e, s)
	switch {
	case en.role == roleBlank, en.role == roleComment && !removed:
		return false
	case m.mode == baseless, !en.in(base):
		return true
	case en.role == roleComment:
		return it.label != m.item(e, base).label
	case m.parentOn(e, s) != m.parentOn(e, base):
		return true
	case !removed:
		return false
	}
	was := m.item(e, base)
	if !slices.Equal(strings.Fields(was.notes), strings.Fields(it.notes)) {
		return true
	}
	if was.body == it.body || en.role != roleNode {
		return was.label != it.label
	}
	before, after := readFields(was.body).values, readFields(it.body).values
	before[fieldFold] = after[fieldFold]
	return before != after
}

// findCircles makes a conflict of moves that are fine alone, but together would
// put a node below itself.
func (m *merger) findCircles() {
	parents := make([]int, len(m.entries))
	for e := range m.entries {
		if parents[e] = m.entries[e].parent[Ours]; e == 0 || m.entries[e].place != none {
			parents[e] = none
		}
	}
	for _, circle := range circles(parents) {
		moved := slices.DeleteFunc(circle, func(e int) bool {
			return !m.entries[e].in(Ours) || !m.entries[e].in(Theirs) || m.parentOn(e, Ours) == m.parentOn(e, Theirs)
		})
		if len(moved) == 0 {
			continue
		}
		conflict := m.addConflict(Circle, slices.Min(moved))
		for _, e := range moved {
			m.entries[e].place, m.entries[e].parent = conflict, [2]int{m.parentOn(e, Ours), m.parentOn(e, Theirs)}
		}
	}
}

// circles finds the circles that following parents leads into.
func circles(parents []int) (found [][]int) {
	visitor := slices.Repeat([]int{none}, len(parents))
	for start := range parents {
		e := start
		for ; e != none && visitor[e] == none; e = parents[e] {
			visitor[e] = start
		}
		if e == none || visitor[e] != start {
			continue
		}
		circle := []int{e}
		for next := parents[e]; next != e; next = parents[next] {
			circle = append(circle, next)
		}
		found = append(found, circle)
	}
	return found
}

func (m *merger) sortConflicts() {
	if len(m.conflicts) < 2 {
		return
	}
	line := func(c Conflict) int { return cmp.Or(c.Sides[Ours].Line, c.Sides[Theirs].Line) }
	order := make([]int, len(m.conflicts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return line(m.conflicts[a]) - line(m.conflicts[b]) })
	sorted, numbers := make([]Conflict, len(order)), make([]int, len(order))
	for number, old := range order {
		sorted[number], numbers[old] = m.conflicts[old], number
	}
	m.conflicts = sorted
	for e := range m.entries {
		for _, conflict := range []*int{&m.entries[e].fields, &m.entries[e].place, &m.entries[e].removal} {
			if *conflict != none {
				*conflict = numbers[*conflict]
			}
		}
	}
}
