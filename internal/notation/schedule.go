package notation

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plain"
)

// Days and dates are spelled as keywords, so that a plan stays valid in the web editor.
const (
	daysPrefix  = "days."
	startPrefix = "start."
	duePrefix   = "due."
)

// MaxDays is the most days that a task or a size can have.
const MaxDays = 10000

// The warnings about days, dates and settings. Subject is what could not be
// read, and Cause says why.
const (
	BadDate    Code = "badDate"
	BadSetting Code = "badSetting"
)

// Cause says why a date or a setting could not be read.
type Cause string

// The causes.
const (
	CauseDate      Cause = "date"      // neither spelling of a date
	CauseNoSuchDay Cause = "noSuchDay" // such as 30 February
	CauseDays      Cause = "days"      // no number from 0 to MaxDays
	CauseTwice     Cause = "twice"     // a node has two of a kind
	CauseBackwards Cause = "backwards" // it ends before it begins
	CauseName      Cause = "name"      // no setting has this name
	CauseSize      Cause = "size"
	CauseWeek      Cause = "week"
	CauseCapacity  Cause = "capacity"
	CauseTeam      Cause = "team"
)

// Schedule is what a node's own line says about its days and dates.
type Schedule struct {
	Days       float64
	HasDays    bool // tells "&days.0", a milestone, from no days at all
	Start, Due calendar.Date
}

// IsScheduleKeyword reports whether a keyword, given without "&", is meant to
// give days or a date. Those are facts of a node, and no keywords to its reader.
func IsScheduleKeyword(keyword string) bool {
	return strings.HasPrefix(keyword, daysPrefix) || strings.HasPrefix(keyword, startPrefix) || strings.HasPrefix(keyword, duePrefix)
}

// PlainKeywords are the node's keywords without those that give days or dates.
func (n *Node) PlainKeywords() []string {
	if !slices.ContainsFunc(n.Keywords, IsScheduleKeyword) {
		return n.Keywords
	}
	return slices.DeleteFunc(slices.Clone(n.Keywords), IsScheduleKeyword)
}

// Schedule reads the node's days and dates. Of two of a kind the first counts.
func (n *Node) Schedule() (s Schedule) {
	for _, keyword := range n.Keywords {
		s.read(keyword)
	}
	return s
}

// Keywords spells a schedule, without "&".
func (s Schedule) Keywords() (keywords []string) {
	if s.HasDays {
		keywords = append(keywords, daysPrefix+FormatDays(s.Days))
	}
	if !s.Start.IsZero() {
		keywords = append(keywords, startPrefix+s.Start.String())
	}
	if !s.Due.IsZero() {
		keywords = append(keywords, duePrefix+s.Due.String())
	}
	return keywords
}

// read takes in one keyword of any kind, or says why it cannot.
func (s *Schedule) read(keyword string) Cause {
	_, value, _ := strings.Cut(keyword, ".")
	date := &s.Due
	switch {
	case strings.HasPrefix(keyword, daysPrefix):
		if s.HasDays {
			return CauseTwice
		}
		if s.Days, s.HasDays = ParseDays(value); !s.HasDays {
			return CauseDays
		}
		return ""
	case strings.HasPrefix(keyword, startPrefix):
		date = &s.Start
	case !strings.HasPrefix(keyword, duePrefix):
		return ""
	}
	if !date.IsZero() {
		return CauseTwice
	}
	var cause Cause
	*date, cause = readDate(value)
	return cause
}

func readDate(text string) (calendar.Date, Cause) {
	switch date, err := calendar.Parse(text); {
	case err == nil:
		return date, ""
	case errors.Is(err, calendar.ErrNoSuchDay):
		return 0, CauseNoSuchDay
	}
	return 0, CauseDate
}

// ParseDays reads "3" or "2.5", from 0 to MaxDays.
func ParseDays(text string) (days float64, ok bool) {
	days, err := strconv.ParseFloat(text, 64)
	if err != nil || days > MaxDays || strings.Trim(text, "0123456789.") != "" || strings.ContainsAny(text, "eExXpP_") {
		return 0, false
	}
	return days, true
}

// FormatDays writes days as ParseDays reads them.
func FormatDays(days float64) string { return strconv.FormatFloat(days, 'f', -1, 64) }

// checkSchedules warns of the days and dates that cannot be read.
func (p *parser) checkSchedules(text string) {
	for i := range p.tree.Nodes {
		node := &p.tree.Nodes[i]
		warn := func(keyword string, cause Cause) {
			p.tree.Warnings = append(p.tree.Warnings, Warning{Line: node.Line, Code: BadDate, Subject: "&" + keyword, Cause: cause})
		}
		var s Schedule
		for _, keyword := range node.Keywords {
			if cause := s.read(keyword); cause != "" {
				warn(keyword, cause)
			}
		}
		if s.HasDays && strings.Contains(node.Label, ",") {
			if cut := decimalComma(text, node); cut != "" {
				warn(cut, CauseDays)
			}
		}
		if !s.Due.IsZero() && s.Due < s.Start {
			warn(duePrefix+s.Due.String(), CauseBackwards)
		}
	}
}

// decimalComma finds "days.2,5", of which only "days.2" is the keyword.
func decimalComma(text string, node *Node) string {
	line := LineAt(text, node.Offset)
	for _, token := range line.Tokens() {
		rest := text[token.End:line.End]
		if token.Kind == TokenKeyword && strings.HasPrefix(token.Name(text), daysPrefix) && strings.HasPrefix(rest, ",") {
			if digits := len(rest) - 1 - len(strings.TrimLeft(rest[1:], "0123456789")); digits > 0 {
				return token.Name(text) + rest[:1+digits]
			}
		}
	}
	return ""
}

// SetSchedule writes the days and dates that differ from the line's own: in
// place of the old keyword, else beside the other keywords.
func (l *Line) SetSchedule(want Schedule) ([]plain.Edit, error) {
	if !l.IsNode() {
		return nil, ErrNoNode
	}
	// One kind at a time, on a copy of the line: two removals may claim the same gap.
	text := l.text[l.Start:l.End]
	for _, prefix := range []string{daysPrefix, startPrefix, duePrefix} {
		line := LineAt(text, 0)
		node := line.Node()
		keyword := keywordWith(want.Keywords(), prefix)
		for keyword != keywordWith(node.Schedule().Keywords(), prefix) {
			edits, err := line.setKeyword(prefix, keyword)
			if err != nil || edits == nil {
				return nil, ErrMisread
			}
			text = plain.Apply(text, edits)
			line = LineAt(text, 0)
			node = line.Node()
		}
	}
	if text == l.text[l.Start:l.End] {
		return nil, nil
	}
	return []plain.Edit{Trim(l.text, plain.Edit{Start: l.Start, End: l.End, Text: text})}, nil
}

func keywordWith(keywords []string, prefix string) string {
	for _, keyword := range keywords {
		if strings.HasPrefix(keyword, prefix) {
			return keyword
		}
	}
	return ""
}

// setKeyword replaces, removes or adds the first keyword with a prefix.
func (l *Line) setKeyword(prefix, keyword string) ([]plain.Edit, error) {
	tokens := l.Tokens()
	edit := l.insertWord(tokens, TokenKeyword, "&"+keyword)[0]
	keywords := slices.Clone(l.Node().Keywords)
	if at := slices.IndexFunc(tokens, func(t Token) bool {
		return t.Kind == TokenKeyword && strings.HasPrefix(t.Name(l.text), prefix)
	}); at >= 0 {
		if edit = (plain.Edit{Start: tokens[at].Start, End: tokens[at].End, Text: "&" + keyword}); keyword == "" {
			edit = l.removeWord(tokens[at])
		}
	}
	edited := LineAt(plain.Apply(l.text, []plain.Edit{edit}), 0)
	after := edited.Node().Keywords
	ofThisKind := func(k string) bool { return strings.HasPrefix(k, prefix) }
	if !slices.Equal(slices.DeleteFunc(keywords, ofThisKind), slices.DeleteFunc(slices.Clone(after), ofThisKind)) {
		return nil, ErrMisread
	}
	return l.checked([]plain.Edit{edit}, func(node *Node) { node.Keywords = after })
}
