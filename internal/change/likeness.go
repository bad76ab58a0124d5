package change

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"werkbaum/internal/linediff"
)

// alike is the likeness from which an item in another's place is that item.
// Unrelated labels reach about 0.4.
const alike = 0.6

// score says how much speaks for b being a under a new label. heir has a's children.
func (m *matcher) score(a, b, heir int) float64 {
	x, y := &m.a.items[a], &m.b.items[b]
	if x.role != y.role || m.idsDiffer(a, b) && !startsAlike(x.id, y.id) {
		return 0
	}
	score := likeness(x.label, y.label)
	switch {
	case x.describes():
		score = 0 // ids that look alike name other nodes
	case x.label == "" && y.label != "" && !m.fills && !m.a.hasChildren(a):
		return 0
	case x.label == "" || y.label != "" && startsAlike(x.label, y.label):
		score = alike + score*(1-alike) // somebody is typing it
	}
	if heir == b || m.sameDetails(a, b) {
		score += alike
	}
	return score
}

// sameDetails reports whether two items share something that few items have.
func (m *matcher) sameDetails(a, b int) bool {
	x, y := &m.a.items[a], &m.b.items[b]
	if x.node != nil && y.node != nil &&
		(x.node.Description != "" && x.node.Description == y.node.Description || x.node.URL != "" && x.node.URL == y.node.URL) {
		return true
	}
	return x.notes != "" && x.notes == y.notes || m.a.hasChildren(a) && m.a.hashBelow(a) == m.b.hashBelow(b)
}

func startsAlike(x, y string) bool { return strings.HasPrefix(x, y) || strings.HasPrefix(y, x) }

// pairIndented pairs like items that follow the same line, under whatever parent.
func (m *matcher) pairIndented() {
	for _, a := range unpaired(m.to) {
		if b := m.to[a-1] + 1; b > 0 && b < len(m.from) && m.from[b] == none && m.score(a, b, none) >= alike {
			m.pair(a, b)
		}
	}
}

// pairExtended pairs items that were moved and had words added to their label
// or taken off it, unless that could be said of another item too.
func (m *matcher) pairExtended() {
	as, bs := unpaired(m.to), unpaired(m.from)
	var found [][2]int
	ofA, ofB := map[int]int{}, map[int]int{}
	note := func(a, b int) {
		if !m.idsDiffer(a, b) {
			found = append(found, [2]int{a, b})
			ofA[a]++
			ofB[b]++
		}
	}
	eachExtension(m.a, as, m.b, bs, note)
	eachExtension(m.b, bs, m.a, as, func(b, a int) { note(a, b) })
	for _, pair := range found {
		if ofA[pair[0]] == 1 && ofB[pair[1]] == 1 {
			m.pair(pair[0], pair[1])
		}
	}
}

// eachExtension finds the items of one outline whose label is that of exactly
// one item of the other, with more words after it.
func eachExtension(shorter *outline, shorts []int, longer *outline, longs []int, visit func(short, long int)) {
	const shortest, longest = 4, 200
	holders := make(map[name]int, len(shorts))
	for _, i := range shorts {
		key, _ := labelKey(shorter, i)
		if _, taken := holders[key]; taken {
			i = none
		}
		holders[key] = i
	}
	for _, i := range longs {
		it := &longer.items[i]
		for end := shortest; end < min(len(it.label), longest); end++ {
			if it.label[end] != ' ' {
				continue
			}
			if short, ok := holders[name{it.role, it.label[:end]}]; ok && short != none {
				visit(short, i)
			}
		}
	}
}

// likeness is the share of two labels' characters that both have in the same
// order, from 0 to 1.
func likeness(x, y string) float64 {
	total := utf8.RuneCountInString(x) + utf8.RuneCountInString(y)
	if x == y {
		return 1
	}
	head := linediff.CommonPrefix(x, y)
	for head > 0 && head < len(x) && !utf8.RuneStart(x[head]) {
		head--
	}
	tail := linediff.CommonSuffix(x[head:], y[head:])
	for tail > 0 && !utf8.RuneStart(x[len(x)-tail]) {
		tail--
	}
	common := utf8.RuneCountInString(x[:head]) + utf8.RuneCountInString(x[len(x)-tail:])
	return 2 * float64(common+commonLength(x[head:len(x)-tail], y[head:len(y)-tail])) / float64(total)
}

// commonLength is that of the longest common subsequence of y and the first 64
// characters of x, found with a bit for each of those.
func commonLength(x, y string) int {
	var places [256]uint64
	slot := func(r rune) uint8 { return uint8(r ^ r>>8) }
	bit := uint64(1)
	for _, r := range x {
		places[slot(r)] |= bit
		if bit <<= 1; bit == 0 {
			break
		}
	}
	row := ^uint64(0)
	for _, r := range y {
		hits := row & places[slot(r)]
		row = (row + hits) | (row - hits)
	}
	return bits.OnesCount64(^row)
}
