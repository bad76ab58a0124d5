package change

import (
	"hash/maphash"
	"maps"
	"slices"
	"strings"
)

// This file decides which items of the three texts are one and the same.

func (m *merger) makeEntries(matches [2]*matcher) {
	pairRewritten(matches)
	if m.mode != baseless {
		m.separateFilled(matches)
	}
	for s, o := range m.sides {
		m.entryOf[s] = slices.Repeat([]int{none}, len(o.items))
	}
	m.entries = make([]entry, 0, len(m.sides[base].items)+len(m.sides[base].items)/8)
	for i := range m.sides[base].items {
		m.addEntry(base, i)
		for s, match := range matches {
			if match.to[i] != none {
				m.join(i, Side(s), match.to[i])
			}
		}
	}
	for _, i := range unpaired(matches[Ours].from) {
		m.addEntry(Ours, i)
	}
	m.addTheirs(unpaired(matches[Ours].from), unpaired(matches[Theirs].from))
}

func (m *merger) addEntry(s Side, i int) {
	m.entries = append(m.entries, entry{
		at: [3]int{none, none, none}, role: m.sides[s].items[i].role, notesAt: none, fields: none, place: none, removal: none,
	})
	m.join(len(m.entries)-1, s, i)
}

func (m *merger) join(e int, s Side, i int) { m.entries[e].at[s], m.entryOf[s][i] = i, e }

// pairRewritten takes an item that one side replaced by a wholly different one
// as reworded, if the other side has reworded or replaced it too. They are then
// asked about its label.
func pairRewritten(matches [2]*matcher) {
	// successor is what has another label in the item's place, or none.
	successor := func(m *matcher, i int) int {
		j, ok := m.replaced[i]
		if !ok || !m.free(i, j) {
			j = m.to[i]
		}
		if j == none || m.b.items[j].label == "" || m.sameLabel(i, j) {
			return none
		}
		return j
	}
	for _, match := range matches {
		for _, i := range slices.Sorted(maps.Keys(match.replaced)) {
			if ours, theirs := successor(matches[Ours], i), successor(matches[Theirs], i); ours != none && theirs != none {
				matches[Ours].pair(i, ours)
				matches[Theirs].pair(i, theirs)
			}
		}
	}
}

// separateFilled sees to it that an empty item is never fought over. What one
// side typed into it is a new node if the other side removed it or typed there too.
func (m *merger) separateFilled(matches [2]*matcher) {
	was := m.sides[base]
	for i := range was.items {
		if !was.items[i].empty() || was.hasChildren(i) {
			continue
		}
		var labels [2]string
		for s, match := range matches {
			if match.to[i] != none {
				labels[s] = match.b.items[match.to[i]].label
			}
		}
		for s, match := range matches {
			if labels[s] != "" && matches[Side(s).other()].to[i] == none {
				match.unpair(i)
			}
		}
		if labels[Ours] == "" || labels[Theirs] == "" || labels[Ours] == labels[Theirs] && m.mode != typing {
			continue
		}
		// Two people cannot tell their empty items apart. If there is a second
		// one, it was meant for the other.
		theirs := matches[Theirs]
		neighbours := []int{i + 1, i - 1}
		spare := slices.IndexFunc(neighbours, func(next int) bool {
			return next < len(was.items) && was.items[next].parent == was.items[i].parent && stillEmpty(matches, next)
		})
		if spare == none {
			matches[Ours].unpair(i)
			theirs.unpair(i)
			continue
		}
		next := neighbours[spare]
		typed, empty := theirs.to[i], theirs.to[next]
		theirs.pair(next, typed)
		theirs.pair(i, empty)
	}
}

func stillEmpty(matches [2]*matcher, i int) bool {
	for _, match := range matches {
		if j := match.to[i]; j == none || !match.a.items[i].empty() || !match.b.items[j].empty() || match.b.hasChildren(j) {
			return false
		}
	}
	return true
}

// addTheirs makes entries for the items that theirs added, unless ours added
// the same: a node with that id, or with that label under that parent.
func (m *merger) addTheirs(ours, theirs []int) {
	type key struct {
		name
		parent, before, after int
	}
	keys := func(s Side, i int) []key {
		it := &m.sides[s].items[i]
		byLabel := key{name: name{it.role, it.label}, parent: m.entryOf[s][it.parent]}
		switch {
		case it.role == roleBlank && m.mode != typing:
			byLabel.before, byLabel.after = m.entryOf[s][i-1], m.following(s, i)
		case it.id != "" && m.mode == typing:
			return []key{{name: name{it.role, it.id + " " + it.label}, parent: none}}
		case it.id != "":
			return []key{{name: name{it.role, it.id}, parent: none}, byLabel}
		case it.empty(), m.mode == typing && it.role != roleSeparator && it.role != roleBlock:
			return nil
		}
		return []key{byLabel}
	}
	waiting := map[key][]int{}
	for _, i := range ours {
		for _, k := range keys(Ours, i) {
			waiting[k] = append(waiting[k], m.entryOf[Ours][i])
		}
	}
	twin := func(i int) int {
		for _, k := range keys(Theirs, i) {
			for len(waiting[k]) > 0 && m.entries[waiting[k][0]].in(Theirs) {
				waiting[k] = waiting[k][1:]
			}
			if len(waiting[k]) == 0 {
				continue
			}
			e := waiting[k][0]
			if x, y := m.item(e, Ours).id, m.sides[Theirs].items[i].id; x == "" || y == "" || x == y {
				return e
			}
		}
		return none
	}
	for _, i := range theirs {
		if e := twin(i); e != none {
			m.join(e, Theirs, i)
		} else {
			m.addEntry(Theirs, i)
		}
	}
}

// following tells blank lines apart by what follows them: the entry of an old
// item, else a number that stands for a new item's text.
func (m *merger) following(s Side, i int) int {
	if i+1 == len(m.sides[s].items) {
		return none
	}
	if e := m.entryOf[s][i+1]; e != none && m.entries[e].in(base) {
		return e
	}
	return int(maphash.String(seed, strings.TrimSpace(m.sides[s].items[i+1].body)))
}
