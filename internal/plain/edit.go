// Package plain holds what every part of the program agrees on about plain
// text: how bytes become text, how large it may be, and what an edit is.
package plain

import "strings"

// Edit replaces the bytes from Start up to End with Text.
//
// In a list of edits all offsets refer to the text before the first of them.
// The list is sorted by Start and no two edits overlap.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns text with the edits made.
func Apply(text string, edits []Edit) string {
	size := len(text)
	for _, edit := range edits {
		size += edit.Growth()
	}
	var result strings.Builder
	result.Grow(size)
	done := 0
	for _, edit := range edits {
		result.WriteString(text[done:edit.Start])
		result.WriteString(edit.Text)
		done = edit.End
	}
	result.WriteString(text[done:])
	return result.String()
}

// Growth is the number of bytes that the edit adds; negative if it removes some.
func (e Edit) Growth() int {
	return len(e.Text) - (e.End - e.Start)
}

// MapOffset tells where an offset lies after the edits. It moves behind an
// insertion at that very place, and to the start of a range replaced around it.
func MapOffset(offset int, edits []Edit) int {
	shift := 0
	for _, edit := range edits {
		if edit.End > offset {
			return min(offset, edit.Start) + shift
		}
		shift += edit.Growth()
	}
	return offset + shift
}
