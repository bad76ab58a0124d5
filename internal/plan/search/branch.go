package search

import (
	"context"
	"math/bits"
)

// stepsPerBranch stands for the work on a branch that does not grow with its cluster.
const stepsPerBranch = 32

// wide is the number of options from which a choice is searched in its own way.
const wide = 64

// The lists of all clusters on the way down may hold this many entries, and
// this many for each item besides. A descent that needs more is hopeless.
const (
	arenaLimit        = 4 << 20
	arenaLimitPerItem = 16
)

// known is what has been found out about a cluster.
type known struct {
	best  *solution // the optimum, or nil
	bound int32
}

// solver searches one problem. It recurses once for each decision. Each level
// lists the items of those below, so the arena's limit keeps the depth in the thousands.
type solver struct {
	bounder
	ctx      context.Context
	deadline int // in steps
	memory   map[key]known
}

func (s *solver) exhausted() bool { return s.steps > s.deadline || s.ctx.Err() != nil }

// solveRest completes the decisions made since start, among the given choices
// and those opened since. It returns their optimum, or nil if that costs more
// than limit or the steps run out.
func (s *solver) solveRest(choices []int32, start moment, limit int32) *solution {
	defer func(size int) { s.arena = s.arena[:size] }(len(s.arena))
	s.steps += stepsPerBranch + len(choices)
	opened := s.opened[start.opened:]
	open := append(append(s.reserve(len(choices)+len(opened)), choices...), opened...)
	for _, c := range open {
		if s.choices[c].picked == none {
			s.barDominated(c)
		}
	}
	clusters := s.split(open)
	if len(s.arena) > arenaLimit+arenaLimitPerItem*len(s.items) {
		s.deadline = 0
		return nil
	}
	total := s.cost - start.cost
	for i := range clusters {
		clusters[i].bound = s.bestBound(&clusters[i])
		total += clusters[i].bound
	}
	if total > limit {
		return nil
	}
	whole := s.picksSince(start)
	for i := range clusters {
		others := total - clusters[i].bound
		part := s.solve(&clusters[i], limit-others)
		if part == nil {
			return nil
		}
		total = others + part.cost
		whole.parts = append(whole.parts, part)
	}
	whole.cost = total
	return whole
}

func (s *solver) bestBound(c *cluster) int32 {
	if k, ok := s.memory[c.key]; ok {
		return k.bound
	}
	return s.lowerBound(c)
}

// solve returns the optimum of a cluster whose bound is within limit, or nil
// if that costs more or the steps run out.
func (s *solver) solve(c *cluster, limit int32) (best *solution) {
	if best = s.memory[c.key].best; best != nil {
		return best
	}
	// Options that come dearest first would each be followed to the end. Low
	// limits, tried first, cut them short.
	if s.isOneWideChoice(c) {
		for gap := int32(1); gap < limit-c.bound && !s.exhausted(); gap *= 4 {
			if best = s.branch(c, c.bound+gap); best != nil {
				return best
			}
		}
	}
	return s.branch(c, limit)
}

func (s *solver) isOneWideChoice(c *cluster) bool {
	return len(c.choices) == 1 && s.choices[c.choices[0]].left >= wide
}

// branch is solve by going through the branches once. It remembers the outcome.
func (s *solver) branch(c *cluster, limit int32) (best *solution) {
	start := s.now()
	for range s.branches(c, &limit) {
		if s.exhausted() {
			break
		}
		// A branch that only ties must still be searched: it may come first.
		if found := s.solveRest(c.choices, start, limit); found != nil && (best == nil || s.beats(found, best)) {
			best, limit = found, found.cost
		}
	}
	switch {
	case s.exhausted():
		return nil
	case best == nil:
		s.memory[c.key] = known{bound: limit + 1}
	default:
		s.memory[c.key] = known{best, best.cost}
	}
	return best
}

// branches makes each of a set of decisions in turn that together leave out no
// solution of the cluster, and takes it back afterwards. It may skip those that
// cost more than limit, which the caller lowers as it goes.
//
// Needing a shared item that no pick ends up asking for overprices those
// picks, if it is harmless; they get their true price in the other branch.
func (s *solver) branches(c *cluster, limit *int32) func(yield func() bool) {
	return func(yield func() bool) {
		start := s.now()
		try := func(possible bool) bool {
			defer s.rewind(start)
			return !possible || yield()
		}
		if shared := s.mostShared(c); shared != none {
			if s.need(shared); try(true) {
				try(s.bar(shared))
			}
			return
		}
		first := c.choices[0]
		for i, option := range s.choices[first].Options {
			if s.items[option].state == barred {
				continue
			}
			if !try(s.needWithin(s.record(first, int32(i)), start.cost+*limit)) || s.steps > s.deadline {
				return
			}
		}
	}
}

// mostShared finds the harmless item that the most ways lead to. It returns none
// if there are far fewer ways to make the choices than to decide the shared items.
//
// Equal items go by a fixed shuffle. That cuts a chain far from its ends, and
// at the same places in every branch, so the pieces are met again.
func (s *solver) mostShared(c *cluster) int32 {
	if s.isOneWideChoice(c) && len(c.items) <= int(s.choices[c.choices[0]].left)+wide {
		return none // Each option is quickly tried, while each decision would go through them all.
	}
	best, highest, shared := int32(none), uint64(0), 0
	for _, index := range c.items {
		if it := &s.items[index]; it.harmless && it.users >= 2 {
			shared++
			if rank := uint64(it.users)<<32 | splitMix(uint64(index))>>32; rank > highest {
				best, highest = index, rank
			}
		}
	}
	for _, index := range c.choices {
		if shared -= 3 * bits.Len32(uint32(s.choices[index].left-1)); shared <= 0 {
			return best
		}
	}
	return none
}
