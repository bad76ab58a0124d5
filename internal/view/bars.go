package view

import (
	"cmp"
	"slices"

	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

const barHeight = 12

// drawHeadings also shades the days on which each person is away.
func (t *timeline) drawHeadings() {
	workers := t.dates.Assumes.Workers
	for i, l := range t.rows {
		if l.heading == nil {
			continue
		}
		t.writeHeading(l.heading, t.top(i), t.width)
		at, found := slices.BinarySearchFunc(workers, l.heading.title, func(w forecast.Worker, name string) int {
			return cmp.Compare(w.Name, name)
		})
		for k := 0; found && k < len(workers[at].Away); k++ {
			left, right := t.morning(workers[at].Away[k].First), t.evening(workers[at].Away[k].Last)
			area := scene.XYWH(left, t.top(i+1), right-left, float32(len(l.heading.nodes))*rowHeight)
			t.Box(area, 0, t.awayStyle())
		}
	}
}

func (t *timeline) awayStyle() scene.Style {
	return scene.Style{Fill: t.colors.Pale(t.colors.Warning, 0.86)}
}

// bar is the place of a row's bar. It is never too thin to see.
func (t *timeline) bar(i int) scene.Rect {
	left, right := t.x(t.rows[i].from), t.x(t.rows[i].to)
	return scene.XYWH(left, t.top(i)+(rowHeight-barHeight)/2, max(right-left, 2), barHeight)
}

func (t *timeline) barStyle(critical bool) scene.Style {
	if critical {
		return scene.Style{Fill: t.colors.Accent}
	}
	return scene.Style{Fill: t.colors.Pale(t.colors.Choice, 0.4)}
}

func (t *timeline) drawLane(i int) {
	l := &t.rows[i]
	if l.heading != nil {
		return
	}
	node, facts, shown := &t.Plan.Tree.Nodes[l.node], &t.Plan.Facts[l.node], l.shown
	label, ink := t.labelBox(i), t.colors.Text
	if l.late && (l.task != nil || t.excerpt.Cuts(l.node)) {
		ink = t.colors.Late
	}
	if _, whole := t.write(node.Label, l.font(), ink, label); !whole {
		t.Parts = append(t.Parts, Part{Box: label, Node: shown, Tip: node.Label})
	}
	bar, due := t.bar(i), node.Schedule().Due
	if l.task == nil {
		t.drawBranch(l, bar)
	} else {
		layout.DrawState(&t.Builder, scene.Point{X: l.indentation() + 8, Y: label.Center().Y}, facts.State, t.colors)
		t.drawTask(l, bar)
		t.Parts = append(t.Parts, Part{Box: bar.Grow(3), Node: shown, Tip: t.period(l.task)})
		if l.late || t.grouping == ByPerson {
			due = facts.Due
		}
	}
	if !due.IsZero() && due < t.first.Add(t.days) {
		t.drawDue(&t.Builder, scene.Point{X: t.evening(due), Y: bar.Center().Y}, l.late)
	}
}

func (t *timeline) period(task *forecast.Task) string {
	if task.Start == task.End {
		return t.date(task.End)
	}
	return t.date(task.Start) + " – " + t.date(task.End)
}

// drawBranch is a bracket over its tasks, or a bar like theirs if it hides them.
func (t *timeline) drawBranch(l *timelineRow, bar scene.Rect) {
	if t.excerpt.Cuts(l.node) {
		t.Box(bar, 3, t.barStyle(l.critical))
		return
	}
	top := bar.Min.Y + 4
	t.MoveTo(scene.Point{X: bar.Min.X + 1, Y: top + 5})
	t.LineTo(scene.Point{X: bar.Min.X + 1, Y: top})
	t.LineTo(scene.Point{X: bar.Max.X - 1, Y: top})
	t.LineTo(scene.Point{X: bar.Max.X - 1, Y: top + 5})
	t.Path(scene.Style{Stroke: t.colors.Pale(t.colors.AllOf, 0.25), Width: 2})
}

func (t *timeline) drawTask(l *timelineRow, bar scene.Rect) {
	facts := &t.Plan.Facts[l.node]
	if facts.DaysLeft == 0 { // a milestone
		t.Circle(scene.Point{X: bar.Min.X, Y: bar.Center().Y}, barHeight/2, t.barStyle(l.critical))
	} else {
		t.Box(bar, 3, t.barStyle(l.critical))
	}
	if over := bar; l.late && facts.DaysLeft > 0 {
		over.Min.X = min(max(bar.Min.X, t.evening(facts.Due)), bar.Max.X-2)
		t.Box(over, 3, scene.Style{Fill: t.colors.Late})
	}
	if t.grouping == ByPerson || len(l.task.People) == 0 {
		return
	}
	people := names(l.task.People)
	if len(facts.People) == 0 { // only expected to do it
		people = "(" + people + ")"
	}
	t.write(people, tinyFont, t.colors.Faint, scene.XYWH(bar.Max.X+10, bar.Min.Y, t.width-bar.Max.X-12, barHeight))
}

func (t *timeline) drawDue(b *scene.Builder, at scene.Point, late bool) {
	const reach = 6
	style := scene.Style{Fill: t.colors.Text, Stroke: t.colors.Background, Width: 1}
	if late {
		style.Fill = t.colors.Late
	}
	b.MoveTo(scene.Point{X: at.X, Y: at.Y - reach})
	b.LineTo(scene.Point{X: at.X + reach, Y: at.Y})
	b.LineTo(scene.Point{X: at.X, Y: at.Y + reach})
	b.LineTo(scene.Point{X: at.X - reach, Y: at.Y})
	b.Close()
	b.Path(style)
}

// arrow joins two rows.
type arrow struct{ from, to int }

// findArrows leads from the last task of what is waited for to the task
// that waits. An arrow to a row far out of sight would only be in the way.
func (t *timeline) findArrows() {
	const mostArrows, farthest = 3, 60
	lastOf, drawn := map[int]int{}, map[arrow]bool{}
	for _, task := range t.dates.Tasks {
		to, shown := t.rowOf[task.Node]
		if !shown || t.Options.HideDependencies || t.Plan.Facts[task.Node].State != plan.StateWaiting {
			continue
		}
		targets, _ := t.Plan.Blockers(task.Node, mostArrows)
		for _, target := range targets {
			if _, known := lastOf[target]; !known {
				lastOf[target] = slices.MaxFunc(t.dates.Within(target), func(a, b forecast.Task) int { return cmp.Compare(a.To, b.To) }).Node
			}
			from, shown := t.rowOf[lastOf[target]]
			if pair := (arrow{from, to}); shown && !drawn[pair] && max(from-to, to-from) <= farthest && t.rows[from].to <= t.rows[to].from {
				drawn[pair], t.arrows = true, append(t.arrows, pair)
			}
		}
	}
}

func (t *timeline) drawArrow(from, to scene.Rect) {
	start := scene.Point{X: from.Max.X, Y: from.Center().Y}
	x := float32(int(start.X)) + 4.5
	corners := []scene.Point{start, {X: x, Y: start.Y}, {X: x, Y: to.Center().Y}, {X: to.Min.X, Y: to.Center().Y}}
	if to.Min.X < x+9 { // no room to come from the left
		x = max(start.X+1, min(to.Min.X+4, to.Center().X))
		edge := to.Min.Y
		if to.Min.Y < from.Min.Y {
			edge = to.Max.Y
		}
		corners = []scene.Point{start, {X: x, Y: start.Y}, {X: x, Y: edge}}
	}
	layout.DrawArrow(&t.Builder, corners, scene.Style{Stroke: t.colors.Dependency, Width: 1})
}

// marks lists those of the chart that this picture has.
func (t *timeline) marks() (l layout.Legend) {
	box := func(style scene.Style) func(*scene.Builder, scene.Point) {
		return func(b *scene.Builder, at scene.Point) { b.Box(scene.XYWH(at.X-8, at.Y-5, 16, 10), 3, style) }
	}
	some := func(has func(timelineRow) bool) bool { return slices.ContainsFunc(t.rows, has) }
	l.Add(some(func(l timelineRow) bool { return l.critical }), i18n.T("timeline.critical"), box(t.barStyle(true)))
	l.Add(some(func(l timelineRow) bool { return l.task != nil && !l.critical }), i18n.T("timeline.slack"), box(t.barStyle(false)))
	l.Add(some(func(l timelineRow) bool { return l.late }), i18n.T("filter.late"), box(scene.Style{Fill: t.colors.Late}))
	l.Add(some(func(l timelineRow) bool { return l.heading == nil && !t.Plan.Facts[l.node].Due.IsZero() }), i18n.T("tasks.due"),
		func(b *scene.Builder, at scene.Point) { t.drawDue(b, at, false) })
	l.Add(t.grouping == ByPerson && slices.ContainsFunc(t.dates.Assumes.Workers, func(w forecast.Worker) bool { return len(w.Away) > 0 }),
		i18n.T("settings.away"), box(t.awayStyle()))
	return l
}

// writeLegend explains the marks, and returns where it ends. An export has them in a legend of its own.
func (t *timeline) writeLegend(top float32) (bottom float32) {
	if !t.onScreen() {
		t.legend = func() layout.Legend {
			l := t.marks()
			t.explainStates(&l)
			return l
		}
		return top + pageMargin
	}
	t.rule(top+1, t.width)
	line := scene.XYWH(pageMargin, top+4, t.width, rowHeight)
	for _, mark := range t.marks() {
		if line.Min.X+26+typeset.Width(mark.Text, smallFont) > t.width && line.Min.X > pageMargin {
			line = scene.XYWH(pageMargin, line.Max.Y-4, t.width, rowHeight)
		}
		mark.Draw(&t.Builder, scene.Point{X: line.Min.X + 8, Y: line.Center().Y})
		line.Min.X += 22
		taken, _ := t.write(mark.Text, smallFont, t.colors.Faint, line)
		line.Min.X += taken + 18
	}
	return line.Max.Y + 4
}
