package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomProblem has inner choices, cycles, and margins that make items harmful.
func randomProblem(seed uint64, choices int) *Problem {
	rng := rand.New(rand.NewPCG(seed, 0))
	shared := 1 + choices/2
	p := &Problem{Items: make([]Item, 1+shared)}
	for range choices {
		c := Choice{Default: rng.Int32N(2)}
		if rng.IntN(3) == 0 {
			c.Owner = rng.Int32N(int32(len(p.Items)))
		}
		for range 2 + rng.IntN(2) {
			c.Options, p.Items = append(c.Options, int32(len(p.Items))), append(p.Items, Item{})
		}
		p.Choices = append(p.Choices, c)
	}
	for i := 1; i < len(p.Items); i++ {
		p.Items[i].Weight = rng.Int32N(3)
		for n := rng.IntN(3); n > 0 && (i > shared || rng.IntN(3) == 0); n-- {
			p.Items[i].Implies = append(p.Items[i].Implies, 1+rng.Int32N(int32(shared)))
		}
	}
	for parts := range slices.Chunk(rng.Perm(len(p.Items) - 1)[:2*rng.IntN(3)], 2) {
		m := Margin{Cost: 1 + rng.Int32N(6)}
		if owner := rng.IntN(2 * len(p.Items)); owner < len(p.Items) && !slices.Contains(parts, owner-1) {
			m.Owner = int32(owner)
		}
		for _, part := range parts {
			m.Parts = append(m.Parts, Part{int32(part + 1), 1 + rng.Int32N(4)})
		}
		p.Margins = append(p.Margins, m)
	}
	return p
}

// costOf follows the definition of Problem word for word.
func costOf(p *Problem, picks []int32) (cost int32) {
	needed := make([]bool, len(p.Items))
	var need func(item int32)
	need = func(item int32) {
		if needed[item] {
			return
		}
		needed[item], cost = true, cost+p.Items[item].Weight
		for _, implied := range p.Items[item].Implies {
			need(implied)
		}
		for i, c := range p.Choices {
			if c.Owner == item {
				need(c.Options[picks[i]])
			}
		}
	}
	need(Root)
	for _, m := range p.Margins {
		for _, part := range m.Parts {
			if needed[part.Item] {
				m.Cost -= part.Cost
			}
		}
		if needed[m.Owner] {
			cost += max(m.Cost, 0)
		}
	}
	return cost
}

func enumerate(p *Problem) []int32 {
	picks := make([]int32, len(p.Choices))
	best, lowest := slices.Clone(picks), costOf(p, picks)
	for i := len(picks) - 1; i >= 0; {
		if picks[i]++; int(picks[i]) == len(p.Choices[i].Options) {
			picks[i], i = 0, i-1
			continue
		}
		if cost := costOf(p, picks); cost < lowest {
			best, lowest = slices.Clone(picks), cost
		}
		i = len(picks) - 1
	}
	return best
}

func TestPicksAreTheFirstOptimum(t *testing.T) {
	for seed := range uint64(3000) {
		p := randomProblem(seed, 2+int(seed%7))
		got, want := Try(p), enumerate(p)
		if !got.Exact() || !slices.Equal(got.Picks, want) {
			t.Fatalf("seed %d: %v costs %d, want %v for %d\n%+v", seed, got, costOf(p, got.Picks), want, costOf(p, want), p)
		}
	}
}

func TestAWideChoiceTakesTheFirstOptimum(t *testing.T) {
	for seed := range uint64(400) {
		p, rng := randomProblem(seed, 2+int(seed%3/2)), rand.New(rand.NewPCG(seed, 1))
		first, targets := int32(len(p.Items)), 1+rng.Int32N(2*wide)
		target := func() int32 { return first + rng.Int32N(targets) }
		margin := Margin{Cost: rng.Int32N(9)}
		for i := range targets {
			p.Items = append(p.Items, Item{Weight: rng.Int32N(5), Implies: []int32{target()}[:rng.IntN(2)]})
			if seed%2 == 0 && i%3 == 0 {
				margin.Parts = append(margin.Parts, Part{first + i, 1 + rng.Int32N(4)})
			}
		}
		p.Margins = append(p.Margins, margin)
		for range wide {
			p.Choices[0].Options = append(p.Choices[0].Options, int32(len(p.Items)))
			p.Items = append(p.Items, Item{Weight: rng.Int32N(3), Implies: []int32{target(), target()}})
		}
		for _, option := range p.Choices[0].Options[:2] { // or they would always win
			p.Items[option].Implies = append(p.Items[option].Implies, target(), target())
		}
		got, err := Finish(t.Context(), p, Try(p))
		if want := enumerate(p); err != nil || !got.Exact() || !slices.Equal(got.Picks, want) {
			t.Fatalf("seed %d: %v, want %v; %v", seed, got, want, err)
		}
	}
}

func TestAnyBudgetGivesARepeatableAnswerNoWorseThanTheDefaults(t *testing.T) {
	improved := 0
	for seed := range uint64(6) {
		p := randomProblem(seed, 400)
		tried := Try(p)
		if tried.Exact() {
			t.Fatalf("seed %d is too easy", seed)
		}
		var defaults []int32
		for _, c := range p.Choices {
			defaults = append(defaults, c.Default)
		}
		for _, budget := range []int{0, 10_000, 1_000_000} {
			first, err := finish(t.Context(), p, tried, budget)
			again, _ := finish(t.Context(), p, tried, budget)
			if err != nil || !slices.Equal(first.Picks, again.Picks) || costOf(p, first.Picks) > costOf(p, defaults) {
				t.Fatalf("seed %d, %d steps: costs %d, then %d, defaults %d; %v",
					seed, budget, costOf(p, first.Picks), costOf(p, again.Picks), costOf(p, defaults), err)
			}
			if costOf(p, first.Picks) < costOf(p, tried.Picks) {
				improved++
			}
		}
	}
	if improved < 6 {
		t.Errorf("only %d searches improved on the defaults", improved)
	}
}

func TestEqualSeesEveryField(t *testing.T) {
	fresh := func() *Problem {
		return &Problem{
			Items:   []Item{{}, {Weight: 1, Implies: []int32{3}}, {}, {}},
			Choices: []Choice{{Options: []int32{1, 2}}},
			Margins: []Margin{{Cost: 2, Parts: []Part{{3, 1}}}},
		}
	}
	p := fresh()
	c, m := &p.Choices[0], &p.Margins[0]
	fields := []*int32{&p.Items[1].Weight, &p.Items[1].Implies[0], &c.Owner, &c.Options[1], &c.Default, &m.Owner, &m.Cost, &m.Parts[0].Item, &m.Parts[0].Cost}
	for i, field := range fields {
		*field++
		changed := p.Equal(fresh())
		*field--
		if changed || !p.Equal(fresh()) {
			t.Errorf("field %d is overlooked", i)
		}
	}
}
