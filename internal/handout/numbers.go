package handout

import (
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/plan"
)

// numbered returns the plan with its outline number before each label. The
// numbers are those of the tables, whatever the picture leaves out.
func numbered(p *plan.Plan) *plan.Plan {
	const longest = 40 // bytes; a number grows with the depth, which has no limit
	tree, numbers := *p.Tree, make([]string, len(p.Tree.Nodes))
	tree.Nodes = slices.Clone(tree.Nodes)
	for at, root := range tree.Roots {
		numbers[root] = strconv.Itoa(at + 1)
	}
	for i := range tree.Nodes {
		node, above := &tree.Nodes[i], numbers[i]
		if cut := len(above) - longest; cut > 0 {
			_, rest, _ := strings.Cut(above[cut:], ".")
			above = "…" + rest
		}
		for at, child := range node.Children {
			numbers[child] = above + "." + strconv.Itoa(at+1)
		}
		node.Label = numbers[i] + " " + node.Label
	}
	copied := *p
	copied.Tree = &tree
	return &copied
}
