package search

import (
	"context"
	"slices"
)

// The budgets, in steps. A step is about one look at an item.
const (
	trySteps    = 400_000
	finishSteps = 100_000_000
	// Try gives each cluster this much for each of its items besides, so that
	// any number of easy ones is solved, however hard the others are.
	stepsPerItem = 64
)

// A step in a cluster that outgrows the processor's caches waits for memory. In
// Finish it counts once more for each cachedItems items, up to dearestStep times.
const (
	cachedItems = 1 << 16
	dearestStep = 4
)

// Result is an answer to a problem. It is immutable.
type Result struct {
	// Picks holds for each choice an index in its Options.
	Picks []int32
	// Unproven marks the choices that are not known to be part of the optimum.
	Unproven []bool
}

// Exact reports whether the result is the optimum.
func (r Result) Exact() bool { return !slices.Contains(r.Unproven, true) }

// Try searches for a few milliseconds' worth of steps. The choices that it
// leaves unproven take their defaults.
func Try(p *Problem) Result {
	r := Result{make([]int32, len(p.Choices)), make([]bool, len(p.Choices))}
	s, clusters := newSolver(context.Background(), p)
	for i := range clusters {
		c := &clusters[i]
		for _, index := range s.choicesIn(c) {
			r.Picks[index] = p.Choices[index].Default
		}
		s.prove(c, r, max(trySteps-s.steps, 0)+stepsPerItem*len(c.items))
	}
	return r
}

// Finish spends the whole budget on what Try left unproven. It fails only when
// the context ends.
func Finish(ctx context.Context, p *Problem, tried Result) (Result, error) {
	return finish(ctx, p, tried, finishSteps)
}

func finish(ctx context.Context, p *Problem, tried Result, budget int) (Result, error) {
	r := Result{slices.Clone(tried.Picks), slices.Clone(tried.Unproven)}
	s, clusters := newSolver(ctx, p)
	clusters = slices.DeleteFunc(clusters, func(c cluster) bool { return !r.Unproven[c.choices[0]] })
	for i := range clusters {
		c, start := &clusters[i], s.steps
		price := min(1+len(c.items)/cachedItems, dearestStep)
		end := start + budget/(len(clusters)-i)/price
		// The better the picks to beat, the more the proof can prune. So the
		// two take turns, each longer than the one before.
		for part := 256; part >= 1 && s.steps < end; part /= 4 {
			steps := (end - s.steps) / part
			s.improve(c, r.Picks, steps/4)
			if s.prove(c, r, steps-steps/4) {
				break
			}
		}
		budget -= (s.steps - start) * price
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return r, nil
}

// newSolver also returns the problem's clusters, the smallest first, so that
// the steps they leave over go to the larger ones.
func newSolver(ctx context.Context, p *Problem) (*solver, []cluster) {
	s := &solver{ctx: ctx, memory: map[key]known{}}
	s.graph = newGraph(p)
	s.need(Root)
	clusters := s.split(s.opened)
	slices.SortStableFunc(clusters, func(x, y cluster) int { return len(x.items) - len(y.items) })
	s.steps = 0
	return s, clusters
}

// prove replaces a cluster's picks by the optimum, if the steps are enough to find it.
func (s *solver) prove(c *cluster, r Result, steps int) bool {
	limit, start := s.price(c, r.Picks), s.now()
	s.deadline = s.steps + steps
	best := s.solveRest(c.choices, start, limit)
	s.rewind(start)
	choices := s.choicesIn(c)
	if best != nil {
		adopt(r.Picks, choices, best)
	}
	for _, index := range choices {
		r.Unproven[index] = best == nil
	}
	return best != nil
}
