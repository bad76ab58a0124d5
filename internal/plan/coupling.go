package plan

import (
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan/search"
)

// coupling is a plan's coupled choices as a problem for the search. It holds
// only what they can change, and neither names nor line numbers, so most edits
// leave the problem as it was.
type coupling struct {
	problem search.Problem
	parents []int         // the node of each of the problem's choices
	pools   map[int][]int // by parent, in the order that breaks ties
}

// picks turns an answer of the search into a member for every choice.
func (c *coupling) picks(uncoupled []int, options []int32) []int {
	picks := slices.Clone(uncoupled)
	for i, parent := range c.parents {
		picks[parent] = c.pools[parent][options[i]]
	}
	return picks
}

// coupledPools finds the coupled choices.
func (a *analysis) coupledPools() map[int][]int {
	linked := make([]bool, len(a.nodes)) // a dependency starts or ends in the subtree
	link := func(node int) {
		for ; node != notation.None && !linked[node]; node = a.nodes[node].Parent {
			linked[node] = true
		}
	}
	for i := range a.nodes {
		for _, target := range a.nodes[i].Targets {
			link(i)
			link(target)
		}
	}
	pools := map[int][]int{}
	for i, pick := range a.picks {
		if pick == notation.None || !linked[i] {
			continue
		}
		pool := a.pool(nil, i, isPathChild)
		if len(pool) >= 2 && slices.ContainsFunc(pool, func(member int) bool { return linked[member] }) {
			most := a.cost(i)
			slices.SortStableFunc(pool, func(x, y int) int { return min(a.cost(x), most) - min(a.cost(y), most) })
			pools[i] = pool
		}
	}
	return pools
}

// couple states the problem. Nodes that are needed together become one item:
// all that are needed anyway are the root, and a new item starts only at an
// option or at the target of a dependency.
func (a *analysis) couple() *coupling {
	c := &coupling{problem: search.Problem{Items: []search.Item{search.Root: {}}}, pools: a.coupledPools()}
	if len(c.pools) == 0 {
		return c
	}
	undecided := slices.Clone(a.picks)
	for parent := range c.pools {
		undecided[parent] = notation.None
	}
	b := problemBuilder{
		analysis: a, coupling: c,
		certain: a.reach(undecided, nil), possible: a.reach(undecided, c.pools),
		shared: make([]bool, len(a.nodes)), items: make([]int32, len(a.nodes)),
	}
	b.addDependencyTargets()
	for node, possible := range b.possible {
		if possible {
			b.addNode(node)
		}
	}
	c.problem.Items[search.Root].Weight = 0 // the same for every answer
	return c
}

type problemBuilder struct {
	*analysis
	coupling *coupling
	certain  []bool  // needed whatever is picked
	possible []bool  // needed with some picks
	shared   []bool  // not certain, and the target of a possible node
	items    []int32 // the item of each possible node
}

func (b *problemBuilder) newItem() int32 {
	problem := &b.coupling.problem
	problem.Items = append(problem.Items, search.Item{})
	return int32(len(problem.Items) - 1)
}

func (b *problemBuilder) item(index int32) *search.Item { return &b.coupling.problem.Items[index] }

func (b *problemBuilder) addDependencyTargets() {
	for node, possible := range b.possible {
		if !possible {
			continue
		}
		for _, target := range b.nodes[node].Targets {
			if b.pullable(target) && !b.certain[target] && !b.shared[target] {
				b.shared[target], b.items[target] = true, b.newItem()
			}
		}
	}
}

// pull says that a node is needed when an item is.
func (b *problemBuilder) pull(item int32, node int) {
	switch {
	case b.shared[node]:
		b.item(item).Implies = append(b.item(item).Implies, b.items[node])
	case !b.certain[node]:
		b.items[node] = item
	}
}

// addNode adds what a node pulls, and its margin.
func (b *problemBuilder) addNode(node int) {
	item := b.items[node]
	for _, target := range b.nodes[node].Targets {
		if b.pullable(target) {
			b.pull(item, target)
		}
	}
	pool, coupled := b.coupling.pools[node]
	var options []int32
	if coupled {
		options = b.addChoice(node, pool)
	}
	margin := search.Margin{Owner: item, Cost: int32(b.cost(node))}
	overlaps := false // a dependency may add a child to the one picked
	for _, child := range b.nodes[node].Children {
		switch cost := int32(b.cost(child)); {
		case !b.possible[child] || !isPathChild(&b.nodes[child]):
		case b.certain[child] || !b.Facts[node].Gate.IsChoice() || !coupled && child == b.picks[node]:
			b.pull(item, child)
			margin.Cost -= cost
		case cost > 0:
			margin.Parts = append(margin.Parts, search.Part{Item: b.items[child], Cost: cost})
			overlaps = overlaps || b.shared[child]
		}
	}
	switch {
	case margin.Cost <= 0:
	case overlaps:
		b.coupling.problem.Margins = append(b.coupling.problem.Margins, margin)
	case coupled:
		b.spread(margin.Cost, pool, options)
	default:
		b.item(item).Weight += margin.Cost
	}
}

func (b *problemBuilder) addChoice(parent int, pool []int) (options []int32) {
	for _, member := range pool {
		option := b.newItem()
		b.pull(option, member)
		options = append(options, option)
	}
	c := b.coupling
	c.parents = append(c.parents, parent)
	c.problem.Choices = append(c.problem.Choices,
		search.Choice{Owner: b.items[parent], Options: options, Default: int32(slices.Index(pool, b.picks[parent]))})
	return options
}

// spread adds to each option the margin that picking it leaves its parent.
func (b *problemBuilder) spread(margin int32, pool []int, options []int32) {
	for i, member := range pool {
		left := margin
		if !b.certain[member] {
			left -= int32(b.cost(member))
		}
		b.item(options[i]).Weight += max(left, 0)
	}
}
