package layout

import (
	"fmt"
	"slices"
	"testing"

	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

// forRandomDiagrams checks seeded random plans in every layout, with changing toggles and filters.
func forRandomDiagrams(t *testing.T, check func(*Diagram) error) {
	t.Helper()
	filters := []string{"", "", "", "is:planned", "@", "in:2", "-is:finished"}
	for seed := range uint64(160) {
		text := plangen.Random(seed, 1+int(seed*7%60))
		for _, kind := range Kinds() {
			options := Options{Kind: kind, Unfold: seed%3 != 0, Filter: only(filters[seed%7])}
			options.Toggles = Toggles{ShowDiscarded: seed&1 != 0, ShowIDs: seed&2 != 0, HidePath: seed%11 == 0}
			if err := check(build(text, options)); err != nil {
				t.Fatalf("seed %d, %+v: %v\n%s", seed, options, err, text)
			}
		}
	}
}

// footprint is a node with the marks on its edges, and its ghost.
func footprint(n *Node) scene.Rect {
	r := n.Box.Grow(2)
	r.Min.Y, r.Max.Y = n.Box.Min.Y-pillHeight/2-1, n.Box.Max.Y+n.overhang
	if n.ghost {
		r = r.Union(n.ghostBox())
	}
	return r
}

func TestNothingOverlaps(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		for i := range d.Nodes {
			mark := d.Nodes[i].StateMark()
			for j := range d.Nodes {
				if i < j && footprint(&d.Nodes[i]).Overlaps(footprint(&d.Nodes[j])) {
					return fmt.Errorf("nodes %d and %d overlap", i, j)
				}
				if i != j && mark.Overlaps(d.Nodes[j].Box) {
					return fmt.Errorf("the mark of node %d would be on node %d", i, j)
				}
			}
		}
		return nil
	})
}

func TestTextOrderIsKept(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		for parent := None; parent < len(d.Nodes); parent++ {
			children := slices.Collect(d.Children(parent))
			for k := 1; k < len(children); k++ {
				a, b := &d.Nodes[children[k-1]], &d.Nodes[children[k]]
				follows := b.Box.Min.Y > a.Box.Max.Y
				if d.InRow(b) {
					follows = b.Box.Min.X > a.Box.Max.X
				}
				if a.Index >= b.Index || !follows {
					return fmt.Errorf("node %d does not follow node %d", children[k], children[k-1])
				}
			}
		}
		return nil
	})
}

// pieces returns the straight and bent pieces of all tree lines, as the scene has them.
func pieces(d *Diagram) (found []scene.Rect) {
	c := d.canvas(nil)
	inks := []scene.Color{c.colors.AllOf, c.colors.Choice, c.colors.dim(c.colors.AllOf), c.colors.dim(c.colors.Choice)}
	drawn := d.Scene()
	for _, shape := range drawn.All() {
		if shape.Kind() != scene.KindPath || shape.Style().Width != lineWidth || !slices.Contains(inks, shape.Style().Stroke) {
			continue
		}
		var from scene.Point
		for _, step := range drawn.Path(shape) {
			if step.Verb == scene.Line || step.Verb == scene.Curve {
				found = append(found, scene.Rect{Min: from, Max: from}.Union(scene.Rect{Min: step.To, Max: step.To}).Grow(0.01))
			}
			if step.Verb != scene.Control {
				from = step.To
			}
		}
	}
	return found
}

// joined follows the pieces that touch each other from one box, and reports whether they reach another.
func joined(lines []scene.Rect, from, to scene.Rect) bool {
	left, front := slices.Clone(lines), []scene.Rect{from}
	for len(front) > 0 {
		at := front[0]
		front = front[1:]
		left = slices.DeleteFunc(left, func(line scene.Rect) bool {
			if line.Overlaps(at) {
				front = append(front, line)
			}
			return line.Overlaps(at)
		})
		if at != from && at.Overlaps(to) {
			return true
		}
	}
	return false
}

func TestConnectorsMeetTheirNodesAndCrossNone(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		lines := pieces(d)
		for i := range d.Nodes {
			n := &d.Nodes[i]
			from := n.Parent
			if n.step {
				from = i - 1
			}
			if from != None && !joined(lines, d.Nodes[from].Box, n.Box) {
				return fmt.Errorf("no line leads from node %d to node %d", from, i)
			}
			if slices.ContainsFunc(lines, n.Box.Grow(-0.5).Overlaps) {
				return fmt.Errorf("a line runs into node %d", i)
			}
		}
		return nil
	})
}

// extent is what a shape covers. A curve stays well inside its control points.
func extent(s *scene.Scene, shape *scene.Shape) scene.Rect {
	if shape.Kind() != scene.KindPath {
		return shape.Rect()
	}
	steps := s.Path(shape)
	r := scene.Rect{Min: steps[0].To, Max: steps[0].To}
	for i, step := range steps {
		for t := float32(1); step.Verb != scene.Control && t > 0; t -= 1.0 / 16 {
			at := step.To
			if u := 1 - t; step.Verb == scene.Curve {
				a, b, c := steps[i-3].To, steps[i-2].To, steps[i-1].To
				at = pt(u*u*u*a.X+3*u*u*t*b.X+3*u*t*t*c.X+t*t*t*at.X, u*u*u*a.Y+3*u*u*t*b.Y+3*u*t*t*c.Y+t*t*t*at.Y)
			}
			r = r.Union(scene.Rect{Min: at, Max: at})
		}
	}
	return r.Grow(shape.Style().Width / 2)
}

func TestEverythingIsInsideTheBounds(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		drawn := d.Scene()
		for i, shape := range drawn.All() {
			if r := extent(drawn, shape); !encloses(d.Bounds, r) {
				return fmt.Errorf("shape %d at %v is outside %v", i, r, d.Bounds)
			}
		}
		return nil
	})
}

// letters is where a line of text has ink: from its ascenders to its descenders.
func letters(text scene.Text) scene.Rect {
	return scene.XYWH(text.At.X, text.At.Y-0.77*text.Font.Size, text.Width, 0.98*text.Font.Size)
}

func TestNothingCoversALabel(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		drawn := d.Scene()
		for i, shape := range drawn.All() {
			if shape.Kind() != scene.KindText || drawn.Text(shape).Font.Size != labelFont.Size {
				continue
			}
			label := drawn.Text(shape)
			// Back to the label's own box, which hides whatever was painted before it.
			var covering []int
			for j, other := range drawn.Within(letters(label)) {
				area := other.Rect()
				if other.Kind() == scene.KindText {
					area = letters(drawn.Text(other))
				}
				switch {
				case j < i && other.Kind() == scene.KindBox && other.Style().Fill.A == 0xFF && encloses(area, letters(label)):
					covering = []int{}
				case j != i && area.Overlaps(letters(label)):
					covering = append(covering, j)
				}
			}
			if covering == nil || len(covering) > 0 {
				return fmt.Errorf("%q is outside its box or covered by shapes %v", label.String, covering)
			}
		}
		return nil
	})
}

func TestEveryNodeHasTheRightStandIn(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		stoodFor := make([]int, len(d.Nodes))
		for node := range d.tree.Nodes {
			shown := d.StandIn(node)
			if shown == None {
				if !d.options.Narrows() && (d.options.ShowDiscarded || !d.Plan.Facts[node].Discarded) {
					return fmt.Errorf("node %d is lost", node)
				}
				continue
			}
			if n := &d.Nodes[shown]; node < n.Index || node >= d.source(n).End {
				return fmt.Errorf("node %d is not below its stand-in", node)
			}
			stoodFor[shown]++
		}
		for i, count := range stoodFor {
			if count != 1+d.Nodes[i].Hidden {
				return fmt.Errorf("node %d stands for %d nodes but says that it hides %d", i, count, d.Nodes[i].Hidden)
			}
		}
		return nil
	})
}

func TestNoDependencyPassesBehindANode(t *testing.T) {
	routed := 0
	forRandomDiagrams(t, func(d *Diagram) error {
		for l, w := range d.ways {
			link, last := d.Links[l], len(w.corners)-1
			if last < 0 {
				continue
			}
			if routed++; d.Nodes[link.From].Box.Distance(w.corners[0]) > 0 || d.Nodes[link.To].Box.Distance(w.corners[last]) > markRadius+2 {
				return fmt.Errorf("%v does not meet its nodes", link)
			}
			for k, corner := range w.corners[1:] {
				piece := scene.Rect{Min: corner, Max: corner}.Union(scene.Rect{Min: w.corners[k], Max: w.corners[k]})
				for i := range d.Nodes {
					air := float32(2)
					if i == link.From || i == link.To {
						air = -0.5
					}
					if piece.Grow(0.01).Overlaps(d.Nodes[i].Box.Grow(air)) || piece.Width() > 0 && piece.Height() > 0 {
						return fmt.Errorf("%v passes node %d on its way %v", link, i, w.corners)
					}
				}
			}
		}
		return nil
	})
	if routed < 500 {
		t.Errorf("only %d dependencies", routed)
	}
}
