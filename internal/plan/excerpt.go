package plan

import "werkbaum/internal/notation"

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

// WithGhosts is the plan, to be drawn, with nodes of an earlier text among its
// own, all of which the slots must hold. The ghosts count for nothing.
func (p *Plan) WithGhosts(slots []notation.Slot) *Plan {
	tree := p.Tree.Arranged(slots)
	all := &analysis{Plan: &Plan{Tree: tree, Cost: p.Cost, Work: p.Work, Load: p.Load, Warnings: p.Warnings, Facts: make([]Facts, len(slots))}, nodes: tree.Nodes}
	for i, slot := range slots {
		if slot.Ghost != nil {
			all.Facts[i] = Facts{Discarded: true, Effective: notation.StatusDiscarded, Size: max(slot.Ghost.Size, notation.SizeXS)}
		} else if all.Facts[i] = p.Facts[slot.Node]; all.Facts[i].Station {
			all.Stations = append(all.Stations, i)
		}
	}
	all.findOrder()
	return all.Plan
}
