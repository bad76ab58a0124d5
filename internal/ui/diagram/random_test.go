package diagram

import (
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/layout"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// TestAnyGesturesInAnyOrder mixes keys, clicks, drags, foreign edits and late
// pictures. Nothing may panic, and a viewer's pane asks for no edit.
func TestAnyGesturesInAnyOrder(t *testing.T) {
	for seed := range uint64(12) {
		h, random := open(t, shop), rand.New(rand.NewPCG(seed, 1))
		somewhere := func() fyne.Position {
			if len(h.shown.Nodes) == 0 {
				return fyne.NewPos(50, 200)
			}
			box := h.viewport.place(h.shown.Nodes[random.IntN(len(h.shown.Nodes))].Box).Grow(20)
			return fyne.NewPos(box.Min.X+random.Float32()*box.Width(), box.Min.Y+random.Float32()*box.Height())
		}
		keyboard := func() fyne.Focusable {
			if h.window.Canvas().Focused() == nil {
				kit.Focus(h.Pane)
			}
			return h.window.Canvas().Focused()
		}
		press := func() {
			keys := append(append(h.Keys(), h.CardKeys()...), h.InputKeys()...)
			kit.SendChord(keyboard(), keys[random.IntN(len(keys))].Keys[0])
		}
		steps := []func(){
			press, press, press, h.Labels.AddChild, h.Labels.AddSibling, h.Select.SelectAll, h.Nodes.Indent, h.Nodes.MoveDown, h.Folds.Write,
			func() { keyboard().TypedRune('a' + rune(random.IntN(26))) },
			func() {
				event := button(somewhere())
				event.Modifier = []fyne.KeyModifier{0, 0, kit.Ctrl, kit.Shift}[random.IntN(4)]
				h.MouseDown(event)
			},
			func() { h.Dragged(&fyne.DragEvent{PointEvent: button(somewhere()).PointEvent}) },
			func() { h.MouseUp(button(h.mouse.at)) },
			func() { h.MouseMoved(button(somewhere())) },
			func() { h.card.Sheet.Tap(random.IntN(12)) },
			func() { h.SetEditable(random.IntN(4) > 0) },
			func() {
				h.SetOptions(view.Names()[random.IntN(6)%len(view.Names())], layout.Kinds()[random.IntN(4)], layout.Toggles{})
			},
			func() {
				lines := strings.SplitAfter(h.text, "\n")
				lines[random.IntN(len(lines))] = []string{"", "  - Foreign\n", shop}[random.IntN(3)]
				h.undo = append(h.undo, h.text)
				h.send(strings.Join(lines, ""))
			},
			func() { h.settle() }, func() { h.settle() }, func() { h.settle() },
		}
		for range 250 {
			wasViewer, edits := !h.canEdit(), len(h.edits)
			if steps[random.IntN(len(steps))](); wasViewer && len(h.edits) > edits {
				t.Fatalf("seed %d: a viewer asked for %v", seed, h.edits[edits])
			}
			if len(h.later) > cap(h.later)/2 {
				h.settle()
			}
		}
		h.settle()
		h.frame()
	}
}
