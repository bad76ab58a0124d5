// Package msproject reads and writes the XML of Microsoft Project.
package msproject

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

// The codes of the format that matter here.
const (
	finishToStart = "1"
	workResource  = "1"

	mustStartOn        = "2"
	mustFinishOn       = "3"
	startNoEarlierThan = "4"
	finishNoLaterThan  = "7"
)

// record holds the texts of an element's children.
type record map[string]string

type reader struct {
	*foreign.Filler
	x             *foreign.XML
	minutesPerDay float64
	fields        record // the names of custom fields, by their id
	people        record // by UID
	tasks         map[string]*notation.Item
	links         [][2]string // the UIDs of a task and its predecessor
	assignments   [][2]string // the UIDs of a task and its resource
	latest        record      // used again for each element, which saves much garbage
}

// Read reads a project.
func Read(s foreign.Source) (*foreign.Outline, error) {
	x, err := s.XML("Project", "MS Project XML")
	if err != nil {
		return nil, err
	}
	r := reader{
		Filler: foreign.NewFiller(s.Options), x: x, minutesPerDay: minutesPerDay,
		fields: record{}, people: record{}, tasks: map[string]*notation.Item{}, latest: record{},
	}
	for name := range x.Children {
		r.section(name)
	}
	if x.Err() != nil {
		return nil, x.Err()
	}
	r.connect()
	tidySummaries(r.Roots)
	return r.Finish()
}

func (r *reader) section(name string) {
	switch name {
	case "MinutesPerDay":
		if minutes := number(r.x.Text()); minutes > 0 {
			r.minutesPerDay = minutes
		}
	case "ExtendedAttributes":
		r.each(func(field record) { r.fields[field["FieldID"]] = cmp.Or(field["Alias"], field["FieldName"]) })
	case "Calendars":
		r.each(func(calendar record) {
			if calendar["Exceptions"] != "" {
				r.Note(foreign.Calendars, calendar["Name"])
			}
		})
	case "Tasks":
		for range r.x.Children {
			r.task()
		}
	case "Resources":
		r.each(func(resource record) {
			if cmp.Or(resource["Type"], workResource) == workResource {
				r.people[resource["UID"]] = resource["Name"]
			} else {
				r.Note(foreign.Costs, "")
			}
		})
	case "Assignments":
		r.each(func(a record) { r.assignments = append(r.assignments, [2]string{a["TaskUID"], a["ResourceUID"]}) })
	default:
		r.x.Text()
	}
}

func (r *reader) each(take func(record)) {
	for range r.x.Children {
		clear(r.latest)
		take(r.record(r.latest))
	}
}

func (r *reader) record(into record) record {
	for name := range r.x.Children {
		into[name] = r.x.Text()
	}
	return into
}

func (r *reader) task() {
	task, line := r.latest, r.x.Line()
	clear(task)
	var links, custom []record
	for name := range r.x.Children {
		switch name {
		case "PredecessorLink":
			links = append(links, r.record(record{}))
		case "ExtendedAttribute":
			custom = append(custom, r.record(record{}))
		default:
			task[name] = r.x.Text()
		}
	}
	level := int(number(cmp.Or(task["OutlineLevel"], strconv.Itoa(strings.Count(task["OutlineNumber"], ".")+1))))
	blank := task["Name"] == "" && task["Notes"] == "" && !isSet(task["Summary"])
	if isSet(task["IsNull"]) || blank || level == 0 && (task["UID"] == "0" || task["ID"] == "0") { // the last is the project's summary
		if task["Notes"] != "" {
			r.Note(foreign.LooseText, task["Notes"])
		}
		return
	}
	item := r.Outline.Add(level, r.item(task))
	r.tasks[task["UID"]] = item
	for _, link := range links {
		r.link(task["UID"], link)
	}
	for _, field := range custom {
		r.Set(item, foreign.Other, foreign.Cell{Heading: r.fields[field["FieldID"]], Value: field["Value"], Line: line})
	}
}

func (r *reader) item(task record) *notation.Item {
	item := &notation.Item{
		Label: task["Name"], Description: task["Notes"], Link: task["HyperlinkAddress"],
		Status: foreign.StatusAt(number(task["PercentComplete"])),
	}
	if task["Active"] != "" && !isSet(task["Active"]) {
		item.Status = notation.StatusDiscarded
	}
	item.Days, item.HasDays = r.days(task)
	item.Due = date(task["Deadline"])
	switch constraint := date(task["ConstraintDate"]); task["ConstraintType"] {
	case mustStartOn, startNoEarlierThan:
		item.Start = constraint
	case mustFinishOn, finishNoLaterThan:
		item.Due = calendar.Earlier(item.Due, constraint)
	}
	if task["Start"] != "" {
		r.Note(foreign.ScheduledDates, "")
	}
	if number(task["Cost"]) != 0 {
		r.Note(foreign.Costs, "")
	}
	return item
}

// days is a task's work, which its people share here as there. Without any, it is its duration.
func (r *reader) days(task record) (days float64, ok bool) {
	length, ok := minutes(task["Work"])
	perDay := r.minutesPerDay
	if length == 0 {
		length, ok = minutes(task["Duration"])
		if format := int(number(task["DurationFormat"])) % 32; format%2 == 0 && format > 0 { // elapsed time
			perDay = 24 * 60
		}
	}
	days = foreign.RoundDays(length / perDay)
	return days, ok && 0 <= days && days <= notation.MaxDays
}

func (r *reader) link(task string, link record) {
	if cmp.Or(link["Type"], finishToStart) != finishToStart {
		r.Note(foreign.OtherLinks, "")
		return
	}
	if number(link["LinkLag"]) != 0 {
		r.Note(foreign.Lags, "")
	}
	r.links = append(r.links, [2]string{task, link["PredecessorUID"]})
}

func (r *reader) connect() {
	for _, link := range r.links {
		if task, before := r.tasks[link[0]], r.tasks[link[1]]; before != nil {
			task.Deps = append(task.Deps, before)
		} else {
			r.Note(foreign.Arrows, "")
		}
	}
	for _, a := range r.assignments {
		if task, person := r.tasks[a[0]], r.people[a[1]]; task != nil && person != "" {
			task.People = append(task.People, person)
		}
	}
}

// tidySummaries drops what a summary task only adds up from its active parts.
func tidySummaries(items []*notation.Item) {
	for _, item := range items {
		tidySummaries(item.Children)
		if slices.ContainsFunc(item.Children, func(part *notation.Item) bool { return part.Status != notation.StatusDiscarded }) {
			item.Days, item.HasDays = 0, false
			if item.Status == notation.StatusPlanned {
				item.Status = notation.StatusNone
			}
		}
	}
}

func isSet(flag string) bool { return flag == "1" || flag == "true" }

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// minutes reads a length such as PT8H30M0S.
func minutes(text string) (float64, bool) {
	length, err := time.ParseDuration(strings.ToLower(strings.TrimPrefix(text, "PT")))
	return length.Minutes(), err == nil
}

func date(text string) calendar.Date {
	day, _, _ := strings.Cut(text, "T")
	parsed, _ := calendar.Parse(day)
	return parsed
}
