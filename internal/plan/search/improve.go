package search

import (
	"math/rand/v2"
	"slices"
)

// stepsPerWindow is what one attempt to improve may take, beyond going through the cluster.
const stepsPerWindow = 100_000

// stepsPerChoice stands for listing, adopting and taking back a pick in each attempt.
const stepsPerChoice = 8

// follow makes the cluster's choices, and those that this opens, as picks
// says. It returns the ones that it left open because they are free.
func (s *solver) follow(c *cluster, picks []int32, free map[int32]bool) (open []int32) {
	decide := func(index int32) {
		if free[index] {
			open = append(open, index)
		} else {
			s.pick(index, picks[index])
		}
	}
	next := len(s.opened)
	for _, index := range c.choices {
		decide(index)
	}
	for ; next < len(s.opened); next++ {
		decide(s.opened[next])
	}
	return open
}

// price is what a cluster costs with these picks.
func (s *solver) price(c *cluster, picks []int32) int32 {
	start := s.now()
	defer s.rewind(start)
	s.follow(c, picks, nil)
	return s.cost - start.cost
}

// improve lowers the cost of picks for a cluster that is too hard to solve as
// a whole: again and again it frees a window of related choices and solves
// those exactly. The window grows while that is quick, and shrinks when not.
func (s *solver) improve(c *cluster, picks []int32, steps int) {
	rng := rand.New(rand.NewPCG(uint64(s.steps), 0))
	choices, cost, size := s.choicesIn(c), s.price(c, picks), 8
	for end := s.steps + steps; s.steps < end && size < len(choices) && s.ctx.Err() == nil; {
		start := s.now()
		open := s.follow(c, picks, s.window(rng, choices[rng.IntN(len(choices))], size))
		whole := s.picksSince(start)
		s.steps += stepsPerChoice * len(choices)
		s.deadline = s.steps + stepsPerWindow
		if rest := s.solveRest(open, s.now(), cost-whole.cost); rest != nil {
			cost, whole.parts = whole.cost+rest.cost, []*solution{rest}
			adopt(picks, choices, whole)
		}
		if s.deadline-s.steps > stepsPerWindow*3/4 {
			size++
		} else {
			size = max(size*7/8, 1)
		}
		s.rewind(start)
	}
}

// window gathers choices around one, by following links both ways in random order.
func (s *solver) window(rng *rand.Rand, centre int32, size int) map[int32]bool {
	free, seen := map[int32]bool{}, map[int32]bool{Root: true}
	frontier := slices.Clone(s.choices[centre].Options)
	addChoice := func(index int32) {
		if index != none && !free[index] && len(free) < size {
			free[index] = true
			frontier = append(append(frontier, s.choices[index].Owner), s.choices[index].Options...)
		}
	}
	for next := 0; next < len(frontier) && len(free) < size; next++ {
		swap := next + rng.IntN(min(len(frontier)-next, 8))
		frontier[next], frontier[swap] = frontier[swap], frontier[next]
		if index := frontier[next]; !seen[index] {
			seen[index] = true
			it := &s.items[index]
			frontier = append(append(frontier, it.Implies...), it.impliedBy...)
			addChoice(it.optionOf)
			for _, inner := range it.choices {
				addChoice(inner)
			}
		}
	}
	s.steps += 4 * len(frontier)
	return free
}

// choicesIn lists all choices of a cluster in which nothing is barred, the inner ones too.
func (s *solver) choicesIn(c *cluster) []int32 {
	choices := slices.Clone(c.choices)
	for _, index := range c.items {
		choices = append(choices, s.items[index].choices...)
	}
	return choices
}

// adopt writes a solution of these choices into picks.
func adopt(picks, choices []int32, found *solution) {
	for _, index := range choices {
		picks[index] = 0
	}
	for _, p := range found.allPicks(nil) {
		picks[p.choice] = p.option
	}
}
