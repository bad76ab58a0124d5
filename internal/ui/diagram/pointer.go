package diagram

import (
	"math"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// gesture is what a held mouse button is doing.
type gesture uint8

const (
	idle    gesture = iota
	pressed         // a click, unless it moves
	panning
	carrying // a node
)

const (
	dragThreshold   = 5
	doubleClickTime = 400 * time.Millisecond
)

type pointerState struct {
	gesture  gesture
	start    fyne.Position
	at       fyne.Position
	node     int  // the shown node that was pressed
	onHandle bool // the pointer is on a fold handle

	clickedAt   fyne.Position // of the last click that selected a node
	clickedTime time.Time

	drop       drop
	autoscroll *fyne.Animation
	scrolled   time.Time
}

// nodeAt finds the shown node at a position. A fold handle too small to see is
// part of its node, so that no click edits the text by surprise.
func (v *View) nodeAt(at fyne.Position) (shown int, onHandle bool) {
	const leastZoom = 0.35
	shown, onHandle = v.shown.NodeAt(v.camera.toScene(at))
	return shown, onHandle && v.camera.zoom >= leastZoom
}

// MouseDown implements desktop.Mouseable.
func (v *View) MouseDown(event *desktop.MouseEvent) {
	kit.Focus(v)
	kit.HideTooltip()
	v.cancelDrag()
	p := &v.pointer
	p.start, p.at = event.Position, event.Position
	p.node, p.onHandle = v.nodeAt(event.Position)
	switch event.Button {
	case desktop.MouseButtonPrimary:
		p.gesture = pressed
	case desktop.MouseButtonTertiary:
		p.gesture = panning
	}
}

// MouseUp implements desktop.Mouseable.
func (v *View) MouseUp(*desktop.MouseEvent) {
	switch v.pointer.gesture {
	case pressed:
		v.click()
	case carrying:
		v.dropNode()
	}
	v.pointer.gesture = idle
}

// click tells double clicks itself, since Fyne would delay every single one.
func (v *View) click() {
	p := &v.pointer
	double := v.clock.Since(p.clickedTime) < doubleClickTime && within(p.clickedAt, p.start, dragThreshold)
	p.clickedTime = time.Time{}
	switch {
	case p.node == none:
		v.card.Hide()
	case p.onHandle:
		v.toggleFold(p.node)
	case double:
		v.goToSelected()
	default:
		p.clickedAt, p.clickedTime = p.start, v.clock.Now()
		v.selectNode(v.shown.Nodes[p.node].Index)
		v.card.open()
	}
}

func within(a, b fyne.Position, reach float32) bool {
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) < reach
}

// TappedSecondary implements fyne.SecondaryTappable.
func (v *View) TappedSecondary(event *fyne.PointEvent) {
	shown, _ := v.nodeAt(event.Position)
	if shown == none {
		kit.ShowMenu(kit.CanvasOf(v), event.AbsolutePosition, v.paneMenu())
		return
	}
	v.card.Hide()
	v.selectNode(v.shown.Nodes[shown].Index)
	kit.ShowMenu(kit.CanvasOf(v), event.AbsolutePosition, v.nodeMenu(shown))
}

// Dragged implements fyne.Draggable.
func (v *View) Dragged(event *fyne.DragEvent) {
	p := &v.pointer
	if p.gesture == pressed {
		if within(p.start, event.Position, dragThreshold) {
			return
		}
		p.gesture = panning
		if p.node != none && v.editable {
			v.pickUp()
		}
	}
	from := p.at
	p.at = event.Position
	switch p.gesture {
	case panning:
		v.pan(p.at.X-from.X, p.at.Y-from.Y)
	case carrying:
		v.carry()
	}
}

// DragEnd implements fyne.Draggable. MouseUp has come before it, unless the
// button was released outside the window.
func (v *View) DragEnd() {
	v.cancelDrag()
	v.pointer.gesture = idle
	v.keepKeyboard()
}

// keepKeyboard undoes what Fyne does when a drag ends outside the window: it drops the focus.
func (v *View) keepKeyboard() {
	if canvas := kit.CanvasOf(v); canvas != nil && canvas.Focused() == nil {
		canvas.Focus(v)
	}
}

// Scrolled implements fyne.Scrollable.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	if v.modifiers()&(kit.Ctrl|fyne.KeyModifierControl) != 0 {
		const doubling = 125 // five notches of a wheel
		zoom := v.limitZoom(v.camera.zoom * math.Exp2(float64(event.Scrolled.DY)/doubling))
		kit.HideTooltip()
		v.jumpTo(v.camera.zoomed(zoom, event.Position))
		return
	}
	speed := float32(2.5)
	if runtime.GOOS == "darwin" {
		speed = 1 // there the events follow the fingers
	}
	v.pan(event.Scrolled.DX*speed, event.Scrolled.DY*speed)
	if v.pointer.gesture == carrying {
		v.carry()
	} else {
		v.pointAt(event.Position)
	}
}

// MouseIn implements desktop.Hoverable.
func (v *View) MouseIn(event *desktop.MouseEvent) { v.pointAt(event.Position) }

// MouseMoved implements desktop.Hoverable.
func (v *View) MouseMoved(event *desktop.MouseEvent) { v.pointAt(event.Position) }

// MouseOut implements desktop.Hoverable.
func (v *View) MouseOut() { v.setPointed(none) }

func (v *View) pointAt(at fyne.Position) {
	if v.pointer.gesture == idle {
		var shown int
		shown, v.pointer.onHandle = v.nodeAt(at)
		v.setPointed(shown)
	}
}

// setPointed marks the node under the pointer, and names it if it is too small to read.
func (v *View) setPointed(shown int) {
	if v.highlights.Pointed == shown {
		return
	}
	v.highlights.Pointed = shown
	v.surface.Refresh()
	kit.HideTooltip()
	if shown != none && v.camera.zoom < leastReadable {
		n := &v.shown.Nodes[shown]
		box := v.camera.project(n.Box)
		kit.ShowTooltip(v.shown.Plan.Tree.Nodes[n.Index].Label, v.onCanvas(box.Min), fyne.NewSize(box.Width(), box.Height()+12))
	}
}

// onCanvas tells where a point of the pane is in the window.
func (v *View) onCanvas(p scene.Point) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(v).AddXY(p.X, p.Y)
}

// Cursor implements desktop.Cursorable.
func (v *View) Cursor() desktop.Cursor {
	if v.pointer.onHandle {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// shield keeps the pointer's events on a floating part from reaching the diagram below.
type shield struct{}

func (shield) MouseDown(*desktop.MouseEvent)  {}
func (shield) MouseUp(*desktop.MouseEvent)    {}
func (shield) MouseIn(*desktop.MouseEvent)    {}
func (shield) MouseMoved(*desktop.MouseEvent) {}
func (shield) MouseOut()                      {}
