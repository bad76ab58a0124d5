package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

func benchmarkParse(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		notation.Parse(text)
	}
}

func BenchmarkParse(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) { benchmarkParse(b, plangen.Realistic(nodes, 1, true)) })
	}
}

// BenchmarkParseExtremes shows linear growth: ten times the text keeps its throughput.
func BenchmarkParseExtremes(b *testing.B) {
	for _, shape := range []struct {
		name, first string
		part        func(i int) string
	}{
		{"tokens", "A", func(i int) string { return fmt.Sprintf(" word @p%d &k%d :#d%d (S)", i, i, i) }},
		{"one-word", "A :#d", func(i int) string { return fmt.Sprintf(",@person%d#dependency%d", i, i) }},
		{"near-misses", "A ", func(int) string { return "(((http://... @@@... !!!! :#" }},
		{"continuations", "A", func(int) string { return " a line that goes on and on @mira and on, for ever and ever \\\n" }},
		{"siblings-CR", "A", func(i int) string { return fmt.Sprintf("\r  - [ ] #n%d: One of very many siblings (S) :#n%d", i, i+1) }},
		{"nesting", "A", func(i int) string { return "\n" + strings.Repeat(" ", i+1) + "- A" }},
		{"blocks", "#a\n#b\n---", func(int) string { return "\n#a\n  " + strings.Repeat("text ", 25) + "\n#b\n  text" }},
	} {
		for _, megabytes := range []int{3, 30} {
			b.Run(fmt.Sprintf("%s/%dMB", shape.name, megabytes), func(b *testing.B) {
				var text strings.Builder
				text.WriteString(shape.first)
				for i := 0; text.Len() < megabytes<<20; i++ {
					text.WriteString(shape.part(i))
				}
				benchmarkParse(b, text.String())
			})
		}
	}
}

func BenchmarkTokensOfAScreen(b *testing.B) {
	lines := strings.Split(plangen.Realistic(220, 1, true), "\n")[:60]
	var tokens []notation.Token
	b.ReportAllocs()
	for b.Loop() {
		var state notation.State
		for _, line := range lines {
			tokens, state = state.Tokens(tokens[:0], line)
		}
	}
}
