package editor

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
)

const (
	// longLine is how many bytes of a line are highlighted and laid out as a
	// whole. Of a longer one, only the columns in view are looked at.
	longLine = 4096
	// stateStride is the number of lines between remembered states.
	stateStride = 64
)

// states knows how each line of a text starts out: in the tree, in a
// continuation or among the descriptions. It does not wait for the parser, so
// the colours are right in the very frame that shows a key.
type states struct {
	known []notation.State // of every stateStride-th line
}

// forget drops what an edit in that line may have changed.
func (s *states) forget(line int) { s.known = s.known[:min(len(s.known), line/stateStride+1)] }

func (s *states) at(text *buffer.Snapshot, line int) notation.State {
	if len(s.known) == 0 {
		s.known = append(s.known, notation.State{})
	}
	block := line / stateStride
	for n := len(s.known); n <= block; n++ {
		s.known = append(s.known, carry(s.known[n-1], text, (n-1)*stateStride, n*stateStride))
	}
	return carry(s.known[block], text, block*stateStride, line)
}

// carry takes the state of one line down to a later one.
func carry(state notation.State, text *buffer.Snapshot, from, to int) notation.State {
	start, end := text.LineStart(from), text.LineStart(to)
	if end-start > stateStride*longLine {
		for line := from; line < to; line++ {
			state = state.Next(lineHead(text, text.LineStart(line), text.LineEnd(line)))
		}
		return state
	}
	for rest := text.Slice(start, end); rest != "" && !state.InDescriptions(); {
		end, next := notation.LineEnd(rest, 0)
		state, rest = state.Next(rest[:end]), rest[next:]
	}
	return state
}

// lineHead returns a line, or the start of a long one.
func lineHead(text *buffer.Snapshot, start, end int) string {
	return text.Slice(start, min(end, start+longLine))
}
