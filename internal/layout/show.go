package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// show chooses the nodes to draw, and a stand-in for each of the others.
func (d *Diagram) show() {
	nodes, excerpt := d.tree.Nodes, d.options.Excerpt(d.Plan, nil)
	d.Matches = excerpt.Count
	d.standIns = make([]int32, len(nodes))
	d.Nodes = make([]Node, 0, len(nodes))
	for i := 0; i < len(nodes); {
		if i < excerpt.Branch() {
			d.standIns[i], i = None, i+1
			continue
		}
		if excerpt.leavesOut(i) || !excerpt.admits(i) {
			i = d.skip(i)
			continue
		}
		n := Node{Index: i, Parent: d.StandIn(nodes[i].Parent), End: len(d.Nodes) + 1, State: d.Plan.Facts[i].State}
		n.Match = len(d.options.Filter) > 0 && excerpt.Matches(i)
		d.standIns[i] = int32(len(d.Nodes))
		if excerpt.folds(i) {
			d.hideBelow(&n, excerpt)
			i = nodes[i].End
		} else {
			i++
		}
		d.add(n)
	}
	d.orderStations()
	for i := len(d.Nodes) - 1; i >= 0; i-- {
		if n := &d.Nodes[i]; n.Parent != None {
			d.Nodes[n.Parent].End = max(d.Nodes[n.Parent].End, n.End)
		}
	}
}

// skip leaves out a plan node with its subtree, and returns the one after that.
func (d *Diagram) skip(node int) int {
	end := d.tree.Nodes[node].End
	for i := node; i < end; i++ {
		d.standIns[i] = None
	}
	return end
}

// hideBelow makes the node that is about to be added stand in for its subtree.
func (d *Diagram) hideBelow(n *Node, excerpt *Excerpt) {
	for i := n.Index + 1; i < d.source(n).End; {
		if excerpt.leavesOut(i) {
			i = d.skip(i)
			continue
		}
		d.standIns[i] = int32(len(d.Nodes))
		n.Hidden++
		n.State = mostPressing(n.State, d.Plan.Facts[i].State)
		i++
	}
}

func (d *Diagram) add(n Node) {
	facts := d.facts(&n)
	if n.root = len(d.Nodes); n.Parent != None {
		n.root = d.Nodes[n.Parent].root
	}
	if n.State != plan.StateNone {
		d.Stations = append(d.Stations, len(d.Nodes))
	}
	n.dimmed = !d.options.HidePath && !facts.Needed && n.State == plan.StateNone && !d.source(&n).Status.Finished()
	n.gate, n.ghost = facts.Gate, facts.NeedsBreakdown && !d.options.ForOthers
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
		n.rowLeaf = d.options.Kind == Horizontal && d.InRow(n) && !d.IsOpen(i)
		if n.step {
			d.Nodes[i-1].rowLeaf = false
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
