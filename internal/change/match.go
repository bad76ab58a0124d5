// Package change knows a node again in another text of the same plan. [Match]
// says which node is which, and nothing else in the program guesses that.
// [Compare] lists what happened to the nodes, [Merge] joins two people's
// changes, and [Follow] finds a place in the text again.
//
// All of it is pure, and takes about linear time.
package change

import (
	"slices"

	"werkbaum/internal/notation"
)

// Pairs says which node of one tree is which of another.
type Pairs struct{ to, from []int }

// Match pairs the nodes of two trees: by id; else by label, with parents and
// children deciding among equal ones; else by place and likeness. Where it is
// unsure, it pairs nothing.
func Match(before, after *notation.Tree) Pairs {
	m := match(outlineOfTree(before), outlineOfTree(after))
	return Pairs{m.to, m.from}
}

// After returns what a node of the first tree is in the second. It returns
// notation.None for a removed node, and for notation.None.
func (p Pairs) After(node int) int { return partner(p.to, node) }

// Before returns what a node of the second tree was in the first. It returns
// notation.None for an added node, and for notation.None.
func (p Pairs) Before(node int) int { return partner(p.from, node) }

func partner(items []int, node int) int {
	if node < 0 || node+1 >= len(items) || items[node+1] == none {
		return none
	}
	return items[node+1] - 1
}

// matcher pairs the items of outline a with those of b.
type matcher struct {
	a, b     *outline
	to, from []int
	// replaced has, for an item that found no partner, the one unlike item that
	// took its very place.
	replaced map[int]int
	// fills lets an empty item be one with a label, which is weak evidence: any label would do.
	fills bool
}

// match goes from the surest evidence to the weakest.
func match(a, b *outline) *matcher {
	m := &matcher{a: a, b: b, replaced: map[int]int{}}
	m.to, m.from = slices.Repeat([]int{none}, len(a.items)), slices.Repeat([]int{none}, len(b.items))
	m.pair(0, 0)
	pairUnique(m, idKey)
	pairUnique(m, labelKey)
	m.descend(m.pairEqualSiblings)
	m.pairByChildren(m.sameLabel)
	pairUnique(m, branchKey)
	m.descend(m.pairSiblings)
	pairUnique(m, contentKey)
	pairUnique(m, labelKey)
	m.pairByChildren(m.sameBranch)
	m.pairExtended()
	m.pairByDetail(linkOf)
	m.pairByDetail(descriptionOf)
	m.fills = true
	m.descend(m.pairSiblings)
	m.pairIndented()
	m.descend(m.pairEqualSiblings)
	return m
}

func (m *matcher) pair(a, b int) { m.to[a], m.from[b] = b, a }

func (m *matcher) unpair(a int) { m.from[m.to[a]], m.to[a] = none, none }

func (m *matcher) free(a, b int) bool { return m.to[a] == none && m.from[b] == none }

// name is what an item is called.
type name struct {
	role role
	text string
}

func idKey(o *outline, i int) (string, bool) { return o.items[i].id, o.items[i].id != "" }

func labelKey(o *outline, i int) (name, bool) {
	return name{o.items[i].role, o.items[i].label}, o.items[i].label != ""
}

func contentKey(o *outline, i int) (uint64, bool) { return o.hash(i), o.items[i].label != "" }

func branchKey(o *outline, i int) (uint64, bool) { return o.hash(i), o.hasChildren(i) }

// pairUnique pairs the free items whose key no other free item has, wherever
// they stand. Two ids that differ speak against that.
func pairUnique[K comparable](m *matcher, key func(*outline, int) (K, bool)) {
	const several = -2
	type holders struct{ a, b int }
	as, bs := unpaired(m.to), unpaired(m.from)
	if len(as) == 0 || len(bs) == 0 {
		return
	}
	numbers, all := make(map[K]int, len(as)), make([]holders, 0, len(as))
	for _, a := range as {
		k, ok := key(m.a, a)
		if !ok {
			continue
		}
		if n, known := numbers[k]; known {
			all[n].a = several
		} else {
			numbers[k], all = len(all), append(all, holders{a, none})
		}
	}
	for _, b := range bs {
		k, ok := key(m.b, b)
		if !ok {
			continue
		}
		if n, known := numbers[k]; known && all[n].b == none {
			all[n].b = b
		} else if known {
			all[n].b = several
		}
	}
	for _, h := range all {
		if h.a >= 0 && h.b >= 0 && !m.idsDiffer(h.a, h.b) {
			m.pair(h.a, h.b)
		}
	}
}

func unpaired(partners []int) []int {
	count := 0
	for _, partner := range partners {
		if partner == none {
			count++
		}
	}
	free := make([]int, 0, count)
	for i, partner := range partners {
		if partner == none {
			free = append(free, i)
		}
	}
	return free
}

func (m *matcher) idsDiffer(a, b int) bool {
	x, y := m.a.items[a].id, m.b.items[b].id
	return x != "" && y != "" && x != y
}

func (m *matcher) sameLabel(a, b int) bool {
	x, y := &m.a.items[a], &m.b.items[b]
	return x.role == y.role && x.label == y.label
}

// sameBranch reports whether an item that has another's children is that item.
// One child alone may as well have been moved.
func (m *matcher) sameBranch(a, b int) bool {
	_, children := m.heir(a)
	return !m.idsDiffer(a, b) && m.a.items[a].role == m.b.items[b].role &&
		(children > 1 || likeness(m.a.items[a].label, m.b.items[b].label) >= alike)
}

// pairByChildren pairs free items with those that have their children now.
func (m *matcher) pairByChildren(accept func(a, b int) bool) {
	for _, a := range slices.Backward(unpaired(m.to)) {
		if b, _ := m.heir(a); b != none && m.free(a, b) && accept(a, b) {
			m.pair(a, b)
		}
	}
}

// heir finds the item that has most of an item's paired children, and counts them.
func (m *matcher) heir(a int) (b, count int) {
	var parents []int
	for child := a + 1; child < m.a.items[a].end; child = m.a.items[child].end {
		if m.to[child] != none && !m.a.items[child].role.loose() {
			parents = append(parents, m.b.items[m.to[child]].parent)
		}
	}
	if len(parents) == 0 {
		return none, 0
	}
	slices.Sort(parents)
	b = parents[len(parents)/2]
	for _, parent := range parents {
		if parent == b {
			count++
		}
	}
	if 2*count <= len(parents) {
		return none, 0
	}
	return b, count
}

// descend visits the children of all paired items, parents first, wherever both
// have some that are free. Children that are paired with strangers are left out.
func (m *matcher) descend(visit func(as, bs []int)) {
	for a := range m.a.items {
		b := m.to[a]
		if b == none || !hasFreeChild(m.a, m.to, a) || !hasFreeChild(m.b, m.from, b) {
			continue
		}
		as := slices.DeleteFunc(m.a.children(a), func(i int) bool { return m.to[i] != none && m.b.items[m.to[i]].parent != b })
		bs := slices.DeleteFunc(m.b.children(b), func(i int) bool { return m.from[i] != none && m.a.items[m.from[i]].parent != a })
		visit(as, bs)
	}
}

func hasFreeChild(o *outline, partners []int, parent int) bool {
	for i := parent + 1; i < o.items[parent].end; i = o.items[i].end {
		if partners[i] == none {
			return true
		}
	}
	return false
}
