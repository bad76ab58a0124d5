package notation

import (
	"slices"
	"unicode/utf8"
)

// Positions turns offsets into lines and columns, and back. Both count from 0.
// It remembers its last answer, so it serves one goroutine.
type Positions struct {
	text   string
	starts []int
	width  func(rune) int

	// Counting on from here keeps many questions about one long line linear.
	lastOffset, lastColumn int
}

// NewPositions counts columns in the unit that width measures, such as
// utf16.RuneLen. With nil they are characters.
func NewPositions(text string, width func(rune) int) *Positions {
	if width == nil {
		width = func(rune) int { return 1 }
	}
	p := &Positions{text: text, starts: []int{0}, width: width}
	for end, next := LineEnd(text, 0); end < next; end, next = LineEnd(text, next) {
		p.starts = append(p.starts, next)
	}
	return p
}

// Lines is the number of lines, with the empty one after a last line end.
func (p *Positions) Lines() int { return len(p.starts) }

// At is the place of an offset.
func (p *Positions) At(offset int) (line, column int) {
	after, _ := slices.BinarySearch(p.starts, offset+1)
	if start := p.starts[after-1]; p.lastOffset < start || p.lastOffset > offset {
		p.lastOffset, p.lastColumn = start, 0
	}
	for _, r := range p.text[p.lastOffset:offset] {
		p.lastColumn += p.width(r)
	}
	p.lastOffset = offset
	return after - 1, p.lastColumn
}

// Offset is the offset of a place. One past the end of its line, or of the text, means that end.
func (p *Positions) Offset(line, column int) int {
	if line >= len(p.starts) {
		return len(p.text)
	}
	at := p.starts[max(line, 0)]
	for end, _ := LineEnd(p.text, at); at < end; {
		r, size := utf8.DecodeRuneInString(p.text[at:])
		if column -= p.width(r); column < 0 {
			break
		}
		at += size
	}
	return at
}
