package buffer

import (
	"werkbaum/internal/linediff"
	"werkbaum/internal/plain"
)

// Diff returns edits that turn before into after: those of the line diff, less
// what the old and the new lines share.
func Diff(before, after string) (edits []plain.Edit) {
	for _, hunk := range linediff.Edits(before, after) {
		edits = appendHunk(edits, hunk.Start, before[hunk.Start:hunk.End], hunk.Text)
	}
	return edits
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
	head := runeStart(before, linediff.CommonPrefix(before, after))
	before, after = before[head:], after[head:]
	tail := linediff.CommonSuffix(before, after)
	for tail > 0 && runeStart(before, len(before)-tail) != len(before)-tail {
		tail--
	}
	start := offset + head
	return append(edits, plain.Edit{Start: start, End: start + len(before) - tail, Text: after[:len(after)-tail]})
}
