package notation

import "strings"

// This file holds the rules that look at one physical line: where it ends, its
// comment, and whether it is the separator or continues on the next.

const (
	byteOrderMark = "\ufeff"
	// CommentMark starts a comment, which runs to the end of its line.
	CommentMark = "%%"
	// QuoteMark starts a line that describes the node above it.
	QuoteMark = `"`
	// ContinuationMark continues a line on the next if it stands free at its end.
	ContinuationMark = `\`
)

// LineStart finds the start of the physical line that holds the offset. The
// first line starts after the byte order mark, if the text has one.
func LineStart(text string, offset int) int {
	if offset > 0 && offset < len(text) && text[offset-1] == '\r' && text[offset] == '\n' {
		offset--
	}
	for offset > 0 && text[offset-1] != '\n' && text[offset-1] != '\r' {
		offset--
	}
	if offset == 0 && strings.HasPrefix(text, byteOrderMark) {
		return len(byteOrderMark)
	}
	return offset
}

// LineEnd finds the next LF, CRLF or CR from the offset on, and the start of
// the line after it. Both are len(text) if there is none.
func LineEnd(text string, offset int) (end, next int) {
	// Searching in windows keeps a text linear that has only one of the two.
	const window = 256
	for ; offset < len(text); offset += window {
		part := text[offset:min(offset+window, len(text))]
		found := strings.IndexByte(part, '\n')
		if found >= 0 {
			part = part[:found]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			found = cr
		}
		if found < 0 {
			continue
		}
		end = offset + found
		if text[end] == '\r' && strings.HasPrefix(text[end+1:], "\n") {
			return end, end + 2
		}
		return end, end + 1
	}
	return len(text), len(text)
}

// lineAbove finds the physical line before the one at start, without its line end.
func lineAbove(text string, start int) (from, to int, ok bool) {
	if start == 0 || text[start-1] != '\n' && text[start-1] != '\r' {
		return 0, 0, false
	}
	to = start - 1
	if strings.HasSuffix(text[:start], "\r\n") {
		to--
	}
	return LineStart(text, to), to, true
}

func withoutComment(line string) string {
	if i := strings.IndexByte(line, CommentMark[0]); i >= 0 {
		if j := strings.Index(line[i:], CommentMark); j >= 0 {
			return line[:i+j]
		}
	}
	return line
}

// cutContinuation takes the closing backslash off a line without its comment.
func cutContinuation(code string) (before string, continues bool) {
	if before, found := strings.CutSuffix(trimSpaceRight(code), ContinuationMark); found && endsFree(before) {
		return before, true
	}
	return code, false
}

// isSeparator takes a line without its indentation and comment.
func isSeparator(code string) bool {
	return strings.HasPrefix(code, "---") && strings.TrimLeft(trimSpaceRight(code), "-") == ""
}

// isQuote takes a line without its indentation and comment.
func isQuote(code string) bool {
	return strings.HasPrefix(code, QuoteMark) && (len(code) == 1 || spaceAt(code, 1) > 0)
}

// isContinuation reports whether the line above the one at start continues on it.
func isContinuation(text string, start int) bool {
	from, to, ok := lineAbove(text, start)
	if !ok {
		return false
	}
	_, continues := cutContinuation(withoutComment(text[from:to]))
	return continues
}

// TreeEnd finds the start of the "---" line that ends the tree; len(text) if
// there is none. It is much quicker than a parse.
func TreeEnd(text string) int {
	for from := 0; ; {
		found := strings.Index(text[from:], "---")
		if found < 0 {
			return len(text)
		}
		start := LineStart(text, from+found)
		end, next := LineEnd(text, from+found)
		code := withoutComment(text[start:end])
		if isSeparator(code[skipSpace(code, 0):]) && !isContinuation(text, start) {
			return start
		}
		from = next
	}
}
