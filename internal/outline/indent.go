package outline

import (
	"strings"
	"unicode/utf8"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Indent makes the caret's node, with its subtree, the last child of the
// sibling above it. If several lines are selected, or the caret is on no item,
// it indents those lines by a level.
func Indent(text string, selection Selection) (Change, error) {
	item, ok := soleItem(text, selection)
	if !ok {
		return indentRows(text, selection), nil
	}
	sibling, ok := previousSibling(item)
	if !ok {
		return Change{}, ErrNoSibling
	}
	to := landing{parent: sibling, indentation: childIndentation(text, sibling), sign: groupSign(childrenOf(sibling))}
	return carrying(selection, shifted(text, item, to).edits), nil
}

// Outdent makes the caret's node, with its subtree, the sibling after its parent.
// The siblings below it stay with that parent. If several lines are selected, or
// the caret is on no item, it takes a level off those lines.
func Outdent(text string, selection Selection) (Change, error) {
	var change Change
	switch item, ok := soleItem(text, selection); {
	case !ok:
		change = outdentRows(text, selection)
	case item.Indent > 0:
		change = outdentItem(text, item, selection)
	}
	if change.Edits == nil {
		return Change{}, ErrTopLevel
	}
	return change, nil
}

func outdentItem(text string, item notation.Line, selection Selection) Change {
	parent, ok := parentOf(item)
	if !ok {
		return carrying(selection, shifted(text, item, landing{}).edits)
	}
	to := newLanding(text, parent, After)
	moved := shifted(text, item, to)
	if !isFollowedIn(parent, moved.last) {
		return carrying(selection, moved.edits)
	}
	return moved.land(text, to, selection)
}

// soleItem is the item that the whole selection is in.
func soleItem(text string, selection Selection) (notation.Line, bool) {
	line := notation.LineAt(text, selection.start())
	return line, line.Kind == notation.LineItem && selection.end() <= line.End && !inDescriptions(text, line.Start)
}

// shifted fits an item for another level. If it has a sign, that becomes the new
// group's, unless it would lose it or be misread.
func shifted(text string, item notation.Line, to landing) *cargo {
	moved := &cargo{subtree: subtree{root: item, last: item}}
	if item.IsNode() { // without a label it has no children yet
		moved.subtree = subtreeOf(item)
	}
	var resigning []plain.Edit
	if item.Head().Sign != notation.SignNone && to.sign != notation.SignNone {
		resigning, _ = to.resign(item)
	}
	moved.fit(text, to.indentation, resigning)
	return moved
}

// reindent gives the root a new indentation, and shifts the other lines with it.
func (s *subtree) reindent(text, to string) (edits []plain.Edit) {
	from := s.root.Indentation()
	if from == to {
		return nil
	}
	shift := notation.Trim(from, plain.Edit{End: len(from), Text: to})
	for r := range rows(text, s.start(), s.end()) {
		switch own := r.indentation(text); {
		case r.blank():
		case strings.HasPrefix(own, from):
			edits = append(edits, plain.Edit{Start: r.start + shift.Start, End: r.start + shift.End, Text: shift.Text})
		case notation.IndentWidth(own) >= s.root.Indent:
			edits = append(edits, replaceColumns(text, r, s.root.Indent, to))
		}
	}
	return edits
}

// replaceColumns replaces at most the first columns of a row's indentation.
func replaceColumns(text string, r row, columns int, with string) plain.Edit {
	end := r.start
	for columns > 0 && end < r.indentEnd {
		_, size := utf8.DecodeRuneInString(text[end:])
		columns -= notation.IndentWidth(text[end : end+size])
		end += size
	}
	if columns < 0 { // the other half of a tab
		with += " "
	}
	return plain.Edit{Start: r.start, End: end, Text: with}
}

func indentRows(text string, selection Selection) Change {
	step := level(text, selection.start())
	var edits []plain.Edit
	for r := range selectedRows(text, selection) {
		if !r.blank() || selection.Anchor == selection.Caret {
			edits = append(edits, insertion(r.start, step))
		}
	}
	return carryingRows(text, selection, edits)
}

func outdentRows(text string, selection Selection) Change {
	width := outdentWidth(text, selection.start())
	var edits []plain.Edit
	for r := range selectedRows(text, selection) {
		if r.indentEnd > r.start && (!r.blank() || selection.Anchor == selection.Caret) {
			edits = append(edits, replaceColumns(text, r, width, ""))
		}
	}
	return carryingRows(text, selection, edits)
}

// carryingRows is carrying, but whole lines that are selected stay so.
func carryingRows(text string, selection Selection, edits []plain.Edit) Change {
	change := carrying(selection, edits)
	switch start := selection.start(); {
	case start == selection.end() || start != notation.LineStart(text, start):
	case start == selection.Anchor:
		change.Selection.Anchor = start
	default:
		change.Selection.Caret = start
	}
	return change
}
