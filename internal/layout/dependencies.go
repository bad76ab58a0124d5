package layout

import "werkbaum/internal/scene"

// Link is a dependency between two shown nodes: From needs To.
type Link struct{ From, To int }

// findLinks moves each end of a dependency to its stand-in, merges those that
// coincide and drops those whose ends meet.
func (d *Diagram) findLinks() {
	// The nodes that one stands in for follow each other, so the latest source of a target tells.
	latest := make([]int32, len(d.Nodes))
	for node := range d.tree.Nodes {
		from := d.StandIn(node)
		if from == None {
			continue
		}
		for _, target := range d.tree.Nodes[node].Targets {
			if to := d.StandIn(target); to != None && to != from && latest[to] != int32(from+1) {
				latest[to] = int32(from + 1)
				d.Links = append(d.Links, Link{from, to})
			}
		}
	}
}

// port is where a dependency meets a node, and the unit vector away from it.
type port struct{ at, away scene.Point }

func (p port) out(distance float32) scene.Point {
	return pt(p.at.X+p.away.X*distance, p.at.Y+p.away.Y*distance)
}

// portTowards picks the side of a node that faces another. Offset keeps the
// curve off the middle, which belongs to the connectors.
func (d *Diagram) portTowards(n, other *Node, offset float32) port {
	centre := n.Box.Center()
	switch {
	case d.options.Kind == Horizontal && d.InRow(n) && (n.dotBelow || n.Flow == Fan) && other.Box.Max.Y >= n.Box.Min.Y:
		return port{pt(centre.X-12+offset/2, n.Box.Max.Y), pt(0, 1)}
	case other.Box.Max.X < n.Box.Min.X:
		return port{pt(n.Box.Min.X, centre.Y+offset), pt(-1, 0)}
	}
	return port{pt(n.Box.Max.X, centre.Y+offset), pt(1, 0)}
}

// railsBeside is the width of the rails that a curve must cross at a port. It
// swings that much further, so as to cross them and not run along them.
func (d *Diagram) railsBeside(n *Node, p port) float32 {
	if p.away.X >= 0 || n.stack == None {
		return 0
	}
	return min(n.Box.Min.X-d.Nodes[n.stack].Box.Min.X, 4*indent)
}

const (
	linkWidth   = 1.5
	arrowLength = 6 // at that width
)

// link draws a curve with an open arrowhead at the node that is needed.
func (c *canvas) link(link Link, style scene.Style) {
	a, b := &c.Nodes[link.From], &c.Nodes[link.To]
	from, to := c.portTowards(a, b, -8), c.portTowards(b, a, 8)
	across, down := abs(to.at.X-from.at.X), abs(to.at.Y-from.at.Y)
	swing := min(max(across/2, 24), 160)
	switch {
	case from.away == to.away && from.away.X > 0:
		swing = min(24+down/12, 44) // it stays in the gap beside a stack, and inside the picture
	case from.away.Y > 0 || to.away.Y > 0:
		swing = min(24+across/12, 44)
	}
	c.MoveTo(from.at)
	c.CurveTo(from.out(swing+c.railsBeside(a, from)), to.out(swing+c.railsBeside(b, to)+arrowLength), to.out(arrowLength/2))
	c.Path(style)

	length := arrowLength * style.Width / linkWidth
	base, wing := to.out(length+1), pt(to.away.Y*length*0.55, to.away.X*length*0.55)
	c.through(add(base, wing), to.out(1))
	c.LineTo(pt(base.X-wing.X, base.Y-wing.Y))
	style.Dash = scene.Dash{}
	c.Path(style)
}
