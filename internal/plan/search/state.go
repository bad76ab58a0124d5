package search

import "math"

// state is what has been decided about an item.
type state uint8

const (
	undecided state = iota
	needed
	barred
)

// decision is an entry of the trail: an item needed or barred, or a choice made.
type decision struct {
	index    int32
	isChoice bool
}

// board is a graph on which decisions are made, with their consequences, and taken back.
type board struct {
	graph
	cost   int32 // of what is needed so far
	weight int32 // the cost without margins, which nothing can lower again
	trail  []decision
	opened []int32 // the choices whose owners are needed, in the order they became so
	steps  int

	work, forced []int32 // scratch
}

// moment is a state of the board to return to.
type moment struct {
	cost, weight  int32
	trail, opened int
}

func (b *board) now() moment { return moment{b.cost, b.weight, len(b.trail), len(b.opened)} }

func (b *board) rewind(to moment) {
	for i := len(b.trail) - 1; i >= to.trail; i-- {
		d := b.trail[i]
		if d.isChoice {
			b.choices[d.index].picked = none
			continue
		}
		it := &b.items[d.index]
		if it.state == needed && it.partOf != none {
			b.margins[it.partOf].rest += it.partCost
		}
		if it.state == barred && it.optionOf != none {
			b.choices[it.optionOf].left++
		}
		it.state = undecided
	}
	b.cost, b.weight = to.cost, to.weight
	b.trail, b.opened = b.trail[:to.trail], b.opened[:to.opened]
}

// need makes an item that is not barred needed, with all that follows.
func (b *board) need(first int32) { b.needWithin(first, math.MaxInt32) }

// needWithin is need, but gives up once the cost is sure to end above ceiling.
// It then reports false, and the board must be rewound.
func (b *board) needWithin(first, ceiling int32) bool {
	b.work = append(b.work[:0], first)
	for next := 0; next < len(b.work) && b.weight <= ceiling; next++ {
		index := b.work[next]
		it := &b.items[index]
		if it.state == needed {
			continue
		}
		it.state = needed
		b.trail = append(b.trail, decision{index: index})
		b.pay(it)
		b.work = append(b.work, it.Implies...)
		for _, c := range it.choices {
			b.opened = append(b.opened, c)
			if b.choices[c].left == 1 {
				b.work = append(b.work, b.record(c, b.lastOption(c)))
			}
		}
	}
	b.steps += len(b.work)
	return b.weight <= ceiling
}

func (b *board) pay(it *item) {
	b.cost += it.Weight
	b.weight += it.Weight
	if it.partOf != none {
		m := &b.margins[it.partOf]
		if b.items[m.owner].state == needed {
			b.cost -= b.refund(it)
		}
		m.rest -= it.partCost
	}
	for _, m := range it.margins {
		b.cost += max(b.margins[m].rest, 0)
	}
	b.steps += len(it.margins) + len(it.choices)
}

// pick makes an open choice.
func (b *board) pick(c, option int32) { b.need(b.record(c, option)) }

// record notes a pick and returns the option's item.
func (b *board) record(c, option int32) int32 {
	b.choices[c].picked = option
	b.trail = append(b.trail, decision{index: c, isChoice: true})
	return b.choices[c].Options[option]
}

// lastOption is the one option of a choice that is not barred.
func (b *board) lastOption(c int32) (option int32) {
	for b.items[b.choices[c].Options[option]].state == barred {
		option++
	}
	b.steps += int(option)
	return option
}

// bar rules out an undecided item and all that would make it needed, and makes
// the choices that have one option left. It reports false if one has none.
func (b *board) bar(first int32) bool {
	b.work, b.forced = append(b.work[:0], first), b.forced[:0]
	for next := 0; next < len(b.work); next++ {
		b.steps++
		index := b.work[next]
		it := &b.items[index]
		if it.state == needed {
			return false
		}
		if it.state == undecided {
			it.state = barred
			b.trail = append(b.trail, decision{index: index})
			b.work = append(b.work, it.impliedBy...)
			b.loseOption(it.optionOf)
		}
	}
	for _, c := range b.forced {
		b.pick(c, b.lastOption(c))
	}
	return true
}

func (b *board) loseOption(index int32) {
	if index == none {
		return
	}
	c := &b.choices[index]
	switch c.left--; {
	case c.left == 0:
		b.work = append(b.work, c.Owner)
	case c.left == 1 && c.picked == none && b.items[c.Owner].state == needed:
		b.forced = append(b.forced, index)
	}
}

// barDominated bars the options of an open choice that cannot beat one whose
// whole cost is known. That one stays, so nothing else becomes needed.
func (b *board) barDominated(index int32) {
	options := b.choices[index].Options
	b.steps += len(options)
	best, weight := none, int32(0)
	for i, option := range options {
		if it := &b.items[option]; (best == none || it.Weight < weight) && b.standsAlone(it) {
			best, weight = i, it.Weight
		}
	}
	if best == none {
		return
	}
	for i, option := range options {
		it := &b.items[option]
		if net := b.netWeight(it); it.state == undecided && it.harmless && (net > weight || net == weight && i > best) {
			b.bar(option)
		}
	}
}

// standsAlone reports whether picking an option adds its weight and changes nothing else.
func (b *board) standsAlone(option *item) bool {
	if option.state == barred || len(option.choices) > 0 || len(option.margins) > 0 || b.refund(option) > 0 {
		return false
	}
	for _, implied := range option.Implies {
		b.steps++
		if b.items[implied].state != needed {
			return false
		}
	}
	return true
}
