package phrase

import (
	"slices"
	"strings"
	"time"

	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// mostNamed bounds the people and absences that a sentence lists.
const mostNamed = 12

// Ends gives a forecast's three dates in one line.
func Ends(f *forecast.Forecast) string {
	if f.End.IsZero() {
		return i18n.T("work.allDone")
	}
	today := f.Assumes.Today
	return i18n.T("forecast.ends", "End", Date(f.End, today), "Even", Date(f.End50, today), "Safe", Date(f.End85, today))
}

// Assumptions says in sentences what a forecast rests on. It leaves out what this plan does not use.
func Assumptions(f *forecast.Forecast) []string {
	a, settings := &f.Assumes, &f.Plan.Tree.Settings
	var weekdays, sizes []string
	for day := time.Monday; day <= 7; day++ {
		if settings.WorkingWeek().Has(day % 7) {
			weekdays = append(weekdays, Weekday(day%7))
		}
	}
	for size := notation.SizeXS; size <= notation.SizeXXL; size++ {
		sizes = append(sizes, size.String()+"\u00a0"+Number(settings.DaysOf(size)))
	}
	sentences := []string{
		i18n.T("forecast.calendar", "Today", Date(a.Today, 0), "Week", strings.Join(weekdays, ", ")),
		workers(a),
		absences(f),
		i18n.T("forecast.scope"),
		i18n.T("forecast.sizes", "Sizes", strings.Join(sizes, ", ")),
		i18n.T("forecast.order"),
	}
	if a.Unassigned > 0 && a.Workers[0].Name != "" {
		sentences = append(sentences, i18n.T("forecast.unassigned", "Number", a.Unassigned))
	}
	if a.Unsized > 0 {
		sentences = append(sentences, i18n.T("forecast.unsized", "Number", a.Unsized))
	}
	if a.Started > 0 {
		sentences = append(sentences, i18n.T("forecast.started", "Number", a.Started))
	}
	spread := func(s forecast.Spread) string { return Number(s.Least) + "–" + Number(s.Most) }
	sentences = append(sentences, i18n.T("forecast.trials", "Trials", a.Trials,
		"Usual", spread(forecast.Usual), "Uncertain", spread(forecast.Uncertain), "Unknown", spread(forecast.Unknown)))
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

func workers(a *forecast.Assumptions) string {
	if a.Workers[0].Name == "" {
		return i18n.T("forecast.team", "Number", len(a.Workers))
	}
	return i18n.T("forecast.people", "People", listed(a.Workers, func(w forecast.Worker) string {
		return i18n.T("diagram.share", "Name", w.Name, "Percent", w.Capacity)
	}))
}

func absences(f *forecast.Forecast) string {
	today := f.Assumes.Today
	counted := map[string]bool{"": true}
	for _, worker := range f.Assumes.Workers {
		counted[strings.ToLower(worker.Name)] = true
	}
	coming := slices.DeleteFunc(slices.Clone(f.Plan.Tree.Settings.Away), func(a notation.Absence) bool {
		return a.Last < today || !counted[strings.ToLower(a.Person)]
	})
	if len(coming) == 0 {
		return ""
	}
	return i18n.T("forecast.away", "Absences", listed(coming, func(a notation.Absence) string {
		if a.Person == "" {
			a.Person = i18n.T("forecast.everyone")
		}
		return a.Person + " " + Period(a.Period, today)
	}))
}

func listed[T any](items []T, name func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), mostNamed)] {
		names = append(names, name(item))
	}
	if len(items) > mostNamed {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
