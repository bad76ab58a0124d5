package view

import (
	"cmp"
	"context"
	"slices"

	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

const (
	cellGap   = 12
	glyphRoom = 24 // for the figure of a status or a state
	sortRoom  = 10
)

// table is the view Tasks while it is drawn: the stations, a row each.
type table struct {
	*page
	grouping Grouping
	sortedBy Column
	rows     map[int]*row // by node
	columns  []column
	width    float32
	statuses [notation.StatusDiscarded + 1]string // their names
}

type column struct {
	Column
	x, width float32
}

func drawTasks(p *plan.Plan, options Options) *Picture {
	t := &table{page: newPage(p, options), grouping: cmp.Or(options.Grouping, ByState), sortedBy: cmp.Or(options.SortBy, StartColumn)}
	groups := t.gather()
	if len(groups) == 0 {
		return t.finishEmpty()
	}
	for status := range t.statuses {
		t.statuses[status] = report.StatusName(notation.Status(status))
	}
	t.chooseColumns()
	t.writeHeader()
	y := t.Header
	for _, g := range groups {
		t.writeHeading(g, y, t.width)
		slices.SortStableFunc(g.nodes, func(a, b int) int { return t.sortedBy.compare(t.rows[a], t.rows[b], options.Descending) })
		for _, node := range g.nodes {
			y += rowHeight
			t.writeRow(t.rows[node], y, g.title)
		}
		y += rowHeight
	}
	t.legend = t.explain
	return t.finish(t.width, y+pageMargin)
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

func (t *table) gather() []*group {
	dates, _ := forecast.Schedule(context.Background(), t.Plan, t.today) // fails only when cancelled
	excerpt, groups, branch := t.Options.Excerpt(t.Plan, dates), newGroups(t.Plan), None
	cells := cellWriter{t.page, map[float64]string{}, map[plan.State]string{}}
	t.rows, t.Matches = map[int]*row{}, excerpt.Count
	for _, node := range t.Plan.Stations {
		if !excerpt.Matches(node) {
			continue
		}
		switch t.rows[node] = cells.row(node, dates); t.grouping {
		case ByPerson:
			groups.addByPeople(node, t.Plan.Facts[node].People)
		case ByBranch:
			groups.addByBranch(node, excerpt, cmp.Or(t.Options.Depth, 2), &branch)
		default:
			groups.addByState(node)
		}
	}
	return groups.sorted()
}

// chooseColumns leaves out those that say nothing. If the rest do not fit, the
// names of states give way to their marks, and then the long texts are cut.
func (t *table) chooseColumns() {
	spare := cmp.Or(t.Options.Width, 1500) - 2*pageMargin + cellGap
	for _, c := range Columns() {
		if width := t.naturalWidth(c); width > 0 {
			t.columns, spare = append(t.columns, column{Column: c, width: width}), spare-width-cellGap
		}
	}
	for _, limit := range []column{
		{Column: StateColumn, width: 16}, {Column: WaitsColumn, width: 220}, {Column: OwnerColumn, width: 120}, {Column: TaskColumn, width: 340},
		{Column: WaitsColumn, width: 110}, {Column: TaskColumn, width: 200}, {Column: OwnerColumn, width: 60},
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
	for _, r := range t.rows {
		if text := r.cell(c); !measured[text] {
			measured[text] = c != TaskColumn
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

func (t *table) writeRow(r *row, y float32, heading string) {
	t.Nodes = append(t.Nodes, Node{Index: r.task.Node, Box: scene.XYWH(2, y, t.width-4, rowHeight)})
	t.rule(y+rowHeight, t.width)
	for _, c := range t.columns {
		cell := scene.XYWH(c.x, y, c.width, rowHeight)
		switch c.Column {
		case TaskColumn:
			t.writeLabel(r, cell, heading)
		case StateColumn:
			layout.DrawState(&t.Builder, scene.Point{X: c.x + 8, Y: cell.Center().Y}, r.facts.State, t.colors)
			cell.Min.X += glyphRoom - 2
			t.write(r.cell(c.Column), rowFont, t.colors.Text, cell)
		default:
			t.writeCell(r, c.Column, cell)
		}
	}
	if r.facts.State == plan.StateClosable && t.onScreen() {
		t.writeClose(y)
	}
}

func (t *table) addPart(name PartName, box scene.Rect, tip string) {
	t.Parts = append(t.Parts, Part{Name: name, Box: box, Node: len(t.Nodes) - 1, Tip: tip})
}

// writeLabel adds the parent's label where there is room, since "Design" alone says little.
func (t *table) writeLabel(r *row, cell scene.Rect, heading string) {
	nodes := t.Plan.Tree.Nodes
	node := &nodes[r.task.Node]
	layout.DrawStatus(&t.Builder, scene.Point{X: cell.Min.X + 8, Y: cell.Center().Y}, node.Status, t.colors)
	t.addPart(StatusPart, scene.XYWH(cell.Min.X-4, cell.Min.Y, glyphRoom, rowHeight), t.statuses[node.Status])
	cell.Min.X += glyphRoom
	t.Nodes[len(t.Nodes)-1].Label = cell
	taken, whole := t.write(node.Label, rowFont, t.colors.Text, cell)
	if !whole {
		t.addPart("", cell, node.Label)
	}
	if cell.Min.X += taken + 8; cell.Width() > 50 && node.Depth > 1 && nodes[node.Parent].Label != heading {
		t.write(nodes[node.Parent].Label, smallFont, t.colors.Pale(t.colors.Faint, 0.12), cell)
	}
}

func (t *table) writeCell(r *row, c Column, cell scene.Rect) {
	text, font, ink := r.cell(c), rowFont, t.colors.Text
	switch {
	case c == OwnerColumn:
		t.addPart(PeoplePart, cell, "")
		if text == "" {
			text, ink = "–", t.colors.Faint
		}
	case text == "":
	case c == DaysColumn:
		t.addPart(SizePart, cell, "")
		cell.Min.X = cell.Max.X - sortRoom - typeset.Width(text, font)
	case c == StartColumn || c == EndColumn:
		t.addPart(ReasonPart, cell, t.dateTip)
	}
	if r.task.Late && (c == EndColumn || c == DueColumn) {
		ink = t.colors.Late
	}
	if _, whole := t.write(text, font, ink, cell); !whole && c == WaitsColumn {
		t.addPart("", cell, text)
	}
}

// writeClose puts its button where an open task has its dates.
func (t *table) writeClose(y float32) {
	label := i18n.T("tasks.close")
	width := typeset.Width(label, smallFont) + 18
	x := t.columns[len(t.columns)-1].x + t.columns[len(t.columns)-1].width + cellGap
	if at := slices.IndexFunc(t.columns, func(c column) bool { return c.Column == StartColumn }); at >= 0 {
		x = t.columns[at].x
	}
	button := scene.XYWH(min(x, t.width-width-4), y+3, width, rowHeight-7)
	t.Box(button, rowHeight, scene.Style{Fill: t.colors.Background, Stroke: t.colors.Accent, Width: 1})
	t.write(label, smallFont, t.colors.Accent, scene.XYWH(button.Min.X+9, button.Min.Y, width, button.Height()))
	t.addPart(ClosePart, button, "")
}
