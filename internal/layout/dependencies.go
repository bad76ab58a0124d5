package layout

import (
	"slices"

	"werkbaum/internal/scene"
)

// Link is a dependency between two shown nodes: From needs To.
type Link struct{ From, To int }

// way is how a link is drawn.
type way struct {
	corners []scene.Point // nil if only its ends are drawn
	open    bool          // it leads from the path to open work
}

// findLinks moves each end of a dependency to its stand-in, merges those that
// coincide and drops those whose ends meet.
func (d *Diagram) findLinks() {
	// The nodes that one stands in for follow each other, so a target's latest link tells.
	latest := make([]int32, len(d.Nodes)) // one more than its index
	for node := range d.tree.Nodes {
		from := d.StandIn(node)
		if from == None {
			continue
		}
		for _, target := range d.tree.Nodes[node].Targets {
			to := d.StandIn(target)
			if to == None || to == from {
				continue
			}
			if latest[to] == 0 || d.Links[latest[to]-1].From != from {
				d.Links, d.ways = append(d.Links, Link{from, to}), append(d.ways, way{})
				latest[to] = int32(len(d.Links))
			}
			w := &d.ways[latest[to]-1]
			w.open = w.open || d.Plan.Facts[target].OpenTasks > 0 && d.Plan.Facts[node].Needed
		}
	}
}

// A few lines across a whole plan can be followed. Many are only a tangle that
// hides the near ones, so of those just the ends are drawn.
const (
	farLink      = 1500
	mostFarLinks = 40
)

func (d *Diagram) isFar(link Link) bool {
	a, b := d.Nodes[link.From].Box.Center(), d.Nodes[link.To].Box.Center()
	return max(abs(a.X-b.X), abs(a.Y-b.Y)) > farLink
}

// routeLinks returns the bounds, grown to hold the lines.
func (d *Diagram) routeLinks(bounds scene.Rect) scene.Rect {
	far := 0
	for _, link := range d.Links {
		if d.isFar(link) {
			far++
		}
	}
	r := router{Diagram: d, taken: map[track][]stretch{}}
	for i, link := range d.Links {
		if d.ways[i].corners = nil; far > mostFarLinks && d.isFar(link) {
			continue
		}
		d.ways[i].corners = slices.Compact(r.route(link))
		for _, corner := range d.ways[i].corners {
			bounds.Max = pt(max(bounds.Max.X, corner.X+margin/2), max(bounds.Max.Y, corner.Y+margin/2))
		}
	}
	return bounds
}

const (
	linkWidth   = 1.25
	arrowLength = 6 // at that width
)

// linkStyle is solid while a dependency holds work up, and dotted once it does not.
func (c *canvas) linkStyle(open bool) scene.Style {
	if open {
		return scene.Style{Stroke: c.colors.Dependency, Width: linkWidth}
	}
	return scene.Style{Stroke: scene.Mix(c.colors.Dependency, c.colors.Background, 0.35), Width: linkWidth, Dash: scene.Dash{Off: 4}}
}

func (c *canvas) links(area scene.Rect) {
	for _, open := range [...]bool{false, true} {
		for i, w := range c.ways {
			switch {
			case w.open != open || !c.linkCrosses(i, area):
			case w.corners == nil:
				c.linkEnds(c.Links[i], c.linkStyle(open))
			default:
				DrawArrow(c.Builder, w.corners, c.linkStyle(open))
			}
		}
	}
}

// linkCrosses tells whether what is drawn of a link may lie in an area.
func (d *Diagram) linkCrosses(i int, area scene.Rect) bool {
	extent, corners := d.Nodes[d.Links[i].From].Box, d.ways[i].corners
	if corners == nil {
		return extent.Overlaps(area) || d.Nodes[d.Links[i].To].Box.Overlaps(area)
	}
	for _, corner := range corners {
		extent = extent.Union(scene.Rect{Min: corner, Max: corner})
	}
	return extent.Overlaps(area)
}

// linkEnds draws how a line leaves and arrives, each end bent towards the other.
func (c *canvas) linkEnds(link Link, style scene.Style) {
	out, in := c.rightPort(&c.Nodes[link.From], -portShift), c.rightPort(&c.Nodes[link.To], portShift)
	turn := float32(clearance)
	if in.Y < out.Y {
		turn = -turn
	}
	c.MoveTo(out)
	c.CornerTo(add(out, pt(clearance, 0)), add(out, pt(clearance, turn)), trackGap)
	c.Path(style)
	DrawArrow(c.Builder, []scene.Point{add(in, pt(clearance-trackGap, -turn)), add(in, pt(clearance-trackGap, 0)), in}, style)
}

// DrawArrow draws a line along the axes through at least two corners, with an
// open arrowhead at the last.
func DrawArrow(b *scene.Builder, corners []scene.Point, style scene.Style) {
	last := len(corners) - 1
	b.MoveTo(corners[0])
	for i := 1; i < last; i++ {
		b.CornerTo(corners[i], corners[i].Towards(corners[i+1], 0.5), trackGap)
	}
	tip, before := corners[last], corners[last-1]
	b.LineTo(tip)
	b.Path(style)
	base := tip.Towards(before, (arrowLength+style.Width-linkWidth)/max(abs(tip.X-before.X)+abs(tip.Y-before.Y), 0.01))
	wing := pt((base.Y-tip.Y)*0.5, (base.X-tip.X)*0.5)
	b.MoveTo(add(base, wing))
	b.LineTo(tip)
	b.LineTo(pt(base.X-wing.X, base.Y-wing.Y))
	style.Dash = scene.Dash{}
	b.Path(style)
}
