package plan

import (
	"math"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
)

// Work is an amount of work. All work is in tasks: the needed nodes with no
// needed node below them. An open task counts whole.
type Work struct {
	Days, DaysLeft   float64
	Tasks, OpenTasks int32
}

// Add takes in more work.
func (w *Work) Add(more Work) {
	w.Days += more.Days
	w.DaysLeft += more.DaysLeft
	w.Tasks += more.Tasks
	w.OpenTasks += more.OpenTasks
}

// Progress is the finished share of the days, from 0 to 1. While a task is open
// it is at most 0.99, so that it is never rounded to 100 %.
func (w Work) Progress() float64 {
	switch {
	case w.Tasks > 0 && w.OpenTasks == 0:
		return 1
	case w.Days == 0:
		return 0
	}
	return min(1-w.DaysLeft/w.Days, 0.99)
}

// Percent is Progress as a whole number.
func (w Work) Percent() int { return int(Round(100*w.Progress(), 0)) }

// Round rounds half up to so many decimals, whatever error a sum has gathered.
func Round(amount float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Floor(amount*scale+0.5+1e-7) / scale
}

// State says what can be done about a station.
type State uint8

// The states, in the order in which work is offered.
const (
	StateNone     State = iota // no station
	StateStarted               // an open task that is under way
	StateReady                 // an open task that can begin
	StateClosable              // all its work is done, and only its box is open
	StateWaiting               // an open task that waits for another
)

// String is the state's name in exports; empty for StateNone.
func (s State) String() string {
	return [...]string{"", "started", "ready", "closable", "waiting"}[s]
}

// IsOpenTask reports whether a node is a task that is not finished.
func (f *Facts) IsOpenTask() bool { return f.Task && f.OpenTasks > 0 }

// HasWorkBelow reports whether a node's work is the sum of that below it, so
// that its Progress says more than its box.
func (p *Plan) HasWorkBelow(node int) bool { return p.Facts[node].sums }

// measureWork sums the tasks at or below each node. A node off the path gets
// what it would come to if it were taken, of which its ancestors see only the
// part that is needed anyway.
func (a *analysis) measureWork(picks []int) {
	anyway := map[int]Work{} // for a node off the path, if something below it is needed
	for i := len(a.nodes) - 1; i >= 0; i-- {
		node, facts := &a.nodes[i], &a.Facts[i]
		if facts.Discarded {
			continue
		}
		if facts.sums = facts.Tasks > 0; !facts.sums {
			facts.Task, facts.Work = facts.Needed, a.ownWork(i)
		}
		needed := facts.Work
		if !facts.Needed {
			needed = anyway[i]
		}
		if node.Parent == notation.None {
			a.Work.Add(needed)
			continue
		}
		parent := &a.Facts[node.Parent]
		if !parent.Needed && isPathChild(node) && (!parent.Gate.IsChoice() || picks[node.Parent] == i) {
			parent.Add(facts.Work)
		} else {
			parent.Add(needed)
		}
		if !parent.Needed && needed.Tasks > 0 {
			needed.Add(anyway[node.Parent])
			anyway[node.Parent] = needed
		}
	}
}

// ownWork is the work of a node as a task.
func (a *analysis) ownWork(node int) Work {
	days := a.Tree.Settings.DaysOf(a.Facts[node].Size)
	if schedule := a.nodes[node].Schedule(); schedule.HasDays {
		days = schedule.Days
	}
	if a.Facts[node].Ticked {
		return Work{Days: days, Tasks: 1}
	}
	return Work{Days: days, DaysLeft: days, Tasks: 1, OpenTasks: 1}
}

// inheritDates gives a node the latest start and the earliest due date of its branch.
func inheritDates(facts *Facts, node *notation.Node) {
	if len(node.Keywords) > 0 {
		own := node.Schedule()
		facts.Start, facts.Due = max(facts.Start, own.Start), calendar.Earlier(facts.Due, own.Due)
	}
}

func (a *analysis) findStates() {
	for _, station := range a.Stations {
		switch facts := &a.Facts[station]; {
		case !facts.IsOpenTask():
			facts.State = StateClosable
		case a.nodes[station].Status.Started():
			facts.State = StateStarted
		case a.Order.waits(station):
			facts.State = StateWaiting
		default:
			facts.State = StateReady
		}
	}
}

// Next lists the stations in the order in which to take them up: by state, and
// within a state in text order.
func (p *Plan) Next() []int {
	next := make([]int, 0, len(p.Stations))
	for state := StateStarted; state <= StateWaiting; state++ {
		for _, station := range p.Stations {
			if p.Facts[station].State == state {
				next = append(next, station)
			}
		}
	}
	return next
}
