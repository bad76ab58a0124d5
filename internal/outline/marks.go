package outline

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// SetStatus writes the status of the node at a line.
func SetStatus(text string, line int, status notation.Status) (Change, error) {
	return setMark(text, line, status, (*notation.Line).SetStatus)
}

// SetSize writes the size of the node at a line.
func SetSize(text string, line int, size notation.Size) (Change, error) {
	return setMark(text, line, size, (*notation.Line).SetSize)
}

func setMark[Mark any](text string, line int, mark Mark, set func(*notation.Line, Mark) ([]plain.Edit, error)) (Change, error) {
	node, err := nodeOnLine(text, line)
	if err != nil {
		return Change{}, err
	}
	edits, err := set(&node, mark)
	if err != nil {
		return Change{}, err
	}
	return carrying(At(node.Head().End), edits), nil
}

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
