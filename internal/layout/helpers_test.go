package layout

import (
	"os"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

func build(text string, options Options) *Diagram {
	return Build(plan.Analyze(notation.Parse(text)), options)
}

// marksPlan uses every mark.
func marksPlan(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/marks.werkbaum")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// labels names shown nodes, with "+" after a folded one.
func labels(d *Diagram, shown ...int) string {
	var names []string
	for _, i := range shown {
		name := d.source(&d.Nodes[i]).Label
		if d.Nodes[i].Hidden > 0 {
			name += chipText(d.Nodes[i].Hidden)
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

// where lists the shown nodes that pass a test.
func where(d *Diagram, passes func(*Node) bool) (shown []int) {
	for i := range d.Nodes {
		if passes(&d.Nodes[i]) {
			shown = append(shown, i)
		}
	}
	return shown
}

func all(*Node) bool { return true }

func named(t *testing.T, d *Diagram, label string) *Node {
	t.Helper()
	found := where(d, func(n *Node) bool { return d.source(n).Label == label })
	if len(found) != 1 {
		t.Fatalf("%d nodes are called %q", len(found), label)
	}
	return &d.Nodes[found[0]]
}

func texts(s *scene.Scene) (found []scene.Text) {
	for _, shape := range s.All() {
		if shape.Kind() == scene.KindText {
			found = append(found, s.Text(shape))
		}
	}
	return found
}

func encloses(outer, inner scene.Rect) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}
