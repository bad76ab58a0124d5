package layout

import (
	"slices"

	"werkbaum/internal/scene"
)

// The stations are drawn like a metro line: it runs beside the nodes, never
// across them, and a short stub ties each dot to its node.
const (
	dotRadius  = 6
	dotDrop    = 22 // from a node to a dot below it
	turnRadius = 12
)

// dot is the centre of a station's dot.
func (n *Node) dot() scene.Point {
	if n.dotBelow {
		return pt(n.Box.Min.X+railInset+4, n.Box.Max.Y+dotDrop)
	}
	return pt(n.Box.Max.X+laneGap, n.Box.Center().Y)
}

// stationLine draws a path for each leg, so that those out of sight cost nothing.
func (c *canvas) stationLine() {
	var corners []scene.Point
	for leg := 1; leg < len(c.Stations); leg++ {
		from, to := c.Stations[leg-1], c.Stations[leg]
		style := scene.Style{Stroke: c.colors.Accent, Width: lineWidth, Dash: dashes}
		corners = append(corners[:0], c.Nodes[from].dot())
		if c.Nodes[from].stack == c.Nodes[to].stack {
			corners = c.wayDown(corners, from, to)
		} else {
			corners = c.wayAcross(corners, from, to)
			if !c.Nodes[from].dotBelow || !c.Nodes[to].dotBelow {
				// The winding way from one stack to the next is only a hint.
				style.Stroke, style.Width = mix(style.Stroke, c.colors.Background, 0.4), 1.25
			}
		}
		c.rounded(slices.Compact(append(corners, c.Nodes[to].dot())))
		c.Path(style)
	}
}

// wayDown leads to a station further down the same stack, around whatever juts out between.
func (d *Diagram) wayDown(corners []scene.Point, from, to int) []scene.Point {
	a, b := &d.Nodes[from], &d.Nodes[to]
	start, end := a.dot(), b.dot()
	lane := max(start.X, end.X)
	for i := a.End; i < to; i++ {
		lane = max(lane, d.Nodes[i].dot().X)
	}
	if lane == min(start.X, end.X) {
		return corners
	}
	leave, enter := a.Box.Max.Y+stackGap/2, b.Box.Min.Y-stackGap/2
	if enter-leave < 2*turnRadius {
		return append(corners, pt(start.X, enter), pt(end.X, enter))
	}
	return append(corners, pt(start.X, leave), pt(lane, leave), pt(lane, enter), pt(end.X, enter))
}

// wayAcross leads to a station in another column, through the gap after the first one's.
func (d *Diagram) wayAcross(corners []scene.Point, from, to int) []scene.Point {
	a, b := &d.Nodes[from], &d.Nodes[to]
	start, end := a.dot(), b.dot()
	left := a // the outermost node around a that b is not in; each is passed once
	for left.Parent != None && d.Nodes[left.Parent].End <= to {
		left = &d.Nodes[left.Parent]
	}
	level := end.Y
	switch {
	case d.options.Kind == Columns && left.Parent != None && left.End != b.stack:
		level = left.Box.Min.Y - busGap/2 - 1 // over the columns between
	case !b.dotBelow:
		level = b.Box.Min.Y - stackGap + 4
	}
	gap := max(left.slotRight+siblingGap/2, start.X)
	if !a.dotBelow && level < start.Y {
		gap = max(gap, start.X+turnRadius+1)
	} else if !a.dotBelow && left.slotRight <= start.X {
		gap = start.X
	}
	return append(corners, pt(gap, start.Y), pt(gap, level), pt(end.X, level))
}

// rounded adds a line through points to the path being drawn.
func (c *canvas) rounded(points []scene.Point) {
	c.MoveTo(points[0])
	for i := 1; i < len(points)-1; i++ {
		halfway := scene.Rect{Min: points[i], Max: points[i+1]}.Center()
		c.CornerTo(points[i], halfway, turnRadius)
	}
	c.LineTo(points[len(points)-1])
}

func (c *canvas) stationStub(n *Node) {
	at := n.dot()
	foot := pt(min(at.X, n.Box.Max.X), min(at.Y, n.Box.Max.Y))
	c.Line(foot, at, scene.Style{Stroke: c.colors.Accent, Width: lineWidth})
}

func (c *canvas) stationDot(n *Node) {
	c.Circle(n.dot(), dotRadius+1.5, scene.Style{Fill: c.colors.Accent, Stroke: c.colors.Background, Width: 1.5})
	c.Circle(n.dot(), 2.25, scene.Style{Fill: c.colors.Background})
}
