package view

import (
	"cmp"
	"context"
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// timeline is that view while it is drawn: a bar for each open task.
type timeline struct {
	*page
	axis
	dates    *forecast.Forecast
	excerpt  *layout.Excerpt
	grouping Grouping
	lanes    []lane
	laneOf   map[int]int // by node: its first lane, or that of the branch that hides it
	width    float32
}

// lane is a row: a heading, a branch or a task.
type lane struct {
	heading *group
	node    int
	level   int // of indentation, from 0
	task    *forecast.Task
	// from and to count calendar days from the start of today. A branch spans its tasks.
	from, to       float64
	critical, late bool
}

const (
	levelIndent = 12
	deepest     = 8 // levels of indentation
)

func drawTimeline(p *plan.Plan, options Options) *Picture {
	t := &timeline{page: newPage(p, options), grouping: ByBranch, laneOf: map[int]int{}}
	t.forecast()
	t.excerpt = options.Excerpt(p, t.dates)
	t.Matches = t.excerpt.Count
	if options.Grouping == ByPerson {
		t.grouping = ByPerson
		t.gatherByPerson()
	} else {
		t.gatherByBranch()
	}
	if len(t.lanes) == 0 {
		return t.finishEmpty()
	}
	t.Stretches = true
	t.arrange()
	bottom := t.top(len(t.lanes))
	t.drawGrid(bottom)
	t.drawHeadings()
	for i := range t.lanes {
		t.drawLane(i)
	}
	t.drawDependencies() // over the bars: one that passed behind a bar would seem to come from it
	t.drawMilestones(bottom)
	return t.finish(t.width, t.writeLegend(bottom))
}

// forecast takes the trials' dates from the options if it can, since they take long.
func (t *timeline) forecast() {
	if t.Options.End85.IsZero() {
		t.dates, _ = forecast.Compute(context.Background(), t.Plan, t.today) // fails only when cancelled
		return
	}
	t.dates, _ = forecast.Schedule(context.Background(), t.Plan, t.today)
	t.dates.End50, t.dates.End85 = max(t.dates.End, t.Options.End50), max(t.dates.End, t.Options.End85)
}

func (t *timeline) laneFor(task *forecast.Task) lane {
	// The share of its first and of its last day that has passed by then.
	into := func(working float64, date calendar.Date) float64 {
		return float64(date-t.today) + working - float64(t.dates.Workdays.Number(date))
	}
	return lane{node: task.Node, task: task, from: into(task.From, task.Start), to: into(task.To, task.End), critical: task.Critical, late: task.Late}
}

// gatherByPerson lists an unassigned task under the one who is expected to do it.
func (t *timeline) gatherByPerson() {
	groups, workers := newGroups(t.Plan), len(t.dates.Assumes.Workers)
	for _, task := range t.dates.Tasks {
		switch {
		case !t.excerpt.Matches(task.Node):
		case len(task.People) == 0 && task.Worker >= 0 && workers > 1:
			groups.add(groupKey{order: 2 + task.Worker}, func() string { return i18n.T("timeline.worker", "Number", task.Worker+1) }, task.Node, 1)
		default:
			groups.addByPeople(task.Node, task.People)
		}
	}
	for _, g := range groups.sorted() {
		t.lanes = append(t.lanes, lane{heading: g})
		first := len(t.lanes)
		for _, node := range g.nodes {
			t.lanes = append(t.lanes, t.laneFor(t.dates.Task(node)))
		}
		slices.SortStableFunc(t.lanes[first:], func(a, b lane) int { return cmp.Compare(a.from, b.from) })
	}
	for i, l := range slices.Backward(t.lanes) {
		if l.heading == nil {
			t.laneOf[l.node] = i
		}
	}
}

func (t *timeline) gatherByBranch() {
	nodes, spans := t.Plan.Tree.Nodes, map[int]lane{}
	for i := range t.dates.Tasks {
		if task := &t.dates.Tasks[i]; t.excerpt.Matches(task.Node) {
			spans[task.Node] = t.laneFor(task)
		}
	}
	for node := len(nodes) - 1; node > t.excerpt.Branch(); node-- {
		own, has := spans[node]
		if parent := nodes[node].Parent; has && parent != None {
			above, known := spans[parent]
			if !known {
				above = lane{node: parent, from: own.from}
			}
			above.from, above.to, above.late = min(above.from, own.from), max(above.to, own.to), above.late || own.late
			above.critical = above.critical || own.critical
			spans[parent] = above
		}
	}
	hiddenUntil := 0
	for node := range nodes {
		l, has := spans[node]
		if has && node >= hiddenUntil {
			l.level = t.excerpt.Level(node) - 1
			if t.lanes = append(t.lanes, l); t.excerpt.Cuts(node) {
				hiddenUntil = nodes[node].End
			}
		}
		if has {
			t.laneOf[node] = len(t.lanes) - 1
		}
	}
}

// arrange shares the width between the labels and the days.
func (t *timeline) arrange() {
	const leastSide, leastChart = 130, 260
	last, side := t.dates.End85, float32(leastSide)
	for _, l := range t.lanes {
		if l.heading != nil {
			continue
		}
		_, width := typeset.Ellipsis(t.Plan.Tree.Nodes[l.node].Label, l.font(), 460)
		side = max(side, l.labelLeft()+width+cellGap)
		// A due date far beyond the end would squeeze all the bars.
		if due := t.Plan.Facts[l.node].Due; due <= t.dates.End85+(t.dates.End85-t.today)/2+7 {
			last = max(last, due)
		}
	}
	days := float32(max(last-t.today+1, 7))
	chart := min(max(24*days, 560), 1300)
	if t.onScreen() {
		side = max(leastSide, min(side, 0.38*t.Options.Width))
	}
	if t.Options.Width > 0 {
		chart = max(leastChart, t.Options.Width-side-2*pageMargin)
	}
	side = float32(int(side))
	t.axis = axis{first: t.today, days: int(days), left: side, perDay: chart / days}
	t.width = max(side+chart+2*pageMargin, t.Options.Width)
	t.writeHeader()
}

func (l *lane) font() scene.Font {
	if l.task == nil {
		return headingFont
	}
	return rowFont
}

func (l *lane) indentation() float32 { return pageMargin + float32(min(l.level, deepest))*levelIndent }

func (l *lane) labelLeft() float32 {
	if l.task == nil {
		return l.indentation()
	}
	return l.indentation() + glyphRoom - 2
}

// top is where a lane begins.
func (t *timeline) top(lane int) float32 { return t.Header + float32(lane)*rowHeight }
