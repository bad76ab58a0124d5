package notation

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plain"
)

// SettingMark starts a line that holds a setting of the plan, such as
// "%%! team: 3". To the web editor it is a comment.
const SettingMark = "%%!"

// The limits of settings.
const (
	MaxTeam     = 1000
	MaxCapacity = 1000 // per cent: a name may stand for a firm
)

// Settings are what a plan says about its working time. The zero value of a
// field means that it is not written; the methods give what holds.
type Settings struct {
	Days     [SizeXXL + 1]float64 // by size
	Week     calendar.Week
	Capacity map[string]int // in per cent, by person
	Away     []Absence
	Team     int
}

// Absence is a time in which someone does not work.
type Absence struct {
	Person string // "" for a holiday for all
	calendar.Period
}

// DaysOf is the days that a size stands for. Unless written, they double from 1.
func (s *Settings) DaysOf(size Size) float64 {
	return cmp.Or(s.Days[size], float64(int(1)<<size)/2)
}

// WorkingWeek is Monday to Friday, unless written.
func (s *Settings) WorkingWeek() calendar.Week { return cmp.Or(s.Week, calendar.MondayToFriday) }

// CapacityOf is a person's capacity in per cent.
func (s *Settings) CapacityOf(person string) int { return cmp.Or(s.Capacity[person], 100) }

// Workers is the number of workers in a plan that names nobody.
func (s *Settings) Workers() int { return max(s.Team, 1) }

// setting is one kind of line. Its value is a list of entries with commas between.
type setting struct {
	name  string
	read  func(s *Settings, entry string) Cause
	write func(s *Settings) (entries []string)
}

var settings = []setting{
	{"days", (*Settings).readDays, (*Settings).writeDays},
	{"week", (*Settings).readWeek, (*Settings).writeWeek},
	{"capacity", (*Settings).readCapacity, (*Settings).writeCapacity},
	{"away", (*Settings).readAway, (*Settings).writeAway},
	{"team", (*Settings).readTeam, (*Settings).writeTeam},
}

// settingLine is a line that starts with SettingMark.
type settingLine struct {
	start, end, next int    // of the line; end is before any further comment
	code             string // after the mark
	kind             int    // index into settings, or nowhere
	entries          []string
}

func settingLines(text string) iter.Seq[settingLine] {
	return func(yield func(settingLine) bool) {
		for from := 0; ; {
			found := strings.Index(text[from:], SettingMark)
			if found < 0 {
				return
			}
			mark := from + found
			line := settingLine{start: LineStart(text, mark)}
			line.end, line.next = LineEnd(text, mark)
			from = line.next
			code := trimSpaceRight(withoutComment(text[mark+len(SettingMark) : line.end]))
			if skipSpace(text, line.start) < mark || code == "" || code[0] == '!' || isContinuation(text, line.start) {
				continue // an ordinary comment
			}
			line.end, line.code = mark+len(SettingMark)+len(code), strings.TrimSpace(code)
			name, value, _ := strings.Cut(line.code, ":")
			line.kind = slices.IndexFunc(settings, func(s setting) bool { return strings.EqualFold(s.name, strings.TrimSpace(name)) })
			for entry := range strings.SplitSeq(value, ",") {
				if entry = strings.TrimSpace(entry); entry != "" {
					line.entries = append(line.entries, entry)
				}
			}
			if !yield(line) {
				return
			}
		}
	}
}

func (p *parser) readSettings(text string) {
	number, counted := 1, LineStart(text, 0)
	for line := range settingLines(text) {
		for ; counted < line.start; number++ {
			_, counted = LineEnd(text, counted)
		}
		warn := func(subject string, cause Cause) {
			p.tree.Warnings = append(p.tree.Warnings, Warning{Line: number, Code: BadSetting, Subject: subject, Cause: cause})
		}
		if line.kind == nowhere {
			warn(line.code, CauseName)
			continue
		}
		for _, entry := range line.entries {
			if cause := settings[line.kind].read(&p.tree.Settings, entry); cause != "" {
				warn(entry, cause)
			}
		}
	}
}

// Lines spells the settings that are written, each as a line without its end.
func (s *Settings) Lines() (lines []string) {
	for _, kind := range settings {
		if entries := kind.write(s); len(entries) > 0 {
			lines = append(lines, kind.line(entries))
		}
	}
	return lines
}

func (s setting) line(entries []string) string {
	return SettingMark + " " + s.name + ": " + strings.Join(entries, ", ")
}

// SetSettings returns the edits that give a text these settings. It touches only
// the kinds that differ, and keeps the entries that it cannot read. New lines go to the top.
func SetSettings(text string, want Settings) (edits []plain.Edit) {
	lines := slices.Collect(settingLines(text))
	top, added := LineStart(text, 0), ""
	lineEnd := "\n"
	if end, next := LineEnd(text, 0); next > end {
		lineEnd = text[end:next]
	}
	for index, kind := range settings {
		var have Settings
		var unread []string
		own := slices.DeleteFunc(slices.Clone(lines), func(l settingLine) bool { return l.kind != index })
		for _, line := range own {
			for _, entry := range line.entries {
				if kind.read(&have, entry) != "" {
					unread = append(unread, entry)
				}
			}
		}
		entries := kind.write(&want)
		if slices.Equal(entries, kind.write(&have)) {
			continue
		}
		switch entries = append(entries, unread...); {
		case len(entries) == 0:
		case len(own) == 0:
			added += kind.line(entries) + lineEnd
		default:
			edits = append(edits, plain.Edit{Start: skipSpace(text, own[0].start), End: own[0].end, Text: kind.line(entries)})
			own = own[1:]
		}
		for _, line := range own {
			edit := plain.Edit{Start: line.start, End: line.next}
			if comment := skipSpace(text[:line.next], line.end); comment < line.next {
				edit.End = comment
			}
			edits = append(edits, edit)
		}
	}
	slices.SortFunc(edits, func(a, b plain.Edit) int { return a.Start - b.Start })
	if added != "" {
		edits = slices.Insert(edits, 0, plain.Edit{Start: top, End: top, Text: added})
	}
	return edits
}

func (s *Settings) readDays(entry string) Cause {
	words := strings.Fields(entry)
	if len(words) != 2 {
		return CauseSize
	}
	size := readSize("(" + words[0] + ")")
	days, ok := ParseDays(words[1])
	if !strings.EqualFold(size.String(), words[0]) || !ok || days == 0 {
		return CauseSize
	}
	s.Days[size] = days
	return ""
}

func (s *Settings) writeDays() (entries []string) {
	for size, days := range s.Days {
		if days > 0 {
			entries = append(entries, Size(size).String()+" "+FormatDays(days))
		}
	}
	return entries
}

func (s *Settings) readWeek(entry string) Cause {
	from, to, isRun := strings.Cut(strings.ReplaceAll(entry, "–", "-"), "-")
	if !isRun {
		to = from
	}
	first, last := readWeekday(from), readWeekday(to)
	if first == nowhere || last == nowhere {
		return CauseWeek
	}
	for s.Week = s.Week.With(last); first != last; first = (first + 1) % 7 {
		s.Week = s.Week.With(first)
	}
	return ""
}

func readWeekday(word string) time.Weekday {
	word = strings.ToLower(strings.TrimSpace(word))
	for day := time.Sunday; day <= time.Saturday && len(word) >= 2; day++ {
		if strings.HasPrefix(strings.ToLower(day.String()), word) {
			return day
		}
	}
	return nowhere
}

func (s *Settings) writeWeek() (entries []string) {
	name := func(day time.Weekday) string { return (day % 7).String()[:3] }
	for first := time.Monday; first <= 7; first++ { // 7 is Sunday
		if !s.Week.Has(first % 7) {
			continue
		}
		entry := name(first)
		for start := first; first < 7 && s.Week.Has((first+1)%7); first++ {
			entry = name(start) + "-" + name(first+1)
		}
		entries = append(entries, entry)
	}
	return entries
}

// cutPeople takes the names off the front of an entry, and the spaces out of the rest.
func cutPeople(entry string) (people []string, rest string) {
	words := strings.Fields(entry)
	for len(words) > 0 && words[0][0] == '@' && IsName(words[0][1:]) {
		people, words = append(people, Normal(words[0][1:])), words[1:]
	}
	return people, strings.Join(words, "")
}

func (s *Settings) readCapacity(entry string) Cause {
	people, rest := cutPeople(entry)
	number, isPercent := strings.CutSuffix(rest, "%")
	percent, err := strconv.Atoi(number)
	if len(people) == 0 || !isPercent || err != nil || percent < 1 || percent > MaxCapacity {
		return CauseCapacity
	}
	if s.Capacity == nil {
		s.Capacity = map[string]int{}
	}
	for _, person := range people {
		s.Capacity[person] = percent
	}
	return ""
}

func (s *Settings) writeCapacity() (entries []string) {
	for _, person := range slices.Sorted(maps.Keys(s.Capacity)) {
		entries = append(entries, "@"+person+" "+strconv.Itoa(s.Capacity[person])+"%")
	}
	return entries
}

func (s *Settings) readAway(entry string) Cause {
	people, rest := cutPeople(entry)
	from, to, isRun := strings.Cut(rest, "..")
	if !isRun {
		to = from
	}
	first, firstCause := readDate(from)
	last, lastCause := readDate(to)
	if cause := cmp.Or(firstCause, lastCause); cause != "" {
		return cause
	}
	if last < first {
		return CauseBackwards
	}
	if len(people) == 0 {
		people = []string{""}
	}
	for _, person := range people {
		s.Away = append(s.Away, Absence{person, calendar.Period{First: first, Last: last}})
	}
	return ""
}

func (s *Settings) writeAway() (entries []string) {
	for _, away := range s.Away {
		entry := away.String()
		if away.Person != "" {
			entry = "@" + away.Person + " " + entry
		}
		entries = append(entries, entry)
	}
	return entries
}

func (s *Settings) readTeam(entry string) Cause {
	team, err := strconv.Atoi(entry)
	if err != nil || team < 1 || team > MaxTeam {
		return CauseTeam
	}
	s.Team = team
	return ""
}

func (s *Settings) writeTeam() []string {
	if s.Team == 0 {
		return nil
	}
	return []string{strconv.Itoa(s.Team)}
}
