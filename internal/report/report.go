// Package report makes the status report of a plan: one model, in the language
// in use, and a writer each for Markdown, HTML and PDF.
package report

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/calendar"
	"werkbaum/internal/change"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

// Source is what a report is made from.
type Source struct {
	Text  string
	Today calendar.Date
	// Since is the text to compare with, or nil.
	Since *Earlier
	// History may be nil.
	History History
}

// Earlier is a text of the plan with its name, its day or both.
type Earlier struct {
	Text, Name string
	Day        calendar.Date
}

// History visits the texts of at most so many days before today.
type History func(ctx context.Context, today calendar.Date, most int, visit func(day calendar.Date, text string)) error

// Report is all that the writers show. Its strings are plain text, on one line each.
type Report struct {
	Title, Subtitle string
	// Verdict says whether the dates hold, if the plan has any. Alarm is set if they do not.
	Verdict string
	Alarm   bool
	Figures []Figure
	// Summary has the sentences on the forecast, the changes and the troubles.
	Summary  []string
	Sections []Section
	// BurnUp has the days on which the work changed, oldest first, and today. It is empty without a history.
	BurnUp []Point

	plan     *plan.Plan
	forecast *forecast.Forecast
	today    calendar.Date
}

// Figure is one of the numbers at the top.
type Figure struct{ Caption, Value, Note string }

// Build makes a report. It fails if the text holds no tree, or the history cannot be read.
func Build(ctx context.Context, s Source) (*Report, error) {
	p := plan.Analyze(notation.Parse(s.Text))
	if err := p.Tree.CheckTree(); err != nil {
		return nil, err
	}
	f, err := forecast.Compute(ctx, p, s.Today)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Title: cmp.Or(oneLine(p.Tree.Title()), i18n.T("status.title")), Subtitle: i18n.T("status.title") + " · " + phrase.Date(s.Today, 0),
		plan: p, forecast: f, today: s.Today,
	}
	r.Verdict, r.Alarm = r.verdict()
	if p.Work.OpenTasks > 0 {
		r.Summary = append(r.Summary, phrase.Ends(f))
		if team := f.Assumes.Workers; team[0].Name == "" { // the dates mean little without this
			r.Summary = append(r.Summary, i18n.T("forecast.team", "Number", len(team)))
		}
	}
	before, late, risky, waiting, choices := p.Work, r.late(), r.risky(), r.waiting(), r.choices()
	var news []Section
	if s.Since != nil {
		d := change.Compare(notation.Parse(s.Since.Text), p.Tree)
		before, news = plan.Analyze(d.Before).Work, changes(d)
		r.Summary = append(r.Summary, r.sinceSentence(s.Since, d, news))
	}
	if troubles := tallies(risky, waiting, choices); troubles != "" {
		r.Summary = append(r.Summary, troubles)
	}
	r.Figures = r.figures(before)
	r.Sections = slices.Concat([]Section{late, risky}, news, []Section{choices, waiting, r.next()})
	r.Sections = slices.DeleteFunc(r.Sections, func(s Section) bool { return len(s.Items) == 0 })
	r.BurnUp, err = burnUp(ctx, s, p.Work)
	return r, err
}

// due is the day by which the whole plan is due, if all its roots have one.
func (r *Report) due() (last calendar.Date) {
	for _, root := range r.plan.Tree.Roots {
		if facts := &r.plan.Facts[root]; facts.OpenTasks > 0 && facts.Needed {
			if facts.Due.IsZero() {
				return 0
			}
			last = max(last, facts.Due)
		}
	}
	return last
}

func (r *Report) verdict() (sentence string, alarm bool) {
	f, due := r.forecast, r.due()
	switch {
	case r.plan.Work.Tasks == 0:
		return i18n.T("status.noTasks"), false
	case r.plan.Work.OpenTasks == 0:
		return i18n.T("work.allDone"), false
	case !due.IsZero() && f.End > due:
		return i18n.T("status.missed", "Due", r.date(due), "End", r.date(f.End)), true
	case f.Late > 0:
		return i18n.N("forecast.late", f.Late), true
	case !due.IsZero() && f.End85 > due:
		return i18n.T("status.tight", "Due", r.date(due)), true
	case slices.ContainsFunc(f.Tasks, func(t forecast.Task) bool { return !r.plan.Facts[t.Node].Due.IsZero() }):
		return i18n.T("status.onTime"), false
	}
	return "", false
}

func (r *Report) figures(before plan.Work) []Figure {
	now, f := r.plan.Work, r.forecast
	if now.Tasks == 0 {
		return nil
	}
	moved := func(caption, from, to string) Figure {
		if from == to {
			return Figure{caption, to, ""}
		}
		return Figure{caption, to, i18n.T("status.was", "Value", from)}
	}
	figures := []Figure{
		moved(i18n.T("status.progress"), percent(before), percent(now)),
		moved(i18n.T("status.left"), phrase.Days(before.DaysLeft), phrase.Days(now.DaysLeft)),
	}
	if now.OpenTasks == 0 {
		return figures
	}
	end := Figure{Caption: i18n.T("status.end"), Value: phrase.Period(calendar.Period{First: f.End, Last: f.End85}, r.today)}
	if due := r.due(); !due.IsZero() {
		end.Note = i18n.T("status.due", "Due", r.date(due))
	}
	return append(figures, end)
}

func (r *Report) sinceSentence(since *Earlier, d *change.Difference, news []Section) string {
	var counts []string
	for _, section := range news {
		if section.Count > 0 {
			counts = append(counts, section.group.Counted(section.nodes))
		}
	}
	return i18n.T("status.since", "Origin", phrase.Origin(oneLine(since.Name), since.Day, r.today),
		"Changes", cmp.Or(strings.Join(counts, " · "), oneLine(phrase.Summary(d))))
}

func tallies(sections ...Section) string {
	var counts []string
	for _, section := range sections {
		if section.Count > 0 {
			counts = append(counts, i18n.T("status.tally", "Title", section.Title, "Number", section.Count))
		}
	}
	return strings.Join(counts, " · ")
}

func (r *Report) date(day calendar.Date) string { return phrase.Date(day, r.today) }
func percent(work plan.Work) string             { return i18n.T("status.percent", "Percent", work.Percent()) }

// Format is a way to write a report.
type Format struct {
	Name, Ending string
	Write        func(context.Context, io.Writer, *Report) error
}

// Formats lists them, the default first.
func Formats() []Format {
	return []Format{{"Markdown", ".md", writeMarkdown}, {"HTML", ".html", writeHTML}, {"PDF", ".pdf", writePDF}}
}

// FormatOf finds the format that a path's ending names.
func FormatOf(path string) (Format, bool) {
	at := slices.IndexFunc(Formats(), func(f Format) bool { return strings.EqualFold(f.Ending, filepath.Ext(path)) })
	return Formats()[max(at, 0)], at >= 0
}

// WriteFile writes a report to a path. If it fails or is cancelled, the path stays as it was.
func (f Format) WriteFile(ctx context.Context, r *Report, path string) error {
	return atomicfile.Write(path, func(w io.Writer) error { return cmp.Or(f.Write(ctx, w, r), ctx.Err()) })
}

// Warnings are those of the plan, some of which put the report's numbers in doubt.
func (r *Report) Warnings() []notation.Warning { return r.plan.Warnings }
