package layout

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

// sight is what a lens sees, by plan node. Without a lens it is nil.
type sight struct {
	tree    *notation.Tree
	found   []bool
	leadsOn []bool // something below the node was found
}

// look applies the lens.
func (d *Diagram) look() *sight {
	if !d.options.Lens.Active() {
		return nil
	}
	nodes := d.tree.Nodes
	s := &sight{d.tree, make([]bool, len(nodes)), make([]bool, len(nodes))}
	finds := d.finder(d.options.Lens)
	for i := 0; i < len(nodes); i++ {
		if d.leftOut(i) {
			i = nodes[i].End - 1
		} else if s.found[i] = finds(i); s.found[i] {
			d.Matches++
		}
	}
	for i := len(nodes) - 1; i >= 0; i-- {
		if parent := nodes[i].Parent; parent != None && (s.found[i] || s.leadsOn[i]) {
			s.leadsOn[parent] = true
		}
	}
	return s
}

func (s *sight) matches(node int) bool { return s != nil && s.found[node] }

// admits reports whether a node shows if its parent is open. Where a way ends,
// the node is folded; whoever opens it sees all its children.
func (s *sight) admits(node int) bool {
	if s == nil || s.found[node] || s.leadsOn[node] {
		return true
	}
	parent := s.tree.Nodes[node].Parent
	return parent != None && !s.leadsOn[parent]
}

// finder returns the test of a lens, which must be asked in text order.
func (d *Diagram) finder(lens Lens) func(node int) bool {
	nodes, text := d.tree.Nodes, notation.Normal(lens.Text)
	switch lens.Kind {
	case PersonLens:
		return d.personFinder(text)
	case KeywordLens:
		return func(i int) bool { return slices.Contains(nodes[i].Keywords, text) }
	case StatusLens:
		return func(i int) bool { return d.Plan.Facts[i].Effective == lens.Status }
	}
	text = strings.ToLower(text)
	return func(i int) bool { return mentions(&nodes[i], text) }
}

// personFinder asks a node with people once, and hands the answer down to those that inherit them.
func (d *Diagram) personFinder(person string) func(node int) bool {
	owned := make([]bool, len(d.tree.Nodes))
	return func(i int) bool {
		n, facts := &d.tree.Nodes[i], &d.Plan.Facts[i]
		switch {
		case person == "":
			return len(facts.People) == 0 && facts.Needed && !n.Status.Finished()
		case len(n.People) == 0 && n.Parent != None:
			owned[i] = owned[n.Parent]
		default:
			owned[i] = slices.Contains(n.People, person)
		}
		return owned[i]
	}
}

func mentions(n *notation.Node, lower string) bool {
	has := func(sign string, texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			return text != "" && strings.Contains(strings.ToLower(sign+text), lower)
		})
	}
	return has("", n.Label, n.Description) || has("#", n.ID) || has("@", n.People...) || has("&", n.Keywords...)
}
