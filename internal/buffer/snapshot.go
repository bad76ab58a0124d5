package buffer

import (
	"sync"

	"werkbaum/internal/plain"
)

// Snapshot is the text at one moment. It never changes, costs nothing to take,
// and may be used from any goroutine. Offsets count bytes; lines count from 0.
type Snapshot struct {
	root *node
	join sync.Once
	text string
}

// NewSnapshot returns a snapshot of a text that is in no buffer.
func NewSnapshot(text string) *Snapshot {
	s := &Snapshot{root: newRope(text)}
	s.join.Do(func() { s.text = text })
	return s
}

// String returns the whole text. It is put together once, for all callers.
func (s *Snapshot) String() string {
	s.join.Do(func() { s.text = s.root.slice(0, s.root.size) })
	return s.text
}

// Len is the length of the text in bytes.
func (s *Snapshot) Len() int { return s.root.size }

// Slice returns the text from start up to end.
func (s *Snapshot) Slice(start, end int) string { return s.root.slice(start, end) }

// LineCount counts the lines that a caret can be in, so also the empty one
// behind a final line end. It is at least 1.
func (s *Snapshot) LineCount() int { return s.root.breaks + 1 }

// LineAt returns the line that holds offset.
func (s *Snapshot) LineAt(offset int) int { return s.root.breaksBefore(s.clamp(offset)) }

// LineStart returns the offset of a line's first byte; past the last line, Len.
func (s *Snapshot) LineStart(line int) int {
	switch {
	case line <= 0:
		return 0
	case line > s.root.breaks:
		return s.Len()
	}
	return s.root.afterBreak(line)
}

// LineEnd returns the offset at which a line's LF, CRLF or CR starts.
func (s *Snapshot) LineEnd(line int) int {
	if line >= s.root.breaks {
		return s.Len()
	}
	return s.snap(s.LineStart(max(line, 0)+1) - 1)
}

// Line returns the text of a line without its end.
func (s *Snapshot) Line(line int) string { return s.Slice(s.LineStart(line), s.LineEnd(line)) }

func (s *Snapshot) clamp(offset int) int { return min(max(offset, 0), s.Len()) }

// snap moves an offset back out of a code point or a CRLF.
func (s *Snapshot) snap(offset int) int {
	offset = s.clamp(offset)
	leaf, start := s.root.leafAt(offset)
	within := runeStart(leaf.text, offset-start)
	if splitsCRLF(leaf.text, within) {
		within--
	}
	return start + within
}

// edited returns the text with the edits made.
func (s *Snapshot) edited(edits []plain.Edit) *Snapshot {
	if len(edits) > 1+s.Len()/leafBytes {
		return NewSnapshot(plain.Apply(s.String(), edits))
	}
	root := s.root
	for i := len(edits) - 1; i >= 0; i-- {
		root = root.replace(edits[i].Start, edits[i].End, edits[i].Text)
	}
	return &Snapshot{root: root}
}

// storedLines counts lines as plain.CountLines does.
func (s *Snapshot) storedLines() int {
	if s.LineStart(s.root.breaks) == s.Len() {
		return s.root.breaks
	}
	return s.root.breaks + 1
}
