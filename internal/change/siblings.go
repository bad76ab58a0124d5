package change

import (
	"cmp"
	"slices"

	"werkbaum/internal/linediff"
)

// This file pairs the children of two items that are known to be the same.

func (m *matcher) pairSiblings(as, bs []int) {
	m.pairEqualSiblings(as, bs)
	m.pairRenamed(as, bs)
}

// pairEqualSiblings pairs those with equal labels.
func (m *matcher) pairEqualSiblings(as, bs []int) {
	inPlace := slices.EqualFunc(as, bs, m.sameLabel) && m.pairUnchanged(as, bs)
	if !inPlace {
		pairAligned(m, as, bs, contentKey)
		pairInTurn(m, as, bs, contentKey)
	}
	for _, a := range as {
		if m.to[a] != none {
			continue
		}
		if b, _ := m.heir(a); b != none && m.free(a, b) && m.sameLabel(a, b) && m.b.items[b].parent == m.b.items[bs[0]].parent {
			m.pair(a, b)
		}
	}
	pairAligned(m, as, bs, labelKey)
	pairInTurn(m, as, bs, labelKey)
}

// pairUnchanged takes two lists with the same labels in the same order, and
// pairs the items that are as they were. It reports whether the others were
// edited in place, rather than shuffled.
func (m *matcher) pairUnchanged(as, bs []int) (inPlace bool) {
	left := map[uint64]int{}
	for i, a := range as {
		if m.free(a, bs[i]) && m.a.hash(a) == m.b.hash(bs[i]) {
			m.pair(a, bs[i])
		} else if m.to[a] == none {
			left[m.a.hash(a)]++
		}
	}
	edited, shuffled := 0, 0
	for _, b := range bs {
		switch {
		case m.from[b] != none:
		case left[m.b.hash(b)] == 0:
			edited++
		case m.b.hasChildren(b):
			return false
		default:
			left[m.b.hash(b)]--
			shuffled++
		}
	}
	return shuffled <= edited
}

// pairAligned pairs the items with equal keys that a diff of both lists keeps.
func pairAligned[K comparable](m *matcher, as, bs []int, key func(*outline, int) (K, bool)) {
	type token struct {
		paired int
		key    K
	}
	xs, ys := make([]token, len(as)), make([]token, len(bs))
	for i, a := range as {
		if xs[i].paired = m.to[a]; m.to[a] == none {
			xs[i].key, _ = key(m.a, a)
		}
	}
	for i, b := range bs {
		if ys[i].paired = b; m.from[b] == none {
			ys[i].paired = none
			ys[i].key, _ = key(m.b, b)
		}
	}
	for i, j := range linediff.Kept(xs, ys) {
		if j >= 0 {
			m.pair(as[i], bs[j])
		}
	}
}

// pairInTurn pairs the first free item of a key with the first, and so on.
func pairInTurn[K comparable](m *matcher, as, bs []int, key func(*outline, int) (K, bool)) {
	waiting := map[K][]int{}
	for _, b := range bs {
		if m.from[b] != none {
			continue
		}
		if k, ok := key(m.b, b); ok {
			waiting[k] = append(waiting[k], b)
		}
	}
	for _, a := range as {
		if m.to[a] != none {
			continue
		}
		if k, ok := key(m.a, a); ok && len(waiting[k]) > 0 {
			m.pair(a, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}

// pairRenamed pairs like items that stand between the same neighbours.
func (m *matcher) pairRenamed(as, bs []int) {
	xs := make([]int, len(as))
	for i, a := range as {
		xs[i] = m.to[a]
	}
	for _, gap := range linediff.Hunks(xs, bs) {
		m.pairInGap(
			slices.DeleteFunc(slices.Clone(as[gap.AStart:gap.AEnd]), func(a int) bool { return m.to[a] != none }),
			slices.DeleteFunc(slices.Clone(bs[gap.BStart:gap.BEnd]), func(b int) bool { return m.from[b] != none }))
	}
}

func (m *matcher) pairInGap(as, bs []int) {
	const reach = 8 // how far an item may have slid; it keeps a long gap linear
	type candidate struct {
		a, b, away int
		score      float64
	}
	var candidates []candidate
	for i, a := range as {
		heir, _ := m.heir(a)
		for j := max(0, i-reach); j < min(len(bs), i+reach+1); j++ {
			if score := m.score(a, bs[j], heir); score >= alike {
				candidates = append(candidates, candidate{a, bs[j], max(i-j, j-i), score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Or(cmp.Compare(y.score, x.score), x.away-y.away) })
	for _, c := range candidates {
		if m.free(c.a, c.b) {
			m.pair(c.a, c.b)
		}
	}
	if len(as) != 1 || len(bs) != 1 || !m.free(as[0], bs[0]) {
		return
	}
	switch old, now := &m.a.items[as[0]], &m.b.items[bs[0]]; {
	case old.role != now.role || old.describes() || m.idsDiffer(as[0], bs[0]):
	case old.role == roleNode && sameWords(old.label, now.label):
		m.pair(as[0], bs[0])
	default:
		m.replaced[as[0]] = bs[0]
	}
}
