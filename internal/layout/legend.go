package layout

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// Entry is a line of a legend.
type Entry struct {
	Text string
	// Draw draws a sample around a point.
	Draw func(b *scene.Builder, at scene.Point)
}

// Legend collects the marks that a picture uses.
type Legend []Entry

// Add adds a mark if it is used.
func (l *Legend) Add(used bool, text string, draw func(*scene.Builder, scene.Point)) {
	if used {
		*l = append(*l, Entry{text, draw})
	}
}

// AddStatuses adds those that are used, in their colours.
func (l *Legend) AddStatuses(colors *Palette, used func(notation.Status) bool) {
	for status := notation.StatusNone + 1; status <= notation.StatusDiscarded; status++ {
		l.Add(used(status), phrase.StatusName(status), func(b *scene.Builder, at scene.Point) {
			swatch := colors.Status(status)
			b.Box(around(at, 26, 18), 5, scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1})
			DrawStatus(b, at, status, colors)
		})
	}
}

// AddStates adds those that are used.
func (l *Legend) AddStates(colors *Palette, used func(plan.State) bool) {
	for state := plan.StateStarted; state <= plan.StateWaiting; state++ {
		l.Add(used(state), phrase.StateName(state), func(b *scene.Builder, at scene.Point) { DrawState(b, at, state, colors) })
	}
}

func around(at scene.Point, width, height float32) scene.Rect {
	return scene.XYWH(at.X-width/2, at.Y-height/2, width, height)
}

func (d *Diagram) some(has func(*Node) bool) bool {
	for i := range d.Nodes {
		if has(&d.Nodes[i]) {
			return true
		}
	}
	return false
}

// Legend explains the marks that this diagram has, and no others.
func (d *Diagram) Legend() (l Legend) {
	colors := Colors(d.options.Dark)
	l.AddStatuses(colors, func(status notation.Status) bool {
		return d.some(func(n *Node) bool { return d.facts(n).Effective == status || d.source(n).Status == status })
	})
	l.AddStates(colors, func(state plan.State) bool {
		return !d.options.HidePath && d.some(func(n *Node) bool { return n.State == state })
	})
	add := func(mark Mark, text string, used bool) {
		l.Add(used, text, func(b *scene.Builder, at scene.Point) { DrawSample(b, mark, at, colors) })
	}
	linked := map[bool]bool{}
	for _, w := range d.ways {
		linked[w.open] = true
	}
	add(MarkDependency, i18n.T("editor.legend.dependencies"), linked[true])
	add(MarkSettledDependency, i18n.T("legend.met"), linked[false])
	add(MarkOptional, i18n.T("editor.legend.optional"),
		d.some(func(n *Node) bool { return n.Parent != None && d.source(n).Sign == notation.SignOptional }))
	add(MarkAnyOf, i18n.T("editor.legend.any_of"),
		d.some(func(n *Node) bool { return n.Parent != None && d.source(n).Sign == notation.SignAny }))
	add(MarkChoice, i18n.T("editor.legend.exactly_one"), d.some(func(n *Node) bool { return n.exactlyOne }))
	add(MarkOffPath, i18n.T("marks.offPath"), d.some(func(n *Node) bool { return n.dimmed }))
	add(MarkHeldBack, i18n.T("legend.heldBack"), d.some(d.heldBack))
	add(MarkProgress, i18n.T("legend.progress"), d.some(func(n *Node) bool { return d.Plan.HasWorkBelow(n.Index) }))
	add(MarkSize, i18n.T("editor.legend.size"), d.some(func(n *Node) bool { return d.source(n).Size != notation.SizeNone }))
	add(MarkAssumedSize, i18n.T("legend.assumed"), d.some(d.assumesSize))
	add(MarkOverloaded, i18n.T("legend.overloaded"), d.some(d.namesOverloaded))
	add(MarkFolded, i18n.T("legend.hidden"), d.some(func(n *Node) bool { return n.Hidden > 0 }))
	add(MarkLink, i18n.T("editor.legend.link"), d.some(func(n *Node) bool { return d.source(n).URL != "" }))
	add(MarkDescription, i18n.T("editor.legend.quote"), d.some(func(n *Node) bool { return d.source(n).Description != "" }))
	return l
}
