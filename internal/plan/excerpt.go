package plan

// Excerpt is a plan of some of the nodes, for an export. Each node keeps what
// the whole plan says about it, and Work and Load stay those of the whole plan.
func (p *Plan) Excerpt(keep []bool) *Plan {
	tree := p.Tree.Excerpt(keep)
	part := &analysis{Plan: &Plan{Tree: tree, Cost: p.Cost, Work: p.Work, Load: p.Load, Warnings: p.Tree.WarningsOf(p.Warnings, keep)}, nodes: tree.Nodes}
	for node, facts := range p.Facts {
		if !keep[node] {
			continue
		}
		if facts.Station {
			part.Stations = append(part.Stations, len(part.Facts))
		}
		part.Facts = append(part.Facts, facts)
	}
	part.findOrder()
	return part.Plan
}
