package layout

import "werkbaum/internal/notation"

// show chooses the nodes to draw, and a stand-in for each of the others.
func (d *Diagram) show() {
	nodes := d.tree.Nodes
	sight := d.look()
	d.standIns = make([]int32, len(nodes))
	d.Nodes = make([]Node, 0, len(nodes))
	for i := 0; i < len(nodes); {
		if d.leftOut(i) || !sight.admits(i) {
			i = d.skip(i)
			continue
		}
		n := Node{Index: i, Parent: d.StandIn(nodes[i].Parent), End: len(d.Nodes) + 1, Match: sight.matches(i)}
		n.station = d.Plan.Facts[i].Station
		d.standIns[i] = int32(len(d.Nodes))
		if d.folded(i, sight) {
			d.hideBelow(&n)
			i = nodes[i].End
		} else {
			i++
		}
		d.add(n)
	}
	for i := len(d.Nodes) - 1; i >= 0; i-- {
		if n := &d.Nodes[i]; n.Parent != None {
			d.Nodes[n.Parent].End = max(d.Nodes[n.Parent].End, n.End)
		}
	}
}

func (d *Diagram) leftOut(node int) bool {
	wanted := d.options.ShowDiscarded || d.options.Lens == Lens{Kind: StatusLens, Status: notation.StatusDiscarded}
	return d.tree.Nodes[node].Status == notation.StatusDiscarded && !wanted
}

// skip leaves out a plan node with its subtree, and returns the one after that.
func (d *Diagram) skip(node int) int {
	end := d.tree.Nodes[node].End
	for i := node; i < end; i++ {
		d.standIns[i] = None
	}
	return end
}

func (d *Diagram) folded(node int, sight *sight) bool {
	if folded, overridden := d.options.Folds[node]; overridden {
		return folded
	}
	if sight != nil {
		return !sight.leadsOn[node]
	}
	return !d.options.Unfold && d.Plan.Facts[node].Collapsed
}

// hideBelow makes the node that is about to be added stand in for its subtree.
func (d *Diagram) hideBelow(n *Node) {
	for i := n.Index + 1; i < d.source(n).End; {
		if d.leftOut(i) {
			i = d.skip(i)
			continue
		}
		d.standIns[i] = int32(len(d.Nodes))
		n.Hidden++
		n.station = n.station || d.Plan.Facts[i].Station
		i++
	}
}

func (d *Diagram) add(n Node) {
	facts := d.facts(&n)
	if n.station {
		d.Stations = append(d.Stations, len(d.Nodes))
	}
	n.dimmed = !d.options.HidePath && !facts.Needed && !n.station && !d.source(&n).Status.Finished()
	n.station = n.station && !d.options.HidePath
	n.gate, n.ghost = facts.Gate, facts.NeedsBreakdown
	d.Nodes = append(d.Nodes, n)
}

// chooseFlows decides how each node's children are arranged.
func (d *Diagram) chooseFlows() {
	for i := range d.Nodes {
		n := &d.Nodes[i]
		n.Flow = d.flowOf(i)
		n.exactlyOne = d.IsOpen(i) && n.gate == notation.GateOne
		n.step = d.isStep(i)
		if n.Parent != None && !n.step {
			d.Nodes[n.Parent].lastBranch = i
		}
		n.stack = d.stackOf(i)
		n.dotBelow = d.options.Kind == Horizontal && d.InRow(n) && !d.IsOpen(i)
		if n.step {
			d.Nodes[i-1].dotBelow = false
		}
	}
}

func (d *Diagram) flowOf(i int) Flow {
	n := &d.Nodes[i]
	switch kind := d.options.Kind; {
	case !d.IsOpen(i) || n.gate.IsChoice():
		return Rail
	case kind == Vertical:
		return Side
	case kind == Horizontal && !d.onRail(n), kind == Columns && n.Parent == None:
		return Fan
	}
	return Rail
}

// isStep reports whether a node continues a run of optional leaves in a row.
func (d *Diagram) isStep(i int) bool {
	n := &d.Nodes[i]
	if d.options.Kind != Horizontal || n.Parent == None || d.Nodes[n.Parent].Flow != Fan {
		return false
	}
	return d.Nodes[i-1].Parent == n.Parent && d.isOptionalLeaf(i-1) && d.isOptionalLeaf(i)
}

func (d *Diagram) isOptionalLeaf(i int) bool {
	n := &d.Nodes[i]
	return d.source(n).Sign == notation.SignOptional && !d.IsOpen(i) && n.Hidden == 0 && !n.ghost
}

func (d *Diagram) stackOf(i int) int {
	switch n := &d.Nodes[i]; {
	case n.step:
		return d.Nodes[i-1].stack
	case d.InRow(n):
		return i
	case n.Parent == None:
		return None
	default:
		return d.Nodes[n.Parent].stack
	}
}
