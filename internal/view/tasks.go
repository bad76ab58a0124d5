package view

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"werkbaum/internal/forecast"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

const (
	cellGap   = 12
	glyphRoom = 24 // for the figure of a status or a state
	sortRoom  = 10
)

// table is the view Tasks: the stations, a row each.
type table struct {
	*page
	grouping Grouping
	sortedBy Column
	rows     []row
	lines    []line
	natural  map[Column]float32 // the widths that the columns would like
	columns  []column
	width    float32
	statuses [notation.StatusDiscarded + 1]string // their names
}

// line is a row in a group, or without a row the group's heading.
type line struct {
	group *group
	row   *row
	shown int
}

type column struct {
	Column
	x, width float32
}

func drawTasks(p *plan.Plan, options Options) *Picture {
	t := &table{page: newPage(p, options), grouping: cmp.Or(options.Grouping, ByState), sortedBy: cmp.Or(options.SortBy, StartColumn)}
	if t.gather(); len(t.rows) == 0 {
		return t.finishEmpty()
	}
	for status := range t.statuses {
		t.statuses[status] = phrase.StatusName(notation.Status(status))
	}
	t.natural = map[Column]float32{}
	for _, c := range Columns() {
		t.natural[c] = t.naturalWidth(c)
	}
	return t.arrange()
}

// relabelled keeps the lines, and measures only the columns that hold labels.
func (t table) relabelled(p *plan.Plan) *Picture {
	t.page, t.natural, t.columns = newPage(p, t.Options), maps.Clone(t.natural), nil
	t.natural[TaskColumn], t.natural[WaitsColumn] = t.naturalWidth(TaskColumn), t.naturalWidth(WaitsColumn)
	return t.arrange()
}

func (t *table) arrange() *Picture {
	t.chooseColumns()
	t.writeHeader()
	header := t.take()
	t.Nodes = make([]Node, 0, len(t.lines))
	for i, l := range t.lines {
		if l.row != nil {
			label := scene.XYWH(t.columns[0].x+glyphRoom, t.top(i), t.columns[0].width-glyphRoom, rowHeight)
			t.Nodes = append(t.Nodes, Node{Index: l.row.task.Node, Box: scene.XYWH(2, t.top(i), t.width-4, rowHeight), Label: label})
		}
	}
	t.legend = t.explain
	t.Draw = func(area scene.Rect) Drawing { return t.drawLines(header, area) }
	if t.grouping != ByBranch && t.sortedBy != TaskColumn && t.sortedBy != WaitsColumn {
		t.relabel = func(p *plan.Plan) *Picture { return t.relabelled(p) }
	}
	return t.finish(t.width, t.top(len(t.lines))+pageMargin)
}

func (t table) drawLines(header Drawing, area scene.Rect) Drawing {
	t.page = t.blank()
	t.insert(header)
	for i, end := t.rowsIn(area, len(t.lines)); i < end; i++ {
		if l := t.lines[i]; l.row == nil {
			t.writeHeading(l.group, t.top(i), t.width)
		} else {
			t.writeRow(l, t.top(i))
		}
	}
	return t.take()
}

// explain has the figures of the statuses. The states are named where they stand.
func (t *table) explain() (l layout.Legend) {
	l.AddStatuses(t.colors, func(status notation.Status) bool {
		return t.some(func(node int) bool { return t.Plan.Tree.Nodes[node].Status == status })
	})
	if slices.ContainsFunc(t.columns, func(c column) bool { return c.Column == StateColumn && c.width <= glyphRoom }) {
		t.explainStates(&l)
	}
	return l
}

// gather finds the rows, and puts them in groups and in order.
func (t *table) gather() {
	dates, _ := forecast.Schedule(context.Background(), t.Plan, t.today) // fails only when cancelled
	excerpt, groups, branch := t.Options.Excerpt(t.Plan, dates), newGroups(t.Plan), None
	cells := cellWriter{t.page, map[float64]string{}, map[plan.State]string{}}
	t.rows, t.Matches = make([]row, 0, len(t.Plan.Stations)), excerpt.Count
	rowOf := make([]*row, len(t.Plan.Facts))
	for _, node := range t.Plan.Stations {
		if !excerpt.Matches(node) {
			continue
		}
		t.rows = append(t.rows, cells.row(node, dates))
		rowOf[node] = &t.rows[len(t.rows)-1]
		switch t.grouping {
		case ByPerson:
			groups.addByPeople(node, t.Plan.Facts[node].People)
		case ByBranch:
			groups.addByBranch(node, excerpt, cmp.Or(t.Options.Depth, 2), &branch)
		default:
			groups.addByState(node)
		}
	}
	shown := 0
	for _, g := range groups.sorted() {
		t.sort(g.nodes, rowOf)
		t.lines = append(t.lines, line{group: g})
		for _, node := range g.nodes {
			t.lines, shown = append(t.lines, line{g, rowOf[node], shown}), shown+1
		}
	}
}

func (t *table) sort(nodes []int, rowOf []*row) {
	cells := make([]cell, len(nodes))
	for i, node := range nodes {
		cells[i] = cell{rowOf[node], strings.ToLower(rowOf[node].cell(t.Plan, t.sortedBy))}
	}
	slices.SortFunc(cells, func(a, b cell) int { return t.sortedBy.compare(a, b, t.Options.Descending) })
	for i, c := range cells {
		nodes[i] = c.task.Node
	}
}

// chooseColumns leaves out those that say nothing. If the rest do not fit, the
// names of states give way to their marks, and then the long texts are cut.
func (t *table) chooseColumns() {
	spare := cmp.Or(t.Options.Width, 1500) - 2*pageMargin + cellGap
	for _, c := range Columns() {
		if width := t.natural[c]; width > 0 {
			t.columns, spare = append(t.columns, column{Column: c, width: width}), spare-width-cellGap
		}
	}
	for _, limit := range []column{
		{Column: StateColumn, width: 16}, {Column: WaitsColumn, width: 220}, {Column: OwnerColumn, width: 120}, {Column: TaskColumn, width: 440},
		{Column: WaitsColumn, width: 130}, {Column: TaskColumn, width: 260}, {Column: WaitsColumn, width: 110}, {Column: TaskColumn, width: 200}, {Column: OwnerColumn, width: 60},
		{Column: WaitsColumn, width: 76}, {Column: TaskColumn, width: 130},
	} {
		for i := range t.columns {
			if c := &t.columns[i]; c.Column == limit.Column && spare < 0 && c.width > limit.width {
				if c.Column != StateColumn {
					limit.width = max(limit.width, c.width+spare)
				}
				spare, c.width = spare+c.width-limit.width, limit.width
			}
		}
	}
	t.columns[0].width += min(max(spare, 0), 160) // for the names of their parents
	x := float32(pageMargin)
	for i := range t.columns {
		t.columns[i].x, x = x, float32(int(x+t.columns[i].width+cellGap))
	}
	t.width = max(x-cellGap+pageMargin, t.Options.Width)
}

// naturalWidth is 0 for a column that says nothing.
func (t *table) naturalWidth(c Column) (width float32) {
	measured := map[string]bool{"": true}
	for i := range t.rows {
		if text := t.rows[i].cell(t.Plan, c); !measured[text] {
			if c != TaskColumn { // labels seldom repeat
				measured[text] = true
			}
			_, own := typeset.Ellipsis(text, rowFont, 900)
			width = max(width, own)
		}
	}
	switch {
	case c == StateColumn && t.grouping == ByState && len(t.rows) > 0, width == 0:
		return 0
	case c == StateColumn || c == TaskColumn:
		width += glyphRoom
	}
	return max(width, typeset.Width(c.Title(), smallFont)+sortRoom) + 1
}
