package plangen

import (
	"strings"
	"testing"

	"werkbaum/internal/notation"
)

func TestPlansHaveTheNodesAskedFor(t *testing.T) {
	for _, nodes := range []int{0, 1, 2, 3, 50, 2200} {
		for seed := range uint64(3) {
			for name, text := range map[string]string{
				"realistic": Realistic(nodes, seed, false), "full": Realistic(nodes, seed, true), "random": Random(seed, nodes),
			} {
				if got := len(notation.Parse(text).Nodes); got != nodes {
					t.Errorf("%s, seed %d: %d nodes, want %d", name, seed, got, nodes)
				}
			}
		}
	}
}

func TestEveryFormHasTheSameTree(t *testing.T) {
	bare, full := notation.Parse(Realistic(500, 7, false)), notation.Parse(Realistic(500, 7, true))
	outline := strings.Split(PlantUML(500, 7), "\n")[1:]
	for i, node := range bare.Nodes {
		twin := full.Nodes[i]
		stars, rest, _ := strings.Cut(outline[i], " ")
		if node.Label != twin.Label || node.Parent != twin.Parent || twin.ID == "" || twin.Description == "" ||
			len(stars) != node.Depth+1 || !strings.Contains(rest, node.Label) || node.Depth > deepestLevel {
			t.Fatalf("node %d is %+v, %+v and %q", i, node, twin, outline[i])
		}
	}
	if len(bare.Roots) != 1 || len(full.Warnings) > 0 {
		t.Errorf("roots %v, warnings %v", bare.Roots, full.Warnings)
	}
}

func TestRandomPlansUseTheWholeNotation(t *testing.T) {
	seen := map[any]bool{}
	for seed := range uint64(20) {
		for _, node := range notation.Parse(Random(seed, 30)).Nodes {
			seen[node.Sign], seen[node.Status], seen[node.Size], seen[node.Fold], seen[node.Focus] = true, true, true, true, true
		}
	}
	if signs, statuses, sizes, folds := 5, 9, 7, 3; len(seen) != signs+statuses+sizes+folds+2 {
		t.Errorf("only %v", seen)
	}
}

func TestCoupledChoicesFormTheirClusters(t *testing.T) {
	shape := Coupling{Choices: 60, Options: 2, Clusters: 3, Tools: 20}
	tree := notation.Parse(Coupled(1, shape))
	joined := map[int]int{}
	leader := func(node int) int {
		for joined[node] != 0 {
			node = joined[node]
		}
		return node
	}
	clusters := shape.Choices + shape.Clusters*shape.Tools
	for _, node := range tree.Nodes {
		for _, tool := range node.Targets {
			if x, y := leader(node.Parent), leader(tool); x != y {
				joined[x] = y
				clusters--
			}
		}
	}
	// Only a cluster's last choice may be without a tool.
	if clusters < shape.Clusters || clusters > 2*shape.Clusters {
		t.Errorf("%d clusters", clusters)
	}
}
