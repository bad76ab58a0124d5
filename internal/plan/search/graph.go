package search

import "slices"

const none = -1

// item is an Item with its links in both directions, and its present state.
type item struct {
	Item
	impliedBy []int32
	near      []int32 // of an option: the first few items it implies, also indirectly
	choices   []int32 // that it owns
	margins   []int32 // that it owns
	optionOf  int32   // a choice, or none
	partOf    int32   // a margin, or none
	partCost  int32
	// harmless says that needing the item, with all that may follow, never
	// lowers the cost. An item can, by taking more off a margin than it weighs.
	harmless bool

	state state
	splitNote
	charge
}

type choice struct {
	Choice
	picked int32 // an index in Options, or none
	left   int32 // how many options are not barred
}

type margin struct {
	owner int32
	rest  int32 // its cost less that of the parts needed so far; may be negative
	splitNote
}

// graph is a problem in the middle of being solved.
type graph struct {
	items   []item
	choices []choice
	margins []margin
}

func newGraph(p *Problem) graph {
	g := graph{make([]item, len(p.Items)), make([]choice, len(p.Choices)), make([]margin, len(p.Margins))}
	for i := range g.items {
		g.items[i].Item, g.items[i].optionOf, g.items[i].partOf = p.Items[i], none, none
		for _, implied := range p.Items[i].Implies {
			g.items[implied].impliedBy = append(g.items[implied].impliedBy, int32(i))
		}
	}
	for i, c := range p.Choices {
		g.choices[i] = choice{Choice: c, picked: none, left: int32(len(c.Options))}
		g.items[c.Owner].choices = append(g.items[c.Owner].choices, int32(i))
		for _, option := range c.Options {
			g.items[option].optionOf, g.items[option].near = int32(i), g.nearest(option)
		}
	}
	for i, m := range p.Margins {
		g.margins[i] = margin{owner: m.Owner, rest: m.Cost}
		g.items[m.Owner].margins = append(g.items[m.Owner].margins, int32(i))
		for _, part := range m.Parts {
			g.items[part.Item].partOf, g.items[part.Item].partCost = int32(i), part.Cost
		}
	}
	g.hoistWeights()
	g.findHarmless()
	return g
}

func (g *graph) nearest(option int32) (near []int32) {
	for from, next := option, 0; ; from, next = near[next], next+1 {
		implies := g.items[from].Implies
		for _, implied := range implies[:min(len(implies), horizon)] {
			if len(near) < horizon && !slices.Contains(near, implied) {
				near = append(near, implied)
			}
		}
		if next == len(near) {
			return near
		}
	}
}

// refund is the most that needing the item can still take off a margin.
func (g *graph) refund(it *item) int32 {
	if it.partOf == none {
		return 0
	}
	return max(min(it.partCost, g.margins[it.partOf].rest), 0)
}

// netWeight is the least that the item itself adds to the cost.
func (g *graph) netWeight(it *item) int32 { return it.Weight - g.refund(it) }

// hoistWeights moves what all options of a choice weigh to its owner, where
// the bounds see it sooner. Inner choices come last, so they go first.
func (g *graph) hoistWeights() {
	for i := len(g.choices) - 1; i >= 0; i-- {
		c := &g.choices[i]
		common := g.netWeight(&g.items[c.Options[0]])
		for _, option := range c.Options {
			common = max(min(common, g.netWeight(&g.items[option])), 0)
		}
		for _, option := range c.Options {
			g.items[option].Weight -= common
		}
		g.items[c.Owner].Weight += common
	}
}

func (g *graph) findHarmless() {
	var work []int32
	for i := range g.items {
		g.items[i].harmless = true
		if g.netWeight(&g.items[i]) < 0 {
			work = append(work, int32(i))
		}
	}
	for next := 0; next < len(work); next++ {
		if it := &g.items[work[next]]; it.harmless {
			it.harmless = false
			work = append(work, it.impliedBy...)
			if it.optionOf != none {
				work = append(work, g.choices[it.optionOf].Owner)
			}
		}
	}
}
