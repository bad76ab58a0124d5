package editor

import (
	"image"
	"math"
	"strconv"

	"fyne.io/fyne/v2"
)

// In Fyne's units.
const (
	barWidth   = 12
	leastThumb = 28
	topMargin  = 4
)

// geometry is where things are in an area, in pixels.
type geometry struct {
	metrics
	rowMap
	size   image.Point
	gutter int         // its width
	room   image.Point // for text
	first  spot        // the start of the first line in view
	origin image.Point // of that line's top left corner
}

// geometry also brings the viewport back into its bounds.
func (a *area) geometry() geometry {
	g := geometry{metrics: a.metrics(), rowMap: rowMap{a.text(), &a.folds, &a.wrapper}}
	g.size = image.Pt(g.px(a.Size().Width), g.px(a.Size().Height))
	digits := max(2, a.digits, len(strconv.Itoa(a.text().LineCount())))
	g.gutter = (digits+3)*g.cell + g.cell/2
	g.room = g.size.Sub(image.Pt(g.gutter+g.cell/2+g.px(barWidth), g.px(topMargin+barWidth)))
	g.room = image.Pt(max(g.room.X, g.cell), max(g.room.Y, g.height))
	if a.unwrapped || a.Size().IsZero() {
		a.wrapper.configure(g.metrics, 0)
	} else {
		a.wrapper.configure(g.metrics, max(g.room.X-g.cell, narrowestWrap*g.cell))
		a.view.widest = 0
	}
	a.view.keepWithin(g)
	g.first = spot{line: a.view.top.line}
	g.origin = image.Pt(g.gutter+g.cell/2-round(a.view.left*float64(g.cell)), g.px(topMargin)-round(a.view.top.into*float64(g.height)))
	return g
}

func (g geometry) rows() float64    { return float64(g.room.Y) / float64(g.height) }
func (g geometry) columns() float64 { return float64(g.room.X) / float64(g.cell) }

// lastTop is the top of the view when that is scrolled to the end.
func (g geometry) lastTop() spot { return g.advance(g.bottom(), -g.rows()) }

// yOf is exact for a spot in view, and out of view for any other.
func (g geometry) yOf(s spot) int {
	return g.origin.Y + round(g.distance(g.first, s, float64((g.size.Y-g.origin.Y)/g.height+1))*float64(g.height))
}

// spotAt returns the top of the row at a height, or the bottom of the text.
func (g geometry) spotAt(y int) spot {
	return g.advance(g.first, math.Floor(float64(y-g.origin.Y)/float64(g.height)))
}

func (g geometry) point(at fyne.Position) image.Point { return image.Pt(g.px(at.X), g.px(at.Y)) }

// offsetAt returns the place for the caret that is nearest to a point.
func (g geometry) offsetAt(at image.Point) int { return g.offsetIn(g.spotAt(at.Y), at.X-g.origin.X) }

// offsetIn returns the place in a row that is nearest to x.
func (g geometry) offsetIn(row spot, x int) int {
	if !row.above(g.bottom()) {
		return g.text.Len()
	}
	layout := lineLayout{metrics: g.metrics}
	layout.arrange(g.wrap(row.line), int(row.into), x, x+g.cell)
	offset := layout.offsetAt(x)
	if !layout.holds(offset) { // the end of a row is the start of the next
		return g.text.PrevChar(offset)
	}
	return offset
}

// place returns the row of an offset and its distance from the left.
func (g geometry) place(offset int) (row spot, x int) {
	row = g.spotOf(offset)
	w := g.wrap(row.line)
	if w.count == 1 && w.end-w.start > longLine {
		return row, g.text.Column(offset) * g.cell
	}
	layout := lineLayout{metrics: g.metrics}
	layout.arrange(w, int(row.into), 0, 0)
	return row, layout.x(offset)
}

// cellAt returns the top left corner and the height of the character at an offset.
func (a *area) cellAt(offset int) (at fyne.Position, height float32) {
	g := a.geometry()
	row, x := g.place(offset)
	return fyne.NewPos(float32(g.origin.X+x)/g.scale, float32(g.yOf(row))/g.scale), float32(g.height) / g.scale
}
