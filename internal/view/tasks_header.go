package view

import (
	"strconv"

	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

func (t *table) writeHeader() {
	if left := t.writeTop(t.grouping, t.width, Groupings(Tasks, t.Plan)); t.onScreen() {
		t.writeStates(left+cellGap, t.Options.Width-pageMargin)
	}
	top := float32(0)
	if t.onScreen() {
		top = lineRoom - 4
	}
	t.Header = top + rowHeight
	t.rule(t.Header, t.width)
	for _, c := range t.columns {
		cell, ink := scene.XYWH(c.x, top, c.width, rowHeight), t.colors.Faint
		t.Parts = append(t.Parts, Part{Name: SortPart, Box: cell, Node: None, Value: string(c.Column)})
		if c.Column == TaskColumn {
			cell.Min.X += glyphRoom
		}
		if c.Column == t.sortedBy {
			ink = t.colors.Text
		}
		var taken float32
		if c.width > glyphRoom {
			taken, _ = t.write(c.Title(), smallFont, ink, cell)
		}
		if c.Column == t.sortedBy && t.onScreen() {
			t.drawSortMark(scene.Point{X: cell.Min.X + taken + 7, Y: cell.Center().Y + 1})
		}
	}
}

func (t *table) drawSortMark(at scene.Point) {
	tip := float32(-2.5)
	if t.Options.Descending {
		tip = -tip
	}
	t.MoveTo(scene.Point{X: at.X - 3.5, Y: at.Y - tip})
	t.LineTo(scene.Point{X: at.X, Y: at.Y + tip})
	t.LineTo(scene.Point{X: at.X + 3.5, Y: at.Y - tip})
	t.Close()
	t.Path(scene.Style{Fill: t.colors.Faint})
}

// writeStates counts the rows of each state, from the right as far as there is
// room. The waiting ones are last in a long table, and are so one click away.
func (t *table) writeStates(left, right float32) {
	var counts [plan.StateWaiting + 1]int
	for i := range t.rows {
		counts[t.rows[i].facts.State]++
	}
	for state := plan.StateWaiting; state > plan.StateNone; state-- {
		count := strconv.Itoa(counts[state])
		box := scene.XYWH(0, 4, glyphRoom+typeset.Width(count, smallFont)+6, lineRoom-8)
		if box.Min.X, box.Max.X = right-box.Width(), right; counts[state] == 0 || box.Min.X < left {
			continue
		}
		layout.DrawState(&t.Builder, scene.Point{X: box.Min.X + 11, Y: box.Center().Y}, state, t.colors)
		t.write(count, smallFont, t.colors.Text, scene.XYWH(box.Min.X+glyphRoom, box.Min.Y, box.Width(), box.Height()))
		t.Parts = append(t.Parts, Part{Name: StatePart, Box: box, Node: None, Value: state.String(), Tip: phrase.StateName(state)})
		right = box.Min.X - 4
	}
}
