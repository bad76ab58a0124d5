package editor

import (
	"slices"

	"werkbaum/internal/buffer"
)

// MarkArrived tints some lines, counted from 1, in place of those that it tinted before.
func (e *Editor) MarkArrived(lines []int) {
	e.arrived = e.arrived[:0]
	for _, line := range lines {
		e.arrived = append(e.arrived, e.area.text().LineStart(line-1))
	}
	slices.Sort(e.arrived)
	e.area.raster.Refresh()
}

// Arrived returns the tinted lines, which move along with the text.
func (e *Editor) Arrived() (lines []int) {
	for _, start := range e.arrived {
		lines = append(lines, e.area.text().LineAt(start)+1)
	}
	return lines
}

// followArrived gives up on a change in many places, after which the marks mean little.
func (e *Editor) followArrived(change buffer.Change) {
	const few = 8
	if len(change.Edits) > few {
		e.arrived = nil
	}
	for i, start := range e.arrived {
		moved := change.Before.KeepPlace(buffer.At(start), change.Edits).Caret
		e.arrived[i] = change.After.LineStart(change.After.LineAt(moved))
	}
}
