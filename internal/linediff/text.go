package linediff

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Split cuts a text into lines that keep their LF, CRLF or CR.
func Split(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for at := 0; at < len(text); {
		_, next := notation.LineEnd(text, at)
		lines, at = append(lines, text[at:next]), next
	}
	return lines
}

// Edits turns before into after by replacing whole lines.
func Edits(before, after string) []plain.Edit {
	if before == after {
		return nil
	}
	// Most changes are small, and the lines around them need not be split.
	same := strings.LastIndexByte(before[:CommonPrefix(before, after)], '\n') + 1
	tail := before[len(before)-CommonSuffix(before[same:], after[same:]):]
	if first := strings.IndexByte(tail, '\n'); first >= 0 {
		tail = tail[first+1:]
	} else {
		tail = ""
	}
	a, b := Split(before[same:len(before)-len(tail)]), Split(after[same:len(after)-len(tail)])
	var edits []plain.Edit
	line, offset := 0, same
	offsetOf := func(target int) int {
		for ; line < target; line++ {
			offset += len(a[line])
		}
		return offset
	}
	for _, hunk := range Hunks(a, b) {
		start := offsetOf(hunk.AStart)
		edits = append(edits, plain.Edit{Start: start, End: offsetOf(hunk.AEnd), Text: strings.Join(b[hunk.BStart:hunk.BEnd], "")})
	}
	return edits
}

// stride is how many bytes are compared at once, which is far quicker than singly.
const stride = 256

// CommonPrefix is the number of bytes that both texts start with.
func CommonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+stride <= limit && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// CommonSuffix is the number of bytes that both texts end with.
func CommonSuffix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+stride <= limit && a[len(a)-n-stride:len(a)-n] == b[len(b)-n-stride:len(b)-n] {
		n += stride
	}
	for n < limit && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
