package notation

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"werkbaum/internal/plain"
)

// The reasons for which an edit of a line is refused.
var (
	ErrNoNode  = errors.New("the line is no node")
	ErrMisread = errors.New("the edit would change how the rest of the line is read")
)

// The methods in this file return edits of the whole text that the line was
// read from: none if there is nothing to change. For a parsed node, the line is
// LineAt(text, node.Offset).

// SetFold clears both places of the fold mark and writes the new one after the box.
func (l *Line) SetFold(fold Fold) ([]plain.Edit, error) {
	h := readHead(l.content, 0, stageSign)
	early, late := h.parts[stageEarlyFold], h.parts[stageFold]
	if late.empty() && h.parts[stageBox].empty() {
		early, late = late, early
	}
	edits := []plain.Edit{l.replaceMark(early, 0, ""), l.replaceMark(late, h.end, fold.String())}
	return l.checked(edits, func(node *Node) { node.Fold = fold })
}

// SetStatus writes the status box, a new one before any fold mark. StatusNone removes it.
func (l *Line) SetStatus(status Status) ([]plain.Edit, error) {
	h := readHead(l.content, 0, stageSign)
	edit := l.replaceMark(h.parts[stageBox], skipSpace(l.content, h.parts[stageSign].end), status.Box())
	return l.checked([]plain.Edit{edit}, func(node *Node) { node.Status = status })
}

// SetSign writes the sign and keeps any white space after it. SignNone removes both.
func (l *Line) SetSign(sign Sign) ([]plain.Edit, error) {
	h := readHead(l.content, 0, stageSign)
	edit := l.replaceMark(h.parts[stageSign], 0, sign.Mark())
	if h.sign != SignNone && sign != SignNone && (sign == h.sign || edit.End > edit.Start+1) {
		edit.End, edit.Text = edit.Start+1, sign.Mark()
	}
	return l.checked([]plain.Edit{edit}, func(node *Node) { node.Sign = sign })
}

// SetSize writes the size, a new one after the label. SizeNone removes it.
func (l *Line) SetSize(size Size) ([]plain.Edit, error) {
	if !l.IsNode() {
		return nil, ErrNoNode
	}
	tokens := l.Tokens()
	old := slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == TokenSize })
	var edit plain.Edit
	switch {
	case old < 0 && size == SizeNone:
	case old < 0:
		end := l.labelEnd(tokens)
		edit = plain.Edit{Start: end, End: end, Text: " (" + size.String() + ")"}
	case size == SizeNone:
		edit = l.removeWord(tokens[old])
	default:
		edit = plain.Edit{Start: tokens[old].Start + 1, End: tokens[old].End - 1, Text: size.String()}
	}
	return l.checked([]plain.Edit{edit}, func(node *Node) { node.Size = size })
}

// labelEnd finds the end of the last word that holds label text or, without one, the id.
func (l *Line) labelEnd(tokens []Token) int {
	last, node := nowhere, l.Node()
	for i, token := range tokens {
		if token.Kind == TokenLabel || token.Kind == TokenID && (last == nowhere || node.Label != node.BareLabel) {
			last = i
		}
	}
	for last+1 < len(tokens) && tokens[last+1].Start == tokens[last].End {
		last++
	}
	return tokens[last].End
}

// removeWord removes a token, and the gap on one side if it stands alone.
func (l *Line) removeWord(token Token) plain.Edit {
	edit := plain.Edit{Start: token.Start, End: token.End}
	start := LineStart(l.text, token.Start)
	before := trimSpaceRight(l.text[start:token.Start])
	switch after := l.gapEnd(token.End); {
	case before == "" && after == l.End && start > l.Start:
		// The last continuation line would be left empty, so it goes with its backslash.
		_, above, _ := lineAbove(l.text, start)
		if code, bare := strings.CutSuffix(trimSpaceRight(l.text[l.Start:above]), ContinuationMark); bare && !strings.Contains(l.text[LineStart(l.text, above):above], CommentMark) {
			edit.Start, edit.End = l.Start+len(trimSpaceRight(code)), after
		}
	case after > token.End && (before == "" || token.Start == l.Head().End):
		edit.End = after
	case after > token.End || strings.IndexAny(l.text[after:l.End]+"\n", "\r\n") == 0:
		edit.Start = start + len(before)
	}
	return edit
}

// gapEnd skips white space within one physical line of the text.
func (l *Line) gapEnd(offset int) int {
	gap := l.text[offset:skipSpace(l.text[:l.End], offset)]
	end, _ := LineEnd(gap, 0)
	return offset + end
}

// replaceMark puts a mark and one space in place of the old mark and the white
// space after it. If there is no old one, the new one goes to the given place.
func (l *Line) replaceMark(old span, place int, mark string) plain.Edit {
	if mark != "" {
		mark += " "
	}
	if old.empty() {
		at := l.inText(place)
		return plain.Edit{Start: at, End: at, Text: mark}
	}
	return plain.Edit{Start: l.inText(old.start), End: l.gapEnd(l.inText(old.end-1) + 1), Text: mark}
}

// checked makes the edits minimal, and refuses them unless the edited line
// reads as the present one does after change.
func (l *Line) checked(edits []plain.Edit, change func(*Node)) ([]plain.Edit, error) {
	if l.Kind != LineItem {
		return nil, ErrNoNode
	}
	var minimal, local []plain.Edit
	for _, edit := range edits {
		if edit = Trim(l.text, edit); edit.Start < edit.End || edit.Text != "" {
			minimal = append(minimal, edit)
			local = append(local, plain.Edit{Start: edit.Start - l.Start, End: edit.End - l.Start, Text: edit.Text})
		}
	}
	if minimal == nil {
		return nil, nil
	}
	want := l.Node()
	change(&want)
	var edited Line
	edited.read(plain.Apply(l.text[l.Start:l.Next], local), 0)
	endsAlike := len(edited.text)-edited.End == l.Next-l.End && edited.Dangles() == l.Dangles()
	got := edited.Node()
	want.Label = got.Label // it follows from the bare label and the id
	if edited.Kind != LineItem || edited.Indent != l.Indent || !endsAlike || !reflect.DeepEqual(got, want) {
		return nil, ErrMisread
	}
	return minimal, nil
}

// Trim takes off an edit the ASCII characters at either end that it leaves as they are.
func Trim(text string, edit plain.Edit) plain.Edit {
	same := func(a, b byte) bool { return a == b && a < 0x80 && a != '\r' && a != '\n' }
	for edit.Start < edit.End && edit.Text != "" && same(text[edit.Start], edit.Text[0]) {
		edit.Start, edit.Text = edit.Start+1, edit.Text[1:]
	}
	for edit.Start < edit.End && edit.Text != "" && same(text[edit.End-1], edit.Text[len(edit.Text)-1]) {
		edit.End, edit.Text = edit.End-1, edit.Text[:len(edit.Text)-1]
	}
	return edit
}
