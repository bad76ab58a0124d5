package layout

import "werkbaum/internal/scene"

// Distances, in scene units.
const (
	margin     = 28 // around the picture
	siblingGap = 24 // between siblings side by side
	stackGap   = 16 // between stacked nodes
	rootGap    = 20 // in addition, after a root with children
	indent     = 30
	railInset  = 16 // from a parent's left edge to its rail
	busGap     = 24 // from a parent to the line that joins its children, and from there to them
	discRoom   = 14 // in addition, for the "1" on a rail
	laneGap    = 14 // to the right of a node, for the mark of its state
	laneRoom   = 22 // in addition, after a stack that has a neighbour
	widestFlat = 1300
	// A node is stretched to its neighbours' width up to this, so that one
	// huge label does not inflate all others.
	mostStretch = 520
)

// slot is the rectangle that a node takes with all below it. Slots of siblings
// never overlap, so neither do nodes.
type slot struct {
	width, height float32
	at            scene.Point // in the parent's slot; in the end, in the picture
	node          scene.Point // of the node's box in the slot
}

// place gives every measured node its position, and returns the picture's bounds.
func (d *Diagram) place() scene.Rect {
	if d.options.Kind == Vertical {
		d.evenOutSiblings()
	} else if !d.wraps() {
		d.evenOutStacks()
	}
	slots := make([]slot, len(d.Nodes))
	for i := len(d.Nodes) - 1; i >= 0; i-- {
		switch d.Nodes[i].Flow {
		case Rail:
			d.stackBelow(i, slots)
		case Fan:
			d.spreadBelow(i, slots)
		case Side:
			d.stackBeside(i, slots)
		}
	}
	size := d.placeRoots(slots)
	for i := range d.Nodes {
		n, s := &d.Nodes[i], &slots[i]
		if n.Parent != None {
			s.at = add(s.at, slots[n.Parent].at)
		}
		corner := add(s.at, s.node)
		n.Box = scene.XYWH(corner.X, corner.Y, n.Box.Width(), n.Box.Height())
		n.slot = scene.XYWH(s.at.X, s.at.Y, s.width, s.height)
		if n.step {
			d.Nodes[n.stack].slot = d.Nodes[n.stack].slot.Union(n.slot)
		}
	}
	return scene.XYWH(0, 0, size.X+laneGap+margin, size.Y+margin)
}

// evenOutStacks widens the nodes of each stack to one right edge. Pills and
// marks then line up, and dependencies run straight beside them.
func (d *Diagram) evenOutStacks() {
	reach := make([]float32, len(d.Nodes))
	var ofRoots float32
	for i := len(d.Nodes) - 1; i >= 0; i-- {
		n := &d.Nodes[i]
		reach[i] = max(reach[i], min(n.Box.Width(), mostStretch))
		if d.onRail(n) {
			reach[n.Parent] = max(reach[n.Parent], reach[i]+indent)
		} else if n.Parent == None && n.Flow == Rail {
			ofRoots = max(ofRoots, reach[i])
		}
	}
	for i := range d.Nodes {
		n := &d.Nodes[i]
		switch {
		case n.Flow != Rail:
			continue
		case d.onRail(n):
			reach[i] = reach[n.Parent] - indent
		case n.Parent == None && d.options.Kind != Horizontal:
			reach[i] = ofRoots
		}
		n.stretch(reach[i])
	}
}

// evenOutSiblings gives siblings one width, so that their children line up.
func (d *Diagram) evenOutSiblings() {
	for parent := None; parent < len(d.Nodes); parent++ {
		var widest float32
		for child := range d.Children(parent) {
			widest = max(widest, d.Nodes[child].Box.Width())
		}
		for child := range d.Children(parent) {
			d.Nodes[child].stretch(widest)
		}
	}
}

func (n *Node) stretch(width float32) {
	n.Box.Max.X = max(n.Box.Max.X, n.Box.Min.X+min(width, mostStretch))
}

func (d *Diagram) onRail(n *Node) bool { return n.Parent != None && d.Nodes[n.Parent].Flow == Rail }

// stackBelow puts the children of a node, if it has any, on a rail.
func (d *Diagram) stackBelow(i int, slots []slot) {
	n, s := &d.Nodes[i], &slots[i]
	s.width, s.height = n.Box.Width(), n.Box.Height()+n.overhang
	switch {
	case n.ghost:
		s.height = n.ghostBox().Max.Y
	case n.exactlyOne:
		s.height = n.Box.Height() + discRoom
	}
	for child := range d.Children(i) {
		c := &slots[child]
		c.at = scene.Point{X: indent, Y: s.height + stackGap}
		s.width, s.height = max(s.width, indent+c.width), c.at.Y+c.height
	}
}

// spreadBelow puts the children of a node side by side, and the node above them.
func (d *Diagram) spreadBelow(i int, slots []slot) {
	n, s := &d.Nodes[i], &slots[i]
	top := n.Box.Height() + 2*busGap
	var next, firstDrop, lastDrop float32
	var previous *slot
	for child := range d.Children(i) {
		c := &slots[child]
		if d.Nodes[child].step {
			c.at = scene.Point{X: previous.at.X + indent, Y: previous.at.Y + previous.height + stackGap}
		} else {
			c.at = scene.Point{X: next, Y: top}
			lastDrop = next + c.node.X + d.Nodes[child].Box.Width()/2
		}
		if previous == nil {
			firstDrop = lastDrop
		}
		s.width, s.height = max(s.width, c.at.X+c.width), max(s.height, c.at.Y+c.height)
		next, previous = s.width+d.gapAfter(child), c
	}
	centre := whole((firstDrop + lastDrop) / 2)
	if d.options.Kind == Columns && s.width > widestFlat {
		centre = firstDrop // a wide plan is read from its top left corner
	}
	s.node.X = d.nearestDrop(i, centre, slots) - n.Box.Width()/2
	if shift := -s.node.X; shift > 0 {
		for child := range d.Children(i) {
			slots[child].at.X += shift
		}
		s.node.X, s.width = 0, s.width+shift
	}
	s.width = max(s.width, s.node.X+n.Box.Width())
}

// nearestDrop moves a parent's centre above that of a child that is almost
// below it, which saves the connector a kink.
func (d *Diagram) nearestDrop(parent int, centre float32, slots []slot) float32 {
	for child := range d.Children(parent) {
		c := &slots[child]
		drop := c.at.X + c.node.X + d.Nodes[child].Box.Width()/2
		if !d.Nodes[child].step && abs(drop-centre) < siblingGap {
			return drop
		}
	}
	return centre
}

// gapAfter leaves room for marks and dependencies to the right of a stack. It does not
// ask whether there are any, lest a change of status move the neighbours.
func (d *Diagram) gapAfter(i int) float32 {
	if n := &d.Nodes[i]; n.Flow == Rail && !n.rowLeaf {
		return siblingGap + laneRoom
	}
	return siblingGap + laneGap
}

// stackBeside puts the children of a node to its right, and centres it on them.
func (d *Diagram) stackBeside(i int, slots []slot) {
	n, s := &d.Nodes[i], &slots[i]
	left := n.Box.Width() + laneGap + 2*sideGap
	var next, first, last float32
	for child := range d.Children(i) {
		c := &slots[child]
		c.at = scene.Point{X: left, Y: next}
		last = next + c.node.Y + d.Nodes[child].Box.Height()/2
		if child == i+1 {
			first = last
		}
		s.width, s.height = max(s.width, left+c.width), next+c.height
		next = s.height + stackGap
	}
	s.node.Y = whole((first+last)/2) - n.Box.Height()/2
	if shift := -s.node.Y; shift > 0 {
		for child := range d.Children(i) {
			slots[child].at.Y += shift
		}
		s.node.Y, s.height = 0, s.height+shift
	}
	s.height = max(s.height, s.node.Y+n.Box.Height()+n.overhang)
}

// sideGap is the way from the line that joins children beside their parent to them.
const sideGap = 18

// placeRoots returns the lower right corner of what they cover.
func (d *Diagram) placeRoots(slots []slot) scene.Point {
	next := scene.Point{X: margin, Y: margin}
	corner := next
	for root := range d.Children(None) {
		s := &slots[root]
		s.at = next
		corner = scene.Point{X: max(corner.X, next.X+s.width), Y: max(corner.Y, next.Y+s.height)}
		switch {
		case d.options.Kind == Horizontal:
			next.X = corner.X + d.gapAfter(root)
		case d.IsOpen(root):
			next.Y = corner.Y + stackGap + rootGap
		default:
			next.Y = corner.Y + stackGap
		}
	}
	return corner
}

func add(a, b scene.Point) scene.Point { return scene.Point{X: a.X + b.X, Y: a.Y + b.Y} }

func pt(x, y float32) scene.Point { return scene.Point{X: x, Y: y} }

func abs(x float32) float32 { return max(x, -x) }

// whole drops the fraction. Edges on whole units are sharp at 100 %.
func whole(x float32) float32 { return float32(int(x)) }

// even rounds up to an even number, so that a centre is whole too.
func even(x float32) float32 { return 2 * whole(x/2+0.99) }
