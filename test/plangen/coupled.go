package plangen

import (
	"fmt"
	"strings"
)

// Coupling is the shape of a plan whose choices compete for shared tools.
type Coupling struct {
	Choices  int
	Options  int // of each choice
	Clusters int // groups of choices that share no tool with another group
	Tools    int // in each cluster
}

// Coupled returns a plan in which nearly every option depends on a tool that
// nothing else makes necessary, so that its choices must be decided together.
// The first choices of a cluster tie all its tools together.
func Coupled(seed uint64, shape Coupling) string {
	rng := newRand(seed)
	var text strings.Builder
	text.WriteString("Fit out the workshops\n")
	for choice := range shape.Choices {
		fmt.Fprintf(&text, "  - Workshop %d\n", choice+1)
		sign, place := oneOf(rng, "|", "|", "="), choice/shape.Clusters
		for option := range shape.Options {
			fmt.Fprintf(&text, "    %s Method %d (%s)", sign, option+1, oneOf(rng, sizes[:4]...))
			tool := rng.IntN(shape.Tools)
			ties := place+1 < shape.Tools && option < 2 // a new tool to one of those before it
			if ties {
				tool = [...]int{place + 1, tool % (place + 1)}[option]
			}
			if ties || chance(rng, 90) {
				fmt.Fprintf(&text, " :#t%d", choice%shape.Clusters*shape.Tools+tool+1)
			}
			text.WriteString("\n")
		}
	}
	text.WriteString("  + Tools\n")
	for tool := range shape.Clusters * shape.Tools {
		fmt.Fprintf(&text, "    - #t%d: Tool %[1]d (%s)\n", tool+1, oneOf(rng, sizes[1:]...))
	}
	return text.String()
}
