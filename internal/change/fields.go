package change

import (
	"slices"
	"strings"

	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// field is a part of an item's line that merges on its own.
type field uint8

// The fields, in their usual order.
const (
	fieldSign field = iota
	fieldBox
	fieldFold
	fieldID
	fieldLabel
	fieldSize
	fieldPeople
	fieldKeywords
	fieldDays
	fieldStart
	fieldDue
	fieldDependencies
	fieldLink
	fieldFocus
	fieldComment
	fieldCount
)

var fieldOfToken = map[notation.TokenKind]field{
	notation.TokenSign: fieldSign, notation.TokenBox: fieldBox, notation.TokenFold: fieldFold,
	notation.TokenID: fieldID, notation.TokenLabel: fieldLabel, notation.TokenSize: fieldSize,
	notation.TokenPerson: fieldPeople, notation.TokenKeyword: fieldKeywords,
	notation.TokenDependency: fieldDependencies, notation.TokenURL: fieldLink, notation.TokenFocus: fieldFocus,
}

var fieldOfSchedule = map[string]field{"days": fieldDays, "start": fieldStart, "due": fieldDue}

// A span is a run of a line that belongs to one field.
type span struct {
	field      field
	start, end int
}

// fields is an item's line, without its indentation, taken apart.
type fields struct {
	text   string
	spans  []span
	values [fieldCount]string // equal where the lines mean the same
}

func readFields(text string) fields {
	f := fields{text: text}
	line := notation.LineAt(text, 0)
	tokens := line.Tokens()
	for i, token := range tokens {
		of, known := fieldOfToken[token.Kind]
		if !known {
			of = f.fieldOfPunctuation(tokens[i:])
		} else if of == fieldKeywords {
			of = fieldOfKeyword(token.Name(text))
		}
		if last := len(f.spans) - 1; last >= 0 && f.spans[last].field == of && f.spans[last].end == token.Start {
			f.spans[last].end = token.End
		} else {
			f.spans = append(f.spans, span{of, token.Start, token.End})
		}
	}
	at := 0
	for _, physical := range linediff.Split(text) {
		if mark := strings.Index(physical, notation.CommentMark); mark >= 0 {
			f.spans = append(f.spans, span{fieldComment, at + mark, at + len(withoutLineEnd(physical))})
		}
		at += len(physical)
	}
	node := line.Node()
	f.values = [fieldCount]string{
		fieldSign: node.Sign.Mark(), fieldBox: node.Status.Box(), fieldFold: node.Fold.String(), fieldID: node.ID,
		fieldLabel: ownLabel(&node), fieldSize: node.Size.String(), fieldPeople: setOf(node.People),
		fieldKeywords: setOf(node.PlainKeywords()), fieldDependencies: setOf(node.Deps), fieldLink: node.URL,
		fieldFocus: f.written(fieldFocus), fieldComment: strings.TrimSpace(f.written(fieldComment)),
	}
	for _, keyword := range node.Keywords {
		if of := fieldOfKeyword(keyword); of != fieldKeywords {
			f.values[of] += "&" + usualSpelling(keyword)
		}
	}
	if node.Status == notation.StatusNone {
		f.values[fieldBox] = f.written(fieldBox)
	}
	return f
}

// fieldOfKeyword tells days and dates, which are facts of their own, from other keywords.
func fieldOfKeyword(keyword string) field {
	if !notation.IsScheduleKeyword(keyword) {
		return fieldKeywords
	}
	kind, _, _ := strings.Cut(keyword, ".")
	return fieldOfSchedule[kind]
}

// usualSpelling is the same for "due.1.3.2027" and "due.2027-03-01".
func usualSpelling(keyword string) string {
	node := notation.Node{Keywords: []string{keyword}}
	if spelled := node.Schedule().Keywords(); spelled != nil {
		return spelled[0]
	}
	return keyword
}

// fieldOfPunctuation tells what the first of the tokens goes with.
func (f *fields) fieldOfPunctuation(tokens []notation.Token) field {
	if len(tokens) > 1 && tokens[1].Start == tokens[0].End &&
		(tokens[1].Kind == notation.TokenDependency || tokens[1].Kind == notation.TokenURL) {
		return fieldOfToken[tokens[1].Kind]
	}
	if len(f.spans) == 0 {
		return fieldLabel
	}
	return f.spans[len(f.spans)-1].field
}

// written is a field as the line spells it.
func (f *fields) written(of field) string {
	var parts []string
	for _, s := range f.spans {
		if s.field == of {
			parts = append(parts, f.text[s.start:s.end])
		}
	}
	return strings.Join(parts, " ")
}

// mergeFields merges a line that both sides changed, and returns it as it is if
// each Side wins. If the fields would not read back from one line, the whole
// line is the conflict.
func mergeFields(was, ours, theirs string, baseKnown bool) (merged [2]string) {
	lines := [3]fields{Ours: readFields(ours), Theirs: readFields(theirs), base: readFields(was)}
	var from [2][fieldCount]Side
	for f := range fieldCount {
		sides := pick(lines[base].values[f], lines[Ours].values[f], lines[Theirs].values[f], baseKnown)
		if f == fieldFold {
			sides[Theirs] = sides[Ours] // nobody is asked about a fold
		}
		from[Ours][f], from[Theirs][f] = sides[Ours], sides[Theirs]
	}
	for winner, sides := range from {
		// The label may be spread over the line, so the others come to it.
		line := lines[sides[fieldLabel]]
		var want [fieldCount]string
		for f := range fieldCount {
			donor := &lines[sides[f]]
			if want[f] = donor.values[f]; line.values[f] != want[f] {
				line = readFields(line.with(f, donor))
			}
		}
		if read := notation.LineAt(line.text, 0); line.values != want || read.Kind != notation.LineItem || read.Indent > 0 {
			return [2]string{ours, theirs}
		}
		merged[winner] = line.text
	}
	return merged
}

// with returns the line with one field as the donor spells it.
func (f *fields) with(of field, donor *fields) string {
	text := donor.written(of)
	var edits []plain.Edit
	for _, s := range f.spans {
		if s.field != of {
			continue
		}
		edit := plain.Edit{Start: s.start, End: s.end}
		if edit.Text, text = text, ""; edit.Text == "" {
			edit = f.withGap(edit, edits)
		}
		edits = append(edits, edit)
	}
	if text != "" {
		edits = append(edits, f.insertion(of, text, donor))
	}
	return plain.Apply(f.text, edits)
}

// withGap widens a removal by the spaces on one side of it.
func (f *fields) withGap(removal plain.Edit, earlier []plain.Edit) plain.Edit {
	floor := 0
	if len(earlier) > 0 {
		floor = earlier[len(earlier)-1].End
	}
	before, after := strings.TrimRight(f.text[floor:removal.Start], " \t"), strings.TrimLeft(f.text[removal.End:], " \t")
	switch gapAfter := len(f.text) - len(after) - removal.End; {
	case removal.Start == 0:
		removal.End += gapAfter
	case gapAfter > 0 || strings.IndexAny(after, "\r\n") == 0:
		removal.Start = floor + len(before)
	}
	return removal
}

// insertion puts a new field after those that the donor has before it.
func (f *fields) insertion(of field, text string, donor *fields) plain.Edit {
	first := slices.IndexFunc(donor.spans, func(s span) bool { return s.field == of })
	if of == fieldComment {
		end := len(strings.TrimRight(withoutLineEnd(f.text), " \t"))
		before := donor.text[:donor.spans[first].start]
		return plain.Edit{Start: end, End: end, Text: before[len(strings.TrimRight(before, " \t")):] + text}
	}
	var precedes [fieldCount]bool
	for _, s := range donor.spans[:first] {
		precedes[s.field] = true
	}
	for head := range min(of, fieldID) {
		precedes[head] = true
	}
	at := 0
	for _, s := range f.spans {
		if precedes[s.field] {
			at = s.end
		}
	}
	if at == 0 {
		return plain.Edit{Text: text + " "}
	}
	if text = " " + text; !strings.ContainsAny(f.text[at:at+1], " \t\r\n") {
		text += " "
	}
	return plain.Edit{Start: at, End: at, Text: text}
}
