package outline

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// ToggleComment turns the selected lines into comments, or back if they all are.
// A setting is no comment: without its "%%" it would be a node.
func ToggleComment(text string, selection Selection) Change {
	var commenting, uncommenting []plain.Edit
	for r := range selectedRows(text, selection) {
		if r.blank() && selection.Anchor != selection.Caret {
			continue
		}
		commenting = append(commenting, insertion(r.indentEnd, notation.CommentMark+" "))
		line := text[r.indentEnd:r.end]
		if rest, ok := strings.CutPrefix(line, notation.CommentMark); ok && !strings.HasPrefix(line, notation.SettingMark) {
			uncommenting = append(uncommenting, plain.Edit{Start: r.indentEnd, End: r.end - len(strings.TrimPrefix(rest, " "))})
		}
	}
	if len(uncommenting) == len(commenting) {
		return carryingRows(text, selection, uncommenting)
	}
	return carryingRows(text, selection, commenting)
}
