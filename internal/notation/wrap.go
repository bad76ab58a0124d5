package notation

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// LabelColumns is the width beyond which a label is wrapped.
const LabelColumns = 32

// WrapLabel breaks a node's label into lines of about equal width. It breaks
// between words, and inside one only if that is wider than a line and Unicode
// allows a break there. The lines are substrings of the label.
func WrapLabel(label string) []string {
	total := columns(label)
	if total <= LabelColumns {
		return []string{label}
	}
	count := (total + LabelColumns - 1) / LabelColumns
	target := (total + count - 1) / count
	lines := make([]string, 0, count+1)
	start, end, width := 0, 0, 0
	for piece, pieceWidth := range pieces(label) {
		gap := piece.start - end
		reach := width + gap + pieceWidth
		// A tie breaks early only at a space, which the break swallows. Inside a
		// word it would leave a character over for a line of its own.
		overshoots := reach > target && reach-target+gap > target-width
		if width > 0 && (reach > LabelColumns || overshoots) {
			lines = append(lines, label[start:end])
			start, reach = piece.start, pieceWidth
		}
		end, width = piece.end, reach
	}
	return append(lines, label[start:end])
}

// pieces yields the parts of a label that are never split, with their widths.
func pieces(label string) iter.Seq2[span, int] {
	return func(yield func(span, int) bool) {
		at := 0
		for word := range strings.SplitSeq(label, " ") {
			width := columns(word)
			splits := width > LabelColumns
			for state := -1; word != ""; {
				piece := word
				if splits {
					piece, _, _, state = uniseg.FirstLineSegmentInString(word, state)
					width = columns(piece)
				}
				if !yield(span{at, at + len(piece)}, width) {
					return
				}
				at, word = at+len(piece), word[len(piece):]
			}
			at++
		}
	}
}

// columns is the display width of s.
func columns(s string) int {
	for _, r := range s {
		// Below the combining marks, every character is one column.
		if r >= '\u0300' {
			return uniseg.StringWidth(s)
		}
	}
	return utf8.RuneCountInString(s)
}
