// Package search decides coupled choices at the lowest cost. It knows nothing
// of plans: only items that have weights and imply each other.
//
// The problem is NP-hard. The search branches on whether a shared item is
// needed, solves the clusters that then fall apart one by one, remembers each
// cluster's answer, and prunes by a lower bound. Its budget is counted in
// steps, so the same problem always gets the same answer.
package search

import "slices"

// Root is the item that is always needed.
const Root = 0

// Problem asks for an option of each choice. Needed are then Root, all that a
// needed item implies, and the picked option of each choice whose owner is
// needed. The cost is the sum of the needed items' weights and margins. Of
// equal costs the lexicographically first list of picks is the answer.
type Problem struct {
	Items   []Item
	Choices []Choice
	Margins []Margin
}

// Item is work that is needed as a whole or not at all.
type Item struct {
	Weight  int32 // at least 0
	Implies []int32
}

// Choice offers two or more items. Nothing implies them, and no other choice offers them.
type Choice struct {
	Owner   int32
	Options []int32
	Default int32 // the index in Options of a pick that no answer is worse than
}

// Margin costs its needed owner Cost less the costs of its needed parts, at least 0.
type Margin struct {
	Owner, Cost int32
	Parts       []Part
}

// Part is an item that lowers a margin. It is part of no other.
type Part struct{ Item, Cost int32 }

// Equal reports whether two problems are the same, and so have the same answer.
func (p *Problem) Equal(q *Problem) bool {
	return slices.EqualFunc(p.Items, q.Items, func(x, y Item) bool {
		return x.Weight == y.Weight && slices.Equal(x.Implies, y.Implies)
	}) && slices.EqualFunc(p.Choices, q.Choices, func(x, y Choice) bool {
		return x.Owner == y.Owner && x.Default == y.Default && slices.Equal(x.Options, y.Options)
	}) && slices.EqualFunc(p.Margins, q.Margins, func(x, y Margin) bool {
		return x.Owner == y.Owner && x.Cost == y.Cost && slices.Equal(x.Parts, y.Parts)
	})
}
