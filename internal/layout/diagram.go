package layout

import (
	"iter"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// None stands for "no node".
const None = notation.None

// Diagram is a plan, laid out. It is immutable, so any goroutine may read it.
//
// A "shown node" is an index into Nodes; a "plan node" one into the plan's tree.
type Diagram struct {
	Plan     *plan.Plan
	Bounds   scene.Rect // the whole picture, margins included
	Nodes    []Node     // the shown nodes in text order
	Stations []int      // shown nodes by state and then in text order, also while the path is hidden
	Links    []Link
	Matches  int // the number of plan nodes that the filter found

	options  Options
	tree     *notation.Tree
	standIns []int32 // by plan node
	lines    []labelLine
	ways     []way    // parallel to Links
	columns  []column // only if it wraps
}

// Flow says where the children of a node go.
type Flow uint8

// The flows. A node without shown children has Rail.
const (
	Rail Flow = iota // stacked below it, indented
	Fan              // side by side below it
	Side             // stacked to its right
)

// Node is a shown node.
type Node struct {
	Index  int // the plan node
	Parent int // a shown node, or None
	End    int // one past the last shown node below it
	Hidden int // how many nodes it hides by being folded
	Box    scene.Rect
	Flow   Flow
	Match  bool // the filter found it
	// State is its own or, if it is folded, the most pressing of those that it hides.
	State plan.State

	gate       notation.Gate
	root       int // the shown node at the top of its tree
	dimmed     bool
	ghost      bool
	exactlyOne bool  // its rail has the "1"
	step       bool  // it hangs from the sibling before it, in a staircase
	rowLeaf    bool  // it is a leaf in a row, with its ghost right below it
	stack      int   // the shown node that heads its stack, or None for that of the roots
	lastBranch int   // the last child that joins the trunk
	column     int   // in Diagram.columns
	firstLine  int32 // of its label in Diagram.lines
	lineCount  int32
	overhang   float32     // of the marks on its lower edge
	size       scene.Point // of its box, before that is stretched
	slot       scene.Rect  // what it takes with all below it, and with the steps that hang from it

	rightToLeft bool // its label has several lines, which end flush right
}

// Build lays out a plan. Draw gives its shapes.
func Build(p *plan.Plan, options Options) *Diagram {
	d := &Diagram{Plan: p, tree: p.Tree, options: options}
	d.show()
	d.chooseFlows()
	d.measure()
	if !options.HideDependencies {
		d.findLinks()
	}
	d.Bounds = d.arrange()
	return d
}

// Relabelled gives what Build would for a plan that differs only in words, and measures
// only the changed labels. The options must have no filter, which looks at words.
func (d *Diagram) Relabelled(p *plan.Plan) *Diagram {
	next := *d
	next.Plan, next.tree, next.columns = p, p.Tree, nil
	next.Nodes, next.lines, next.ways = slices.Clone(d.Nodes), slices.Clone(d.lines), slices.Clone(d.ways)
	for i := range next.Nodes {
		if n := &next.Nodes[i]; next.source(n).Label != d.source(n).Label {
			next.measureNode(n)
		}
	}
	next.Bounds = next.arrange()
	return &next
}

// arrange places the measured nodes, and routes the links between them.
func (d *Diagram) arrange() scene.Rect {
	for i := range d.Nodes {
		d.Nodes[i].Box = scene.Rect{Max: d.Nodes[i].size}
	}
	bounds := d.place()
	if d.wraps() && len(d.Nodes) > 0 {
		bounds = d.wrapStack(bounds)
	}
	return d.routeLinks(bounds)
}

// Options returns those that the diagram was built with.
func (d *Diagram) Options() Options { return d.options }

// StandIn returns the shown node for a plan node: itself, or the folded node
// that hides it. It is None for a node that a toggle or the filter leaves out.
func (d *Diagram) StandIn(node int) int {
	if node == None {
		return None
	}
	return int(d.standIns[node])
}

// Children yields the shown children of a shown node; for None, the roots.
func (d *Diagram) Children(parent int) iter.Seq[int] {
	end := len(d.Nodes)
	if parent != None {
		end = d.Nodes[parent].End
	}
	return func(yield func(int) bool) {
		for child := parent + 1; child < end; child = d.Nodes[child].End {
			if !yield(child) {
				return
			}
		}
	}
}

// IsOpen reports whether a shown node has shown children.
func (d *Diagram) IsOpen(shown int) bool { return d.Nodes[shown].End > shown+1 }

// InRow reports whether a node stands side by side with its siblings.
func (d *Diagram) InRow(n *Node) bool {
	if n.Parent == None {
		return d.options.Kind == Horizontal
	}
	return d.Nodes[n.Parent].Flow == Fan && !n.step
}

func (d *Diagram) source(n *Node) *notation.Node { return &d.tree.Nodes[n.Index] }

func (d *Diagram) facts(n *Node) *plan.Facts { return &d.Plan.Facts[n.Index] }
