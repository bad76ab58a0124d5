package buffer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Motion tells where the caret goes from an offset. The methods of Snapshot
// with this shape are motions: (*Snapshot).NextWord, for one.
type Motion func(s *Snapshot, offset int) int

// maxRun bounds the bytes that a word move passes, for lines that are one word.
const maxRun = 4096

// Move moves the caret; with extend, the selection's anchor stays.
func (b *Buffer) Move(motion Motion, extend bool) {
	b.MoveTo(motion(b.text, b.selection.Caret), extend)
}

// MoveTo puts the caret at offset; with extend, the selection's anchor stays.
func (b *Buffer) MoveTo(offset int, extend bool) {
	if extend {
		b.Select(Selection{b.selection.Anchor, offset})
	} else {
		b.Select(At(offset))
	}
}

// MoveVertically moves the caret to the offset that find gives for a distance
// from the left edge. That is x at first, and stays the same through a series of
// such moves, so that the caret keeps its column across shorter lines.
func (b *Buffer) MoveVertically(x int, extend bool, find func(x int) (offset int)) {
	if b.goal != noGoal {
		x = b.goal
	}
	b.MoveTo(find(x), extend)
	b.goal = x
}

// NextChar returns the offset behind the character or line end at offset.
func (s *Snapshot) NextChar(offset int) int { return offset + len(s.charAt(offset)) }

// PrevChar returns the start of the character or line end before offset.
func (s *Snapshot) PrevChar(offset int) int {
	if offset <= 0 {
		return 0
	}
	start := s.snap(offset - 3*maxCluster)
	return start + clusterStart(s.Slice(start, offset), offset-start-1)
}

func (s *Snapshot) charAt(offset int) string {
	cluster, _ := FirstCluster(s.Slice(offset, s.clamp(offset+maxCluster+utf8.UTFMax)))
	return cluster
}

// NextWord returns the end of the word or run of signs at or after offset. It
// stops at the end of a line.
func (s *Snapshot) NextWord(offset int) int {
	if s.classAt(offset) == lineEnd {
		return s.NextChar(offset)
	}
	offset = s.runEnd(offset, blank)
	return s.runEnd(offset, s.classAt(offset))
}

// PrevWord returns the start of the word or run of signs before offset. It
// stops at the start of a line.
func (s *Snapshot) PrevWord(offset int) int {
	if s.classAt(s.PrevChar(offset)) == lineEnd {
		return s.PrevChar(offset)
	}
	offset = s.runStart(offset, blank)
	return s.runStart(offset, s.classAt(s.PrevChar(offset)))
}

// Home returns the end of the indentation, or from there the line's start.
func (s *Snapshot) Home(offset int) int {
	start := s.LineStart(s.LineAt(offset))
	if text := s.runEnd(start, blank); text != offset {
		return text
	}
	return start
}

// End returns the end of the line.
func (s *Snapshot) End(offset int) int { return s.LineEnd(s.LineAt(offset)) }

// WordAround selects the word, run of signs or run of spaces at offset; at the
// end of a line, the one before it.
func (s *Snapshot) WordAround(offset int) Selection {
	class := s.classAt(offset)
	if class == lineEnd {
		class = s.classAt(s.PrevChar(offset))
	}
	return Selection{s.runStart(offset, class), s.runEnd(offset, class)}
}

// LineAround selects the line at offset with its end.
func (s *Snapshot) LineAround(offset int) Selection {
	line := s.LineAt(offset)
	return Selection{s.LineStart(line), s.LineStart(line + 1)}
}

type charClass int

const (
	lineEnd charClass = iota // the end of the text too
	blank
	letter
	sign
)

func (s *Snapshot) classAt(offset int) charClass {
	char := s.charAt(offset)
	first, _ := utf8.DecodeRuneInString(char)
	switch {
	case char == "" || isBreak(char[0]):
		return lineEnd
	case unicode.IsSpace(first):
		return blank
	case unicode.In(first, unicode.L, unicode.N, unicode.M) || strings.HasPrefix(char, "_"):
		return letter
	}
	return sign
}

func (s *Snapshot) runEnd(offset int, class charClass) int {
	for limit := offset + maxRun; class != lineEnd && offset < limit && s.classAt(offset) == class; {
		offset = s.NextChar(offset)
	}
	return offset
}

func (s *Snapshot) runStart(offset int, class charClass) int {
	for limit := max(offset-maxRun, 0); class != lineEnd && offset > limit; {
		previous := s.PrevChar(offset)
		if s.classAt(previous) != class {
			break
		}
		offset = previous
	}
	return offset
}
