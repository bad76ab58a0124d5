package planjson

import (
	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/plan"
)

// These values are encoded as JSON for scripts and agents. Nothing in them is
// null, and nothing depends on the language.

// decimals keeps a third of a day exact enough to add up.
const decimals = 6

// Station is an entry of the list of what to do next.
type Station struct {
	Line     int      `json:"line"`
	Label    string   `json:"label"`
	ID       string   `json:"id"`
	Status   string   `json:"status"`
	State    string   `json:"state"`
	DaysLeft float64  `json:"daysLeft"`
	People   []string `json:"people"`
	// WaitsFor are the first of the nodes that hold a waiting task up.
	WaitsFor []Blocker `json:"waitsFor"`
}

// Blocker is a node that another waits for.
type Blocker struct {
	Line  int    `json:"line"`
	Label string `json:"label"`
}

// Stations describes some stations.
func Stations(p *plan.Plan, stations []int) []Station {
	const mostBlockers = 50
	list := make([]Station, len(stations))
	for i, station := range stations {
		node, facts := &p.Tree.Nodes[station], &p.Facts[station]
		list[i] = Station{
			Line: node.Line, Label: node.Label, ID: node.ID, Status: node.Status.String(), State: facts.State.String(),
			DaysLeft: plan.Round(facts.DaysLeft, decimals), People: orEmpty(facts.People), WaitsFor: []Blocker{},
		}
		if facts.State == plan.StateWaiting {
			targets, _ := p.Blockers(station, mostBlockers)
			for _, target := range targets {
				list[i].WaitsFor = append(list[i].WaitsFor, Blocker{p.Tree.Nodes[target].Line, p.Tree.Nodes[target].Label})
			}
		}
	}
	return list
}

// Forecast is the work left and its dates. The dates are empty if nothing is open.
type Forecast struct {
	Today     calendar.Date      `json:"today"`
	DaysTotal float64            `json:"daysTotal"`
	DaysLeft  float64            `json:"daysLeft"`
	People    map[string]float64 `json:"people"`
	End       calendar.Date      `json:"end"`
	End50     calendar.Date      `json:"end50"`
	End85     calendar.Date      `json:"end85"`
	Tasks     []Task             `json:"tasks"`
}

// Task is when an open task is done. From and To count working days from today.
type Task struct {
	Line     int           `json:"line"`
	Label    string        `json:"label"`
	People   []string      `json:"people"`
	From     float64       `json:"from"`
	To       float64       `json:"to"`
	Start    calendar.Date `json:"start"`
	End      calendar.Date `json:"end"`
	Critical bool          `json:"critical"`
	Late     bool          `json:"late"`
}

// ForecastOf describes a forecast.
func ForecastOf(f *forecast.Forecast) Forecast {
	p := f.Plan
	out := Forecast{
		Today: f.Assumes.Today, DaysTotal: plan.Round(p.Work.Days, decimals), DaysLeft: plan.Round(p.Work.DaysLeft, decimals),
		People: map[string]float64{}, End: f.End, End50: f.End50, End85: f.End85, Tasks: make([]Task, len(f.Tasks)),
	}
	for _, share := range p.Load.Shares {
		out.People[share.Person] = share.Days
	}
	for i, task := range f.Tasks {
		node := &p.Tree.Nodes[task.Node]
		out.Tasks[i] = Task{
			Line: node.Line, Label: node.Label, People: orEmpty(task.People),
			From: plan.Round(task.From, decimals), To: plan.Round(task.To, decimals),
			Start: task.Start, End: task.End, Critical: task.Critical, Late: task.Late,
		}
	}
	return out
}
