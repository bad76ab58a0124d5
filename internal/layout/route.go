package layout

import (
	"math"
	"slices"

	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// Dependencies run in the gaps that the layout leaves, so that none passes behind
// a node and reads as a chain. Slots never overlap, which makes the room to the
// right of a stack and below a row of slots free.
const (
	trackGap  = 5  // between lines side by side
	clearance = 21 // from a node's right edge, past its mark, to the first track
	portShift = 11 // from the middle of an edge, which has the mark or the connector
)

// router finds the corners of each dependency. Lines to the same node share a
// track, and others keep apart while there is room.
type router struct {
	*Diagram
	taken  map[track][]stretch // nil to mind no other line
	target int                 // of the line in hand
}

type track struct {
	upright bool
	number  int32
}

type stretch struct {
	from, to float32
	target   int
}

// route leads from the node that depends to the one that it needs.
func (r *router) route(link Link) []scene.Point {
	r.target = link.To
	if r.columns != nil {
		return r.acrossWrapped(link)
	}
	from, to := &r.Nodes[link.From], &r.Nodes[link.To]
	if r.inColumns() && from.root == to.root && from.stack != to.stack || r.options.Kind == Horizontal && from.stack != to.stack {
		return r.acrossColumns(link)
	}
	return r.alongSide(link)
}

func (d *Diagram) inColumns() bool { return d.options.Kind == Columns }

// alongSide runs to the right of all that lies between the two nodes.
func (r *router) alongSide(link Link) []scene.Point {
	first, last := min(link.From, link.To), max(link.From, link.To)
	apart := r.inColumns() && r.Nodes[first].root != r.Nodes[last].root
	if apart {
		first, last = r.Nodes[first].root, r.Nodes[r.Nodes[last].root].End-1
	}
	var right float32
	for i := first; i <= last; {
		if n := &r.Nodes[i]; n.End <= last+1 {
			right, i = max(right, n.slot.Max.X), n.End
		} else {
			right, i = max(right, n.Box.Max.X), i+1
		}
	}
	out, in := r.wayOut(link.From, -portShift, apart), r.wayOut(link.To, portShift, apart)
	leave, arrive := out[len(out)-1].Y, in[len(in)-1].Y
	x := r.pick(true, right+clearance, r.tracksBeside(apart), leave, arrive)
	slices.Reverse(in)
	return append(append(out, pt(x, leave), pt(x, arrive)), in...)
}

// tracksBeside is how many lines fit to the right of a stack.
func (r *router) tracksBeside(atTheEdge bool) int {
	switch {
	case r.options.Kind == Horizontal:
		return 2
	case r.inColumns() && !atTheEdge:
		return 4
	}
	return 12
}

// wayOut leads from a node to a point from which the way to the right is free.
func (r *router) wayOut(shown int, shift float32, pastColumns bool) []scene.Point {
	n := &r.Nodes[shown]
	port := r.rightPort(n, shift)
	switch {
	case n.Flow == Side: // its children are in the way
		port = pt(n.Box.Min.X+railInset+portShift+shift/2, n.Box.Min.Y)
		return []scene.Point{port, pt(port.X, n.slot.Min.Y-stackGap+4)}
	case pastColumns && n.stack != None:
		band := r.Nodes[n.root].slot
		y := r.pick(false, band.Max.Y+trackGap, 4, port.X, band.Max.X)
		x := r.pick(true, r.gutter(n), r.tracksBeside(false), port.Y, y)
		return []scene.Point{port, pt(x, port.Y), pt(x, y)}
	}
	return []scene.Point{port}
}

// rightPort is where a line leaves, above the middle, or arrives: at the mark if there is one.
func (d *Diagram) rightPort(n *Node, shift float32) scene.Point {
	if shift > 0 && n.State != plan.StateNone && !d.options.HidePath {
		return pt(n.StateMark().Max.X, n.Box.Center().Y)
	}
	return pt(n.Box.Max.X, n.Box.Center().Y+min(shift, 6))
}

// head is the node whose slot holds a node's column.
func (d *Diagram) head(n *Node) int {
	if n.stack == None {
		return n.root
	}
	return n.stack
}

// gutter is the first track to the right of a node's column.
func (d *Diagram) gutter(n *Node) float32 { return d.Nodes[d.head(n)].slot.Max.X + clearance }

// acrossColumns goes through the gutters beside both nodes, and below or above the columns between.
func (r *router) acrossColumns(link Link) []scene.Point {
	from, to := &r.Nodes[link.From], &r.Nodes[link.To]
	out, in := r.rightPort(from, -portShift), r.rightPort(to, portShift)
	tracks := r.tracksBeside(false)
	bothInColumns := r.inColumns() && from.stack != None && to.stack != None
	if bothInColumns {
		// Neighbours share a gutter. The right one is met on its left, across its rails.
		gutter := float32(0)
		if r.Nodes[from.stack].End == to.stack {
			gutter, in = r.gutter(from), pt(to.Box.Min.X, to.Box.Center().Y+7)
		} else if r.Nodes[to.stack].End == from.stack {
			gutter, out = r.gutter(to), pt(from.Box.Min.X, from.Box.Center().Y-7)
		}
		if gutter > 0 {
			x := r.pick(true, gutter, tracks, out.Y, in.Y)
			return []scene.Point{out, pt(x, out.Y), pt(x, in.Y), in}
		}
	}
	left, right := min(r.gutter(from), r.gutter(to)), max(r.gutter(from), r.gutter(to))
	y, levels := max(r.bottomBetween(from, to, left, right)+2*trackGap, out.Y, in.Y), 12
	if bothInColumns {
		if above := r.Nodes[from.stack].Box.Min.Y - busGap + 4; out.Y+in.Y < above+y {
			y, levels = above, 2
		}
	}
	y = r.pick(false, y, levels, left, right)
	leave, arrive := r.pick(true, r.gutter(from), tracks, out.Y, y), r.pick(true, r.gutter(to), tracks, in.Y, y)
	return []scene.Point{out, pt(leave, out.Y), pt(leave, y), pt(arrive, y), pt(arrive, in.Y), in}
}

// bottomBetween is the lower edge of all that stands between two gutters.
func (d *Diagram) bottomBetween(a, b *Node, left, right float32) (bottom float32) {
	end := len(d.Nodes)
	if d.inColumns() {
		end = d.Nodes[a.root].End
	}
	for i := min(d.head(a), d.head(b)); i < end && d.Nodes[i].slot.Min.X < right; {
		switch n := &d.Nodes[i]; {
		case n.slot.Max.X <= left:
			i = n.End
		case n.Flow == Fan:
			bottom, i = max(bottom, n.Box.Max.Y+n.overhang), i+1
		default:
			bottom, i = max(bottom, n.slot.Max.Y), n.End
		}
	}
	return bottom
}

// pick chooses among so many tracks from a place on: the one that already leads
// to the target, else the first that is free between two ends, else any.
func (r *router) pick(upright bool, place float32, count int, from, to float32) float32 {
	const remembered = 32 // lines come in text order, so the latest are the near ones
	first := int32(math.Ceil(float64(place-1) / trackGap))
	own := stretch{min(from, to) - trackGap, max(from, to) + trackGap, r.target}
	best := int32(None)
	for number := first; number < first+int32(count); number++ {
		lines := r.taken[track{upright, number}]
		free := !slices.ContainsFunc(lines, func(s stretch) bool { return s.target != own.target && s.from < own.to && own.from < s.to })
		if free && slices.ContainsFunc(lines, func(s stretch) bool { return s.target == own.target }) {
			best = number
			break
		}
		if free && best == None {
			best = number
		}
	}
	if best == None {
		best = first + int32(r.target%count)
	}
	if key := (track{upright, best}); r.taken != nil {
		r.taken[key] = append(r.taken[key][max(0, len(r.taken[key])-remembered):], own)
	}
	return float32(best * trackGap)
}
