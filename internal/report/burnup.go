package report

import (
	"cmp"
	"context"
	"math"
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Point is the days of work at the end of a day.
type Point struct {
	Day         calendar.Date
	Done, Total float64
}

func burnUp(ctx context.Context, s Source, now plan.Work) (points []Point, err error) {
	if s.History == nil {
		return nil, nil
	}
	add := func(day calendar.Date, work plan.Work) {
		if work.Tasks > 0 {
			points = append(points, Point{day, work.Days - work.DaysLeft, work.Days})
		}
	}
	// A large plan gets fewer days, since each is read whole.
	const mostDays, mostBytes = 200, 32 << 20
	err = s.History(ctx, s.Today, min(mostDays, mostBytes/(len(s.Text)+1)), func(day calendar.Date, text string) {
		add(day, plan.Analyze(notation.Parse(text)).Work)
	})
	if err != nil || len(points) == 0 || now.Tasks == 0 {
		return nil, err
	}
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(a.Day, b.Day) })
	points = slices.CompactFunc(points, func(a, b Point) bool { return a.Done == b.Done && a.Total == b.Total })
	add(s.Today, now)
	return points, nil
}

var (
	colors    = layout.Colors(false)
	smallFont = scene.Font{Size: 11.5}
)

// write sets one line of text. Align is the share of its width that lies left of at.
func write(b *scene.Builder, text string, at scene.Point, align float32, font scene.Font, color scene.Color) (width float32) {
	width = typeset.Width(text, font)
	b.Text(scene.Text{String: text, At: scene.Point{X: at.X - align*width, Y: at.Y}, Width: width, Font: font, Color: color})
	return width
}

// chart draws the burn-up. Its lines are steps, since nothing is known to have changed between two points.
func (r *Report) chart(width float32) *scene.Scene {
	const height = 190
	var b scene.Builder
	first := r.BurnUp[0].Day
	most := slices.MaxFunc(r.BurnUp, func(a, b Point) int { return cmp.Compare(a.Total, b.Total) }).Total
	step := roundStep(max(most, 1) / 4)
	lines := int(max(most, 1)/step) + 1
	top := float64(lines) * step
	plot := scene.Rect{Min: scene.Point{X: typeset.Width(phrase.Number(top), smallFont) + 14, Y: 28}, Max: scene.Point{X: width - 5, Y: height - 22}}
	at := func(day calendar.Date, days float64) scene.Point {
		return scene.Point{X: plot.Min.X + plot.Width()*float32(day-first)/float32(r.today-first), Y: plot.Max.Y - plot.Height()*float32(days/top)}
	}
	for line := range lines + 1 {
		days := float64(line) * step
		b.Line(at(first, days), at(r.today, days), scene.Style{Stroke: ruleColor, Width: 1})
		write(&b, phrase.Number(days), scene.Point{X: plot.Min.X - 7, Y: at(first, days).Y + 4}, 1, smallFont, colors.Faint)
	}
	ticks := min(int(r.today-first), int(width/160))
	for tick := range ticks + 1 {
		day, align := first.Add(tick*int(r.today-first)/ticks), float32(0.5)
		if tick == 0 || tick == ticks {
			align = float32(tick / ticks)
		}
		write(&b, r.date(day), scene.Point{X: at(day, 0).X, Y: height - 5}, align, smallFont, colors.Faint)
	}
	trace := func(days func(Point) float64) {
		b.MoveTo(at(first, days(r.BurnUp[0])))
		for i, point := range r.BurnUp[1:] {
			b.LineTo(at(point.Day, days(r.BurnUp[i])))
			b.LineTo(at(point.Day, days(point)))
		}
	}
	done, total := func(p Point) float64 { return p.Done }, func(p Point) float64 { return p.Total }
	trace(done)
	b.LineTo(at(r.today, 0))
	b.LineTo(at(first, 0))
	b.Close()
	b.Path(scene.Style{Fill: scene.Fade(colors.Accent, 0x28)})
	x := plot.Min.X
	for _, series := range []struct {
		name  string
		days  func(Point) float64
		color scene.Color
	}{{i18n.T("status.allWork"), total, colors.Faint}, {i18n.T("status.doneWork"), done, colors.Accent}} {
		style, now := scene.Style{Stroke: series.color, Width: 2}, series.days(r.BurnUp[len(r.BurnUp)-1])
		trace(series.days)
		b.Path(style)
		b.Circle(at(r.today, now), 3.5, scene.Style{Fill: series.color})
		b.Line(scene.Point{X: x, Y: 9}, scene.Point{X: x + 12, Y: 9}, style)
		x += 34 + write(&b, series.name+" "+phrase.Days(now), scene.Point{X: x + 18, Y: 13}, 0, smallFont, colors.Text)
	}
	return b.Scene(scene.XYWH(0, 0, width, height), paperColor)
}

// roundStep is the least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is not below an amount.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
