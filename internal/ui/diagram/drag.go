package diagram

import (
	"time"

	"fyne.io/fyne/v2"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/scene"
)

// dragged is what a drag does: carry nodes, draw a dependency, or select by a band.
type dragged interface {
	layer
	moveTo(at fyne.Position)
	// follow moves it to the next picture, and reports false if one of its nodes has changed.
	follow(next *picture) bool
	drop()
}

// drag holds what is being dragged, and scrolls at the pane's edges.
type drag struct {
	viewport *viewport
	clock    clockwork.Clock
	repaint  func()

	what dragged // nil between drags
	at   fyne.Position

	scroller *fyne.Animation
	scrolled time.Time
}

func (d *drag) moveTo(at fyne.Position) {
	d.at = at
	d.what.moveTo(at)
	d.repaint()
	switch atEdge := d.edgePull() != (fyne.Delta{}); {
	case !atEdge:
		d.stopScrolling()
	case d.scroller == nil:
		d.scrolled = d.clock.Now()
		d.scroller = fyne.NewAnimation(time.Second, func(float32) { d.scroll() })
		d.scroller.RepeatCount = fyne.AnimationRepeatForever
		d.scroller.Start()
	}
}

// edgePull is how fast the view scrolls, in units a second, with the pointer where it is.
func (d *drag) edgePull() fyne.Delta {
	const edge, gain = 32, 22
	calm := d.viewport.room().Grow(-edge)
	pull := func(at, low, high float32) float32 {
		return gain * max(-2*edge, min(max(low, min(at, high))-at, 2*edge))
	}
	return fyne.NewDelta(pull(d.at.X, calm.Min.X, calm.Max.X), pull(d.at.Y, calm.Min.Y, calm.Max.Y))
}

func (d *drag) scroll() {
	if d.what == nil {
		return
	}
	pull, seconds := d.edgePull(), float32(min(d.clock.Since(d.scrolled), 100*time.Millisecond).Seconds())
	d.scrolled = d.clock.Now()
	d.viewport.pan(pull.DX*seconds, pull.DY*seconds)
	d.what.moveTo(d.at)
}

func (d *drag) stopScrolling() {
	if d.scroller != nil {
		d.scroller.Stop()
		d.scroller = nil
	}
}

// stop ends the drag without its effect, and returns what was dragged, or nil.
func (d *drag) stop() dragged {
	what := d.what
	if d.what = nil; what != nil {
		d.stopScrolling()
		d.repaint()
	}
	return what
}

func (d *drag) drawInScene(b *scene.Builder) {
	if d.what != nil {
		d.what.drawInScene(b)
	}
}

func (d *drag) drawOnPane(b *scene.Builder) {
	if d.what != nil {
		d.what.drawOnPane(b)
	}
}
