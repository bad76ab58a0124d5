package forecast

import (
	"cmp"
	"math"
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plan"
)

// urgency orders the tasks that could begin.
type urgency struct {
	// due is the earliest due date of the task and of all that waits for it.
	due calendar.Date
	// chain is the time that the longest chain of tasks behind it takes.
	chain ticks
}

func (pr *problem) findUrgencies(p *plan.Plan) []urgency {
	urgencies := slices.Repeat([]urgency{{due: math.MaxInt32}}, len(pr.before))
	awaited := make([]int32, len(pr.before))
	for _, list := range pr.before {
		for _, earlier := range list {
			awaited[earlier]++
		}
	}
	var known []int32
	for vertex, count := range awaited {
		if count == 0 {
			known = append(known, int32(vertex))
		}
	}
	for next := 0; next < len(known); next++ {
		vertex := known[next]
		u, own := &urgencies[vertex], ticks(0)
		if int(vertex) < len(pr.jobs) {
			j := &pr.jobs[vertex]
			u.due = calendar.Earlier(u.due, p.Facts[j.node].Due)
			own = duration(j.days, pr.teams[j.team].capacity)
		}
		for _, earlier := range pr.before[vertex] {
			urgencies[earlier] = urgency{min(urgencies[earlier].due, u.due), max(urgencies[earlier].chain, u.chain+own)}
			if awaited[earlier]--; awaited[earlier] == 0 {
				known = append(known, earlier)
			}
		}
	}
	return urgencies
}

// sortByUrgency renumbers the jobs, so that a queue only compares numbers.
func (pr *problem) sortByUrgency(p *plan.Plan) {
	urgencies := pr.findUrgencies(p)
	state := func(j *job) plan.State { return min(p.Facts[j.node].State, plan.StateReady) } // started or not
	// Where those leave a choice, people's own tasks come first, in text order.
	// Of tasks that several could take the long ones do, so that all end together.
	open := func(j *job) float64 {
		if j.team != anyone || len(pr.assumes.Workers) == 1 {
			return math.Inf(-1)
		}
		return -j.days
	}
	slices.SortFunc(pr.jobs, func(a, b job) int {
		x, y := urgencies[a.vertex], urgencies[b.vertex]
		return cmp.Or(cmp.Compare(state(&a), state(&b)), cmp.Compare(x.due, y.due), cmp.Compare(y.chain, x.chain),
			cmp.Compare(open(&a), open(&b)), a.vertex-b.vertex)
	})
	number := make([]int32, len(pr.before))
	for vertex := range number {
		number[vertex] = int32(vertex)
	}
	for i := range pr.jobs {
		number[pr.jobs[i].vertex] = int32(i)
	}
	before := make([][]int32, len(pr.before))
	pr.after = make([][]int32, len(pr.before))
	for vertex, list := range pr.before {
		for _, earlier := range list {
			before[number[vertex]] = append(before[number[vertex]], number[earlier])
			pr.after[number[earlier]] = append(pr.after[number[earlier]], number[vertex])
		}
	}
	pr.before = before
}
