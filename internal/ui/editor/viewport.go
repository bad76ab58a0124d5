package editor

import (
	"image"
	"math"
	"slices"
	"sort"
	"strconv"

	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
	"werkbaum/internal/plain"
)

// In Fyne's units.
const (
	barWidth   = 12
	leastThumb = 28
	topMargin  = 4
)

// viewport is the part of a text that is in view. It counts lines and columns,
// so that it holds for any font size and scale.
type viewport struct {
	top, left float64
	// widest is the width of the widest line seen since the view was last at
	// the left edge. To know that of all lines, all would have to be read.
	widest float64
	// rows is how many lines were in view when that was last worked out.
	rows float64
}

// keepTopLine keeps the same text at the top when lines come or go above it.
func (v *viewport) keepTopLine(change buffer.Change) {
	line := int(v.top)
	start := change.Before.LineStart(line)
	above := sort.Search(len(change.Edits), func(i int) bool { return change.Edits[i].Start >= start })
	if above > 0 {
		v.top += float64(change.After.LineAt(plain.MapOffset(start, change.Edits[:above])) - line)
	}
}

// keepNodes keeps the same nodes in view after a change from outside. If they
// have parted, it goes with the caret if that was in view, else with most of them.
func (v *viewport) keepNodes(change buffer.Change) {
	shift := func(line float64) float64 {
		return float64(change.After.LineAt(change.Find(change.Before.LineStart(int(line)))) - int(line))
	}
	last := min(v.top+max(v.rows-1, 0), float64(change.Before.LineCount()-1))
	shifts := []float64{shift(v.top), shift((v.top + last) / 2), shift(last)}
	by := shifts[0]
	if slices.Sort(shifts); math.Abs(by-shifts[1]) > v.rows {
		by = shifts[1]
	}
	inView := func(line, top float64) bool { return line+1 > top && line < top+v.rows }
	if caret := float64(change.Before.LineAt(change.CaretBefore)); inView(caret, v.top) && !inView(caret+shift(caret), v.top+by) {
		by = shift(caret)
	}
	v.top = max(0, v.top+by)
}

// geometry is where things are in an area, in pixels.
type geometry struct {
	metrics
	size   image.Point
	gutter int         // its width
	room   image.Point // for text
	origin image.Point // of the first line's top left corner
}

// geometry also brings the viewport back into its bounds.
func (a *area) geometry() geometry {
	g := geometry{metrics: a.metrics()}
	g.size = image.Pt(g.px(a.Size().Width), g.px(a.Size().Height))
	digits := max(2, a.digits, len(strconv.Itoa(a.text().LineCount())))
	g.gutter = (digits+3)*g.cell + g.cell/2
	g.room = g.size.Sub(image.Pt(g.gutter+g.cell/2+g.px(barWidth), g.px(topMargin+barWidth)))
	g.room = image.Pt(max(g.room.X, g.cell), max(g.room.Y, g.height))
	a.view.rows = g.rows()
	a.view.top = max(0, min(a.view.top, float64(a.text().LineCount())-g.rows()))
	a.view.left = max(0, min(a.view.left, a.view.widest-g.columns()))
	g.origin = image.Pt(g.gutter+g.cell/2-round(a.view.left*float64(g.cell)), g.px(topMargin)-round(a.view.top*float64(g.height)))
	return g
}

func (g geometry) rows() float64    { return float64(g.room.Y) / float64(g.height) }
func (g geometry) columns() float64 { return float64(g.room.X) / float64(g.cell) }

func (g geometry) lineTop(line int) int { return g.origin.Y + line*g.height }

// lineAt may lie beyond the text, but not before it.
func (g geometry) lineAt(y int) int { return max(0, (y-g.origin.Y)/g.height) }

func (g geometry) point(at fyne.Position) image.Point { return image.Pt(g.px(at.X), g.px(at.Y)) }

// offsetAt returns the place for the caret that is nearest to a point.
func (a *area) offsetAt(g geometry, at image.Point) int {
	line, x := g.lineAt(at.Y), at.X-g.origin.X
	if line >= a.text().LineCount() {
		return a.text().Len()
	}
	layout := lineLayout{metrics: g.metrics}
	layout.arrange(a.text(), line, x, x+g.cell)
	return layout.offsetAt(x)
}

// place returns the line of an offset and its distance from that line's start.
func (a *area) place(m metrics, offset int) (line, x int) {
	text := a.text()
	line = text.LineAt(offset)
	if text.LineEnd(line)-text.LineStart(line) > longLine {
		return line, text.Column(offset) * m.cell
	}
	layout := lineLayout{metrics: m}
	layout.arrange(text, line, 0, 0)
	return line, layout.x(offset)
}

// cellAt returns the top left corner and the height of the character at an offset.
func (a *area) cellAt(offset int) (at fyne.Position, height float32) {
	g := a.geometry()
	line, x := a.place(g.metrics, offset)
	return fyne.NewPos(float32(g.origin.X+x)/g.scale, float32(g.lineTop(line))/g.scale), float32(g.height) / g.scale
}

// reveal scrolls just so far that an offset is in view.
func (a *area) reveal(offset int) {
	if a.Size().IsZero() {
		return
	}
	g := a.geometry()
	line, x := a.place(g.metrics, offset)
	column, margin := float64(x)/float64(g.cell), min(4, g.columns()/3)
	a.view.widest = max(a.view.widest, column+margin)
	a.view.top = min(max(a.view.top, float64(line+1)-g.rows()), float64(line))
	if column < a.view.left+margin && column+margin < g.columns() {
		a.view.left = 0
	}
	a.view.left = min(max(a.view.left, column+margin-g.columns()), column-margin)
	a.raster.Refresh()
}

// jumpTo selects, and brings a place that is out of view to the middle.
func (a *area) jumpTo(selection buffer.Selection) {
	a.buffer.Select(selection)
	rows := a.geometry().rows()
	if line := float64(a.text().LineAt(a.caret())); line < a.view.top || line+1 > a.view.top+rows {
		a.view.top = float64(int(line - (rows-1)/2))
	}
	a.reveal(a.buffer.Selection().Anchor)
	a.reveal(a.caret())
}

func (a *area) scrollBy(columns, lines float64) {
	a.view.left += columns
	a.view.top += lines
	a.raster.Refresh()
}

// bar is a scroll bar.
type bar struct {
	track, thumb image.Rectangle // empty if everything is in view
	sideways     bool
	perPixel     float64 // lines or columns that the thumb moves the view by
}

func (a *area) bars(g geometry) [2]bar {
	corner := g.size.Sub(image.Pt(g.px(barWidth), g.px(barWidth)))
	down := bar{track: image.Rect(corner.X, 0, g.size.X, g.size.Y)}
	across := bar{track: image.Rect(g.gutter, corner.Y, corner.X, g.size.Y), sideways: true}
	return [2]bar{
		down.fitted(a.view.top, g.rows(), float64(a.text().LineCount()), g.px(leastThumb)),
		across.fitted(a.view.left, g.columns(), a.view.widest, g.px(leastThumb)),
	}
}

func (b bar) fitted(first, shown, total float64, least int) bar {
	length := b.along(b.track.Size())
	size := max(least, int(float64(length)*shown/max(total, shown)))
	if size >= length || total <= shown {
		return bar{}
	}
	b.perPixel = (total - shown) / float64(length-size)
	start := b.along(b.track.Min) + round(first/b.perPixel)
	if b.thumb = b.track; b.sideways {
		b.thumb.Min.X, b.thumb.Max.X = start, start+size
	} else {
		b.thumb.Min.Y, b.thumb.Max.Y = start, start+size
	}
	return b
}

func (b bar) along(p image.Point) int {
	if b.sideways {
		return p.X
	}
	return p.Y
}

// slide scrolls so that the bar's thumb starts at a pixel.
func (a *area) slide(b bar, thumbStart int) {
	to := float64(thumbStart-b.along(b.track.Min)) * b.perPixel
	if b.sideways {
		a.view.left = to
	} else {
		a.view.top = to
	}
	a.raster.Refresh()
}
