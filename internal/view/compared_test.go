package view

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

func TestGhostsStandWhereTheyWereAndAreNoNodes(t *testing.T) {
	before := notation.Parse("Roof\n  - Ladder\n  - Tiles\n    - Order\n  - Gutter\n    - Zinc\n    - Pipe\n  - Skylight\n  - [-] Flag")
	p := plan.Analyze(notation.Parse("Roof\n  - Tiles\n    - Order\n  - [-] Skylight\n  - [-] Flag\n  - Pipe"))
	picture := Build(p, Options{Since: before})
	var drawn, nodes []string
	whole := picture.Whole().Scene
	for _, shape := range whole.All() {
		if shape.Kind() == scene.KindText && len(whole.Text(shape).String) > 3 {
			drawn = append(drawn, whole.Text(shape).String)
		}
	}
	for shown := range picture.Nodes {
		nodes = append(nodes, picture.Source(shown).Label)
	}
	if got := strings.Join(drawn, " "); got != "Roof Ladder Tiles Order Gutter Zinc Skylight Pipe" {
		t.Errorf("it draws %s", got)
	}
	if got := strings.Join(nodes, " "); got != "Roof Tiles Order Skylight Pipe" {
		t.Errorf("its nodes are %s", got)
	}
}

// The pane selects, folds and edits by these numbers, so a ghost must shift none of them.
func TestAComparisonKeepsTheNodesOfThePlainPicture(t *testing.T) {
	for seed := range uint64(20) {
		random, lines := rand.New(rand.NewPCG(seed, 1)), strings.Split(plangen.Realistic(60, 1, false), "\n")
		some := func() *notation.Tree {
			return notation.Parse(strings.Join(slices.DeleteFunc(slices.Clone(lines), func(string) bool { return random.IntN(5) == 0 }), "\n"))
		}
		p := plan.Analyze(some())
		for _, name := range Names() {
			options := Options{View: name}
			options.ShowDiscarded, options.Folds = true, map[int]bool{random.IntN(len(p.Facts)): true}
			plain := Build(p, options)
			options.Since = some()
			compared := Build(p, options)
			same := func(a, b Node) bool { return a.Index == b.Index && a.Up == b.Up && a.Below == b.Below }
			if !slices.EqualFunc(plain.Nodes, compared.Nodes, same) || !slices.Equal(plain.standIns, compared.standIns) || !slices.Equal(plain.Stations, compared.Stations) {
				t.Fatalf("seed %d, %s: the nodes differ", seed, name)
			}
			for _, part := range compared.Whole().Parts {
				if name == Diagram && !part.Box.Overlaps(compared.Nodes[part.Node].Box.Grow(20)) {
					t.Fatalf("seed %d: %+v is not at its node", seed, part)
				}
			}
		}
	}
}
