package outline

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// ToggleComment turns the selected lines into comments, or back if they all are.
func ToggleComment(text string, selection Selection) Change {
	var commenting, uncommenting []plain.Edit
	for r := range selectedRows(text, selection) {
		if r.blank() && selection.Anchor != selection.Caret {
			continue
		}
		commenting = append(commenting, insertion(r.indentEnd, notation.CommentMark+" "))
		if rest, ok := strings.CutPrefix(text[r.indentEnd:r.end], notation.CommentMark); ok {
			uncommenting = append(uncommenting, plain.Edit{Start: r.indentEnd, End: r.end - len(strings.TrimPrefix(rest, " "))})
		}
	}
	if len(uncommenting) == len(commenting) {
		return carryingRows(text, selection, uncommenting)
	}
	return carryingRows(text, selection, commenting)
}
