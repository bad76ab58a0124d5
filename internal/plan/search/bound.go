package search

import "math"

// charge is what the latest bound noted on an item.
type charge struct {
	slack int32 // the part of its weight that no choice has claimed
	turn  int32 // the last turn in which a choice claimed some
	taken int32 // how much that was
}

// horizon is how many of the items that an option implies a bound looks at.
const horizon = 8

// bounder finds lower bounds.
type bounder struct {
	splitter
	turn   int32
	rising []int32 // scratch
}

// lowerBound shares the items' weights out among the open choices. A choice
// that has claimed some amount from what each of its options needs will cost
// that much whichever it takes, and no weight is claimed twice. Claiming in
// small turns gets much further than serving one choice after the other.
func (b *bounder) lowerBound(c *cluster) (bound int32) {
	b.steps += len(c.items)
	for _, index := range c.items {
		it := &b.items[index]
		net := b.netWeight(it)
		it.slack = max(net, 0)
		bound += min(net, 0)
	}
	for b.rising = append(b.rising[:0], c.choices...); len(b.rising) > 0; {
		still := b.rising[:0]
		for _, index := range b.rising {
			options := b.choices[index].Options
			room := b.leastSlack(options)
			if room == 0 {
				continue
			}
			amount := (room + 3) / 4
			b.claim(options, amount)
			if bound += amount; amount < room {
				still = append(still, index)
			}
		}
		b.rising = still
	}
	return bound
}

// leastSlack is the most that a choice can claim.
func (b *bounder) leastSlack(options []int32) int32 {
	least := int32(math.MaxInt32)
	for _, option := range options {
		it := &b.items[option]
		if it.state == barred {
			continue
		}
		slack := it.slack
		for _, index := range it.near {
			if implied := &b.items[index]; implied.state == undecided {
				slack += implied.slack
			}
		}
		b.steps += 1 + len(it.near)
		if least = min(least, slack); least == 0 {
			break
		}
	}
	return least
}

// claim takes an amount for each option, from its own weight first.
func (b *bounder) claim(options []int32, amount int32) {
	b.turn++
	for _, option := range options {
		it := &b.items[option]
		if it.state == barred {
			continue
		}
		missing := b.take(it, amount)
		for _, index := range it.near {
			if implied := &b.items[index]; missing > 0 && implied.state == undecided {
				missing = b.take(implied, missing)
			}
		}
		b.steps += 1 + len(it.near)
	}
}

// take claims up to an amount from an item, and returns what is still missing.
// Only one option is picked, so what another took in this turn serves again.
func (b *bounder) take(it *item, amount int32) (missing int32) {
	if it.turn != b.turn {
		it.turn, it.taken = b.turn, 0
	}
	more := max(min(amount-it.taken, it.slack), 0)
	it.slack, it.taken = it.slack-more, it.taken+more
	return max(amount-it.taken, 0)
}
