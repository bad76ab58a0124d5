// Package plangen makes up plans for benchmarks and property tests. The same
// arguments always give the same text.
package plangen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Realistic returns a plan of exactly that many nodes, shaped like a company's
// programme: one root, at most seven levels, every status, sizes, people,
// optional nodes and choices. About one node in fifty is a discarded leaf.
//
// With full, every node also has an id and a description, and about one in
// twenty has dependencies. The tree is the same either way.
func Realistic(nodes int, seed uint64, full bool) string {
	rng := newRand(seed)
	items := growProgramme(rng, nodes)
	var text strings.Builder
	for i, item := range items {
		text.WriteString(strings.Repeat("  ", item.level) + item.sign + item.box)
		if full {
			fmt.Fprintf(&text, "#n%d: %s%s\n", i+1, item.caption(), dependencies(rng, items, i))
		} else {
			text.WriteString(item.caption() + "\n")
		}
	}
	if full {
		describe(&text, rng, items)
	}
	return text.String()
}

// PlantUML returns the tree of Realistic as a PlantUML work-breakdown diagram.
func PlantUML(nodes int, seed uint64) string {
	var text strings.Builder
	text.WriteString("@startwbs\n")
	for _, item := range growProgramme(newRand(seed), nodes) {
		fmt.Fprintf(&text, "%s %s%s\n", strings.Repeat("*", item.level+1), item.box, item.caption())
	}
	text.WriteString("@endwbs\n")
	return text.String()
}

// dependencies names neither the node itself, nor an ancestor, nor a discarded node.
func dependencies(rng *rand.Rand, items []item, from int) string {
	if !chance(rng, 5) {
		return ""
	}
	var ids []string
	for range oneOf(rng, 1, 1, 1, 2) {
		to := rng.IntN(len(items))
		if contains := to <= from && from < to+items[to].nodes; !contains && items[to].box != discarded {
			ids = append(ids, fmt.Sprintf("#n%d", to+1))
		}
	}
	if ids == nil {
		return ""
	}
	return " :" + strings.Join(ids, ",")
}

func describe(text *strings.Builder, rng *rand.Rand, items []item) {
	text.WriteString("\n---\n")
	for i, item := range items {
		fmt.Fprintf(text, "\n#n%d\n  %s: estimated by %s in sprint %d.\n", i+1, item.label, oneOf(rng, people...), 1+rng.IntN(40))
		for range rng.IntN(3) {
			fmt.Fprintf(text, "  Someone from %s has to sign off the %s %s.\n",
				oneOf(rng, departments...), oneOf(rng, deliverables...), oneOf(rng, circumstances...))
		}
	}
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

func chance(rng *rand.Rand, percent int) bool { return rng.IntN(100) < percent }

func oneOf[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }
