package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
)

const (
	lineWidth  = 2
	bendRadius = 8
	ringRadius = 4.5
	discRadius = 8
)

var dashes = scene.Dash{On: 5, Off: 4}

// lineStyle is the look of the line to a child with a sign.
func (c *canvas) lineStyle(sign notation.Sign, dimmed bool) scene.Style {
	style := scene.Style{Stroke: c.colors.AllOf, Width: lineWidth}
	if sign.Gate().IsChoice() {
		style.Stroke = c.colors.Choice
	}
	if sign.Gate().IsChoice() || sign == notation.SignOptional {
		style.Dash = dashes
	}
	if dimmed {
		style.Stroke = c.colors.dim(style.Stroke)
	}
	return style
}

// trunkStyle is the look of the line that all children of a node share.
func (c *canvas) trunkStyle(n *Node) scene.Style { return c.lineStyle(n.gate.Sign(), n.dimmed) }

// trunk draws the part of the connectors that the children of a node share.
// The outermost children bend into it: see branch.
func (c *canvas) trunk(i int) {
	n := &c.Nodes[i]
	first, last := &c.Nodes[i+1], &c.Nodes[n.lastBranch]
	centre := n.Box.Center()
	switch n.Flow {
	case Rail:
		if last.column != n.column {
			c.wrappedRail(i)
			break
		}
		x := n.Box.Min.X + railInset
		c.through(pt(x, n.Box.Max.Y), pt(x, last.Box.Center().Y-bendRadius))
	case Fan:
		y := n.Box.Max.Y + busGap
		c.through(pt(centre.X, n.Box.Max.Y), pt(centre.X, y))
		if first != last {
			c.through(pt(busEnd(first.Box.Center().X, centre.X), y), pt(busEnd(last.Box.Center().X, centre.X), y))
		}
	case Side:
		x := first.Box.Min.X - sideGap
		c.through(pt(n.Box.Max.X, centre.Y), pt(x, centre.Y))
		if first != last {
			c.through(pt(x, busEnd(first.Box.Center().Y, centre.Y)), pt(x, busEnd(last.Box.Center().Y, centre.Y)))
		}
	}
	c.Path(c.trunkStyle(n))
}

// busEnd is where a shared line stops short of an outermost child, which
// leaves room for the bend, unless the parent is right there.
func busEnd(child, parent float32) float32 {
	return child + max(-bendRadius, min(parent-child, bendRadius))
}

// branch draws the line from the parent's trunk to a node.
func (c *canvas) branch(i int) {
	n := &c.Nodes[i]
	parent := &c.Nodes[n.Parent]
	style := c.lineStyle(c.source(n).Sign, n.dimmed)
	outermost := i == n.Parent+1 || i == parent.lastBranch
	end := c.branchEnd(n)
	var corner, start scene.Point
	switch {
	case n.step:
		above := c.Nodes[i-1].Box
		corner = pt(above.Min.X+railInset, end.Y)
		start = pt(corner.X, above.Max.Y)
	case parent.Flow == Rail:
		corner = pt(n.Box.Min.X-indent+railInset, end.Y)
		start = corner
		if c.endsRail(i) {
			start.Y -= bendRadius
		}
	case parent.Flow == Fan:
		corner = pt(end.X, parent.Box.Max.Y+busGap)
		start = corner
		if outermost {
			start.X = busEnd(end.X, parent.Box.Center().X)
		}
	default:
		corner = pt(end.X-sideGap, end.Y)
		start = corner
		if outermost {
			start.Y = busEnd(end.Y, parent.Box.Center().Y)
		}
	}
	c.MoveTo(start)
	if start == corner {
		c.LineTo(end)
	} else {
		c.CornerTo(corner, end, bendRadius)
	}
	c.Path(style)
}

// branchEnd is where the line from its parent meets a node.
func (d *Diagram) branchEnd(n *Node) scene.Point {
	if d.InRow(n) {
		return pt(n.Box.Center().X, n.Box.Min.Y)
	}
	return pt(n.Box.Min.X, n.Box.Center().Y)
}

// ring ends the branch of an optional node.
func (c *canvas) ring(at scene.Point, dimmed bool) {
	style := c.lineStyle(notation.SignAll, dimmed)
	style.Fill, style.Width = c.colors.Background, 1.75
	c.Circle(at, ringRadius, style)
}

// oneDisc marks a rail whose children exclude each other.
func (c *canvas) oneDisc(at scene.Point, color scene.Color) {
	c.Circle(at, discRadius, scene.Style{Fill: c.colors.Background, Stroke: color, Width: 1.5})
	c.centred("1", badgeFont, at, c.colors.Faint)
}

const (
	ghostWidth  = 38
	ghostHeight = 18
)

// ghostBox is the place of the "..." below a node that should be broken down.
func (n *Node) ghostBox() scene.Rect {
	if n.rowLeaf {
		return scene.XYWH(n.Box.Center().X-ghostWidth/2, n.Box.Max.Y+n.overhang+12, ghostWidth, ghostHeight)
	}
	return scene.XYWH(n.Box.Min.X+indent, n.Box.Max.Y+n.overhang+7, ghostWidth, ghostHeight)
}

func (c *canvas) ghost(n *Node) {
	box, color := n.ghostBox(), c.colors.Warning
	if n.dimmed {
		color = c.colors.dim(color)
	}
	centre := box.Center()
	style := scene.Style{Stroke: color, Width: 1.25, Dash: scene.Dash{On: 3, Off: 3}}
	if n.rowLeaf {
		c.through(pt(centre.X, n.Box.Max.Y), pt(centre.X, box.Min.Y))
	} else {
		c.MoveTo(pt(n.Box.Min.X+railInset, n.Box.Max.Y))
		c.CornerTo(pt(n.Box.Min.X+railInset, centre.Y), pt(box.Min.X, centre.Y), bendRadius)
	}
	c.Path(style)
	style.Fill = c.colors.Background
	c.Box(box, 6, style)
	dots := pen{c.Builder, centre, 1}
	for _, x := range [...]float32{-6, 0, 6} {
		dots.dot(x, 0)
	}
	dots.stroke(color, 2.6)
}

// through adds a straight part to the path being drawn.
func (c *canvas) through(from, to scene.Point) {
	c.MoveTo(from)
	c.LineTo(to)
}
