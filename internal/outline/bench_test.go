package outline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

// BenchmarkKeys presses each key in a plan of about 110,000 lines: on a leaf,
// on a child of the root, on the root, and in the description part.
func BenchmarkKeys(b *testing.B) {
	text := plangen.Realistic(22000, 1, true)
	tree := notation.Parse(text)
	branches := tree.Nodes[0].Children
	endOf := func(node int) int { return notation.LineAt(text, tree.Nodes[node].Offset).End }
	for _, place := range []struct {
		name  string
		caret int
	}{
		{"leaf", endOf(len(tree.Nodes) - 1)},
		{"branch", endOf(branches[len(branches)-2])},
		{"root", endOf(0)},
		{"block", len(text) - 1},
	} {
		for _, key := range slices.Sorted(maps.Keys(keyCommands)) {
			b.Run(place.name+"/"+key, func(b *testing.B) {
				for b.Loop() {
					_, _ = keyCommands[key](text, At(place.caret)) // a refusal is timed too
				}
			})
		}
	}
}

func BenchmarkComplete(b *testing.B) {
	text := plangen.Realistic(22000, 1, true)
	tree := notation.Parse(text)
	at := notation.LineAt(text, tree.Nodes[len(tree.Nodes)-1].Offset).End
	for _, typed := range []string{"word", ":#", ":#n219", ":#enot", "@m"} {
		b.Run(typed, func(b *testing.B) {
			edited := text[:at] + " " + typed + text[at:]
			for b.Loop() {
				Complete(edited, at+1+len(typed), tree)
			}
		})
	}
}

// BenchmarkDraft edits every second one of many equal siblings, each with a block.
func BenchmarkDraft(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		var lines, blocks strings.Builder
		var nodes []int
		for i := range count {
			fmt.Fprintf(&lines, "  - #n%d: Task :#n%d\n", i, i/2)
			fmt.Fprintf(&blocks, "#n%d\n  Text\n", i)
			nodes = append(nodes, 2+i/2*2)
		}
		tree := notation.Parse("Other\nPlan\n" + lines.String() + "---\n" + blocks.String())
		for name, edit := range map[string]func(*Draft) error{
			"set":    func(d *Draft) error { return d.Set(nodes, Label("New"), Description("More\nText"), Needs(Also, 0)) },
			"remove": func(d *Draft) error { return d.Remove(nodes) },
			"paste":  func(d *Draft) error { return pasting(Position{Into, 0}, Copy(tree, nodes))(d) },
			"move": func(d *Draft) error {
				_, err := d.Move(nodes, Position{Into, 0})
				return err
			},
		} {
			b.Run(fmt.Sprint(name, "/nodes=", count), func(b *testing.B) {
				for b.Loop() {
					if err := edit(NewDraft(tree)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
