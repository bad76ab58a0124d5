package editor

import (
	"math"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"werkbaum/internal/buffer"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// metrics are the measures of the grid in pixels. Whole ones keep it sharp.
type metrics struct {
	scale                  float32 // pixels to one of Fyne's units
	font                   scene.Font
	cell, height, baseline int
}

func newMetrics(fontSize, scale float32) metrics {
	font := scene.Font{Face: scene.Mono, Size: fontSize * scale}
	height := round(font.Size * 1.5)
	return metrics{
		scale: scale, font: font, cell: max(1, round(typeset.Width("0", font))),
		height: height, baseline: round((float32(height) + typeset.MetricsOf(font).CapHeight) / 2),
	}
}

// px turns Fyne's units into pixels.
func (m metrics) px(units float32) int { return round(units * m.scale) }

func (m metrics) hairline() int { return max(1, int(m.scale)) }

func round[F float32 | float64](f F) int { return int(math.Round(float64(f))) }

type pieceKind uint8

const (
	cells     pieceKind = iota // a run of characters of one code point and one cell
	fitted                     // one other character, in the cells that it counts for
	tab                        // blank
	invisible                  // a character without a glyph, shown as a small box
	joined                     // a word of a script whose letters join, at its own width
	leftward                   // words that read from right to left, at their own width
)

// piece is a part of a line that is painted in one way.
type piece struct {
	kind     pieceKind
	start    int // offset into the whole text
	text     string
	x, width int // from the left end of the line
}

func (p piece) end() int { return p.start + len(p.text) }

// lineLayout places the characters of one row of a line. Of a long line that
// is not wrapped, it takes the part that is near the view.
type lineLayout struct {
	metrics
	start, end int // of the whole line
	from, to   int // of the row
	hang       int
	pieces     []piece
}

// arrange lays out a row. Of a clipped one it takes the pixels from left to right.
func (l *lineLayout) arrange(w wrapped, row, left, right int) {
	text := w.text
	l.start, l.end, l.pieces = w.start, w.end, l.pieces[:0]
	l.from, l.to, l.hang = w.rowStart(row), w.rowStart(row+1), min(row, 1)*w.hang
	from, to, column := l.from, l.to, 0
	if l.clipped() {
		from, column = text.AtColumn(w.line, max(0, left/l.cell))
		to, _ = text.AtColumn(w.line, max(0, right/l.cell)+2)
	}
	x := l.hang + column*l.cell
	for rest := text.Slice(from, to); rest != ""; {
		next := l.firstPiece(rest)
		next.start, next.x = from, x
		l.pieces = append(l.pieces, next)
		from, x, rest = next.end(), x+next.width, rest[len(next.text):]
	}
}

func (l *lineLayout) long() bool { return l.end-l.start > longLine }

func (l *lineLayout) clipped() bool { return l.long() && l.from == l.start && l.to == l.end }

// holds tells whether the caret shows in this row when it is at an offset.
func (l *lineLayout) holds(offset int) bool {
	return l.from <= offset && (offset < l.to || offset == l.end && l.to == l.end)
}

func (l *lineLayout) firstPiece(text string) piece {
	cluster, columns := buffer.FirstCluster(text)
	kind, size := kindOf(cluster, columns), len(cluster)
	for kind == cells || kind == joined || kind == leftward {
		gap := 0
		if kind == leftward && size < len(text) && text[size] == ' ' {
			gap = 1
		}
		next, width := buffer.FirstCluster(text[size+gap:])
		if next == "" || kindOf(next, width) != kind {
			break
		}
		size, columns = size+gap+len(next), columns+gap+width
	}
	p := piece{kind: kind, text: text[:size], width: columns * l.cell}
	// A long line keeps to the grid, since its start is not laid out.
	if (kind == joined || kind == leftward) && !l.long() {
		p.width = round(typeset.Width(p.text, l.font))
	}
	return p
}

func kindOf(cluster string, columns int) pieceKind {
	first, size := utf8.DecodeRuneInString(cluster)
	alone := size == len(cluster)
	switch {
	case first == '\t':
		return tab
	case alone && first >= ' ' && first <= '~':
		return cells
	case unicode.In(first, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp):
		return invisible
	case readsLeftward(first):
		return leftward
	case first >= 0x0900 && first < 0x1100, first >= 0x1780 && first < 0x1800: // India and South-East Asia
		return joined
	case alone && columns == 1 && first < 0x0530: // Latin, Greek and Cyrillic
		return cells
	}
	return fitted
}

func readsLeftward(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// within returns the x of an offset in a piece.
func (l *lineLayout) within(p piece, offset int) int {
	before := p.text[:min(max(offset-p.start, 0), len(p.text))]
	passed := p.width
	switch {
	case before == "":
		passed = 0
	case before == p.text:
	case p.kind == cells:
		passed = utf8.RuneCountInString(before) * l.cell
	default:
		passed = min(p.width, round(float32(p.width)*typeset.Width(before, l.font)/max(1, typeset.Width(p.text, l.font))))
	}
	if p.kind == leftward {
		return p.x + p.width - passed
	}
	return p.x + passed
}

// x returns where the caret stands at an offset.
func (l *lineLayout) x(offset int) int {
	for _, p := range l.pieces {
		if offset < p.end() {
			return l.within(p, offset)
		}
	}
	return l.right()
}

// right is where the last piece ends.
func (l *lineLayout) right() int {
	if len(l.pieces) == 0 {
		return l.hang
	}
	last := l.pieces[len(l.pieces)-1]
	return last.x + last.width
}

// offsetAt returns the place for the caret that is nearest to x.
func (l *lineLayout) offsetAt(x int) int {
	for _, p := range l.pieces {
		if x < p.x+p.width {
			return l.nearestIn(p, x)
		}
	}
	return l.to
}

// nearestIn bisects, since each look at a joining script shapes the text anew.
func (l *lineLayout) nearestIn(p piece, x int) int {
	stops := []int{p.start}
	for rest := p.text; rest != ""; {
		cluster, _ := buffer.FirstCluster(rest)
		rest = rest[len(cluster):]
		stops = append(stops, p.end()-len(rest))
	}
	if p.kind == leftward {
		slices.Reverse(stops)
	}
	return stops[sort.Search(len(stops)-1, func(i int) bool { return 2*x < l.within(p, stops[i])+l.within(p, stops[i+1]) })]
}

// spans yields the stretches of x that the text from start to end covers.
func (l *lineLayout) spans(start, end int, yield func(left, right int)) {
	for _, p := range l.pieces {
		if start < p.end() && end > p.start {
			a, b := l.within(p, start), l.within(p, end)
			yield(min(a, b), max(a, b))
		}
	}
}
