package notation

import (
	"cmp"
	"strings"
)

// Spelling returns a function that gives a name as the plan's nodes spell it, if
// they have it only in another case. names lists those of a node.
func (t *Tree) Spelling(names func(*Node) []string) func(name string) string {
	written, byLower := map[string]bool{}, map[string]string{}
	for i := range t.Nodes {
		for _, name := range names(&t.Nodes[i]) {
			if !written[name] {
				lower := strings.ToLower(name)
				written[name], byLower[lower] = true, cmp.Or(byLower[lower], name)
			}
		}
	}
	return func(name string) string {
		if written[name] {
			return name
		}
		return cmp.Or(byLower[strings.ToLower(name)], name)
	}
}
