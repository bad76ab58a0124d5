// Package forecast schedules a plan's open tasks on working days, and says how
// sure the end is. The same plan and day always give the same forecast.
//
// problem.go states what is to be scheduled, run.go plays it through once, and
// trials.go does that again and again with other days for each task.
package forecast

import (
	"context"
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plan"
)

// Forecast is immutable, and so safe to share between goroutines.
type Forecast struct {
	Plan *plan.Plan
	// Tasks are the open tasks in text order.
	Tasks []Task
	// End is the last day worked if every task takes its days. End50 and End85
	// are met by that many per cent of the trials, and are never before End.
	// All are no date if nothing is open.
	End, End50, End85 calendar.Date
	// Late is the number of late tasks.
	Late int
	// Workdays turns a task's From and To into dates, and back.
	Workdays *calendar.Workdays
	Assumes  Assumptions

	// Of an excerpt: the forecast that it is from, and each node's index there.
	whole   *Forecast
	origins []int
}

// Task is when an open task is done, and by whom.
type Task struct {
	Node int
	// People are its own or, for an unassigned task, the one who is free for it.
	// Nobody is named in a plan that names nobody.
	People []string
	// Worker is the first of those who do it, as an index into Assumptions.Workers.
	// It is -1 for an unassigned task of no days.
	Worker int
	// From and To count working days from the start of today.
	From, To float64
	// Start and End are the first and the last day worked.
	Start, End calendar.Date
	Critical   bool // the end would move if it took longer
	Late       bool // it ends after its due date
}

// Assumptions are what a forecast rests on, beside the plan's settings.
type Assumptions struct {
	Today   calendar.Date
	Workers []Worker
	// How many of the open tasks are of each kind.
	Unsized, Risky, Unassigned, Started, Waiting int
	// Trials is how often the plan was played through; 0 from Schedule.
	Trials int
}

// Worker is someone who does tasks.
type Worker struct {
	Name     string // "" in a plan that names nobody
	Capacity int    // in per cent
	Away     []calendar.Period
}

// Compute makes the whole forecast. It fails only when ctx ends.
func Compute(ctx context.Context, p *plan.Plan, today calendar.Date) (*Forecast, error) {
	f, r, err := schedule(ctx, p, today)
	if err == nil && len(f.Tasks) > 0 {
		err = f.runTrials(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Schedule is Compute without the trials, and so without End50 and End85. It
// takes about as long as reading the plan did.
func Schedule(ctx context.Context, p *plan.Plan, today calendar.Date) (*Forecast, error) {
	f, _, err := schedule(ctx, p, today)
	return f, err
}

func schedule(ctx context.Context, p *plan.Plan, today calendar.Date) (*Forecast, *run, error) {
	pr := newProblem(p, today)
	r := newRun(pr)
	if err := r.play(ctx); err != nil {
		return nil, nil, err
	}
	f := &Forecast{Plan: p, Tasks: make([]Task, len(pr.jobs)), Workdays: pr.workdays, Assumes: pr.assumes}
	critical := r.critical()
	for i := range pr.jobs {
		j, facts := &pr.jobs[i], &p.Facts[pr.jobs[i].node]
		last := r.lastDay(int32(i))
		task := Task{
			Node: j.node, People: facts.People, Worker: int(r.worker[i]), Critical: critical[i],
			From: r.from[i].days(), To: r.done[i].days(),
			Start: pr.workdays.Date(min(int(r.from[i]/day), last)), End: pr.workdays.Date(last),
		}
		if len(task.People) == 0 && task.Worker >= 0 && pr.names != nil {
			task.People = pr.names[task.Worker : task.Worker+1 : task.Worker+1]
		}
		if task.Late = !facts.Due.IsZero() && task.End > facts.Due; task.Late {
			f.Late++
		}
		f.Tasks[j.vertex], f.End = task, max(f.End, task.End)
	}
	return f, r, nil
}

// Within lists the open tasks at or below a node.
func (f *Forecast) Within(node int) []Task {
	first, _ := slices.BinarySearch(f.Plan.Order.Tasks, node)
	end, _ := slices.BinarySearch(f.Plan.Order.Tasks, f.Plan.Tree.Nodes[node].End)
	return f.Tasks[first:end]
}

// Task finds a node among the open tasks, or returns nil.
func (f *Forecast) Task(node int) *Task {
	if at, found := slices.BinarySearch(f.Plan.Order.Tasks, node); found {
		return &f.Tasks[at]
	}
	return nil
}

// Span is the first and the last day worked on some tasks.
func Span(tasks []Task) (span calendar.Period) {
	for i := range tasks {
		span.First, span.Last = calendar.Earlier(span.First, tasks[i].Start), max(span.Last, tasks[i].End)
	}
	return span
}

// Period is the Span of a node's open tasks, also of those that an excerpt leaves out.
func (f *Forecast) Period(node int) calendar.Period {
	if f.whole != nil {
		return f.whole.Period(f.origins[node])
	}
	return Span(f.Within(node))
}

// Excerpt is the forecast for part, which is the plan's Excerpt of keep.
func (f *Forecast) Excerpt(part *plan.Plan, keep []bool) *Forecast {
	excerpt := *f
	excerpt.Plan, excerpt.Tasks = part, slices.DeleteFunc(slices.Clone(f.Tasks), func(task Task) bool { return !keep[task.Node] })
	excerpt.whole, excerpt.origins = f, nil
	for node, kept := range keep {
		if kept {
			excerpt.origins = append(excerpt.origins, node)
		}
	}
	for i, node := range part.Order.Tasks {
		excerpt.Tasks[i].Node = node
	}
	return &excerpt
}
