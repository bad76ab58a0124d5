package bench

import (
	"strings"
	"testing"
	"time"

	"werkbaum/internal/plain"
)

// BenchmarkLimits types at the start of the largest documents that there can be.
func BenchmarkLimits(b *testing.B) {
	part := "  - A part\n" + strings.Repeat("    - [~] A task with a label of an ordinary length (S) @someone\n", 499)
	for _, largest := range []struct{ name, text string }{
		{"lines", "Plan\n" + strings.Repeat(part, plain.MaxLines/500-1)},
		{"line", strings.Repeat("Größe 漢字 ", plain.MaxBytes/15-10)},
	} {
		b.Run(largest.name, func(b *testing.B) {
			r := newRig(b, largest.text)
			w := r.open("werkbaum")
			var characters []time.Duration
			for range keys / 2 {
				character, _ := r.timeKey(false)
				characters = append(characters, character)
			}
			report(b, "character", characters)
			b.ReportMetric(megabytes(b, w, "VmHWM:"), "peak-MB")
		})
	}
}
