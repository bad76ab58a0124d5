package outline

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Enter breaks the line in place of the selection. The new line continues the
// indentation and the sign, or the `"`, comment or description it is in. At the
// end of a parent it starts a first child, so that no node changes its parent. On
// an empty item it outdents, and on an empty last `"` line it starts an item.
func Enter(text string, selection Selection) Change {
	start := max(selection.start(), notation.LineStart(text, 0))
	end := max(selection.end(), start)
	e := enter{text: text, start: start, end: end, row: rowAt(text, start), ending: lineEnding(text, start)}
	e.rowEnd, _ = notation.LineEnd(text, end)
	e.rest = skipSpace(text[:e.rowEnd], end)
	state := notation.StateAt(text, start)
	e.tokens, e.after = state.Tokens(nil, text[e.row.start:start])
	if state.InDescriptions() {
		return e.inBlock()
	}
	e.line = notation.LineAt(text, start)
	return e.inTree()
}

// enter is what Enter knows about the place of the break.
type enter struct {
	text, ending string
	start, end   int // the selection
	rest, rowEnd int // the text after it, without leading white space
	row          row
	line         notation.Line
	tokens       []notation.Token // of the row, up to the selection
	after        notation.State   // that a line after those would have
}

// breakWith starts the new line with the prefix.
func (e *enter) breakWith(prefix string) Change {
	return typing(e.start, e.rest, e.ending+prefix)
}

// openAbove puts a line above the row, and leaves the caret where it is in its text.
func (e *enter) openAbove(line string) Change {
	edits := []plain.Edit{insertion(e.row.start, line+e.ending)}
	if e.start < e.end {
		edits = append(edits, plain.Edit{Start: e.start, End: e.end})
	}
	return Change{edits, At(e.start + len(line) + len(e.ending))}
}

func (e *enter) atEnd() bool { return e.rest == e.rowEnd }

func (e *enter) follows(kind notation.TokenKind) bool {
	return len(e.tokens) > 0 && e.tokens[len(e.tokens)-1].Kind == kind
}

func (e *enter) inBlock() Change {
	switch {
	case len(e.tokens) == 0:
		return e.openAbove("")
	case e.follows(notation.TokenComment) && !e.atEnd():
		return e.breakWith(e.row.indentation(e.text) + notation.CommentMark + " ")
	case e.tokens[0].Kind == notation.TokenBlockHead:
		return e.breakWith(level(e.text, 0))
	}
	return e.breakWith(e.row.indentation(e.text))
}

func (e *enter) inTree() Change {
	continued := e.row.start > e.line.Start
	switch {
	case e.isEmptyItem():
		return e.outdentEmptyItem()
	case len(e.tokens) == 0 && !continued:
		return e.openAbove("")
	case len(e.tokens) == 0 && !e.atEnd():
		return e.openAbove(e.row.indentation(e.text) + notation.ContinuationMark)
	case e.follows(notation.TokenComment) && !e.atEnd():
		return e.splitComment()
	case e.after.InDescriptions():
		return e.breakWith("")
	case e.after != notation.State{}:
		return e.breakWith(e.continuationIndentation())
	case e.line.Kind == notation.LineQuote:
		return e.inQuote()
	}
	return e.inItem()
}

func (e *enter) splitComment() Change {
	if e.line.End > e.rowEnd { // the new line must not end the continuation
		return e.breakWith(e.continuationIndentation() + notation.ContinuationMark + " " + notation.CommentMark + " ")
	}
	return e.breakWith(e.line.Indentation() + notation.CommentMark + " ")
}

func (e *enter) continuationIndentation() string {
	if e.row.start > e.line.Start {
		return e.row.indentation(e.text)
	}
	return e.line.Indentation() + level(e.text, e.start)
}

func (e *enter) inItem() Change {
	head := e.line.Head()
	prefix := itemStart(e.line.Indentation(), head.Sign)
	switch {
	case !e.atEnd() && e.start <= head.End && e.row.start == e.line.Start:
		return e.openAbove(prefix)
	case e.start == e.end && e.atEnd() && e.line.IsNode():
		// The node keeps its children and `"` lines: the new item would take them over.
		prefix = itemBelow(e.line)
		if last := lastQuote(e.line); last.Start > e.line.Start {
			return lineAfter(e.text, &last, prefix)
		}
	}
	return e.breakWith(prefix)
}

// lastQuote finds the last `"` line that follows before any other item, or the line itself.
func lastQuote(line notation.Line) notation.Line {
	last := line
	for line.Advance() && line.Kind != notation.LineItem && line.Kind != notation.LineSeparator {
		if line.Kind == notation.LineQuote {
			last = line
		}
	}
	return last
}

func (e *enter) inQuote() Change {
	isEmpty := strings.TrimSpace(e.text[e.line.Start:e.line.End]) == notation.QuoteMark
	if isEmpty && e.start == e.end && lastQuote(e.line).Start == e.line.Start {
		return typing(e.line.Start, e.line.End, e.itemAfterDescription())
	}
	return e.breakWith(e.line.Indentation() + notation.QuoteMark + " ")
}

func (e *enter) itemAfterDescription() string {
	node, ok := nodeAbove(e.line)
	if !ok {
		return ""
	}
	return itemBelow(node)
}

// itemBelow starts a first child if the node has children, else a sibling.
func itemBelow(node notation.Line) string {
	for child := range childrenOf(node) {
		return itemStart(child.Indentation(), groupSign(childrenOf(node)))
	}
	return itemStart(node.Indentation(), node.Head().Sign)
}

// isEmptyItem reports whether the caret ends a line of only indentation and sign.
func (e *enter) isEmptyItem() bool {
	if e.start < e.end || !e.atEnd() || e.row.start != e.line.Start {
		return false
	}
	if len(e.tokens) == 0 {
		return e.start > e.row.start
	}
	return len(e.tokens) == 1 && e.follows(notation.TokenSign)
}

// outdentEmptyItem makes the item the sibling after its parent; without one it clears the line.
func (e *enter) outdentEmptyItem() Change {
	parent, ok := parentOf(e.line)
	item := itemStart(parent.Indentation(), ordinary(parent.Head().Sign))
	if !ok || !isFollowedIn(parent, e.line) {
		return typing(e.row.start, e.row.end, item)
	}
	last := subtreeOf(parent).last
	removal, arrival := plain.Edit{Start: e.line.Start, End: e.line.Next}, lineAfter(e.text, &last, item)
	return Change{[]plain.Edit{removal, arrival.Edits[0]}, At(arrival.Selection.Caret + removal.Growth())}
}

// TypeOverSign lets a sign or `"` and a space that were just typed into an empty
// item replace the sign that Enter has put there. Elsewhere the change has no edits.
func TypeOverSign(text string, selection Selection) Change {
	line := notation.LineAt(text, selection.Caret)
	if line.Kind != notation.LineItem || selection != At(line.End) || inDescriptions(text, line.Start) {
		return Change{Selection: selection}
	}
	start := line.Start + len(line.Indentation())
	given, typed, _ := strings.Cut(text[start:line.End], " ")
	if given != line.Head().Sign.Mark() || !startsALine(typed) {
		return Change{Selection: selection}
	}
	return typing(start, line.End, typed)
}

func startsALine(typed string) bool {
	line := notation.LineAt(typed, 0)
	return typed == line.Head().Sign.Mark()+" " && line.Kind == notation.LineItem || typed == notation.QuoteMark+" "
}
