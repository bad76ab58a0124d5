package layout

import (
	"sort"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Wrap cuts the one tall stack of the compact layout into columns, like a
// newspaper, so that it fills a sheet. The zero value does not wrap.
type Wrap struct {
	Columns int // at most
	// Split allows a cut inside a branch, which goes on under its name in the next column.
	Split bool
}

const (
	columnGap   = siblingGap + laneRoom
	captionRoom = 22 // for the name of a branch that goes on
	railStub    = 12 // of a rail that goes on in the next column
)

// column is a run of shown nodes.
type column struct {
	first, end int
	area       scene.Rect // from the left edge that a root would have
}

func (d *Diagram) wraps() bool { return d.options.Kind == Compact && d.options.Wrap.Columns > 1 }

// crown is 1 if a single root stands above all columns, else 0. It is thus also the first node in them.
func (d *Diagram) crown() int {
	if len(d.Nodes) > 1 && d.Nodes[0].End == len(d.Nodes) {
		return 1
	}
	return 0
}

// isTop reports whether a node hangs from nothing that is in the columns.
func (d *Diagram) isTop(n *Node) bool { return n.Parent < d.crown() }

func (n *Node) bottom() float32 {
	if n.ghost {
		return n.ghostBox().Max.Y
	}
	return n.Box.Max.Y + n.overhang
}

// cut fills columns of a height in turn, and returns the first node of each.
// A node stays with its first child.
func (d *Diagram) cut(height float32) (firsts []int, fits bool) {
	first := d.crown()
	firsts, fits = []int{first}, true
	for i, possible := first, first; i < len(d.Nodes); i++ {
		n := &d.Nodes[i]
		if i > first && (d.isTop(n) || d.options.Wrap.Split && n.Parent != i-1) {
			possible = i
		}
		tall := func() bool { return n.bottom()-d.Nodes[first].Box.Min.Y+d.captionAbove(first) > height }
		if tall() && possible > first {
			first, firsts = possible, append(firsts, possible)
		}
		fits = fits && !tall()
	}
	return firsts, fits && len(firsts) <= d.options.Wrap.Columns
}

func (d *Diagram) captionAbove(first int) float32 {
	if d.isTop(&d.Nodes[first]) {
		return 0
	}
	return captionRoom
}

// wrapStack moves the placed nodes into the lowest columns that hold them, and returns the new bounds.
func (d *Diagram) wrapStack(tall scene.Rect) scene.Rect {
	firsts, _ := d.cut(float32(sort.Search(int(tall.Height()), func(height int) bool {
		_, fits := d.cut(float32(height))
		return fits
	})))
	corner, bounds := d.Nodes[firsts[0]].Box.Min, d.Nodes[0].Box
	if corner.X = margin; d.crown() > 0 {
		corner.Y += busGap
	}
	for number, first := range firsts {
		c := column{first, len(d.Nodes), scene.Rect{Min: corner, Max: corner}}
		if number+1 < len(firsts) {
			c.end = firsts[number+1]
		}
		shift := pt(corner.X-margin, corner.Y+d.captionAbove(first)-d.Nodes[first].Box.Min.Y)
		for i := first; i < c.end; i++ {
			n := &d.Nodes[i]
			n.column, n.Box = number, scene.Rect{Min: add(n.Box.Min, shift), Max: add(n.Box.Max, shift)}
			c.area.Max = pt(max(c.area.Max.X, n.Box.Max.X), n.bottom())
		}
		for i := first; i < c.end; i++ {
			d.Nodes[i].stretch(c.area.Max.X - d.Nodes[i].Box.Min.X)
		}
		d.columns, bounds, corner.X = append(d.columns, c), bounds.Union(c.area), c.area.Max.X+columnGap
	}
	return scene.XYWH(0, 0, bounds.Max.X+laneGap+margin, bounds.Max.Y+margin)
}

// railX is where the rail of a node runs in a column.
func (d *Diagram) railX(n *Node, number int) float32 {
	return n.Box.Min.X + railInset + d.columns[number].area.Min.X - d.columns[n.column].area.Min.X
}

// wrappedRail is the trunk of a node whose children are in several columns. The
// crown's reaches them all from above; any other breaks off and begins anew.
func (c *canvas) wrappedRail(i int) {
	n, crowns := &c.Nodes[i], i < c.crown()
	ends := map[int]float32{} // by column
	for child := range c.Children(i) {
		if ends[c.Nodes[child].column] = c.Nodes[child].Box.Center().Y; c.endsRail(child) {
			ends[c.Nodes[child].column] -= bendRadius
		}
	}
	last := c.Nodes[n.lastBranch].column
	for number := n.column; number <= last; number++ {
		area, x := c.columns[number].area, c.railX(n, number)
		end, has := ends[number]
		if !crowns && number < last {
			end, has = area.Max.Y+railStub, true
		}
		switch bus := area.Min.Y - busGap; {
		case !has:
		case number == n.column:
			c.through(pt(x, n.Box.Max.Y), pt(x, end))
		case !crowns:
			c.through(pt(x, area.Min.Y+captionRoom-railStub/2), pt(x, end))
		case number < last:
			c.through(pt(x, bus), pt(x, end))
		default:
			c.MoveTo(pt(c.railX(n, 0), bus))
			c.CornerTo(pt(x, bus), pt(x, end), bendRadius)
		}
	}
}

// endsRail reports whether the rail bends into a node and goes no further.
func (d *Diagram) endsRail(i int) bool {
	n := &d.Nodes[i]
	return i == d.Nodes[n.Parent].lastBranch || d.columns != nil && d.isTop(n) && d.Nodes[n.End].column != n.column
}

// captions names the branch that each column goes on with, as far up as there is room.
func (c *canvas) captions() {
	for _, column := range c.columns {
		n := &c.Nodes[column.first]
		if c.isTop(n) {
			continue
		}
		left, text := column.area.Min.X+float32(c.crown())*indent, ""
		for ; !c.isTop(n); n = &c.Nodes[n.Parent] {
			longer := c.source(&c.Nodes[n.Parent]).Label + " › " + text
			if text != "" && typeset.Width(longer, nameFont) > column.area.Max.X-left {
				break
			}
			text = longer
		}
		text, width := typeset.Ellipsis(text, nameFont, column.area.Max.X-left)
		c.Text(scene.Text{At: pt(left, column.area.Min.Y+8), String: text, Width: width, Font: nameFont, Color: c.colors.Faint})
	}
}

// acrossWrapped goes through the gutters beside both nodes, and below the columns between.
func (r *router) acrossWrapped(link Link) []scene.Point {
	const tracks = 5
	from, to := &r.Nodes[link.From], &r.Nodes[link.To]
	out, in := r.rightPort(from, -portShift), r.rightPort(to, portShift)
	gutter := func(number int) float32 {
		if min(link.From, link.To) < r.crown() && number == 0 {
			return max(r.columns[0].area.Max.X, r.Nodes[0].Box.Max.X) + clearance
		}
		return r.columns[number].area.Max.X + clearance
	}
	left, right := min(from.column, to.column), max(from.column, to.column)
	if right-left <= 1 {
		if to.column > left {
			in = pt(to.Box.Min.X, to.Box.Center().Y+7)
		} else if from.column > left {
			out = pt(from.Box.Min.X, from.Box.Center().Y-7)
		}
		x := r.pick(true, gutter(left), tracks, out.Y, in.Y)
		return []scene.Point{out, pt(x, out.Y), pt(x, in.Y), in}
	}
	y := max(out.Y, in.Y)
	for _, between := range r.columns[left+1 : right+1] {
		y = max(y, between.area.Max.Y+railStub+trackGap)
	}
	y = r.pick(false, y, tracks, gutter(left), gutter(right))
	leave, arrive := r.pick(true, gutter(from.column), tracks, out.Y, y), r.pick(true, gutter(to.column), tracks, in.Y, y)
	return []scene.Point{out, pt(leave, out.Y), pt(leave, y), pt(arrive, y), pt(arrive, in.Y), in}
}
