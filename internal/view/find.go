package view

import "werkbaum/internal/scene"

// slack is how far beside a node or a part a click still hits it.
const slack = 2

// PartAt finds the part at a point, or nil.
func (p *Picture) PartAt(at scene.Point) *Part {
	parts := p.Draw(scene.Rect{Min: at, Max: at}.Grow(slack)).Parts
	for i := len(parts) - 1; i >= 0; i-- {
		if parts[i].Box.Grow(p.slack()).Contains(at) {
			return &parts[i]
		}
	}
	return nil
}

// NodeAt finds the shown node at a point, or None. Its parts count as the node.
func (p *Picture) NodeAt(at scene.Point) int {
	if part := p.PartAt(at); part != nil {
		return part.Node
	}
	for i := range p.Nodes {
		if p.Nodes[i].Box.Grow(p.slack()).Contains(at) {
			return i
		}
	}
	return None
}

// slack is nothing on a page, whose rows and cells touch.
func (p *Picture) slack() float32 {
	if p.Page {
		return 0
	}
	return slack
}

// NodesIn lists the shown nodes that reach into an area.
func (p *Picture) NodesIn(area scene.Rect) (shown []int) {
	for i := range p.Nodes {
		if p.Nodes[i].Box.Overlaps(area) {
			shown = append(shown, i)
		}
	}
	return shown
}

// HasNodeIn reports whether any node reaches into an area.
func (p *Picture) HasNodeIn(area scene.Rect) bool {
	for i := range p.Nodes {
		if p.Nodes[i].Box.Overlaps(area) {
			return true
		}
	}
	return false
}

// Nearest finds the shown node closest to a point; None if there is no node.
func (p *Picture) Nearest(at scene.Point) int {
	best, least := None, float32(0)
	for i := range p.Nodes {
		if away := p.Nodes[i].Box.Distance(at); best == None || away < least {
			best, least = i, away
		}
	}
	return best
}

// Neighbour finds the nearest node that lies wholly in a direction from another,
// or None. The direction is one step along one axis.
func (p *Picture) Neighbour(from int, direction scene.Point) int {
	origin := p.Nodes[from].Box
	best, least := None, float32(0)
	for i := range p.Nodes {
		box := p.Nodes[i].Box
		gaps := scene.Point{X: box.Min.X - origin.Max.X, Y: box.Min.Y - origin.Max.Y}
		if direction.X+direction.Y < 0 {
			gaps = scene.Point{X: origin.Min.X - box.Max.X, Y: origin.Min.Y - box.Max.Y}
		}
		ahead := gaps.X
		if direction.X == 0 {
			ahead = gaps.Y
		}
		// Straying sideways costs more than going on.
		if cost := 2*box.Distance(origin.Center()) - ahead; ahead >= 0 && (best == None || cost < least) {
			best, least = i, cost
		}
	}
	return best
}
