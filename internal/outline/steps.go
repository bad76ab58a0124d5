package outline

import (
	"errors"
	"slices"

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

// NextStatus steps through none, idea, planned, in progress and done, and stops
// at the ends. A rarer status steps to its neighbour among those, and what was
// discarded becomes an idea again.
func NextStatus(status notation.Status, direction Direction) notation.Status {
	if status == notation.StatusDiscarded {
		return notation.StatusIdea
	}
	usual := []notation.Status{notation.StatusNone, notation.StatusIdea, notation.StatusPlanned, notation.StatusInProgress, notation.StatusDone}
	if direction == Backward {
		slices.Reverse(usual)
	}
	for _, next := range usual {
		if (int(next)-int(status))*int(direction) > 0 {
			return next
		}
	}
	return status
}

// NextSize steps from none to XXL, and round again.
func NextSize(size notation.Size, direction Direction) notation.Size {
	const count = int(notation.SizeXXL) + 1
	return notation.Size((int(size) + int(direction) + count) % count)
}

// Tick returns what the key for done makes of each of these statuses: done, or
// planned again if all are finished already. What is in production stays there.
func Tick(statuses []notation.Status) func(notation.Status) notation.Status {
	to := notation.StatusPlanned
	if slices.ContainsFunc(statuses, func(s notation.Status) bool { return s != notation.StatusDone && s != notation.StatusProduction }) {
		to = notation.StatusDone
	}
	return func(status notation.Status) notation.Status {
		if status == notation.StatusProduction {
			return status
		}
		return to
	}
}

// StepStatus gives each selected item its NextStatus.
func StepStatus(text string, selection Selection, direction Direction) (Change, error) {
	return editEach(selection, selectedItems(text, selection), func(item *notation.Line) ([]plain.Edit, error) {
		return setStatus(item, NextStatus(item.Head().Status, direction))
	})
}

// ToggleDone ticks the selected items as Tick says.
func ToggleDone(text string, selection Selection) (Change, error) {
	items := selectedItems(text, selection)
	var statuses []notation.Status
	for _, item := range items {
		statuses = append(statuses, item.Head().Status)
	}
	tick := Tick(statuses)
	return editEach(selection, items, func(item *notation.Line) ([]plain.Edit, error) { return setStatus(item, tick(item.Head().Status)) })
}

// setStatus keeps the status of a line that would be misread without a box.
func setStatus(item *notation.Line, status notation.Status) ([]plain.Edit, error) {
	if status == item.Head().Status {
		return nil, nil
	}
	edits, err := item.SetStatus(status)
	if errors.Is(err, ErrMisread) && status == notation.StatusNone {
		return nil, nil
	}
	return edits, err
}

// StepSize gives each selected node its NextSize.
func StepSize(text string, selection Selection, direction Direction) (Change, error) {
	nodes := slices.DeleteFunc(selectedItems(text, selection), func(item notation.Line) bool { return !item.IsNode() })
	change, err := editEach(selection, nodes, func(node *notation.Line) ([]plain.Edit, error) {
		size := NextSize(node.Node().Size, direction)
		edits, err := node.SetSize(size)
		if errors.Is(err, ErrMisread) && size == notation.SizeNone { // the label holds something like a size
			return node.SetSize(NextSize(size, direction))
		}
		return edits, err
	})
	if len(change.Edits) > 0 && selection == At(change.Edits[0].Start) {
		change.Selection = selection // so that typing goes on in the label, before a new size
	}
	return change, err
}

func editEach(selection Selection, items []notation.Line, edit func(*notation.Line) ([]plain.Edit, error)) (Change, error) {
	if len(items) == 0 {
		return Change{}, ErrNoNode
	}
	var all []plain.Edit
	for i := range items {
		edits, err := edit(&items[i])
		if err != nil {
			return Change{}, err
		}
		all = append(all, edits...)
	}
	return carrying(selection, all), nil
}

// selectedItems returns the items of which a line is selected, or else the caret's.
func selectedItems(text string, selection Selection) (items []notation.Line) {
	if inDescriptions(text, selection.start()) {
		return nil
	}
	if first, err := itemAt(text, selection.start()); err == nil {
		items = append(items, first)
	}
	line := notation.LineAt(text, selection.start())
	for line.Kind != notation.LineSeparator && line.Next < selection.end() && line.Advance() {
		if line.Kind == notation.LineItem {
			items = append(items, notation.LineAt(text, line.Start))
		}
	}
	return items
}
