package outline

import (
	"iter"
	"strings"
	"unicode"

	"werkbaum/internal/notation"
)

// row is a physical line, without its line end.
type row struct {
	start, indentEnd, end int
}

func (r row) blank() bool { return r.indentEnd == r.end }

func (r row) indentation(text string) string { return text[r.start:r.indentEnd] }

func readRow(text string, start int) (r row, next int) {
	end, next := notation.LineEnd(text, start)
	return row{start, skipSpace(text[:end], start), end}, next
}

func rowAt(text string, offset int) row {
	r, _ := readRow(text, notation.LineStart(text, offset))
	return r
}

// rows yields the physical lines from the one that holds from to the one that holds to.
func rows(text string, from, to int) iter.Seq[row] {
	return func(yield func(row) bool) {
		for start := notation.LineStart(text, from); ; {
			r, next := readRow(text, start)
			if !yield(r) || next > to || next == r.end {
				return
			}
			start = next
		}
	}
}

// selectedRows leaves out a last line of which nothing is selected.
func selectedRows(text string, selection Selection) iter.Seq[row] {
	end := selection.end()
	if end > selection.start() && notation.LineStart(text, end) == end {
		end--
	}
	return rows(text, selection.start(), end)
}

func skipSpace(s string, at int) int {
	for at < len(s) && s[at] == ' ' {
		at++
	}
	return len(s) - len(strings.TrimLeftFunc(s[at:], unicode.IsSpace))
}

// lineEnding is the line end that the text uses at the offset.
func lineEnding(text string, offset int) string {
	if end, next := notation.LineEnd(text, offset); end < next {
		return text[end:next]
	}
	if ending := endingBefore(text, notation.LineStart(text, offset)); ending != "" {
		return ending
	}
	return "\n"
}

// endingBefore is the line end above the line at start; empty for the first line.
func endingBefore(text string, start int) string {
	for _, ending := range [...]string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(text[:start], ending) {
			return ending
		}
	}
	return ""
}

// inDescriptions reports whether the offset is below the separator.
func inDescriptions(text string, offset int) bool {
	start := notation.LineStart(text, offset)
	return notation.TreeEnd(text[:start]) < start
}

// nodeAt finds the node whose line, continuation or `"` line holds the offset.
func nodeAt(text string, offset int) (notation.Line, error) {
	line, err := itemAt(text, offset)
	if err == nil && !line.IsNode() {
		err = ErrNoNode
	}
	return line, err
}

// itemAt is nodeAt, but also takes an item that has no label yet.
func itemAt(text string, offset int) (notation.Line, error) {
	line := notation.LineAt(text, offset)
	if line.Kind == notation.LineQuote {
		line, _ = nodeAbove(line)
	}
	if line.Kind != notation.LineItem || inDescriptions(text, offset) {
		return notation.Line{}, ErrNoNode
	}
	return line, nil
}

// nodeOnLine is nodeAt for a 1-based line.
func nodeOnLine(text string, line int) (notation.Line, error) {
	offset := 0
	for ; line > 1 && offset < len(text); line-- {
		_, offset = notation.LineEnd(text, offset)
	}
	if line != 1 || offset == len(text) {
		return notation.Line{}, ErrNoNode
	}
	return nodeAt(text, offset)
}
