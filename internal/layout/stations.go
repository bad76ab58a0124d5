package layout

import (
	"cmp"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// markRadius is that of the mark of a state, which sits on a station's right edge.
const markRadius = 8

// StateMark is the place of that mark.
func (n *Node) StateMark() scene.Rect {
	at := pt(n.Box.Max.X+2, n.Box.Center().Y)
	return scene.Rect{Min: at, Max: at}.Grow(markRadius)
}

// orderStations puts what can be worked on first.
func (d *Diagram) orderStations() {
	slices.SortStableFunc(d.Stations, func(a, b int) int { return cmp.Compare(d.Nodes[a].State, d.Nodes[b].State) })
}

// mostPressing is the state that a folded node shows of two that it hides.
func mostPressing(a, b plan.State) plan.State {
	if a == plan.StateNone || b != plan.StateNone && b < a {
		return b
	}
	return a
}

// DrawState draws the mark of a state around a point. Work that can go on is in
// the accent colour and work that cannot is grey; the figures differ too.
func DrawState(b *scene.Builder, at scene.Point, state plan.State, colors *Palette) {
	p, disc := pen{b, at, 1}, scene.Style{Fill: colors.Background, Stroke: colors.Accent, Width: 1.5}
	switch state {
	case plan.StateStarted:
		b.Circle(at, markRadius, disc)
		p.through(-3.2, -2.8, -0.6, 0, -3.2, 2.8)
		p.through(0.8, -2.8, 3.4, 0, 0.8, 2.8)
		p.stroke(colors.Accent, 1.5)
	case plan.StateReady:
		b.Circle(at, markRadius, scene.Style{Fill: colors.Accent})
		p.through(-2.2, -3.8, 4, 0, -2.2, 3.8)
		p.Close()
		p.Path(scene.Style{Fill: colors.OnAccent})
	case plan.StateClosable:
		b.Circle(at, markRadius, disc)
		p.through(-3.4, 0.2, -1, 2.6, 3.4, -2.4)
		p.stroke(colors.Accent, 1.7)
	case plan.StateWaiting:
		b.Circle(at, markRadius, scene.Style{Fill: colors.Pill, Stroke: colors.Choice, Width: 1.25})
		p.through(-2.7, -3.8, 2.7, -3.8, -2.7, 3.8, 2.7, 3.8)
		p.Close()
		p.stroke(colors.Faint, 1.2)
	}
}

// DrawStatus draws the figure of a status around a point, and a faint ring for none.
func DrawStatus(b *scene.Builder, at scene.Point, status notation.Status, colors *Palette) {
	if status == notation.StatusNone {
		b.Circle(at, glyphRadius, scene.Style{Stroke: colors.dim(colors.Choice), Width: 1.25})
	}
	pen{b, at, 1}.status(status, colors.Status(status))
}
