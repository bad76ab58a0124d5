package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// canvas draws a diagram's parts into a scene.
type canvas struct {
	*Diagram
	*scene.Builder
	colors *Palette
}

func (d *Diagram) canvas(b *scene.Builder) *canvas { return &canvas{d, b, Colors(d.options.Dark)} }

// markReach is how far a node's marks, its ghost and the branch to it go beyond its box.
const markReach = 80

// Scene draws the whole diagram.
func (d *Diagram) Scene() *scene.Scene { return d.Draw(d.Bounds) }

// NodesNear lists the shown nodes that may have a mark in an area.
func (d *Diagram) NodesNear(area scene.Rect) (shown []int) {
	area = area.Grow(markReach)
	for i := range d.Nodes {
		if d.Nodes[i].Box.Overlaps(area) {
			shown = append(shown, i)
		}
	}
	return shown
}

// Draw draws at least what shows in an area, from back to front. All lines come
// before all nodes, and nodes are opaque, so no line crosses a label.
func (d *Diagram) Draw(area scene.Rect) *scene.Scene {
	// What a node with the usual marks takes.
	const shapes, steps, texts = 13, 32, 4
	near, around := d.NodesNear(area), area.Grow(markReach)
	b := scene.NewBuilder(shapes*len(near), steps*len(near), texts*len(near))
	c := d.canvas(b)
	c.links(around)
	c.captions()
	for i := range d.Nodes {
		if d.connectorsCross(i, around) {
			c.connectors(i)
		}
	}
	for _, i := range near {
		c.node(&d.Nodes[i])
	}
	return b.Scene(d.Bounds, c.colors.Background)
}

// connectorsCross tells whether a node, or the trunk to its children, may lie in an area.
func (d *Diagram) connectorsCross(i int, area scene.Rect) bool {
	n := &d.Nodes[i]
	if !d.IsOpen(i) {
		return n.Box.Overlaps(area)
	}
	return d.columns != nil || n.Box.Union(d.Nodes[i+1].Box).Union(d.Nodes[n.lastBranch].Box).Overlaps(area)
}

func (c *canvas) connectors(i int) {
	n := &c.Nodes[i]
	if n.Parent != None {
		c.branch(i)
	}
	if c.IsOpen(i) {
		c.trunk(i)
	}
	if n.exactlyOne {
		c.oneDisc(pt(n.Box.Min.X+railInset, n.Box.Max.Y+discRoom+4), c.trunkStyle(n).Stroke)
	}
	if n.ghost {
		c.ghost(n)
	}
}

// node draws a box with all that is in it and on its edges.
func (c *canvas) node(n *Node) {
	source, status := c.source(n), c.facts(n).Effective
	swatch := c.swatch(status, n.dimmed)
	style := scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1.25}
	if status == notation.StatusDiscarded {
		style.Dash = dashes
	}
	c.Box(n.Box, cornerRadius, style)
	c.content(n, swatch)
	if source.Sign == notation.SignOptional && n.Parent != None {
		c.ring(c.branchEnd(n), n.dimmed)
	}
	c.badges(n)
	if !c.options.HidePath {
		DrawState(c.Builder, n.StateMark().Center(), n.State, c.colors)
	}
}

func (c *canvas) swatch(status notation.Status, dimmed bool) Swatch {
	if dimmed {
		return c.colors.dimmed[status]
	}
	return c.colors.statuses[status]
}

// content draws the inside of a box.
func (c *canvas) content(n *Node, swatch Swatch) {
	source, status := c.source(n), c.facts(n).Effective
	left, top := n.Box.Min.X+padX, n.Box.Min.Y+padY
	if n.Parent == None {
		top += rootPadding
	}
	if status != notation.StatusNone {
		left += glyphRoom
	}
	if id := c.shownID(source); id != "" {
		c.Text(scene.Text{At: pt(left, top+10), String: id, Width: typeset.Width(id, idFont), Font: idFont, Color: c.colors.Faint})
		top += idHeight
	}
	middle := top + lineHeight/2
	pen{c.Builder, pt(n.Box.Min.X+padX+3, middle), 1}.status(status, swatch)
	c.label(n, pt(left, middle))
	c.icons(source, pt(n.Box.Max.X-padX, middle), scene.Mix(swatch.Ink, swatch.Fill, 0.25))
	top += float32(n.lineCount) * lineHeight
	if due := c.shownDue(n); due != "" {
		c.Text(scene.Text{At: pt(left, top+10), String: due, Width: typeset.Width(due, nameFont), Font: nameFont, Color: c.colors.Faint})
		top += dueHeight
	}
	if c.Plan.HasWorkBelow(n.Index) {
		bar := scene.XYWH(n.Box.Min.X+padX-3, top+3, n.Box.Width()-2*(padX-3), 3)
		c.progress(bar, swatch, float32(c.facts(n).Progress()))
	}
}

// label draws the lines of a label, the first with its left middle at a point.
func (c *canvas) label(n *Node, at scene.Point) {
	text := scene.Text{At: pt(at.X, at.Y+5), Font: c.fontOf(n), Color: c.colors.Text}
	text.Strike = c.source(n).Status == notation.StatusDiscarded
	if n.dimmed {
		text.Color = c.colors.Faint
	}
	lines := c.lines[n.firstLine:][:n.lineCount]
	right := at.X
	for _, line := range lines {
		right = max(right, at.X+line.width)
	}
	for _, line := range lines {
		text.String, text.Width = line.text, line.width
		if n.rightToLeft {
			text.At.X = right - line.width
		}
		c.Text(text)
		text.At.Y += lineHeight
	}
}

// icons draws the marks of a description and a link, leftwards from a point.
func (c *canvas) icons(source *notation.Node, at scene.Point, color scene.Color) {
	if source.Description != "" {
		pen{c.Builder, at, 0.9}.quoteMark(color)
		at.X -= iconRoom
	}
	if source.URL != "" {
		pen{c.Builder, at, 1}.linkArrow(color)
	}
}

func (c *canvas) progress(bar scene.Rect, swatch Swatch, share float32) {
	height := bar.Height()
	if share < 1 {
		c.Box(bar, height, scene.Style{Fill: scene.Mix(swatch.Fill, swatch.Border, 0.35)})
	}
	if share > 0 {
		bar.Max.X = bar.Min.X + max(height, bar.Width()*share)
		c.Box(bar, height, scene.Style{Fill: scene.Mix(swatch.Border, swatch.Ink, 0.4)})
	}
}

// centred draws a short text around a point.
func (c *canvas) centred(text string, font scene.Font, at scene.Point, color scene.Color) {
	c.centredLine(labelLine{text, typeset.Width(text, font)}, font, at, color)
}

func (c *canvas) centredLine(line labelLine, font scene.Font, at scene.Point, color scene.Color) {
	baseline := pt(at.X-line.width/2, at.Y+typeset.MetricsOf(font).CapHeight/2)
	c.Text(scene.Text{At: baseline, String: line.text, Width: line.width, Font: font, Color: color})
}
