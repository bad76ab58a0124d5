package view

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// drawDiagram draws the tree, as package layout arranges it.
func drawDiagram(p *plan.Plan, options Options) *Picture {
	return diagramPicture(layout.Build(p, options.Options))
}

func diagramPicture(d *layout.Diagram) *Picture {
	picture := &Picture{
		Bounds: d.Bounds, Nodes: make([]Node, len(d.Nodes)), Stations: d.Stations, Matches: d.Matches,
		standIns: make([]int32, len(d.Plan.Facts)), emphasis: diagramEmphasis{d}, legend: d.Legend,
		relabel: func(p *plan.Plan) *Picture { return diagramPicture(d.Relabelled(p)) },
	}
	for node := range picture.standIns {
		picture.standIns[node] = int32(d.StandIn(node))
	}
	for i := range d.Nodes {
		n := &d.Nodes[i]
		picture.Nodes[i] = Node{
			Index: n.Index, Box: n.Box, Match: n.Match,
			Below: n.End - i - 1, Hidden: n.Hidden, InRow: d.InRow(n), Stacked: n.Flow == layout.Rail,
		}
		if n.Parent != None {
			picture.Nodes[i].Up = i - n.Parent
		}
	}
	marks := newStateMarks()
	picture.Draw = func(area scene.Rect) Drawing {
		var parts []Part
		for _, i := range d.NodesNear(area) {
			n := &d.Nodes[i]
			if n.State != plan.StateNone && !d.Options().HidePath {
				parts = append(parts, marks.part(d.Plan, n, i))
			}
			if picture.CanFold(i) {
				parts = append(parts, Part{Name: FoldPart, Box: n.FoldHandle(), Node: i})
			}
		}
		return Drawing{d.Draw(area), parts}
	}
	return picture
}

// stateMarks has the tip of each state.
type stateMarks [plan.StateWaiting + 1]string

func newStateMarks() (tips stateMarks) {
	for state := range tips {
		tips[state] = phrase.StateName(plan.State(state))
	}
	tips[plan.StateClosable] = i18n.T("tasks.close")
	return tips
}

func (tips *stateMarks) part(p *plan.Plan, n *layout.Node, shown int) Part {
	part := Part{Box: n.StateMark(), Node: shown, Tip: tips[n.State]}
	switch {
	case n.State != plan.StateClosable:
	case p.Facts[n.Index].State == plan.StateClosable:
		part.Name = ClosePart
	default: // it only hides one
		part.Tip = phrase.StateName(n.State)
	}
	return part
}

type diagramEmphasis struct{ *layout.Diagram }

func (d diagramEmphasis) behind(b *scene.Builder, h Highlights) {
	if h.Selected != None {
		d.DrawLinksOf(b, h.Selected)
	}
}

func (d diagramEmphasis) inFront(b *scene.Builder, h Highlights) {
	if h.Selected != None {
		d.DrawUndimmed(b, h.Selected)
	}
	if h.Pointed != None {
		d.DrawFoldHandle(b, h.Pointed)
	}
}
