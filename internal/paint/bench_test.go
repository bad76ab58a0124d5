package paint_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/paint"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

func window() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 1400, 900)) }

// BenchmarkFrame pans over plans with dependencies, and zooms, which gives
// every frame a size of text that is not cached yet.
func BenchmarkFrame(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		s := layout.Build(plan.Analyze(notation.Parse(plangen.Realistic(nodes, 1, true))), layout.Options{}).Scene()
		bounds := s.Bounds()
		focus := pt(bounds.Center().X, bounds.Height()/8) // where all columns are still there
		frames := func(name string, scale func(frame int) float64) {
			b.Run(fmt.Sprintf("%d/%s", nodes, name), func(b *testing.B) {
				dst, p := window(), paint.New()
				b.ReportAllocs()
				for frame := 0; b.Loop(); frame++ {
					k := scale(frame)
					p.Scene(dst, s, paint.View{X: 700 - float64(focus.X)*k, Y: min(0, 450-float64(focus.Y)*k) - float64(frame%20), Scale: k})
				}
			})
		}
		for _, scale := range []float64{4, 1, 0.5, 0.33, 0.2, 0.1, 0.05, 0.02, 0.01} {
			frames(fmt.Sprint("pan-at-", scale), func(int) float64 { return scale })
		}
		frames("zoom", func(frame int) float64 { return 0.5 + float64(frame%100)*0.02 })
	}
}

func BenchmarkTextPane(b *testing.B) {
	dst, p := window(), paint.New()
	pen := paint.Pen{Font: scene.Font{Face: scene.Mono, Size: 14}, Color: black}
	line := strings.Repeat("- [x] Migrate the audit log (M) @jörg #audit ", 2)
	for b.Loop() {
		paint.Fill(dst, dst.Rect, white)
		for y := 14; y < 900; y += 18 {
			p.Cells(dst, line, pen, 0, y, 8)
		}
	}
}
