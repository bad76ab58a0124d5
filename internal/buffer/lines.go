package buffer

import "werkbaum/internal/plain"

// selectedLines returns the first and the last line that the selection
// touches. A selection that ends at the start of a line does not touch it.
func (b *Buffer) selectedLines() (first, last int) {
	start, end := b.selection.Range()
	return b.text.LineAt(start), b.text.LineAt(max(start, end-1))
}

// DuplicateLines copies the selected lines to below them, and selects in the copy.
func (b *Buffer) DuplicateLines() error {
	if b.Adrift() {
		return nil
	}
	first, last := b.selectedLines()
	start := b.text.LineStart(first)
	copied := b.text.Slice(start, b.text.LineEnd(last)) + b.lineBreak
	moved := Selection{b.selection.Anchor + len(copied), b.selection.Caret + len(copied)}
	return b.Apply([]plain.Edit{{Start: start, End: start, Text: copied}}, moved)
}

// DeleteLines removes the selected lines. The caret keeps its column.
func (b *Buffer) DeleteLines() error {
	if b.Adrift() {
		return nil
	}
	first, last := b.selectedLines()
	column := b.text.Column(b.selection.Caret)
	removal := plain.Edit{Start: b.text.LineStart(first), End: b.text.LineStart(last + 1)}
	caret, _ := b.text.AtColumn(last+1, column)
	caret += removal.Growth()
	if last == b.text.LineCount()-1 && first > 0 { // it has no line end of its own to go with it
		removal.Start = b.text.LineEnd(first - 1)
		caret, _ = b.text.AtColumn(first-1, column)
	}
	return b.Apply([]plain.Edit{removal}, At(caret))
}
