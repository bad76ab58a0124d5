package buffer

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func numberedLines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "    - [ ] Work package %d (M) @mira\n", i)
	}
	return text.String()
}

func BenchmarkKeystroke(b *testing.B) {
	for _, size := range []struct{ name, text string }{
		{"110000 lines", numberedLines(110_000)},
		{"one line of 30 MB", strings.Repeat("Größe 漢字 ", 2_000_000)},
	} {
		b.Run(size.name, func(b *testing.B) {
			buffer := New(size.text, nil)
			buffer.MoveTo(len(size.text)/2, false)
			buffer.Snapshot().Column(buffer.Selection().Caret)
			b.ReportAllocs()
			for b.Loop() {
				must(b, buffer.Type("x"))
				buffer.Snapshot().Column(buffer.Selection().Caret)
			}
		})
	}
}

func BenchmarkEndOfALongLine(b *testing.B) {
	line := strings.Repeat("Größe 漢字 ", 2_000_000)
	for b.Loop() {
		NewSnapshot(line).Column(len(line))
	}
}

func BenchmarkFollow(b *testing.B) {
	text := numberedLines(110_000)
	versions := [2]string{"first\n" + text + "last\n", text}
	buffer := New(text, nil)
	for i := 0; b.Loop(); i++ {
		buffer.Follow(versions[i%2])
	}
}

func BenchmarkMemoryOver10000Edits(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for b.Loop() {
		buffer := New(numberedLines(11_000), nil)
		before := heap()
		for i := range 10_000 {
			buffer.MoveTo(len(buffer.String())*(i%97)/97, false)
			must(b, buffer.Type("x"))
		}
		b.ReportMetric(heap()-before, "MB-grown")
		runtime.KeepAlive(buffer)
	}
}
