package plan

import (
	"context"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan/search"
)

// Analyze computes everything about a tree. A window uses an Analyzer instead.
func Analyze(tree *notation.Tree) *Plan {
	var analyzer Analyzer
	p, _ := analyzer.analyze(context.Background(), tree) // fails only when cancelled
	return p
}

// Analyzer analyses one version of a text after another without making the
// typist wait for the search: show what Quick returns and, if that is
// Provisional, what Finish makes of it. An edit that leaves the coupled choices
// and their costs alone needs no new search.
//
// The zero value is ready. One goroutine owns it.
type Analyzer struct {
	// The latest problem, and how far the search has got with it.
	problem  *search.Problem
	result   search.Result
	finished bool

	// The latest plan's coupled picks, which a provisional one keeps.
	shown map[pickName]bool

	// The latest plan that is not provisional.
	exact *Plan
}

// Quick returns a plan within a few milliseconds' worth of search. If that was
// not enough, the plan is Provisional; otherwise it equals that of Analyze.
func (z *Analyzer) Quick(tree *notation.Tree) *Plan {
	if z.exact == nil || !tree.Relabels(z.exact.Tree) {
		return z.conclude(z.start(tree))
	}
	z.exact = z.exact.relabelled(tree)
	return z.exact
}

// Finish returns what Analyze gives for the tree of a plan from Quick, or the
// context's error.
func (z *Analyzer) Finish(ctx context.Context, quick *Plan) (*Plan, error) {
	if !quick.Provisional {
		return quick, nil
	}
	return z.analyze(ctx, quick.Tree)
}

func (z *Analyzer) analyze(ctx context.Context, tree *notation.Tree) (*Plan, error) {
	a, c := z.start(tree)
	if !z.finished {
		result, err := search.Finish(ctx, z.problem, z.result)
		if err != nil {
			return nil, err
		}
		z.result, z.finished = result, true
	}
	return z.conclude(a, c), nil
}

func (z *Analyzer) start(tree *notation.Tree) (*analysis, *coupling) {
	a := begin(tree)
	c := a.couple()
	if z.problem == nil || !z.problem.Equal(&c.problem) {
		z.problem, z.result = &c.problem, search.Try(&c.problem)
		z.finished = z.result.Exact()
	}
	return a, c
}

func (z *Analyzer) conclude(a *analysis, c *coupling) *Plan {
	picks := c.picks(a.picks, z.result.Picks)
	switch {
	case !z.finished:
		a.Provisional = true
		z.keepShown(a, c, picks)
	case !z.result.Exact():
		a.warn(notation.Warning{Code: notation.CheapApprox})
	}
	z.remember(a, c, picks)
	if z.exact = nil; z.finished {
		z.exact = a.Plan
	}
	return a.complete(picks)
}

// pickName finds a pick again in an edited text, where its lines may have moved.
type pickName struct {
	parent, member string // labels
	namesakes      int    // earlier choices with the same label
}

// choiceNames names the coupled choices, as yet without a member.
func choiceNames(a *analysis, c *coupling) []pickName {
	names, met := make([]pickName, len(c.parents)), make(map[string]int, len(c.parents))
	for i, parent := range c.parents {
		label := a.nodes[parent].Label
		names[i] = pickName{parent: label, namesakes: met[label]}
		met[label]++
	}
	return names
}

func (z *Analyzer) remember(a *analysis, c *coupling, picks []int) {
	z.shown = make(map[pickName]bool, len(c.parents))
	for i, name := range choiceNames(a, c) {
		name.member = a.nodes[picks[c.parents[i]]].Label
		z.shown[name] = true
	}
}

// keepShown gives the unproven choices their former picks, so that the path does not flicker.
func (z *Analyzer) keepShown(a *analysis, c *coupling, picks []int) {
	for i, name := range choiceNames(a, c) {
		parent := c.parents[i]
		former := slices.IndexFunc(c.pools[parent], func(member int) bool {
			name.member = a.nodes[member].Label
			return z.shown[name]
		})
		if former >= 0 && z.result.Unproven[i] {
			picks[parent] = c.pools[parent][former]
		}
	}
}
