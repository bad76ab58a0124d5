package view

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

func (t *table) writeRow(l line, y float32) {
	r := l.row
	t.rule(y+rowHeight, t.width)
	for _, c := range t.columns {
		cell := scene.XYWH(c.x, y, c.width, rowHeight)
		switch c.Column {
		case TaskColumn:
			t.writeLabel(l, cell)
		case StateColumn:
			layout.DrawState(&t.Builder, scene.Point{X: c.x + 8, Y: cell.Center().Y}, r.facts.State, t.colors)
			cell.Min.X += glyphRoom - 2
			t.write(r.cell(t.Plan, c.Column), rowFont, t.colors.Text, cell)
		default:
			t.writeCell(l, c.Column, cell)
		}
	}
	if r.facts.State == plan.StateClosable && t.onScreen() {
		t.writeClose(l, y)
	}
}

func (t *table) addPart(l line, name PartName, box scene.Rect, tip string) {
	t.Parts = append(t.Parts, Part{Name: name, Box: box, Node: l.shown, Tip: tip})
}

// writeLabel adds the parent's label where there is room, since "Design" alone says little.
func (t *table) writeLabel(l line, cell scene.Rect) {
	nodes := t.Plan.Tree.Nodes
	node := &nodes[l.row.task.Node]
	layout.DrawStatus(&t.Builder, scene.Point{X: cell.Min.X + 8, Y: cell.Center().Y}, node.Status, t.colors)
	t.addPart(l, StatusPart, scene.XYWH(cell.Min.X-4, cell.Min.Y, glyphRoom, rowHeight), t.statuses[node.Status])
	cell.Min.X += glyphRoom
	taken, whole := t.write(node.Label, rowFont, t.colors.Text, cell)
	if !whole {
		t.addPart(l, "", cell, node.Label)
	}
	if cell.Min.X += taken + 8; cell.Width() > 50 && node.Depth > 1 && nodes[node.Parent].Label != l.group.title {
		t.write(nodes[node.Parent].Label, smallFont, t.colors.Pale(t.colors.Faint, 0.12), cell)
	}
}

func (t *table) writeCell(l line, c Column, cell scene.Rect) {
	r := l.row
	text, font, ink := r.cell(t.Plan, c), rowFont, t.colors.Text
	switch {
	case c == OwnerColumn:
		t.addPart(l, PeoplePart, cell, "")
		if text == "" {
			text, ink = "–", t.colors.Faint
		}
	case text == "":
	case c == DaysColumn:
		t.addPart(l, SizePart, cell, "")
		cell.Min.X = cell.Max.X - sortRoom - typeset.Width(text, font)
	case c == StartColumn || c == EndColumn:
		t.addPart(l, ReasonPart, cell, t.dateTip)
	}
	if r.task.Late && (c == EndColumn || c == DueColumn) {
		ink = t.colors.Late
	}
	if _, whole := t.write(text, font, ink, cell); !whole && c == WaitsColumn {
		t.addPart(l, "", cell, text)
	}
}

// writeClose puts its button where an open task has its dates.
func (t *table) writeClose(l line, y float32) {
	label := i18n.T("tasks.close")
	width := typeset.Width(label, smallFont) + 18
	x := t.columns[len(t.columns)-1].x + t.columns[len(t.columns)-1].width + cellGap
	if at := slices.IndexFunc(t.columns, func(c column) bool { return c.Column == StartColumn }); at >= 0 {
		x = t.columns[at].x
	}
	button := scene.XYWH(min(x, t.width-width-4), y+3, width, rowHeight-7)
	t.Box(button, rowHeight, scene.Style{Fill: t.colors.Background, Stroke: t.colors.Accent, Width: 1})
	t.write(label, smallFont, t.colors.Accent, scene.XYWH(button.Min.X+9, button.Min.Y, width, button.Height()))
	t.addPart(l, ClosePart, button, "")
}
