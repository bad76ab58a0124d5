package view

import (
	"cmp"
	"math"

	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

// Column is a column of Tasks, by its name on the command line.
type Column string

// The columns. Without one to sort by, tasks are in the order in which they are begun.
const (
	TaskColumn  Column = "task"
	OwnerColumn Column = "owner"
	DaysColumn  Column = "days"
	StateColumn Column = "state"
	WaitsColumn Column = "waits"
	StartColumn Column = "start"
	EndColumn   Column = "end"
	DueColumn   Column = "due"
)

// Columns lists them from left to right.
func Columns() []Column {
	return []Column{TaskColumn, OwnerColumn, DaysColumn, StateColumn, WaitsColumn, StartColumn, EndColumn, DueColumn}
}

// Title is the column's heading.
func (c Column) Title() string {
	switch c {
	case OwnerColumn:
		return i18n.T("tasks.owner")
	case DaysColumn:
		return i18n.T("tasks.days")
	case StateColumn:
		return i18n.T("tasks.state")
	case WaitsColumn:
		return i18n.T("tasks.waitsFor")
	case StartColumn:
		return i18n.T("tasks.start")
	case EndColumn:
		return i18n.T("tasks.end")
	case DueColumn:
		return i18n.T("tasks.due")
	}
	return i18n.T("tasks.task")
}

// row is a station with what its cells say, but for those that hold labels.
type row struct {
	facts *plan.Facts
	task  forecast.Task // only its Node, for a closable one

	owner, days, state, start, end, due string
}

func (r *row) cell(p *plan.Plan, c Column) string {
	switch c {
	case OwnerColumn:
		return r.owner
	case DaysColumn:
		return r.days
	case StateColumn:
		return r.state
	case WaitsColumn:
		if r.facts.State != plan.StateWaiting {
			return ""
		}
		return phrase.WaitsFor(p, r.task.Node)
	case StartColumn:
		return r.start
	case EndColumn:
		return r.end
	case DueColumn:
		return r.due
	}
	return p.Tree.Nodes[r.task.Node].Label
}

// cellWriter remembers the texts that many rows share.
type cellWriter struct {
	*page
	days   map[float64]string
	states map[plan.State]string
}

func (w *cellWriter) row(node int, dates *forecast.Forecast) row {
	facts := &w.Plan.Facts[node]
	r := row{facts: facts, task: forecast.Task{Node: node, From: math.Inf(1), To: math.Inf(1)}}
	if w.states[facts.State] == "" {
		w.states[facts.State] = phrase.StateName(facts.State)
	}
	r.owner, r.state = names(facts.People), w.states[facts.State]
	task := dates.Task(node)
	if task == nil {
		return r
	}
	if w.days[facts.DaysLeft] == "" {
		w.days[facts.DaysLeft] = phrase.Number(facts.DaysLeft)
	}
	r.task, r.days = *task, w.days[facts.DaysLeft]
	if facts.Assumed && !w.Plan.Tree.Nodes[node].Schedule().HasDays {
		r.days = "~" + r.days
	}
	r.start, r.end, r.due = w.date(task.Start), w.date(task.End), w.date(facts.Due)
	return r
}

// cell is a row with its text in some column, in lower case.
type cell struct {
	*row
	text string
}

// compare orders two cells of a column, with empty ones last in either direction.
func (c Column) compare(a, b cell, descending bool) (order int) {
	x, y := a.text, b.text
	if (x == "") != (y == "") {
		return len(y) - len(x)
	}
	switch c {
	case DaysColumn:
		order = cmp.Compare(a.facts.DaysLeft, b.facts.DaysLeft)
	case StateColumn:
		order = cmp.Compare(a.facts.State, b.facts.State)
	case StartColumn:
		order = cmp.Compare(a.task.From, b.task.From)
	case EndColumn:
		order = cmp.Compare(a.task.To, b.task.To)
	case DueColumn:
		order = cmp.Compare(a.facts.Due, b.facts.Due)
	default:
		order = cmp.Compare(x, y)
	}
	if descending {
		order = -order
	}
	return cmp.Or(order, cmp.Compare(a.task.From, b.task.From), cmp.Compare(a.task.Node, b.task.Node))
}
