package editor

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/kit"
)

const (
	multiClickTime  = 450 * time.Millisecond
	multiClickReach = 4 // in Fyne's units
	// wheelNotch is what Fyne reports for one notch of a wheel, outside macOS.
	wheelNotch    = 25
	linesPerNotch = 3
)

// grip is what a drag takes hold of.
type grip uint8

const (
	gripNothing grip = iota
	gripChars
	gripWords
	gripLines
	gripThumb
)

// pointer is the state of the mouse over an area.
type pointer struct {
	at         fyne.Position
	overBar    [2]bool
	overText   bool
	overMargin bool
	note       string // the tooltip

	grip      grip
	origin    buffer.Selection // what the press selected
	bar       int              // which one's thumb is held
	thumbHold int              // pixels from that thumb's start
	scroller  *fyne.Animation  // runs while a selection is dragged

	clicks    int
	clickTime time.Time
	clickAt   fyne.Position
	zoomed    float32 // what the wheel has turned short of a step
}

// countClick returns 1, 2 or 3 for a single, double or triple click. Fyne's own
// double tap would delay every click.
func (p *pointer) countClick(at fyne.Position) int {
	away := at.Subtract(p.clickAt)
	if time.Since(p.clickTime) > multiClickTime || max(away.X, -away.X, away.Y, -away.Y) > multiClickReach {
		p.clicks = 0
	}
	p.clicks, p.clickTime, p.clickAt = p.clicks%3+1, time.Now(), at
	return p.clicks
}

// MouseDown implements desktop.Mouseable.
func (a *area) MouseDown(event *desktop.MouseEvent) {
	a.hideNote()
	if event.Button == desktop.MouseButtonTertiary {
		a.pasteAt(event.Position)
	}
	if event.Button != desktop.MouseButtonPrimary {
		return
	}
	if g := a.geometry(); a.takeThumb(g, g.point(event.Position)) {
		return
	}
	kit.Focus(a)
	a.host.pointed(func() { a.press(event) })
}

// pasteAt inserts what is selected anywhere on the desktop, where there is such a thing.
func (a *area) pasteAt(at fyne.Position) {
	text := kit.Selected()
	if text == "" || a.reading {
		return
	}
	kit.Focus(a)
	a.host.pointed(func() {
		g := a.geometry()
		a.buffer.Select(buffer.At(g.offsetAt(g.point(at))))
		a.host.paste(text)
	})
}

// offerSelection lets the middle button paste the selection, here and in other programs.
func (a *area) offerSelection() {
	const most = 1 << 20 // each further key would copy all of it again
	if start, end := a.buffer.Selection().Range(); start < end && end-start <= most {
		kit.OfferSelected(a.buffer.SelectedText())
	}
}

// takeThumb takes hold of a scroll bar's thumb, which jumps to a press beside it.
func (a *area) takeThumb(g geometry, at image.Point) bool {
	for i, b := range a.bars(g) {
		if !at.In(b.track) {
			continue
		}
		a.pointer.grip, a.pointer.bar, a.pointer.thumbHold = gripThumb, i, b.along(at.Sub(b.thumb.Min))
		if !at.In(b.thumb) {
			a.pointer.thumbHold = b.along(b.thumb.Size()) / 2
			a.slide(b, b.along(at)-a.pointer.thumbHold)
		}
		a.host.viewChanged()
		return true
	}
	return false
}

func (a *area) press(event *desktop.MouseEvent) {
	g, p := a.geometry(), &a.pointer
	at := g.point(event.Position)
	if line, onControl := a.foldControlAt(g, at); onControl && a.host.toggleFold(line) {
		p.grip = gripNothing
		return
	}
	p.at, p.grip = event.Position, grip(p.countClick(event.Position))
	if at.X < g.gutter {
		p.grip = gripLines
	}
	p.origin = a.unitAt(g.offsetAt(at))
	if event.Modifier&kit.Shift != 0 {
		p.origin = buffer.At(a.buffer.Selection().Anchor)
	}
	a.selectTo(g, at)
	if event.Modifier == kit.Ctrl && p.grip == gripChars {
		p.grip = gripNothing
		a.host.followLink()
	}
}

// unitAt selects the character, word or line that the grip goes by.
func (a *area) unitAt(offset int) buffer.Selection {
	switch a.pointer.grip {
	case gripWords:
		return a.text().WordAround(offset)
	case gripLines:
		whole := a.text().LineAround(offset)
		whole.Caret = a.text().LineStart(a.folds.after(a.text().LineAt(offset))) // with what it hides
		return whole
	}
	return buffer.At(offset)
}

// selectTo selects from what the press selected to a point.
func (a *area) selectTo(g geometry, at image.Point) {
	if a.pointer.grip == gripWords {
		at.X -= g.cell / 2 // the character under the pointer counts, not the nearest gap
	}
	from, to := a.pointer.origin.Range()
	if start, end := a.unitAt(g.offsetAt(at)).Range(); start < from {
		a.buffer.Select(buffer.Selection{Anchor: to, Caret: start})
	} else {
		a.buffer.Select(buffer.Selection{Anchor: from, Caret: max(end, to)})
	}
}

// Dragged implements fyne.Draggable.
func (a *area) Dragged(event *fyne.DragEvent) {
	g, p := a.geometry(), &a.pointer
	p.at = event.Position
	switch p.grip {
	case gripNothing:
	case gripThumb:
		if b := a.bars(g)[p.bar]; !b.thumb.Empty() {
			a.slide(b, b.along(g.point(p.at))-p.thumbHold)
		}
	default:
		a.dragSelection()
		a.startAutoscroll()
	}
}

func (a *area) dragSelection() {
	g := a.geometry()
	at := g.point(a.pointer.at)
	at.Y = min(max(at.Y, 0), g.size.Y)
	a.host.pointed(func() { a.selectTo(g, at) })
}

func (a *area) startAutoscroll() {
	if a.pointer.scroller != nil {
		return
	}
	last := time.Now()
	a.pointer.scroller = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		a.autoscroll(time.Since(last))
		last = time.Now()
	}}
	a.pointer.scroller.Start()
}

// autoscroll scrolls while a selection is dragged past an edge: the further, the faster.
func (a *area) autoscroll(elapsed time.Duration) {
	const perSecond = 12 // times the distance from the edge
	g := a.geometry()
	at, inner := g.point(a.pointer.at), image.Rect(g.gutter, g.height/2, g.size.X-g.cell, g.size.Y-g.height/2)
	beyond := at.Sub(image.Pt(min(max(at.X, inner.Min.X), inner.Max.X), min(max(at.Y, inner.Min.Y), inner.Max.Y)))
	if beyond == (image.Point{}) || a.pointer.grip == gripNothing {
		return
	}
	share := perSecond * elapsed.Seconds()
	a.scrollBy(share*float64(beyond.X)/float64(g.cell), share*float64(beyond.Y)/float64(g.height))
	a.dragSelection()
}

// DragEnd implements fyne.Draggable. If the button came up outside the window,
// Fyne has just taken the keyboard from whoever had it.
func (a *area) DragEnd() {
	a.letGo()
	if canvas := kit.CanvasOf(a); canvas.Focused() == nil {
		canvas.Focus(a)
	}
}

// MouseUp implements desktop.Mouseable.
func (a *area) MouseUp(*desktop.MouseEvent) { a.letGo() }

func (a *area) letGo() {
	if a.pointer.scroller != nil {
		a.pointer.scroller.Stop()
	}
	if a.pointer.grip != gripNothing && a.pointer.grip != gripThumb {
		a.offerSelection()
	}
	a.pointer.grip, a.pointer.scroller = gripNothing, nil
}

// TappedSecondary implements fyne.SecondaryTappable. A click in the selection keeps it.
func (a *area) TappedSecondary(event *fyne.PointEvent) {
	kit.Focus(a)
	a.host.pointed(func() {
		g := a.geometry()
		offset := g.offsetAt(g.point(event.Position))
		if start, end := a.buffer.Selection().Range(); offset < start || offset > end {
			a.buffer.Select(buffer.At(offset))
		}
	})
	a.host.showMenu(event.AbsolutePosition)
}

// Scrolled implements fyne.Scrollable. With Shift, Fyne has turned the wheel sideways.
func (a *area) Scrolled(event *fyne.ScrollEvent) {
	turned := event.Scrolled
	if kit.Modifiers()&kit.Ctrl != 0 {
		a.pointer.zoomed += turned.DY / wheelNotch
		if step := int(a.pointer.zoomed); step != 0 {
			a.pointer.zoomed = 0
			a.host.zoom(min(max(step, -1), 1))
		}
		return
	}
	a.scrollBy(float64(-turned.DX)*2*linesPerNotch/wheelNotch, float64(-turned.DY)*linesPerNotch/wheelNotch)
	a.hideNote()
	a.host.viewChanged()
	if a.pointer.scroller != nil {
		a.dragSelection()
	}
}
