package view

import (
	"slices"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

func pictureOf(text string, options Options) *Picture {
	return Build(plan.Analyze(notation.Parse(text)), options)
}

// TestEveryViewKeepsTheContract checks what the pane relies on.
func TestEveryViewKeepsTheContract(t *testing.T) {
	for _, v := range All() {
		if found, ok := Named(v.Name); !ok || found.Title() == "" {
			t.Errorf("%s is not found, or has no title", v.Name)
		}
		for _, text := range []string{"", "Alone", "[x] Done", plangen.Realistic(120, 1, true)} {
			p := pictureOf(text, Options{View: v.Name, Width: 600})
			bounds := p.Bounds
			if bounds.Min != (scene.Point{}) || bounds.Width() <= 0 || bounds.Height() <= 0 {
				t.Errorf("%s: the bounds are %v", v.Name, bounds)
			}
			for i, n := range p.Nodes {
				if !bounds.Contains(n.Box.Min) || !bounds.Contains(n.Box.Max) || n.Box.Min.Y < p.Header {
					t.Errorf("%s: node %d is at %v in %v", v.Name, i, n.Box, bounds)
				}
				if p.Showing(n.Index) == None || p.NodeAt(n.Box.Center()) != i {
					t.Errorf("%s: node %d is not found again", v.Name, i)
				}
				if parent := p.Parent(i); parent != None && parent+p.Nodes[parent].Below < i {
					t.Errorf("%s: node %d is not below its parent", v.Name, i)
				}
			}
			for _, shown := range p.Stations {
				if shown < 0 || shown >= len(p.Nodes) {
					t.Errorf("%s: station %d is no shown node", v.Name, shown)
				}
			}
		}
	}
}

func TestAnUnknownNameGivesTheDiagram(t *testing.T) {
	if v, ok := Named("gone"); ok || v.Name != "diagram" {
		t.Errorf("got %s, %v", v.Name, ok)
	}
}

func TestWhatIsAtAPoint(t *testing.T) {
	p := pictureOf("Root\n - Open\n  - Leaf\n - > Folded\n  - Hidden\n", Options{})
	handle := func(shown int) scene.Point {
		return p.Whole().Parts[slices.IndexFunc(p.Whole().Parts, func(part Part) bool { return part.Node == shown })].Box.Center()
	}
	// Where an open node has its handle, seen from its lower left corner.
	open, leaf := p.Nodes[1].Box, p.Nodes[2].Box
	belowLeaf := scene.Point{X: leaf.Min.X + handle(1).X - open.Min.X, Y: leaf.Max.Y + handle(1).Y - open.Max.Y}
	for _, c := range []struct {
		at       scene.Point
		shown    int
		onHandle bool
	}{
		{p.Nodes[3].Box.Center(), 3, false},
		{handle(1), 1, true},
		{handle(3), 3, true},
		{belowLeaf, None, false}, // a leaf has none
		{scene.Point{}, None, false},
	} {
		if shown, onHandle := p.NodeAt(c.at), p.PartAt(c.at) != nil; shown != c.shown || onHandle != c.onHandle {
			t.Errorf("at %v: got %d %v, want %d %v", c.at, shown, onHandle, c.shown, c.onHandle)
		}
	}
	if p.StandIn(4) != 3 || p.Showing(4) != None {
		t.Errorf("the hidden node is shown as %d", p.StandIn(4))
	}
}

func TestAListNeedsOnlyItsRows(t *testing.T) {
	p := &Picture{Plan: plan.Analyze(notation.Parse("A\nB\nC\n")), Page: true}
	p.Draw = func(scene.Rect) Drawing { return Drawing{} }
	for row, node := range []int{2, 0, 2} {
		p.Nodes = append(p.Nodes, Node{Index: node, Box: scene.XYWH(0, float32(20*row), 100, 20)})
	}
	p.index()
	if got := []int{p.StandIn(0), p.StandIn(1), p.StandIn(2)}; !slices.Equal(got, []int{1, None, 0}) {
		t.Errorf("the stand-ins are %v", got)
	}
	if p.Parent(1) != None || p.CanFold(1) || p.Neighbour(0, scene.Point{Y: 1}) != 1 || p.NodeAt(scene.Point{X: 5, Y: 21}) != 1 {
		t.Error("the rows are not a flat list")
	}
}
