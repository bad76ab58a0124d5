package editor

import (
	"math"
	"slices"
	"sort"

	"werkbaum/internal/buffer"
	"werkbaum/internal/plain"
)

// viewport is the part of a text that is in view. It counts lines and columns,
// so that it holds for any font size and scale.
type viewport struct {
	top  spot
	left float64
	// widest is the width of the widest line seen since the view was last at
	// the left edge. To know that of all lines, all would have to be read.
	widest float64
	// rows is how many rows were in view when that was last worked out.
	rows float64
}

func (v *viewport) keepWithin(g geometry) {
	line := max(0, min(v.top.line, g.text.LineCount()-1))
	if shown := g.folds.showing(line); shown != line || v.top.into >= g.rowsOf(line) {
		v.top = spot{shown, g.rowsOf(shown) - 1}
	} else if line < v.top.line {
		v.top = g.bottom()
	} else {
		v.top.line = line
	}
	// With a page of lines below, their wrapping need not be looked at.
	if v.rows = g.rows(); g.share(g.bottom())-g.share(v.top) < v.rows+1 {
		if last := g.lastTop(); last.above(v.top) {
			v.top = last
		}
	}
	v.left = max(0, min(v.left, v.widest-g.columns()))
}

// keepTopLine keeps the same text at the top when lines come or go above it.
func (v *viewport) keepTopLine(change buffer.Change) {
	start := change.Before.LineStart(v.top.line)
	above := sort.Search(len(change.Edits), func(i int) bool { return change.Edits[i].Start >= start })
	if above > 0 {
		v.top.line = change.After.LineAt(plain.MapOffset(start, change.Edits[:above]))
	}
}

// keepNodes keeps the same nodes in view after a change from outside. If they
// have parted, it goes with the caret if that was in view, else with most of them.
func (v *viewport) keepNodes(change buffer.Change) {
	shift := func(line int) int { return change.After.LineAt(change.Find(change.Before.LineStart(line))) - line }
	top, rows := v.top.line, int(math.Ceil(v.rows))
	last := min(top+max(rows-1, 0), change.Before.LineCount()-1)
	shifts := []int{shift(top), shift((top + last) / 2), shift(last)}
	by := shifts[0]
	if slices.Sort(shifts); max(by-shifts[1], shifts[1]-by) > rows {
		by = shifts[1]
	}
	inView := func(line, top int) bool { return line >= top && line < top+rows }
	if caret := change.Before.LineAt(change.CaretBefore); inView(caret, top) && !inView(caret+shift(caret), top+by) {
		by = shift(caret)
	}
	v.top.line = max(0, top+by)
}

// shows tells whether all of a row is in view.
func (v *viewport) shows(g geometry, row spot) bool {
	below := g.distance(v.top, row, g.rows())
	return !row.above(v.top) && below+1 <= g.rows()+0.01
}

// include scrolls up or down just so far that a row is in view.
func (v *viewport) include(g geometry, row spot) {
	if row.above(v.top) {
		v.top = row
	} else if !v.shows(g, row) {
		v.top = g.advance(row, 1-g.rows())
	}
}

// unfoldTo opens the folds that hide an offset.
func (a *area) unfoldTo(offset int) {
	line := a.text().LineAt(offset)
	if a.folds.remove(func(one fold) bool { return one.head < line && line <= one.last }) {
		a.host.foldsChanged()
	}
}

// reveal unfolds and scrolls just so far that an offset is in view.
func (a *area) reveal(offset int) {
	if a.unfoldTo(offset); a.Size().IsZero() {
		return
	}
	g := a.geometry()
	row, x := g.place(offset)
	a.view.include(g, row)
	if a.unwrapped {
		column, margin := float64(x)/float64(g.cell), min(4, g.columns()/3)
		a.view.widest = max(a.view.widest, column+margin)
		if column < a.view.left+margin && column+margin < g.columns() {
			a.view.left = 0
		}
		a.view.left = min(max(a.view.left, column+margin-g.columns()), column-margin)
	}
	a.raster.Refresh()
}

// jumpTo selects, and brings a place that is out of view to the middle.
func (a *area) jumpTo(selection buffer.Selection) {
	a.buffer.Select(selection)
	a.unfoldTo(a.caret())
	if g := a.geometry(); !a.view.shows(g, g.spotOf(a.caret())) {
		a.view.top = g.advance(g.spotOf(a.caret()), -math.Ceil((g.rows()-1)/2))
	}
	a.reveal(a.buffer.Selection().Anchor)
	a.reveal(a.caret())
}

func (a *area) scrollBy(columns, rows float64) {
	g := a.geometry()
	a.scrollTo(g.advance(a.view.top, rows))
	a.view.left += columns
}

func (a *area) scrollTo(top spot) {
	a.view.top = top
	a.raster.Refresh()
}

// keepingCaret makes a change of size or wrapping, and keeps the caret's row in view if it was.
func (a *area) keepingCaret(change func()) {
	g := a.geometry()
	inView := !a.Size().IsZero() && a.view.shows(g, g.spotOf(a.caret()))
	if change(); inView {
		g = a.geometry()
		a.view.include(g, g.spotOf(a.caret()))
	}
	a.raster.Refresh()
}
