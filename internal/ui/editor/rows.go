package editor

import (
	"math"

	"werkbaum/internal/buffer"
)

// spot is a height in the text: a line, and how many of its rows lie above.
type spot struct {
	line int
	into float64
}

func (s spot) above(other spot) bool {
	return s.line < other.line || s.line == other.line && s.into < other.into
}

// rowMap counts in the rows on the screen, of which a line has none if it is
// folded away and several if it is wrapped. It walks from line to line, and so
// is for distances of a page or a few.
type rowMap struct {
	text    *buffer.Snapshot
	folds   *folds
	wrapper *wrapper
}

func (m rowMap) wrap(line int) wrapped { return m.wrapper.wrap(m.text, line) }

func (m rowMap) rowsOf(line int) float64 {
	if line >= m.text.LineCount() {
		return 1
	}
	return float64(m.wrap(line).count)
}

// bottom is the spot below the last row.
func (m rowMap) bottom() spot { return spot{line: m.text.LineCount()} }

// spotOf is the top of the row that holds an offset, or of the fold that hides it.
func (m rowMap) spotOf(offset int) spot {
	line := m.text.LineAt(offset)
	if shown := m.folds.showing(line); shown != line {
		return spot{line: shown}
	}
	return spot{line, float64(m.wrap(line).rowOf(offset))}
}

// advance goes down by some rows, or up if negative, and stops at the ends of the text.
func (m rowMap) advance(s spot, rows float64) spot {
	for s.into += rows; s.into < 0; s.into += m.rowsOf(s.line) {
		if s.line == 0 {
			return spot{}
		}
		s.line = m.folds.showing(s.line - 1)
	}
	for s.above(m.bottom()) {
		own := m.rowsOf(s.line)
		if s.into < own {
			return s
		}
		s = spot{m.folds.after(s.line), s.into - own}
	}
	return m.bottom()
}

// distance counts the rows from one spot to another, or stops a little beyond most.
func (m rowMap) distance(from, to spot, most float64) float64 {
	if to.above(from) {
		return -m.distance(to, from, most)
	}
	rows := -from.into
	for line := from.line; line < to.line && rows <= most; line = m.folds.after(line) {
		rows += m.rowsOf(line)
	}
	return rows + to.into
}

// share tells how far down a spot is, in lines that are not folded away. It is for the scroll bar.
func (m rowMap) share(s spot) float64 {
	return float64(s.line-m.folds.hiddenAbove(s.line)) + s.into/m.rowsOf(s.line)
}

// atShare is the opposite of share.
func (m rowMap) atShare(share float64) spot {
	whole, part := math.Modf(max(0, share))
	line := m.folds.nthShown(int(whole))
	return spot{line, part * m.rowsOf(line)}
}
