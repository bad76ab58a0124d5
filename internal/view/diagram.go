package view

import (
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// drawDiagram draws the tree, as package layout arranges it.
func drawDiagram(p *plan.Plan, options Options) *Picture {
	d := layout.Build(p, options.Options)
	picture := &Picture{
		Scene: d.Scene, Nodes: make([]Node, len(d.Nodes)), Stations: d.Stations, Matches: d.Matches,
		standIns: make([]int32, len(p.Facts)), emphasis: diagramEmphasis{d},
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
		if picture.CanFold(i) {
			picture.Parts = append(picture.Parts, Part{Name: FoldPart, Box: n.FoldHandle(), Node: i})
		}
	}
	return picture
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
