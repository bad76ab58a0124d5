package view

import (
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// The parts of the views that list tasks.
const (
	ClosePart  PartName = "close"  // ticks a closable node
	GroupPart  PartName = "group"  // groups by its Value
	SortPart   PartName = "sort"   // sorts by the column that is its Value
	StatePart  PartName = "state"  // filters by the state that is its Value
	ReasonPart PartName = "reason" // shows what the dates assume
)

// RowTextSize is the size of the text in a row of Tasks or Timeline.
const RowTextSize = 13

const (
	pageMargin = 16
	markCentre = 10 // of a badge in a row's margin
	rowHeight  = 26
	lineRoom   = 30 // for a line above the columns
)

var (
	rowFont     = scene.Font{Size: RowTextSize}
	headingFont = scene.Font{Face: scene.Bold, Size: 13}
	smallFont   = scene.Font{Size: 12}
	tinyFont    = scene.Font{Size: 10}
)

// page is what Tasks and Timeline share while they draw.
type page struct {
	*Picture
	scene.Builder
	Parts   []Part
	colors  *layout.Palette
	today   calendar.Date
	dates   map[calendar.Date]string // a few are written thousands of times
	dateTip string
}

func newPage(p *plan.Plan, options Options) *page {
	return &page{
		Picture: &Picture{Plan: p, Options: options, Page: true}, colors: layout.Colors(options.Dark),
		today: options.Day(), dates: map[calendar.Date]string{0: ""}, dateTip: i18n.T("forecast.why"),
	}
}

// blank is another page of the same picture. Each drawing has its own, since any goroutine may ask for one.
func (p *page) blank() *page {
	return &page{Picture: p.Picture, colors: p.colors, today: p.today, dates: map[calendar.Date]string{0: ""}, dateTip: p.dateTip}
}

// take empties the page, and returns what was drawn on it.
func (p *page) take() Drawing {
	drawn := Drawing{p.Scene(p.Bounds, p.colors.Background), p.Parts}
	p.Parts = nil
	return drawn
}

func (p *page) insert(d Drawing) {
	p.Insert(d.Scene, scene.Placement{Scale: 1})
	p.Parts = append(p.Parts, d.Parts...)
}

// rowsIn tells which of so many rows below the header lie in an area or next to it.
func (p *page) rowsIn(area scene.Rect, count int) (first, end int) {
	row := func(y float32) int { return int(max(0, min((y-p.Header)/rowHeight, float32(count)))) }
	return row(area.Min.Y - rowHeight), row(area.Max.Y + 2*rowHeight)
}

// top is where a row begins.
func (p *page) top(row int) float32 { return p.Header + float32(row)*rowHeight }

func (p *page) onScreen() bool { return p.Options.Width > 0 && !p.Options.ForOthers }

func (p *page) date(date calendar.Date) string {
	text, known := p.dates[date]
	if !known {
		text = phrase.Date(date, p.today)
		p.dates[date] = text
	}
	return text
}

// write draws text at the left of a box, centred vertically and cut to fit. It
// returns the width that it took, and whether all of it is there.
func (p *page) write(text string, font scene.Font, color scene.Color, box scene.Rect) (width float32, whole bool) {
	shown, width := typeset.Ellipsis(text, font, box.Width())
	if shown != "" {
		baseline := float32(int(box.Center().Y + typeset.MetricsOf(font).CapHeight/2 + 0.5))
		p.Text(scene.Text{At: scene.Point{X: box.Min.X, Y: baseline}, String: shown, Width: width, Font: font, Color: color})
	}
	return width, shown == text
}

func (p *page) rule(y, width float32) {
	p.Box(scene.XYWH(0, y-1, width, 1), 0, scene.Style{Fill: p.colors.Pale(p.colors.Choice, 0.75)})
}

// writeTop writes the choice of grouping, which an export has not. It returns where that ends.
func (p *page) writeTop(inUse Grouping, width float32, choices []Grouping) (x float32) {
	line := scene.XYWH(pageMargin, 4, width-2*pageMargin, lineRoom-8)
	if !p.onScreen() || len(choices) == 1 && choices[0] == inUse {
		return 0
	}
	taken, _ := p.write(i18n.T("tasks.groupBy"), smallFont, p.colors.Faint, line)
	x = pageMargin + taken + 6
	for _, choice := range choices {
		box, ink := scene.XYWH(x, line.Min.Y, typeset.Width(choice.Title(), smallFont)+16, line.Height()), p.colors.Faint
		if choice == inUse {
			ink = p.colors.Text
			p.Box(box, box.Height(), scene.Style{Fill: p.colors.Pale(p.colors.Accent, 0.84)})
		}
		p.write(choice.Title(), smallFont, ink, scene.XYWH(x+8, box.Min.Y, box.Width(), box.Height()))
		p.Parts = append(p.Parts, Part{Name: GroupPart, Box: box, Node: None, Value: string(choice)})
		x = box.Max.X + 2
	}
	return x
}

// writeHeading writes the first row of a group.
func (p *page) writeHeading(g *group, y, width float32) {
	p.Box(scene.XYWH(0, y, width, rowHeight), 0, scene.Style{Fill: p.colors.Pill})
	line := scene.XYWH(pageMargin, y, width-2*pageMargin, rowHeight)
	if g.state != plan.StateNone {
		layout.DrawState(&p.Builder, scene.Point{X: pageMargin + 8, Y: line.Center().Y}, g.state, p.colors)
		line.Min.X += 24
	}
	taken, _ := p.write(g.title, headingFont, p.colors.Text, line)
	line.Min.X += taken + 10
	sum := i18n.N("work.tasks", len(g.nodes))
	if g.days > 0 {
		sum += " · " + phrase.Days(g.days)
	}
	p.write(sum, smallFont, p.colors.Faint, line)
}

// finishEmpty says why there are no rows.
func (p *page) finishEmpty() *Picture {
	text := i18n.T("tasks.noMatch")
	if p.Plan.Work.OpenTasks == 0 {
		text = i18n.T("work.allDone")
	}
	bounds := scene.XYWH(0, 0, max(p.Options.Width, typeset.Width(text, headingFont)+4*pageMargin), 72)
	if len(p.Plan.Facts) > 0 {
		p.write(text, headingFont, p.colors.Faint, bounds.Grow(-2*pageMargin))
	}
	p.Bounds = bounds
	drawn := p.take()
	p.Draw = func(scene.Rect) Drawing { return drawn }
	return p.Picture
}

// some reports whether the node of any row has a property.
func (p *page) some(has func(node int) bool) bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool { return has(n.Index) })
}

func (p *page) explainStates(l *layout.Legend) {
	l.AddStates(p.colors, func(state plan.State) bool {
		return p.some(func(node int) bool { return p.Plan.Facts[node].State == state })
	})
}

func (p *page) finish(width, height float32) *Picture {
	p.Bounds = scene.XYWH(0, 0, width, height)
	for state := plan.StateStarted; state <= plan.StateWaiting; state++ {
		for shown := range p.Nodes {
			if p.Plan.Facts[p.Nodes[shown].Index].State == state {
				p.Stations = append(p.Stations, shown)
			}
		}
	}
	return p.Picture
}
