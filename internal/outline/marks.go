package outline

import (
	"errors"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Direction is the way in which a status or size is stepped.
type Direction int

// The directions.
const (
	Forward  Direction = 1
	Backward Direction = -1
)

// StepStatus gives the caret's item the next status, in the order of the
// constants in package notation: from none to discarded, and round again.
func StepStatus(text string, selection Selection, direction Direction) (Change, error) {
	item, err := itemAt(text, selection.Caret)
	if err != nil {
		return Change{}, err
	}
	return step(selection, item.Head().Status, notation.StatusDiscarded, direction, item.SetStatus)
}

// StepSize gives the caret's node the next size: from none to XXL, and round again.
func StepSize(text string, selection Selection, direction Direction) (Change, error) {
	node, err := nodeAt(text, selection.Caret)
	if err != nil {
		return Change{}, err
	}
	change, err := step(selection, node.Node().Size, notation.SizeXXL, direction, node.SetSize)
	if err == nil && selection == At(change.Edits[0].Start) {
		change.Selection = selection // so that typing goes on in the label, before a new size
	}
	return change, err
}

// step passes over "none" on a line that would be misread without the mark.
func step[Mark ~uint8](selection Selection, mark, last Mark, direction Direction, set func(Mark) ([]plain.Edit, error)) (Change, error) {
	count := int(last) + 1
	next := func(mark Mark) Mark { return Mark((int(mark) + int(direction) + count) % count) }
	edits, err := set(next(mark))
	if errors.Is(err, ErrMisread) && next(mark) == 0 {
		edits, err = set(next(0))
	}
	if err != nil {
		return Change{}, err
	}
	return carrying(selection, edits), nil
}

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
