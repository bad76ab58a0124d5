package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/ui/kit"
)

// MouseIn implements desktop.Hoverable.
func (a *area) MouseIn(event *desktop.MouseEvent) { a.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (a *area) MouseMoved(event *desktop.MouseEvent) {
	g := a.geometry()
	at, bars := g.point(event.Position), a.bars(g)
	a.hoverBars([2]bool{at.In(bars[0].track), at.In(bars[1].track)})
	a.pointer.at, a.pointer.overText = event.Position, at.X >= g.gutter && a.pointer.overBar == [2]bool{}
	a.hoverMargin(at.X < g.gutter+g.cell/2)
	if _, onControl := a.foldControlAt(g, at); onControl {
		a.pointer.overText = false
	}
	under := g.spotAt(at.Y)
	r := row{hidden: a.folds.hiddenAfter(under.line)}
	if under.above(g.bottom()) && a.pointer.overBar == [2]bool{} {
		a.host.dress(under.line, &r)
	}
	a.showNote(r.note, g, under)
}

// MouseOut implements desktop.Hoverable.
func (a *area) MouseOut() {
	a.hoverBars([2]bool{a.pointer.grip == gripThumb && a.pointer.bar == 0, a.pointer.grip == gripThumb && a.pointer.bar == 1})
	a.hoverMargin(false)
	a.hideNote()
}

func (a *area) hoverMargin(over bool) {
	if a.pointer.overMargin != over {
		a.pointer.overMargin = over
		a.raster.Refresh()
	}
}

func (a *area) hoverBars(over [2]bool) {
	if a.pointer.overBar != over {
		a.pointer.overBar = over
		a.raster.Refresh()
	}
}

func (a *area) showNote(note string, g geometry, under spot) {
	if note == a.pointer.note {
		return
	}
	a.pointer.note = note
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(a)
	kit.ShowTooltip(note, corner.AddXY(a.pointer.at.X, float32(g.yOf(under))/g.scale), fyne.NewSize(0, float32(g.height)/g.scale))
}

func (a *area) hideNote() {
	if a.pointer.note != "" {
		a.pointer.note = ""
		kit.HideTooltip()
	}
}

// Cursor implements desktop.Cursorable.
func (a *area) Cursor() desktop.Cursor {
	if a.pointer.overText {
		return desktop.TextCursor
	}
	return desktop.DefaultCursor
}
