package layout

import (
	"fmt"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/test/plangen"
)

// BenchmarkTextToScene is the whole way, with nothing kept from the last key and nothing left undrawn.
func BenchmarkTextToScene(b *testing.B) {
	for _, full := range []bool{false, true} {
		for _, nodes := range []int{220, 2200, 22000} {
			b.Run(fmt.Sprintf("nodes=%d/full=%v", nodes, full), func(b *testing.B) {
				text := plangen.Realistic(nodes, 1, full)
				var analyzer plan.Analyzer
				keystroke := func() { Build(analyzer.Quick(notation.Parse(text)), Options{Unfold: true}).Scene() }
				keystroke() // loads the fonts
				b.ReportAllocs()
				for b.Loop() {
					keystroke()
				}
			})
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	p := new(plan.Analyzer).Quick(notation.Parse(plangen.Realistic(22000, 1, true)))
	for _, kind := range Kinds() {
		b.Run(kind.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Build(p, Options{Kind: kind, Unfold: true}).Scene()
			}
		})
	}
}

// BenchmarkExtremes shows that ten times the input takes ten times as long.
func BenchmarkExtremes(b *testing.B) {
	for name, generate := range extremePlans {
		for _, n := range []int{5000, 50000} {
			b.Run(fmt.Sprintf("%s/n=%d", name, n), func(b *testing.B) {
				p := plan.Analyze(notation.Parse(generate(n)))
				for b.Loop() {
					for _, kind := range Kinds() {
						Build(p, Options{Kind: kind}).Scene()
					}
				}
			})
		}
	}
}
