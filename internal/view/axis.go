package view

import (
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// axis places calendar days from left to right.
type axis struct {
	first        calendar.Date
	days         int
	left, perDay float32
}

func (a axis) x(days float64) float32 { return a.left + float32(days)*a.perDay }

// morning and evening are where a day begins and ends, or the nearer edge.
func (a axis) morning(date calendar.Date) float32 {
	return a.x(float64(min(max(int(date-a.first), 0), a.days)))
}

func (a axis) evening(date calendar.Date) float32 { return a.morning(date + 1) }

// tick is a labelled place on the axis.
type tick struct {
	date  calendar.Date
	label string
}

// ticks are coarse and fine ones: months over days or Mondays, or years over months.
func (a axis) ticks() (coarse, fine []tick) {
	const room = 20
	months, end := strings.Fields(i18n.T("date.months")), a.first.Add(a.days)
	year, month, _ := a.first.Time().Date()
	if 7*a.perDay >= room {
		for ; calendar.On(year, month, 1) < end; month++ {
			first := calendar.On(year, month, 1)
			coarse = append(coarse, tick{max(first, a.first), months[first.Time().Month()-1]})
		}
		for date := a.first; date < end; date++ {
			if a.perDay >= room || date.Weekday() == time.Monday {
				fine = append(fine, tick{date, strconv.Itoa(date.Time().Day())})
			}
		}
		return coarse, fine
	}
	for y := year; calendar.On(y, time.January, 1) < end; y += 1 + int(2*room/(365*a.perDay)) {
		coarse = append(coarse, tick{max(calendar.On(y, time.January, 1), a.first), strconv.Itoa(y)})
	}
	for ; 91*a.perDay >= 2*room && calendar.On(year, month, 1) < end; month++ {
		first := calendar.On(year, month, 1)
		if name := first.Time().Month(); first >= a.first && (30*a.perDay >= 1.5*room || name%3 == 1) {
			fine = append(fine, tick{first, months[name-1]})
		}
	}
	return coarse, fine
}

const tickRow = 15

// writeHeader has the choice of grouping and the ends on one line if they fit,
// and leaves room for the axis and the tags of the milestones.
func (t *timeline) writeHeader() {
	ends, y := phrase.Ends(t.dates), float32(0)
	if t.dates.End85.IsZero() {
		ends = i18n.T("tasks.end") + " " + t.date(t.dates.End) + " …"
	}
	if t.dates.Late > 0 {
		ends += " · " + i18n.T("timeline.late", "Number", t.dates.Late)
	}
	width := typeset.Width(ends, smallFont)
	x := t.width - pageMargin - width
	if x < t.writeTop(t.grouping, t.width, Groupings(Timeline, t.Plan))+2*cellGap {
		x, y = pageMargin, lineRoom-8
	}
	line := scene.XYWH(x, y+4, min(width, t.width-2*pageMargin), lineRoom-8)
	ink := t.colors.Text
	if t.onScreen() {
		ink = t.colors.Accent
	}
	t.write(ends, smallFont, ink, line)
	t.Parts = append(t.Parts, Part{Name: ReasonPart, Box: line, Node: None, Tip: t.dateTip})
	t.Header = y + lineRoom + 3*tickRow
}

// drawGrid shades the days without work, and labels the axis.
func (t *timeline) drawGrid(bottom float32) {
	shade := scene.Style{Fill: t.colors.Pale(t.colors.Choice, 0.92)}
	for date := t.first; t.perDay >= 3 && date < t.first.Add(t.days); date++ {
		if !t.dates.Workdays.Has(date) {
			left, right := float32(int(t.morning(date))), float32(int(t.evening(date)))
			t.Box(scene.XYWH(left, t.Header, right-left, bottom-t.Header), 0, shade)
		}
	}
	coarse, fine := t.ticks()
	line := scene.Style{Fill: t.colors.Pale(t.colors.Choice, 0.8)}
	for row, ticks := range [][]tick{coarse, fine} {
		top := t.Header - float32(2-row)*tickRow
		for i, tick := range ticks {
			label := scene.XYWH(float32(int(t.morning(tick.date)))+3, top, 0, tickRow)
			if label.Max.X = t.width; i+1 < len(ticks) {
				label.Max.X = t.morning(ticks[i+1].date)
			}
			if typeset.Width(tick.label, tinyFont) <= label.Width() {
				t.write(tick.label, tinyFont, t.colors.Faint, label)
			}
			if row == 0 || t.perDay < 3 {
				t.Box(scene.XYWH(label.Min.X-3, top, 1, bottom-top), 0, line)
			}
		}
	}
	t.rule(t.Header, t.width)
}

// drawMilestones draws today and the forecast's ends as lines, with tags that
// move left where they would cover each other.
func (t *timeline) drawMilestones(bottom float32) {
	top, limit := t.Header-3*tickRow, t.width-2
	milestones := []struct {
		x     float32
		label string
		style scene.Style
	}{
		{t.evening(t.dates.End85), i18n.T("diagram.percent", "Percent", 85), scene.Style{Stroke: t.colors.Warning, Dash: scene.Dash{On: 4, Off: 3}}},
		{t.evening(t.dates.End50), i18n.T("diagram.percent", "Percent", 50), scene.Style{Stroke: t.colors.Faint, Dash: scene.Dash{On: 4, Off: 3}}},
		{t.evening(t.dates.End), i18n.T("tasks.end"), scene.Style{Stroke: t.colors.Accent}},
		{t.left, i18n.T("timeline.today"), scene.Style{Stroke: t.colors.Selected}},
	}
	if t.dates.End85.IsZero() {
		milestones = milestones[2:]
	}
	for _, m := range milestones {
		x, width := float32(int(m.x))+0.5, typeset.Width(m.label, tinyFont)
		m.style.Width = 1
		t.Line(scene.Point{X: x, Y: t.Header - 4}, scene.Point{X: x, Y: bottom}, m.style)
		tag := scene.XYWH(min(x-width/2, limit-width), top, width, tickRow)
		t.write(m.label, tinyFont, m.style.Stroke, tag)
		t.Parts = append(t.Parts, Part{Name: ReasonPart, Box: tag, Node: None, Tip: t.dateTip})
		limit = tag.Min.X - 5
	}
}
