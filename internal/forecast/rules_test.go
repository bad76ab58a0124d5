package forecast

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plan"
)

const tiny = 5e-5

// randomPlan has branches, people, dates, settings and dependencies, also in circles.
func randomPlan(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	maybe := func(oneIn int, format string, args ...any) {
		if r.IntN(oneIn) == 0 {
			fmt.Fprintf(&text, format, args...)
		}
	}
	date := func() calendar.Date { return monday.Add(r.IntN(25) - 3) }
	first := date()
	maybe(2, "%%%%! capacity: @a %d%%\n", 10+r.IntN(150))
	maybe(2, "%%%%! away: @b %v..%v, @a %v, %v\n", first, first.Add(r.IntN(9)), date(), date())
	maybe(3, "%%%%! week: Tue-Thu, Sun\n")
	maybe(2, "%%%%! team: %d\n", 1+r.IntN(3))
	nodes, depth := 2+r.IntN(22), 0
	for i := range nodes {
		box := []string{"", "[ ]", "[ ]", "[!]", "[~]", "[x]"}[r.IntN(6)]
		fmt.Fprintf(&text, "%s- %s #n%d &days.%g", strings.Repeat(" ", depth), box, i, float64(1+r.IntN(8))/2)
		for _, person := range []string{"a", "b", "c"}[:seed%4] {
			maybe(4, " @%s", person)
		}
		maybe(3, " :#n%d", r.IntN(nodes))
		maybe(8, " &start.%v", date())
		maybe(6, " &due.%v", date())
		text.WriteString("\n")
		depth = r.IntN(min(depth+2, 3))
	}
	return text.String()
}

// checker reads a forecast as a user would, and shares no code with the scheduler.
type checker struct {
	*Forecast
	waitsFor map[int][]*Task // by node
}

func newChecker(f *Forecast) *checker {
	c, graph := &checker{f, map[int][]*Task{}}, f.Plan.Order.Graph()
	for i, task := range f.Tasks {
		if f.Plan.Facts[task.Node].State == plan.StateStarted {
			continue
		}
		for work := slices.Clone(graph[i]); len(work) > 0; work = work[1:] {
			if int(work[0]) < len(f.Tasks) {
				c.waitsFor[task.Node] = append(c.waitsFor[task.Node], &f.Tasks[work[0]])
			} else {
				work = append(work, graph[work[0]]...)
			}
		}
	}
	return c
}

func (c *checker) crew(task *Task) (crew []int) {
	for i, worker := range c.Assumes.Workers {
		if i == task.Worker || slices.Contains(task.People, worker.Name) {
			crew = append(crew, i)
		}
	}
	return crew
}

func (c *checker) isAway(worker int, at float64) bool {
	date := c.Workdays.Date(int(at + tiny))
	for _, away := range c.Plan.Tree.Settings.Away {
		if away.Person == c.Assumes.Workers[worker].Name && away.First <= date && date <= away.Last {
			return true
		}
	}
	return false
}

// busyWith is the task that a worker is on just after a moment, or nil.
func (c *checker) busyWith(worker int, at float64) *Task {
	for i := range c.Tasks {
		if task := &c.Tasks[i]; task.From <= at+tiny && at+tiny < task.To && slices.Contains(c.crew(task), worker) {
			return task
		}
	}
	return nil
}

func (c *checker) earliest(task *Task) (earliest float64) {
	facts := &c.Plan.Facts[task.Node]
	if facts.State != plan.StateStarted && facts.Start > monday {
		earliest = float64(c.Workdays.Number(facts.Start))
	}
	for _, earlier := range c.waitsFor[task.Node] {
		earliest = max(earliest, earlier.To)
	}
	return earliest
}

func (c *checker) takes(task *Task) float64 {
	facts, capacity := &c.Plan.Facts[task.Node], 0
	for _, person := range facts.People {
		capacity += c.Plan.Tree.Settings.CapacityOf(person)
	}
	return 100 * facts.DaysLeft / float64(cmp.Or(capacity, 100))
}

// urgency is lower for the task that should come first.
func (c *checker) urgency(task *Task) []float64 {
	facts := &c.Plan.Facts[task.Node]
	due, chain := float64(calendar.Earlier(facts.Due, math.MaxInt32)), 0.0
	for i := range c.Tasks {
		if later := &c.Tasks[i]; slices.Contains(c.waitsFor[later.Node], task) {
			behind := c.urgency(later)
			due, chain = min(due, behind[1]), min(chain, behind[2]-c.takes(later))
		}
	}
	return []float64{float64(min(facts.State, plan.StateReady)), due, chain}
}

// couldHaveBegun reports whether a task's people were free at a moment, or took up something less urgent.
func (c *checker) couldHaveBegun(task *Task, at float64) bool {
	available := func(worker int) bool {
		other := c.busyWith(worker, at)
		if other == nil || c.isAway(worker, at) {
			return !c.isAway(worker, at)
		}
		mine, theirs := c.urgency(task), c.urgency(other)
		mine[2] += tiny
		return other.From > at-tiny && slices.Compare(mine, theirs) < 0
	}
	if len(c.Plan.Facts[task.Node].People) > 0 {
		return !slices.ContainsFunc(c.crew(task), func(worker int) bool { return !available(worker) })
	}
	for worker := range c.Assumes.Workers {
		if available(worker) {
			return true
		}
	}
	return false
}

func (c *checker) worked(task *Task) (days float64) {
	for day := math.Floor(task.From); day < task.To; day++ {
		for _, worker := range c.crew(task) {
			if !c.isAway(worker, day) {
				days += (min(day+1, task.To) - max(day, task.From)) * float64(c.Assumes.Workers[worker].Capacity) / 100
			}
		}
	}
	return days
}

func (c *checker) hasRightDates(task *Task) bool {
	return task.Start == c.Workdays.Date(int(task.From+tiny)) && task.End == c.Workdays.Date(int(task.To-tiny)) && task.End <= c.End
}

func (c *checker) brokenRule(task *Task) string {
	facts, earliest := &c.Plan.Facts[task.Node], c.earliest(task)
	for wait := range c.Plan.WaitsFor(task.Node) {
		if facts.State != plan.StateStarted && c.Task(wait.Task).To > task.From {
			return "begins before what it is shown to wait for"
		}
	}
	moments := []float64{earliest}
	for i := range c.Tasks {
		other := &c.Tasks[i]
		moments = append(moments, other.To, other.From, math.Ceil(other.To))
		shared := slices.ContainsFunc(c.crew(other), func(worker int) bool { return slices.Contains(c.crew(task), worker) })
		if other != task && shared && other.From < task.To && task.From < other.To {
			return "overlaps another of the same person"
		}
	}
	switch {
	case task.From < earliest:
		return "begins too early"
	case math.Abs(c.worked(task)-facts.DaysLeft) > tiny:
		return fmt.Sprint("is worked on for ", c.worked(task))
	case slices.ContainsFunc(moments, func(at float64) bool { return earliest <= at && at < task.From-tiny && c.couldHaveBegun(task, at) }):
		return "could have begun earlier"
	case !c.hasRightDates(task):
		return "has wrong dates"
	case task.Late != (!facts.Due.IsZero() && task.End > facts.Due):
		return "is wrongly late or not"
	}
	return ""
}

func TestEveryForecastObeysItsRules(t *testing.T) {
	for seed := range uint64(400) {
		text := randomPlan(seed)
		c := newChecker(scheduled(text))
		for i := range c.Tasks {
			if rule := c.brokenRule(&c.Tasks[i]); rule != "" {
				t.Fatalf("%+v %s:\n%s\n%s", c.Tasks[i], rule, text, summary(c.Forecast))
			}
		}
	}
}

// endIfLonger keeps everybody's order of tasks, and makes one take a little longer.
func (c *checker) endIfLonger(longer *Task) (end float64) {
	order := make([]*Task, len(c.Tasks))
	for i := range order {
		order[i] = &c.Tasks[i]
	}
	slices.SortFunc(order, func(a, b *Task) int { return int(math.Copysign(1, a.From-b.From)) })
	ends, free := map[*Task]float64{}, map[int]float64{}
	for _, task := range order {
		from := task.From
		for _, earlier := range c.waitsFor[task.Node] {
			from = max(from, ends[earlier])
		}
		for _, worker := range c.crew(task) {
			from = max(from, free[worker])
		}
		if ends[task] = from + task.To - task.From; task == longer {
			ends[task] += 2 * tiny
		}
		for _, worker := range c.crew(task) {
			free[worker] = ends[task]
		}
		end = max(end, ends[task])
	}
	return end
}

func TestATaskIsCriticalIfTheEndMovesWithIt(t *testing.T) {
	for seed := range uint64(400) {
		text := randomPlan(seed)
		if strings.Contains(text, "away") {
			continue // endIfLonger knows no absences; the examples have those
		}
		c := newChecker(scheduled(text))
		for i := range c.Tasks {
			if task := &c.Tasks[i]; task.Critical != (c.endIfLonger(task) > c.endIfLonger(nil)+tiny) {
				t.Fatalf("%+v:\n%s\n%s", *task, text, summary(c.Forecast))
			}
		}
	}
}
