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

// A few curves across a whole plan can be followed. Many are only a tangle that
// hides the near ones, so of those just the ends are drawn.
const (
	farLink      = 1500
	mostFarLinks = 40
)

func (d *Diagram) isFar(link Link) bool {
	a, b := d.Nodes[link.From].Box.Center(), d.Nodes[link.To].Box.Center()
	return max(abs(a.X-b.X), abs(a.Y-b.Y)) > farLink
}

func (c *canvas) links() {
	far := 0
	for _, link := range c.Links {
		if c.isFar(link) {
			far++
		}
	}
	style := scene.Style{Stroke: c.colors.Dependency, Width: linkWidth, Dash: scene.Dash{Off: 4}}
	for _, link := range c.Links {
		if far > mostFarLinks && c.isFar(link) {
			c.linkEnds(link, style)
		} else {
			c.link(link, style)
		}
	}
}

func (d *Diagram) ports(link Link) (from, to port) {
	a, b := &d.Nodes[link.From], &d.Nodes[link.To]
	return d.portTowards(a, b, -8), d.portTowards(b, a, 8)
}

// link draws a curve with an open arrowhead at the node that is needed.
func (c *canvas) link(link Link, style scene.Style) {
	from, to := c.ports(link)
	across, down := abs(to.at.X-from.at.X), abs(to.at.Y-from.at.Y)
	swing := min(max(across/2, 24), 160)
	switch {
	case from.away == to.away && from.away.X > 0:
		swing = min(24+down/12, 44) // it stays in the gap beside a stack, and inside the picture
	case from.away.Y > 0 || to.away.Y > 0:
		swing = min(24+across/12, 44)
	}
	leave, arrive := c.railsBeside(&c.Nodes[link.From], from), c.railsBeside(&c.Nodes[link.To], to)
	c.MoveTo(from.at)
	c.CurveTo(from.out(swing+leave), to.out(swing+arrive+arrowLength), to.out(arrowLength/2))
	c.Path(style)
	c.arrowhead(to, style)
}

// linkEnds draws how a curve leaves and arrives, each end bent towards the other.
func (c *canvas) linkEnds(link Link, style scene.Style) {
	const length = 22
	from, to := c.ports(link)
	for _, ends := range [...][2]port{{from, to}, {to, from}} {
		here, there := ends[0], ends[1].at
		corner := here.out(length)
		way := max(abs(there.X-corner.X), abs(there.Y-corner.Y))
		c.MoveTo(here.at)
		c.CurveTo(corner, corner, add(corner, pt((there.X-corner.X)*length/way, (there.Y-corner.Y)*length/way)))
		c.Path(style)
	}
	c.arrowhead(to, style)
}

func (c *canvas) arrowhead(at port, style scene.Style) {
	length := arrowLength * style.Width / linkWidth
	base, wing := at.out(length+1), pt(at.away.Y*length*0.55, at.away.X*length*0.55)
	c.through(add(base, wing), at.out(1))
	c.LineTo(pt(base.X-wing.X, base.Y-wing.Y))
	style.Dash = scene.Dash{}
	c.Path(style)
}
