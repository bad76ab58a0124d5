package msproject

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"werkbaum/internal/forecast"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// A day has eight hours, from 8 to 12 and from 13 to 17, as in a new project there.
const (
	minutesPerDay = 480
	morning       = "T08:00:00"
	evening       = "T17:00:00"
	inDays        = "7" // the unit in which a length is shown
)

type writer struct {
	foreign.Writer
	*forecast.Forecast
	people map[string]int // their UIDs
	active []bool
}

// Write writes a plan with its forecast. Project would put all of a person's
// tasks on the same days, so the open ones are scheduled manually. Whatever is
// off the cheapest path is inactive. Elements are in the order that the schema wants.
func Write(to io.Writer, f *forecast.Forecast) error {
	w := writer{foreign.NewWriter(to), f, map[string]int{}, active(f.Plan)}
	w.Put(xml.Header, `<Project xmlns="http://schemas.microsoft.com/project">`, "\n")
	w.Element("SaveVersion", "14")
	w.Element("Name", f.Plan.Tree.Title())
	w.Element("Title", f.Plan.Tree.Title())
	w.Element("ScheduleFromStart", "1")
	w.Element("StartDate", f.Workdays.Date(0).String()+morning)
	w.Element("FinishDate", cmp.Or(f.End, f.Workdays.Date(0)).String()+evening)
	w.Element("CalendarUID", "1")
	w.number("MinutesPerDay", minutesPerDay)
	w.Element("DurationFormat", inDays)
	w.calendar()
	w.Put("<Tasks>\n")
	var numbers foreign.Numbers
	for node := range f.Plan.Facts {
		w.task(node, numbers.Next(f.Plan.Tree.Nodes[node].Depth))
	}
	w.Put("</Tasks>\n")
	w.resources()
	w.assignments()
	w.Put("</Project>\n")
	return w.Flush()
}

// active marks the needed nodes and their ancestors. A dependency can need a
// node whose parent is off the path, and an inactive summary would take it along.
func active(p *plan.Plan) []bool {
	marks := make([]bool, len(p.Facts))
	for i, node := range slices.Backward(p.Tree.Nodes) {
		if marks[i] = marks[i] || p.Facts[i].Needed; marks[i] && node.Parent != notation.None {
			marks[node.Parent] = true
		}
	}
	return marks
}

func (w writer) number(name string, value int) { w.Element(name, strconv.Itoa(value)) }

func (w writer) flag(name string, set bool) {
	if set {
		w.number(name, 1)
	} else {
		w.number(name, 0)
	}
}

func (w writer) length(name string, days float64) {
	seconds := int(math.Round(days * minutesPerDay * 60))
	w.Element(name, fmt.Sprintf("PT%dH%dM%dS", seconds/3600, seconds/60%60, seconds%60))
}

func (w writer) calendar() {
	settings := &w.Plan.Tree.Settings
	w.Put("\n<Calendars><Calendar><UID>1</UID><Name>Standard</Name><IsBaseCalendar>1</IsBaseCalendar><WeekDays>\n")
	for day := time.Sunday; day <= time.Saturday; day++ {
		works := settings.WorkingWeek().Has(day)
		w.Put("<WeekDay>")
		w.number("DayType", int(day)+1)
		if w.flag("DayWorking", works); works {
			w.Put("<WorkingTimes><WorkingTime><FromTime>08:00:00</FromTime><ToTime>12:00:00</ToTime></WorkingTime>",
				"<WorkingTime><FromTime>13:00:00</FromTime><ToTime>17:00:00</ToTime></WorkingTime></WorkingTimes>")
		}
		w.Put("</WeekDay>\n")
	}
	for _, away := range settings.Away {
		if away.Person == "" {
			w.Put("<WeekDay><DayType>0</DayType><DayWorking>0</DayWorking><TimePeriod><FromDate>", away.First.String(),
				"T00:00:00</FromDate><ToDate>", away.Last.String(), "T23:59:00</ToDate></TimePeriod></WeekDay>\n")
		}
	}
	w.Put("</WeekDays></Calendar></Calendars>\n")
}

// times returns when a node starts and ends, and the working days between.
// The forecast knows nothing of the past, so what it lacks starts today.
func (w writer) times(node int) (start, finish string, days float64) {
	var from, to float64
	if task := w.Task(node); task != nil {
		from, to = task.From, task.To
	} else if span := w.Period(node); !span.First.IsZero() {
		from, to = float64(w.Workdays.Number(span.First)), float64(w.Workdays.Number(span.Last)+1)
	} else if facts := &w.Plan.Facts[node]; !facts.Ticked {
		to = w.work(node)
	}
	return w.moment(from, false), w.moment(to, to > from), to - from
}

// moment is so many working days from today. An end falls in the evening and not on the next morning.
func (w writer) moment(days float64, isEnd bool) string {
	minutes := int(math.Round(days * minutesPerDay))
	day, minute := minutes/minutesPerDay, minutes%minutesPerDay
	if isEnd && minute == 0 && day > 0 {
		day, minute = day-1, minutesPerDay
	}
	if minute > minutesPerDay/2 || minute == minutesPerDay/2 && !isEnd {
		minute += 60
	}
	return fmt.Sprintf("%sT%02d:%02d:00", w.Workdays.Date(day), 8+minute/60, minute%60)
}

// work is a node's days, also if it is discarded.
func (w writer) work(node int) float64 {
	facts, own := &w.Plan.Facts[node], w.Plan.Tree.Nodes[node].Schedule()
	switch {
	case !facts.Discarded:
		return facts.Days
	case own.HasDays:
		return own.Days
	}
	return w.Plan.Tree.Settings.DaysOf(facts.Size)
}

func (w writer) task(index int, number string) {
	node := &w.Plan.Tree.Nodes[index]
	own, isSummary := node.Schedule(), len(node.Children) > 0
	start, finish, days := w.times(index)
	w.Put("<Task>")
	w.number("UID", index+1)
	w.number("ID", index+1)
	w.Element("Name", node.Label)
	w.flag("Active", w.active[index])
	w.flag("Manual", !isSummary)
	w.Element("OutlineNumber", number)
	w.number("OutlineLevel", node.Depth+1)
	w.Element("Start", start)
	w.Element("Finish", finish)
	w.length("Duration", days)
	if !isSummary {
		w.Element("ManualStart", start)
		w.Element("ManualFinish", finish)
		w.length("ManualDuration", days)
	}
	w.Element("DurationFormat", inDays)
	w.length("Work", w.work(index))
	w.flag("Milestone", own.HasDays && own.Days == 0)
	w.flag("Summary", isSummary)
	w.number("PercentComplete", percentComplete(w.Plan, index))
	if !own.Start.IsZero() {
		w.Element("ConstraintType", startNoEarlierThan)
		w.Element("ConstraintDate", own.Start.String()+morning)
	}
	if !own.Due.IsZero() {
		w.Element("Deadline", own.Due.String()+evening)
	}
	w.Element("HyperlinkAddress", node.URL)
	w.Element("Notes", node.Description)
	for _, target := range node.Targets {
		// Project refuses a link between a task and its own summary.
		if target >= 0 && (target < index && w.Plan.Tree.Nodes[target].End <= index || target >= node.End) {
			w.Put("<PredecessorLink><PredecessorUID>", strconv.Itoa(target+1), "</PredecessorUID><Type>", finishToStart, "</Type></PredecessorLink>")
		}
	}
	w.Put("</Task>\n")
}

// percentComplete counts a started task as half done, since only a share says "started" there.
func percentComplete(p *plan.Plan, index int) int {
	switch node, facts := &p.Tree.Nodes[index], &p.Facts[index]; {
	case len(node.Children) > 0 && !facts.Task:
		return facts.Percent()
	case facts.Ticked:
		return 100
	case node.Status.Started():
		return 50
	}
	return 0
}

func (w writer) resources() {
	w.Put("<Resources>\n")
	for i := range w.Plan.Tree.Nodes {
		for _, person := range w.Plan.Tree.Nodes[i].People {
			if w.people[person] == 0 {
				w.people[person] = len(w.people) + 1
				w.Put("<Resource>")
				w.number("UID", w.people[person])
				w.number("ID", w.people[person])
				w.Element("Name", person)
				w.Element("Type", workResource)
				w.Element("MaxUnits", w.units(person))
				w.Put("</Resource>\n")
			}
		}
	}
	w.Put("</Resources>\n")
}

func (w writer) units(person string) string {
	return strconv.FormatFloat(float64(w.Plan.Tree.Settings.CapacityOf(person))/100, 'f', -1, 64)
}

// assignments gives the people to the tasks. On a summary they would count twice.
func (w writer) assignments() {
	w.Put("<Assignments>\n")
	count := 0
	for index := range w.Plan.Facts {
		people := w.Plan.Facts[index].People
		if len(w.Plan.Tree.Nodes[index].Children) > 0 && !w.Plan.Facts[index].Task {
			continue
		}
		for _, person := range people {
			count++
			w.Put("<Assignment>")
			w.number("UID", count)
			w.number("TaskUID", index+1)
			w.number("ResourceUID", w.people[person])
			w.Element("Units", w.units(person))
			w.length("Work", w.work(index)/float64(len(people)))
			w.Put("</Assignment>\n")
		}
	}
	w.Put("</Assignments>\n")
}
