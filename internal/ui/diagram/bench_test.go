package diagram

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/plan"
	"werkbaum/test/plangen"
)

// BenchmarkFrame is the UI thread's work for a step of panning or zooming in a pane of 1400x900.
func BenchmarkFrame(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		h := open(b, plangen.Realistic(nodes, 1, true))
		h.window.Resize(fyne.NewSize(1400, 900))
		h.Folds.By(plan.FoldNothing)
		h.settle()
		middle := h.shown.Nodes[len(h.shown.Nodes)/2].Box.Center()
		for _, zoom := range []float64{1, 0.5, 0.2, fitZoom(h.shown.Bounds, h.viewport.room())} {
			start := h.viewport.centring(camera{zoom: zoom}, middle)
			moves := map[string]func(step int) camera{
				"pan":  func(step int) camera { return start.moved(float32(step%20), float32(3*(step%20))) },
				"zoom": func(step int) camera { return start.zoomed(zoom*(1+float64(step%50)/200), fyne.NewPos(700, 450)) },
			}
			for _, name := range []string{"pan", "zoom"} {
				b.Run(fmt.Sprintf("nodes=%d/at=%.3f/%s", nodes, zoom, name), func(b *testing.B) {
					for step := 0; b.Loop(); step++ {
						h.viewport.jumpTo(moves[name](step))
						h.frame()
					}
				})
			}
		}
	}
}

// BenchmarkShow is the UI thread's work when the layout of a keystroke arrives.
func BenchmarkShow(b *testing.B) {
	h := open(b, plangen.Realistic(22000, 1, true))
	h.moveCaret(h.label(0))
	h.replace("\n", "x\n")
	b.ReportAllocs()
	for b.Loop() {
		h.show(h.shown)
	}
}
