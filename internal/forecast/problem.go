package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// ticks measure working time from the start of today. Whole numbers keep equal
// moments equal, and a day divides by every usual capacity and size of team.
type ticks int64

const day ticks = 3_603_600

func (t ticks) days() float64 { return float64(t) / float64(day) }

// anyone is the team of the unassigned tasks.
const anyone = 0

// job is an open task. Jobs are numbered by urgency, the most urgent first.
type job struct {
	node, vertex int // in the plan, and in its Order
	team         int32
	days         float64
	notBefore    ticks
}

type team struct {
	members  []int32
	capacity int // the sum of theirs, in per cent
	unlisted int // the part of it from those whom shortenTeams took out of members
}

// leave is a moment at which a worker goes away or comes back.
type leave struct {
	at     ticks
	worker int32
	back   bool
}

// problem is what all runs share. Its graph has the jobs as its first vertices
// and the junctions of plan.Order after them.
type problem struct {
	jobs          []job
	before, after [][]int32
	teams         []team
	names         []string // of the workers; nil in a plan that names nobody
	leaves        []leave  // in order of time
	workdays      *calendar.Workdays
	assumes       Assumptions
}

func newProblem(p *plan.Plan, today calendar.Date) *problem {
	pr := &problem{assumes: Assumptions{Today: today}, teams: []team{anyone: {capacity: 100}}}
	settings := respelled(p.Tree)
	pr.findWorkers(p, settings)
	pr.readCalendar(settings)
	pr.before = p.Order.Graph()
	pr.findJobs(p)
	pr.shortenTeams()
	pr.sortByUrgency(p)
	return pr
}

// respelled gives the people in a plan's settings the names that its nodes have
// for them. The days off of "@Anna" would otherwise not hold for "@anna".
func respelled(tree *notation.Tree) *notation.Settings {
	settings := tree.Settings
	if len(settings.Capacity) == 0 && len(settings.Away) == 0 {
		return &settings
	}
	spelling := tree.Spelling(func(node *notation.Node) []string { return node.People })
	settings.Capacity, settings.Away = map[string]int{}, slices.Clone(settings.Away)
	for _, person := range slices.Sorted(maps.Keys(tree.Settings.Capacity)) {
		if name := spelling(person); name == person || settings.Capacity[name] == 0 {
			settings.Capacity[name] = tree.Settings.Capacity[person]
		}
	}
	for i := range settings.Away {
		settings.Away[i].Person = spelling(settings.Away[i].Person)
	}
	return &settings
}

// findWorkers takes those named for work on the path or given a capacity.
// Someone named only for an alternative that is not taken gets no unassigned task.
func (pr *problem) findWorkers(p *plan.Plan, settings *notation.Settings) {
	named, seen := map[string]int{}, map[*string]bool{}
	maps.Copy(named, settings.Capacity)
	for i := range p.Facts {
		if people := p.Facts[i].People; p.Facts[i].Needed && len(people) > 0 && !seen[&people[0]] {
			seen[&people[0]] = true
			for _, person := range people {
				named[person] = settings.CapacityOf(person)
			}
		}
	}
	pr.names = slices.Sorted(maps.Keys(named))
	for _, name := range pr.names {
		pr.assumes.Workers = append(pr.assumes.Workers, Worker{Name: name, Capacity: named[name]})
	}
	if pr.names == nil {
		pr.assumes.Workers = slices.Repeat([]Worker{{Capacity: 100}}, settings.Workers())
	}
}

func (pr *problem) readCalendar(settings *notation.Settings) {
	today, away := pr.assumes.Today, map[string][]calendar.Period{}
	for _, absence := range settings.Away {
		if absence.Last >= today {
			away[absence.Person] = append(away[absence.Person], absence.Period)
		}
	}
	pr.workdays = calendar.NewWorkdays(today, settings.WorkingWeek(), away[""])
	for i, name := range pr.names {
		worker := &pr.assumes.Workers[i]
		worker.Away = calendar.Merge(away[name])
		for _, period := range worker.Away {
			if from, to := pr.morning(period.First), pr.morning(period.Last+1); from < to {
				pr.leaves = append(pr.leaves, leave{from, int32(i), false}, leave{to, int32(i), true})
			}
		}
	}
	slices.SortStableFunc(pr.leaves, func(a, b leave) int { return cmp.Compare(a.at, b.at) })
}

// morning is the start of the first working day from a date on, and 0 for the past.
func (pr *problem) morning(date calendar.Date) ticks {
	if date <= pr.assumes.Today {
		return 0
	}
	return ticks(pr.workdays.Number(date)) * day
}

func (pr *problem) findJobs(p *plan.Plan) {
	// Inherited people are one slice, so a large team is gone through once.
	bySlice, byNames := map[*string]int32{}, map[string]int32{}
	for vertex, node := range p.Order.Tasks {
		facts := &p.Facts[node]
		j := job{node: node, vertex: vertex, days: facts.DaysLeft, notBefore: pr.morning(facts.Start)}
		if len(facts.People) > 0 {
			if j.team = bySlice[&facts.People[0]]; j.team == anyone {
				j.team = pr.teamOf(facts.People, byNames)
				bySlice[&facts.People[0]] = j.team
			}
		}
		if facts.State == plan.StateStarted {
			j.notBefore, pr.before[vertex] = 0, nil
		}
		pr.jobs = append(pr.jobs, j)
		pr.assumes.count(p, node)
	}
}

func (pr *problem) teamOf(people []string, known map[string]int32) int32 {
	key := strings.Join(people, " ")
	if known[key] == anyone {
		var t team
		for _, person := range people {
			worker, _ := slices.BinarySearch(pr.names, person)
			t.members, t.capacity = append(t.members, int32(worker)), t.capacity+pr.assumes.Workers[worker].Capacity
		}
		known[key], pr.teams = int32(len(pr.teams)), append(pr.teams, t)
	}
	return known[key]
}

// shortenTeams lets a team's first member stand for all who do nothing else and
// are never away, so that a huge team does not make each of its tasks slow.
func (pr *problem) shortenTeams() {
	teams := make([]int, len(pr.names))
	for _, t := range pr.teams {
		for _, member := range t.members {
			teams[member]++
		}
	}
	for i := anyone + 1; i < len(pr.teams) && pr.assumes.Unassigned == 0; i++ {
		t := &pr.teams[i]
		t.members = append(t.members[:1], slices.DeleteFunc(t.members[1:], func(member int32) bool {
			worker := &pr.assumes.Workers[member]
			if teams[member] > 1 || len(worker.Away) > 0 {
				return false
			}
			t.unlisted += worker.Capacity
			return true
		})...)
	}
}

func (a *Assumptions) count(p *plan.Plan, node int) {
	add := func(count *int, is bool) {
		if is {
			*count++
		}
	}
	facts := &p.Facts[node]
	add(&a.Unsized, isUnsized(p, node))
	add(&a.Risky, isRisky(p, node))
	add(&a.Unassigned, len(facts.People) == 0)
	add(&a.Started, facts.State == plan.StateStarted)
	add(&a.Waiting, facts.State == plan.StateWaiting)
}

// duration rounds down, so that rounding never spills into another day.
func duration(days float64, capacity int) ticks {
	return ticks(days*float64(100*day)/float64(capacity) + 1e-3)
}
