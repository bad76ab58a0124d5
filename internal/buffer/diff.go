package buffer

import (
	"strings"

	"werkbaum/internal/plain"
)

// Diff returns edits that turn before into after. They are small where people
// would say that little changed, though not always the smallest: the time
// grows only linearly with the texts.
func Diff(before, after string) []plain.Edit { return appendDiff(nil, 0, before, after) }

// DiffLines is Diff with edits that replace whole lines.
func DiffLines(before, after string) []plain.Edit {
	var edits []plain.Edit
	for offset := 0; before != after; {
		same := strings.LastIndexAny(before[:commonPrefix(before, after)], "\r\n") + 1
		offset, before, after = offset+same, before[same:], after[same:]
		removed, added := nextAgreement(before, after)
		edits = append(edits, plain.Edit{Start: offset, End: offset + removed, Text: after[:added]})
		offset, before, after = offset+removed, before[removed:], after[added:]
	}
	return edits
}

// appendDiff appends the edits for a before that starts at offset.
func appendDiff(edits []plain.Edit, offset int, before, after string) []plain.Edit {
	for _, hunk := range DiffLines(before, after) {
		edits = appendHunk(edits, offset+hunk.Start, before[hunk.Start:hunk.End], hunk.Text)
	}
	return edits
}

// nextAgreement finds the nearest line that both texts have, and returns where
// it starts in each, or else their ends. It reads both at the same pace, so it
// reads little more than it skips.
func nextAgreement(a, b string) (inA, inB int) {
	texts := [2]string{a, b}
	seen := [2]map[string]int{{}, {}}
	var at [2]int
	for at[0] < len(a) || at[1] < len(b) {
		for side, text := range texts {
			line := firstLine(text[at[side]:])
			if there, ok := seen[1-side][line]; ok {
				at[1-side] = there
				return at[0], at[1]
			}
			if _, again := seen[side][line]; !again && strings.TrimSpace(line) != "" {
				seen[side][line] = at[side]
			}
			at[side] += len(line)
		}
	}
	return len(a), len(b)
}

// appendHunk appends the edits for a run of changed lines: one a line if their
// number stays, as when they were indented.
func appendHunk(edits []plain.Edit, offset int, before, after string) []plain.Edit {
	if countBreaks(before) == countBreaks(after) {
		for before != "" && after != "" {
			removed, added := firstLine(before), firstLine(after)
			edits = appendNarrowed(edits, offset, removed, added)
			offset, before, after = offset+len(removed), before[len(removed):], after[len(added):]
		}
	}
	return appendNarrowed(edits, offset, before, after)
}

// appendNarrowed appends one edit, less what its texts share at both ends.
func appendNarrowed(edits []plain.Edit, offset int, before, after string) []plain.Edit {
	if before == after {
		return edits
	}
	head := runeStart(before, commonPrefix(before, after))
	before, after = before[head:], after[head:]
	tail := commonSuffix(before, after)
	for tail > 0 && runeStart(before, len(before)-tail) != len(before)-tail {
		tail--
	}
	start := offset + head
	return append(edits, plain.Edit{Start: start, End: start + len(before) - tail, Text: after[:len(after)-tail]})
}

// stride is how many bytes are compared at once, which is far quicker than singly.
const stride = 256

func commonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+stride <= limit && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
