package change

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"werkbaum/internal/notation"
)

// This file knows a node again whose new label does not look like the old one.

// sameWords reports whether one label has all the words of the other, in any order
// and case and with any ending: "Sign lease" and "Lease: get it signed". They must
// be half of its words, and one word alone says too little unless it is all of both.
func sameWords(x, y string) bool {
	const mostWords = 30 // each is compared with each
	few, many := wordsOf(x), wordsOf(y)
	if len(few) > len(many) {
		few, many = many, few
	}
	if len(few) == 0 || len(few) == 1 && !slices.Equal(few, many) || len(many) > min(2*len(few), mostWords) {
		return false
	}
	for _, word := range few {
		at := slices.IndexFunc(many, func(other string) bool { return sameStem(word, other) })
		if at < 0 {
			return false
		}
		many = slices.Delete(many, at, at+1)
	}
	return true
}

func wordsOf(label string) []string {
	return strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

func sameStem(x, y string) bool {
	const shortestStem = 4
	return x == y || startsAlike(x, y) && min(utf8.RuneCountInString(x), utf8.RuneCountInString(y)) >= shortestStem
}

func linkOf(node *notation.Node) string { return node.URL }

// descriptionOf passes over a short one, such as "Ask Anna", which any node may have.
func descriptionOf(node *notation.Node) string {
	const shortest = 20
	if len(node.Description) < shortest {
		return ""
	}
	return node.Description
}

// pairByDetail pairs free nodes, wherever they stand, by a detail that no other
// node of either text has.
func (m *matcher) pairByDetail(detail func(*notation.Node) string) {
	of := func(o *outline, i int) (string, bool) {
		if o.items[i].node == nil {
			return "", false
		}
		text := detail(o.items[i].node)
		return text, text != ""
	}
	if !slices.Contains(m.to, none) || !slices.Contains(m.from, none) {
		return
	}
	taken := map[string]bool{} // by a node that has its partner
	for a, b := range m.to {
		if b == none {
			continue
		}
		if text, ok := of(m.a, a); ok {
			taken[text] = true
		}
		if text, ok := of(m.b, b); ok {
			taken[text] = true
		}
	}
	pairUnique(m, func(o *outline, i int) (string, bool) {
		text, ok := of(o, i)
		return text, ok && !taken[text]
	})
}
