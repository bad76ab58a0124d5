package phrase

import (
	"math"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Number writes an amount of days with as few decimals as tell something.
func Number(days float64) string {
	text := notation.FormatDays(rounded(days))
	if strings.Contains(text, ".") {
		return strings.Replace(text, ".", i18n.T("work.decimalPoint"), 1)
	}
	return text
}

func rounded(days float64) float64 {
	if days < 10 {
		return plan.Round(days, 2)
	}
	return plan.Round(days, 1)
}

// Days is an amount with its unit: "1 day", "2.5 days".
func Days(days float64) string {
	if whole, part := math.Modf(rounded(days)); part == 0 {
		return i18n.N("work.days", int(whole))
	}
	return i18n.T("work.partDays", "Number", Number(days))
}

// Progress says how far some work has come, and what is left of it.
func Progress(work plan.Work) string {
	if work.OpenTasks == 0 {
		return i18n.T("work.allDone")
	}
	return i18n.T("work.progress", "Percent", work.Percent(), "Days", Days(work.DaysLeft))
}

// Date writes a date, with its year unless that is today's.
func Date(date, today calendar.Date) string {
	year, month, day := date.Time().Date()
	name := strings.Fields(i18n.T("date.months"))[month-1]
	if !today.IsZero() && year == today.Time().Year() {
		return i18n.T("work.date", "Day", day, "Month", name)
	}
	return i18n.T("work.dateWithYear", "Day", day, "Month", name, "Year", year)
}

// ReadDate reads a date as the notation spells it, as Date writes it, or as "31.3.".
// One without a year lies at most two months back, since plans look ahead.
func ReadDate(text string, today calendar.Date) (calendar.Date, bool) {
	const daysBack, yearsAhead = 61, 10
	text = strings.TrimSpace(text)
	if date, err := calendar.Parse(text); err == nil {
		return date, true
	}
	bare := strings.NewReplacer(" ", "", "\u00A0", "", ".", "")
	is := func(written string) bool { return strings.EqualFold(bare.Replace(written), bare.Replace(text)) }
	short, err := time.Parse("2.1", strings.TrimSuffix(text, "."))
	for date := today.Add(-daysBack); date < today.Add(yearsAhead*366); date++ {
		day := date.Time()
		if !strings.Contains(text, strconv.Itoa(day.Day())) {
			continue
		}
		if err == nil && day.Month() == short.Month() && day.Day() == short.Day() || is(Date(date, date)) || is(Date(date, 0)) {
			return date, true
		}
	}
	return 0, false
}

// Period writes one date or two.
func Period(period calendar.Period, today calendar.Date) string {
	if period.First == period.Last {
		return Date(period.First, today)
	}
	return Date(period.First, today) + " – " + Date(period.Last, today)
}

// Weekday is a day's short name.
func Weekday(day time.Weekday) string { return strings.Fields(i18n.T("work.weekdays"))[day] }

// WaitsFor lists the labels of the first few things that hold a node up.
func WaitsFor(p *plan.Plan, node int) string {
	const most = 3
	targets, more := p.Blockers(node, most)
	labels := make([]string, len(targets), len(targets)+1)
	for i, target := range targets {
		labels[i] = p.Tree.Nodes[target].Label
	}
	if more {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}
