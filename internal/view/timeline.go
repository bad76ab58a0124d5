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

// timeline is that view: a bar for each open task.
type timeline struct {
	*page
	axis
	dates    *forecast.Forecast
	excerpt  *layout.Excerpt
	grouping Grouping
	rows     []timelineRow
	rowOf    map[int]int // by node: its first row, or that of the branch that hides it
	arrows   []arrow
	width    float32
}

// timelineRow is a heading, a branch or a task.
type timelineRow struct {
	heading *group
	node    int
	shown   int // in Picture.Nodes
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
	t := &timeline{page: newPage(p, options), grouping: ByBranch, rowOf: map[int]int{}}
	t.forecast()
	t.excerpt = options.Excerpt(p, t.dates)
	t.Matches = t.excerpt.Count
	if options.Grouping == ByPerson {
		t.grouping = ByPerson
		t.gatherByPerson()
	} else {
		t.gatherByBranch()
	}
	if len(t.rows) == 0 {
		return t.finishEmpty()
	}
	shown := 0
	for i := range t.rows {
		if t.rows[i].heading == nil {
			t.rows[i].shown, shown = shown, shown+1
		}
	}
	t.findArrows()
	return t.arrange()
}

// relabelled keeps the dates, the rows and the arrows.
func (t timeline) relabelled(p *plan.Plan) *Picture {
	dates := *t.dates
	dates.Plan = p
	t.page, t.dates = newPage(p, t.Options), &dates
	t.excerpt = t.Options.Excerpt(p, t.dates)
	return t.arrange()
}

func (t *timeline) arrange() *Picture {
	t.Stretches = true
	t.shareWidth()
	t.writeHeader()
	bottom := t.top(len(t.rows))
	t.drawGrid(bottom)
	t.drawHeadings()
	behind := t.take()
	t.drawMilestones(bottom)
	height := t.writeLegend(bottom)
	inFront := t.take()
	t.Nodes = make([]Node, 0, len(t.rows))
	for i := range t.rows {
		if l := &t.rows[i]; l.heading == nil {
			t.Nodes = append(t.Nodes, Node{Index: l.node, Box: scene.XYWH(2, t.top(i), t.width-4, rowHeight), Label: t.labelBox(i), Bar: t.bar(i)})
		}
	}
	t.Draw = func(area scene.Rect) Drawing { return t.drawLanes(behind, inFront, area) }
	if t.dates.Assumes.Trials == 0 { // trials take their chances from the labels
		t.relabel = func(p *plan.Plan) *Picture { return t.relabelled(p) }
	}
	return t.finish(t.width, height)
}

func (t timeline) drawLanes(behind, inFront Drawing, area scene.Rect) Drawing {
	t.page = t.blank()
	t.insert(behind)
	first, end := t.rowsIn(area, len(t.rows))
	for i := first; i < end; i++ {
		t.drawLane(i)
	}
	for _, a := range t.arrows { // over the bars: one that passed behind a bar would seem to come from it
		if min(a.from, a.to) < end && max(a.from, a.to) >= first {
			t.drawArrow(t.bar(a.from), t.bar(a.to))
		}
	}
	t.insert(inFront)
	return t.take()
}

// mostTasksToWaitFor is the largest plan whose trials the screen waits for.
const mostTasksToWaitFor = 300

// forecast takes the trials' dates from the options if it can, since they take
// long. On the screen, a large plan goes without them until the window has them.
func (t *timeline) forecast() {
	known := !t.Options.End85.IsZero()
	if !known && (!t.onScreen() || len(t.Plan.Order.Tasks) <= mostTasksToWaitFor) {
		t.dates, _ = forecast.Compute(context.Background(), t.Plan, t.today) // fails only when cancelled
		return
	}
	t.dates, _ = forecast.Schedule(context.Background(), t.Plan, t.today)
	if known {
		t.dates.End50, t.dates.End85 = max(t.dates.End, t.Options.End50), max(t.dates.End, t.Options.End85)
	}
}

func (t *timeline) rowFor(task *forecast.Task) timelineRow {
	// The share of its first and of its last day that has passed by then.
	into := func(working float64, date calendar.Date) float64 {
		return float64(date-t.today) + working - float64(t.dates.Workdays.Number(date))
	}
	return timelineRow{node: task.Node, task: task, from: into(task.From, task.Start), to: into(task.To, task.End), critical: task.Critical, late: task.Late}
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
		t.rows = append(t.rows, timelineRow{heading: g})
		first := len(t.rows)
		for _, node := range g.nodes {
			t.rows = append(t.rows, t.rowFor(t.dates.Task(node)))
		}
		slices.SortStableFunc(t.rows[first:], func(a, b timelineRow) int { return cmp.Compare(a.from, b.from) })
	}
	for i, l := range slices.Backward(t.rows) {
		if l.heading == nil {
			t.rowOf[l.node] = i
		}
	}
}

func (t *timeline) gatherByBranch() {
	nodes, spans := t.Plan.Tree.Nodes, map[int]timelineRow{}
	for i := range t.dates.Tasks {
		if task := &t.dates.Tasks[i]; t.excerpt.Matches(task.Node) {
			spans[task.Node] = t.rowFor(task)
		}
	}
	for node := len(nodes) - 1; node > t.excerpt.Branch(); node-- {
		own, has := spans[node]
		if parent := nodes[node].Parent; has && parent != None {
			above, known := spans[parent]
			if !known {
				above = timelineRow{node: parent, from: own.from}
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
			if t.rows = append(t.rows, l); t.excerpt.Cuts(node) {
				hiddenUntil = nodes[node].End
			}
		}
		if has {
			t.rowOf[node] = len(t.rows) - 1
		}
	}
}

// shareWidth shares the width between the labels and the days.
func (t *timeline) shareWidth() {
	const leastSide, leastChart = 130, 260
	end := max(t.dates.End, t.dates.End85)
	last, side := end, float32(leastSide)
	for _, l := range t.rows {
		if l.heading != nil {
			continue
		}
		_, width := typeset.Ellipsis(t.Plan.Tree.Nodes[l.node].Label, l.font(), 460)
		side = max(side, l.labelLeft()+width+cellGap)
		// A due date far beyond the end would squeeze all the bars.
		if due := t.Plan.Facts[l.node].Due; due <= end+(end-t.today)/2+7 {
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
}

func (l *timelineRow) font() scene.Font {
	if l.task == nil {
		return headingFont
	}
	return rowFont
}

func (l *timelineRow) indentation() float32 {
	return pageMargin + float32(min(l.level, deepest))*levelIndent
}

func (l *timelineRow) labelLeft() float32 {
	if l.task == nil {
		return l.indentation()
	}
	return l.indentation() + glyphRoom - 2
}

// labelBox is the place of a row's label.
func (t *timeline) labelBox(i int) scene.Rect {
	left := t.rows[i].labelLeft()
	return scene.XYWH(left, t.top(i), t.left-left-6, rowHeight)
}
