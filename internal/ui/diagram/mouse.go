package diagram

import (
	"math"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// gesture is what a held mouse button is doing.
type gesture uint8

const (
	idle    gesture = iota
	pressed         // a click, unless it moves
	panning
	dragging
)

const (
	dragThreshold   = 5
	doubleClickTime = 400 * time.Millisecond
)

// hit is what is under the pointer.
type hit struct {
	node int        // a shown node, or none
	part *view.Part // or nil
}

// mouseTarget is told what the mouse has made of Fyne's events.
type mouseTarget interface {
	takeKeyboard()
	keepKeyboard()
	point(hit)
	click(h hit, held fyne.KeyModifier)
	doubleClick(hit)
	rightClick(h hit, onCanvas fyne.Position)
	// beginDrag returns what a drag from here drags, or nil if it pans.
	beginDrag(h hit, from fyne.Position, held fyne.KeyModifier) dragged
}

// mouse turns Fyne's events into clicks, pans and drags.
type mouse struct {
	target    mouseTarget
	viewport  *viewport
	drag      *drag
	handle    *handle
	clock     clockwork.Clock
	modifiers func() fyne.KeyModifier

	gesture   gesture
	start, at fyne.Position
	pressedOn hit
	held      fyne.KeyModifier // when the button went down
	onPart    bool

	clickedAt   fyne.Position // of the last click that may become a double one
	clickedTime time.Time
}

// hitAt looks at a position. A part too small to see is just its node, so that
// no click does anything by surprise.
func (m *mouse) hitAt(at fyne.Position) hit {
	const leastZoom = 0.35
	shown, point := m.viewport.shown, m.viewport.toScene(at)
	h := hit{node: shown.NodeAt(point)}
	if h.node == none {
		if part := m.handle.at(point); part != nil {
			return hit{part.Node, part}
		}
	}
	if m.viewport.camera.zoom >= leastZoom {
		h.part = shown.PartAt(point)
	}
	return h
}

// MouseDown implements desktop.Mouseable.
func (m *mouse) MouseDown(event *desktop.MouseEvent) {
	m.target.takeKeyboard()
	kit.HideTooltip()
	m.cancelGesture()
	m.start, m.at, m.held = event.Position, event.Position, event.Modifier
	m.pressedOn = m.hitAt(event.Position)
	switch event.Button {
	case desktop.MouseButtonPrimary:
		m.gesture = pressed
	case desktop.MouseButtonTertiary:
		m.gesture = panning
	}
}

// MouseUp implements desktop.Mouseable.
func (m *mouse) MouseUp(*desktop.MouseEvent) {
	ended := m.gesture
	m.gesture = idle
	switch ended {
	case pressed:
		m.clicked()
	case dragging:
		m.drag.stop().drop()
	}
}

// clicked tells double clicks itself, since Fyne would delay every single one.
func (m *mouse) clicked() {
	plain := m.held == 0 && m.pressedOn.part == nil
	if plain && m.clock.Since(m.clickedTime) < doubleClickTime && within(m.clickedAt, m.start, dragThreshold) {
		m.clickedTime = time.Time{}
		m.target.doubleClick(m.pressedOn)
		return
	}
	if m.clickedTime = (time.Time{}); plain {
		m.clickedAt, m.clickedTime = m.start, m.clock.Now()
	}
	m.target.click(m.pressedOn, m.held)
}

func within(a, b fyne.Position, reach float32) bool {
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) < reach
}

// TappedSecondary implements fyne.SecondaryTappable.
func (m *mouse) TappedSecondary(event *fyne.PointEvent) {
	m.target.rightClick(m.hitAt(event.Position), event.AbsolutePosition)
}

// Dragged implements fyne.Draggable.
func (m *mouse) Dragged(event *fyne.DragEvent) {
	if m.gesture == pressed {
		if within(m.start, event.Position, dragThreshold) {
			return
		}
		if m.gesture, m.drag.what = panning, m.target.beginDrag(m.pressedOn, m.start, m.held); m.drag.what != nil {
			m.gesture = dragging
		}
	}
	from := m.at
	m.at = event.Position
	switch m.gesture {
	case panning:
		m.viewport.pan(m.at.X-from.X, m.at.Y-from.Y)
	case dragging:
		m.drag.moveTo(m.at)
	}
}

// DragEnd implements fyne.Draggable. MouseUp has come before it, unless the
// button was released outside the window.
func (m *mouse) DragEnd() {
	m.cancelGesture()
	m.gesture = idle
	m.target.keepKeyboard()
}

// cancelGesture ends a click or a drag without its effect. Panning goes on.
func (m *mouse) cancelGesture() {
	if m.gesture != panning {
		m.gesture = idle
	}
	m.drag.stop()
}

// Scrolled implements fyne.Scrollable.
func (m *mouse) Scrolled(event *fyne.ScrollEvent) {
	v := m.viewport
	if m.modifiers()&(kit.Ctrl|fyne.KeyModifierControl) != 0 {
		const doubling = 125 // five notches of a wheel
		kit.HideTooltip()
		v.steered()
		v.jumpTo(v.camera.zoomed(v.limitZoom(v.camera.zoom*math.Exp2(float64(event.Scrolled.DY)/doubling)), event.Position))
		return
	}
	speed := float32(2.5)
	if runtime.GOOS == "darwin" {
		speed = 1 // there the events follow the fingers
	}
	v.pan(event.Scrolled.DX*speed, event.Scrolled.DY*speed)
	if m.gesture == dragging {
		m.drag.moveTo(m.at)
	} else {
		m.pointAt(event.Position)
	}
}

// MouseIn implements desktop.Hoverable.
func (m *mouse) MouseIn(event *desktop.MouseEvent) { m.pointAt(event.Position) }

// MouseMoved implements desktop.Hoverable.
func (m *mouse) MouseMoved(event *desktop.MouseEvent) { m.pointAt(event.Position) }

// MouseOut implements desktop.Hoverable.
func (m *mouse) MouseOut() { m.target.point(hit{node: none}) }

func (m *mouse) pointAt(at fyne.Position) {
	if m.gesture == idle {
		h := m.hitAt(at)
		m.onPart = h.part != nil
		m.target.point(h)
	}
}

// Cursor implements desktop.Cursorable.
func (m *mouse) Cursor() desktop.Cursor {
	if m.onPart {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
