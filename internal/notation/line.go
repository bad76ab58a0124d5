package notation

import (
	"cmp"
	"slices"
	"strings"
)

// LineKind tells what a line of the tree is.
type LineKind uint8

// The kinds of line.
const (
	LineBlank     LineKind = iota
	LineComment            // holds nothing but a comment
	LineQuote              // describes the node above
	LineSeparator          // ends the tree
	LineItem               // a node, unless it has neither label nor id
	LineConflict           // one of git's conflict markers
)

// Line is a line of the tree together with its continuation lines. It lets an
// editor read the neighbourhood of the caret without parsing the whole text.
// The description part has other rules; TreeEnd tells where it starts.
type Line struct {
	Kind   LineKind
	Indent int // the width of its indentation

	// Offsets into the text.
	Start     int
	IndentEnd int
	End       int // the end of its last physical line, before the line end
	Next      int // the start of the following line

	text    string  // the whole text
	content string  // after the indentation, joined, without comments
	joints  []joint // one for each continuation line
}

// joint ties the place where a continuation line starts in Line.content to its
// place in the text.
type joint struct{ inContent, inText int }

// LineAt reads the line that holds the offset.
func LineAt(text string, offset int) Line {
	start := LineStart(text, offset)
	for isContinuation(text, start) {
		start, _, _ = lineAbove(text, start)
	}
	var line Line
	line.read(text, start)
	return line
}

// Advance makes l the following line, or reports that the text has no more.
// The empty rest after a final line end does not count as one.
func (l *Line) Advance() bool {
	if l.Next == len(l.text) {
		return false
	}
	l.read(l.text, l.Next)
	return true
}

func (l *Line) read(text string, start int) {
	l.text, l.Start, l.joints = text, start, nil
	l.End, l.Next = LineEnd(text, start)
	l.IndentEnd = skipSpace(text[:l.End], start)
	l.Indent = IndentWidth(l.Indentation())
	code := withoutComment(text[l.IndentEnd:l.End])
	var continues bool
	if l.content, continues = cutContinuation(code); continues {
		l.join()
	}
	switch {
	case l.IndentEnd == l.End:
		l.Kind = LineBlank
	case code == "":
		l.Kind = LineComment
	case isSeparator(code):
		l.Kind = LineSeparator
	case !continues && l.Indent == 0 && IsConflictMarker(code):
		l.Kind = LineConflict
	case isQuote(l.content):
		l.Kind = LineQuote
	default:
		l.Kind = LineItem
	}
}

// join takes in the continuation lines.
func (l *Line) join() {
	var joined strings.Builder
	part, continues := l.content, true
	for continues {
		if part = trimSpaceRight(part); part != "" {
			joined.WriteString(part)
			joined.WriteByte(' ')
		}
		if part = ""; l.End == l.Next {
			break
		}
		start := l.Next
		l.End, l.Next = LineEnd(l.text, start)
		start = skipSpace(l.text[:l.End], start)
		l.joints = append(l.joints, joint{joined.Len(), start})
		part, continues = cutContinuation(withoutComment(l.text[start:l.End]))
	}
	joined.WriteString(part)
	l.content = joined.String()
}

// inText maps a place in the content to the text.
func (l *Line) inText(at int) int {
	passed, _ := slices.BinarySearchFunc(l.joints, at+1, func(j joint, target int) int {
		return cmp.Compare(j.inContent, target)
	})
	if passed == 0 {
		return l.IndentEnd + at
	}
	last := l.joints[passed-1]
	return last.inText + at - last.inContent
}

// Indentation is the white space that the line starts with.
func (l *Line) Indentation() string { return l.text[l.Start:l.IndentEnd] }

// Dangles reports whether the text ends with this line's backslash, which would
// take in a line that is put after it.
func (l *Line) Dangles() bool {
	_, continues := cutContinuation(withoutComment(l.text[LineStart(l.text, l.End):l.End]))
	return continues
}

// Quoted is the text of a `"` line.
func (l *Line) Quoted() string { return strings.TrimSpace(strings.TrimPrefix(l.content, QuoteMark)) }

// Head is what stands between an item's indentation and its label.
type Head struct {
	Sign   Sign
	Status Status
	Fold   Fold
	// End is the offset in the text after these marks and their white space.
	End int
}

// Head reads the marks at the front of an item. Other lines have none.
func (l *Line) Head() Head {
	if l.Kind != LineItem {
		return Head{End: l.IndentEnd}
	}
	head := readHead(l.content, 0, stageSign)
	return Head{Sign: head.sign, Status: head.status, Fold: head.fold, End: l.inText(head.end)}
}

// IsNode reports whether the line is an item with a label or an id.
func (l *Line) IsNode() bool {
	if l.Kind != LineItem {
		return false
	}
	body := l.content[readHead(l.content, 0, stageSign).end:]
	if body != "" && classes[body[0]]&classInName != 0 && body[0]|lowerCase != 'h' {
		return true // only a URL starts like a word
	}
	return slices.ContainsFunc(l.Tokens(), func(t Token) bool { return t.Kind == TokenLabel || t.Kind == TokenID })
}

// Node reads what an item says about itself: its marks, label and tokens. What
// depends on other lines is left at zero.
func (l *Line) Node() (node Node) {
	if l.Kind == LineItem {
		new(itemReader).read(l.content, &node)
	}
	return node
}

// Tokens lists the tokens of an item, with offsets into the text. Comments and
// backslashes are not among them.
func (l *Line) Tokens() []Token {
	if l.Kind != LineItem {
		return nil
	}
	s := scanner{tokens: make([]Token, 0, 8)}
	s.item(l.content, 0, progress{})
	for i := range s.tokens {
		token := &s.tokens[i]
		token.Start, token.End = l.inText(token.Start), l.inText(token.End-1)+1
	}
	return s.tokens
}

// NodeAbove finds the nearest node above the line that is indented less than
// indent. With the line's own Indent, that is its parent.
func (l *Line) NodeAbove(indent int) (Line, bool) {
	for start := l.Start; indent > 0; {
		var ok bool
		if start, _, ok = lineAbove(l.text, start); !ok {
			break
		}
		if hasIndent(l.text[start:], indent) || isContinuation(l.text, start) {
			continue
		}
		var above Line
		if above.read(l.text, start); above.Indent < indent && above.IsNode() {
			return above, true
		}
	}
	return Line{}, false
}

// hasIndent is a quick way to rule lines out. It knows only spaces and tabs.
func hasIndent(line string, width int) bool {
	for i := 0; width > 0 && i < len(line); i++ {
		switch line[i] {
		case ' ':
			width--
		case '\t':
			width -= 2
		default:
			return false
		}
	}
	return width <= 0
}
