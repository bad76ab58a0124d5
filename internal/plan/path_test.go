package plan

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

func analyze(text string) *Plan { return Analyze(notation.Parse(text)) }

// lines lists the lines of the nodes that have a property.
func lines(p *Plan, has func(Facts) bool) (found []int) {
	for i, facts := range p.Facts {
		if has(facts) {
			found = append(found, p.Tree.Nodes[i].Line)
		}
	}
	return found
}

func neededLines(p *Plan) []int { return lines(p, func(f Facts) bool { return f.Needed }) }

func approximate(p *Plan) bool {
	return slices.ContainsFunc(p.Warnings, func(w notation.Warning) bool { return w.Code == notation.CheapApprox })
}

func byUncoupledRule(tree *notation.Tree) *Plan {
	a := begin(tree)
	return a.complete(a.picks)
}

// enumerate tries all picks in lexicographic order. It shares nothing with the
// search, and gives up on more combinations than most.
func enumerate(tree *notation.Tree, most int) *Plan {
	a := begin(tree)
	pools, picks := a.coupledPools(), slices.Clone(a.picks)
	var parents []int
	combinations := 1
	for parent := range tree.Nodes {
		if pool := pools[parent]; pool != nil {
			parents = append(parents, parent)
			if combinations *= len(pool); combinations > most {
				return nil
			}
		}
	}
	var bestPicks []int
	lowest := 0
	for number := range combinations {
		for _, parent := range slices.Backward(parents) {
			picks[parent] = pools[parent][number%len(pools[parent])]
			number /= len(pools[parent])
		}
		if sum := sumOfMargins(a, a.reach(picks, nil)); bestPicks == nil || sum < lowest {
			bestPicks, lowest = slices.Clone(picks), sum
		}
	}
	return a.complete(bestPicks)
}

func sumOfMargins(a *analysis, needed []bool) (sum int) {
	for i := range a.nodes {
		margin := a.cost(i)
		for _, child := range a.nodes[i].Children {
			if needed[child] && isPathChild(&a.nodes[child]) {
				margin -= a.cost(child)
			}
		}
		if needed[i] {
			sum += max(margin, 0)
		}
	}
	return sum
}

// tangle is a plan of nested choices whose members depend on each other. Few
// sizes make for ties, and large parents for margins that dependencies lower.
func tangle(seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 0))
	sizes := [][]string{{""}, {"(S)", "(M)"}, {"", "(XS)", "(S)", "(M)", "(L)", "(XXL)"}, {"(XS)", "(XXL)"}}[rng.IntN(4)]
	var text strings.Builder
	nodes, density := 0, 2+rng.IntN(4)
	var add func(level int, sign string)
	add = func(level int, sign string) {
		fmt.Fprintf(&text, "%s%s #n%d %s", strings.Repeat(" ", level), sign, nodes, sizes[rng.IntN(len(sizes))])
		for nodes++; level > 1 && rng.IntN(density) == 0; {
			fmt.Fprintf(&text, " :#n%d", rng.IntN(36))
		}
		text.WriteString("\n")
		if level == 1 || level < 4 && rng.IntN(4) == 0 {
			sign = []string{"|", "|", "|", "-"}[rng.IntN(4)]
			for range 2 + rng.IntN(4)/3 {
				add(level+1, sign)
			}
		}
	}
	text.WriteString("Root\n")
	for nodes < 30 {
		add(1, []string{"-", "-", "-", "+"}[rng.IntN(4)])
	}
	return text.String()
}

func TestSearchAgreesWithEnumeration(t *testing.T) {
	kinds := map[string]func(seed uint64) string{
		"random": func(seed uint64) string { return plangen.Random(seed, 20+int(seed%40)) },
		"tangle": tangle,
		"coupled": func(seed uint64) string {
			options := 2 + int(seed%2)
			return plangen.Coupled(seed, plangen.Coupling{Choices: 17 - 4*options, Options: options, Clusters: 1, Tools: 2 + int(seed%7)})
		},
	}
	for name, generate := range kinds {
		t.Run(name, func(t *testing.T) {
			surprises := 0
			for seed := range uint64(1500) {
				text := generate(seed)
				tree := notation.Parse(text)
				want := enumerate(tree, 1024)
				if want == nil {
					continue
				}
				if got := Analyze(tree); !slices.Equal(neededLines(got), neededLines(want)) || approximate(got) {
					t.Fatalf("seed %d: needs %v for %d, want %v for %d\n%s",
						seed, neededLines(got), got.Cost, neededLines(want), want.Cost, text)
				}
				if !slices.Equal(neededLines(want), neededLines(byUncoupledRule(tree))) {
					surprises++
				}
			}
			if surprises < 150 {
				t.Errorf("only %d plans needed the search", surprises)
			}
		})
	}
}

func TestSixteenCoupledChoices(t *testing.T) {
	content, err := os.ReadFile("../../testdata/conformance/coupled.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var c struct {
		Text                   string
		Needed                 []int
		OriginalCost, BestCost int
	}
	if err := json.Unmarshal(content, &c); err != nil {
		t.Fatal(err)
	}
	p := analyze(c.Text)
	if !slices.Equal(neededLines(p), c.Needed) || p.Cost != c.BestCost || approximate(p) {
		t.Errorf("needs %v for %d, warns %v", neededLines(p), p.Cost, p.Warnings)
	}
	if total := byUncoupledRule(p.Tree).Cost; total != c.OriginalCost {
		t.Errorf("the uncoupled rule costs %d, want %d", total, c.OriginalCost)
	}
}

// With few tools the optimum of many choices can be had another way: try every
// set of tools, and let each choice take its cheapest option among them.
func cheapestByTools(tree *notation.Tree, tools int) int {
	a := begin(tree)
	groups := tree.Nodes[0].Children
	firstTool, lowest := groups[len(groups)-1]+1, math.MaxInt
	for set := range 1 << tools {
		sum := 0
		for tool := range tools {
			sum += set >> tool & 1 * a.cost(firstTool+tool)
		}
		for _, choice := range groups[:len(groups)-1] {
			cheapest := 1000
			for _, option := range tree.Nodes[choice].Children {
				if targets := tree.Nodes[option].Targets; len(targets) == 0 || set>>(targets[0]-firstTool)&1 == 1 {
					cheapest = min(cheapest, a.cost(option))
				}
			}
			sum += cheapest
		}
		lowest = min(lowest, sum)
	}
	return lowest
}

func TestSixtyChoicesInOneClusterGiveTheOptimum(t *testing.T) {
	for seed := range uint64(20) {
		shape := plangen.Coupling{Choices: 60, Options: 2 + int(seed%3), Clusters: 1, Tools: 12}
		p := analyze(plangen.Coupled(seed, shape))
		if want := cheapestByTools(p.Tree, shape.Tools); p.Cost != want || approximate(p) {
			t.Errorf("seed %d: costs %d, want %d; warnings: %v", seed, p.Cost, want, p.Warnings)
		}
	}
}

func TestOrdinaryPlansAreExactAtOnce(t *testing.T) {
	for seed := range uint64(8) {
		for name, text := range map[string]string{
			"realistic":   plangen.Realistic(2200, seed, true),
			"clusters":    plangen.Coupled(seed, plangen.Coupling{Choices: 2000, Options: 2, Clusters: 500, Tools: 2}),
			"one cluster": plangen.Coupled(seed, plangen.Coupling{Choices: 60, Options: 2, Clusters: 1, Tools: 30}),
		} {
			if new(Analyzer).Quick(notation.Parse(text)).Provisional {
				t.Errorf("%s, seed %d: not solved", name, seed)
			}
		}
	}
}
