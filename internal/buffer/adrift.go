package buffer

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// lostLine is how the line began that a change from outside took from under the caret.
type lostLine struct{ indent, sign string }

func lostLineAt(text *Snapshot, offset int) *lostLine {
	line := notation.LineAt(text.Line(text.LineAt(offset)), 0)
	lost := &lostLine{indent: line.Indentation()}
	if sign := line.Head().Sign; sign != notation.SignNone {
		lost.sign = sign.Mark() + " "
	}
	return lost
}

// Adrift reports whether the caret's line was removed from outside, and the
// user has not put the caret anywhere since. It then stands at another node's
// line by chance, so what is typed goes to a new line, and nothing is deleted.
func (b *Buffer) Adrift() bool { return b.lost != nil }

// Land gives a caret that is adrift a new item of its own.
func (b *Buffer) Land() error { return b.openLine("", single) }

func (b *Buffer) landWith(text string, kind stepKind) error {
	if text == "" {
		return nil
	}
	return b.openLine(text, kind)
}

// openLine puts text on a new line before the next item, which so keeps its
// parent and its description.
func (b *Buffer) openLine(text string, kind stepKind) error {
	all, caret := b.String(), b.selection.Caret
	at, front := notation.TreeEnd(all), b.lost.indent+b.lost.sign
	if caret > at {
		// Among the descriptions, only a comment belongs to no node.
		at, front = notation.LineStart(all, caret), notation.CommentMark+" "
	} else {
		for line, more := notation.LineAt(all[:at], caret), true; more; more = line.Advance() {
			if line.Kind != notation.LineItem || caret == line.End && line.End > line.Start {
				continue
			}
			if at = line.Start; line.Indent > notation.IndentWidth(b.lost.indent) {
				front = line.Indentation() + b.lost.sign
			}
			break
		}
	}
	back := b.lineBreak
	if at == len(all) && at > 0 && !endsLine(all) {
		front, back = b.lineBreak+front, ""
	}
	if strings.HasSuffix(text, b.lineBreak) { // whole lines bring their own front
		front, back = front[:len(front)-len(strings.TrimLeft(front, "\r\n"))], ""
	}
	return b.edit([]plain.Edit{{Start: at, End: at, Text: front + text + back}}, At(at+len(front)+len(text)), kind)
}
