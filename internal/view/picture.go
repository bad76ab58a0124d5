package view

import (
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// None stands for "no node".
const None = notation.None

// Picture is a plan as one view draws it. It is immutable, so any goroutine may read it.
//
// A "shown node" is an index into Nodes; a "plan node" one into the plan's tree.
// A view must set Bounds, Draw and Nodes, and may leave out all the rest.
type Picture struct {
	Plan    *plan.Plan
	Options Options

	// Bounds is the whole picture, header included, from the origin.
	Bounds scene.Rect
	// Draw gives at least what shows in an area. A pane has only a small part of
	// a large plan in sight, so the rest is never drawn.
	Draw func(area scene.Rect) Drawing
	// Nodes are in the order in which Up and Down walk them. A plan node may be there twice.
	Nodes []Node

	// Page says that it is read like a table: at 100 % from the top left, without
	// a minimap, with nodes as rows that cannot be dragged.
	Page bool
	// Stretches says that it takes any width without cutting a text or growing taller.
	Stretches bool
	// Header is the height of the top of the scene that stays put while the rest
	// scrolls, and Side the width of its left part that does.
	Header, Side float32

	// Stations are the shown nodes that F8 steps through, in that order.
	Stations []int
	// Matches is the number of plan nodes that the filter found.
	Matches int

	// standIns has the shown node for each plan node. If a view leaves it nil,
	// each node stands for itself alone.
	standIns []int32
	// emphasis, if set, adds to what the screen draws for the selection and the pointer.
	emphasis emphasis
	// legend, if set, lists the marks that it uses.
	legend func() layout.Legend
	// relabel, if set, is quicker than Build for a plan that differs only in words.
	relabel func(*plan.Plan) *Picture
}

// Drawing is a picture in some area. Its scene has the bounds of the whole.
type Drawing struct {
	Scene *scene.Scene
	// Parts are the places that do something of their own when clicked. Later ones lie on top.
	Parts []Part
}

// Whole draws all of the picture.
func (p *Picture) Whole() Drawing { return p.Draw(p.Bounds) }

// Legend lists the marks that the picture uses and does not explain itself.
func (p *Picture) Legend() layout.Legend {
	if p.legend == nil {
		return nil
	}
	return p.legend()
}

// Node is a plan node in a picture. What is no node of the plan, such as a
// heading or the ghost of a removed node, is only drawn, and may have a Part.
type Node struct {
	Index int // the plan node
	Box   scene.Rect
	// Label is where the label is edited in place. Without one, that is the Box.
	Label scene.Rect
	// Bar is the part of a row that the card should not cover, if it has one.
	Bar   scene.Rect
	Match bool // the filter found it

	// These describe a tree. A list leaves them zero.
	Up      int  // how many shown nodes before it its parent is; 0 for a root
	Below   int  // how many shown nodes are below it; they follow it
	Hidden  int  // how many plan nodes it hides by being folded
	InRow   bool // its siblings stand beside it, and not above and below
	Stacked bool // its children are stacked right below it
}

// Part is a named place in a picture.
type Part struct {
	Name PartName
	Box  scene.Rect
	Node int // the shown node that it belongs to, or None
	// Value tells parts of one name apart, such as the headings of columns.
	Value string
	// Tip is shown when the pointer rests on it.
	Tip string
}

// PartName says what a click on a part does. The pane has a table of them.
type PartName string

// The parts that the pane knows by itself.
const (
	FoldPart   PartName = "fold"   // folds or unfolds its node
	StatusPart PartName = "status" // offers the statuses
	SizePart   PartName = "size"   // edits the size or the days
	PeoplePart PartName = "people" // edits the people
)

// index fills in the stand-ins, unless the view has.
func (p *Picture) index() {
	if p.standIns != nil {
		return
	}
	p.standIns = make([]int32, len(p.Plan.Facts))
	for node := range p.standIns {
		p.standIns[node] = None
	}
	for shown := len(p.Nodes) - 1; shown >= 0; shown-- {
		p.standIns[p.Nodes[shown].Index] = int32(shown)
	}
}

// StandIn returns the shown node for a plan node: itself, or the folded node
// that hides it. It is None for a node that the picture leaves out.
func (p *Picture) StandIn(node int) int {
	if node == None {
		return None
	}
	return int(p.standIns[node])
}

// Showing returns the shown node that is a plan node itself, and no stand-in for it, else None.
func (p *Picture) Showing(node int) int {
	if shown := p.StandIn(node); shown != None && p.Nodes[shown].Index == node {
		return shown
	}
	return None
}

// Source returns what the text says of a shown node.
func (p *Picture) Source(shown int) *notation.Node { return &p.Plan.Tree.Nodes[p.Nodes[shown].Index] }

// Parent returns the shown node above one in the tree, or None.
func (p *Picture) Parent(shown int) int {
	if up := p.Nodes[shown].Up; up > 0 {
		return shown - up
	}
	return None
}

// IsOpen reports whether a shown node has shown children.
func (p *Picture) IsOpen(shown int) bool { return p.Nodes[shown].Below > 0 }

// CanFold reports whether a shown node can be folded or unfolded.
func (p *Picture) CanFold(shown int) bool { return p.IsOpen(shown) || p.Nodes[shown].Hidden > 0 }

// LabelBox returns the place in which a shown node's label is edited.
func (p *Picture) LabelBox(shown int) scene.Rect {
	if label := p.Nodes[shown].Label; label != (scene.Rect{}) {
		return label
	}
	return p.Nodes[shown].Box
}
