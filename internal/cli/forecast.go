package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/forecast"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

func newForecast(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forecast PLAN",
		Short: "Say how much work is left, and when it ends",
		Long: `Schedule the open tasks from today. Print the days left, the end, the dates that
50 % and 85 % of trials meet, each task's dates, and what all this assumes.
The same plan and day always give the same forecast.

` + planHelp,
		Example: `  werkbaum forecast roadmap.werkbaum
  werkbaum forecast roadmap.werkbaum --today 2027-03-01 --json | jq .end85`,
	}
	argument, today := addPlanArgument(cmd, g), addTodayFlag(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		where, err := argument.only(cmd, args)
		if err != nil {
			return err
		}
		p, err := analyzeWork(cmd, where)
		if err != nil {
			return err
		}
		f, err := forecast.Compute(cmd.Context(), p, today.Date)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, planjson.ForecastOf(f))
		}
		return printLines(cmd.OutOrStdout(), forecastLines(f), plain.Printable)
	}
	return cmd
}

// analyzeWork is analyzePlan for a command whose answer rests on the path, the
// days and the dates. It says on standard error where those are in doubt.
func analyzeWork(cmd *cobra.Command, where library.Plan) (*plan.Plan, error) {
	p, err := analyzePlan(cmd, where)
	if err != nil {
		return nil, err
	}
	if err := p.Tree.CheckTree(); err != nil {
		return nil, fileError(where.Name(), err)
	}
	warnOfDoubts(cmd, where, p.Warnings)
	return p, nil
}

func warnOfDoubts(cmd *cobra.Command, where library.Plan, warnings []notation.Warning) {
	for _, warning := range warnings {
		switch warning.Code {
		case notation.CheapApprox:
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", wording.Warning(warning))
		case notation.BadDate, notation.BadSetting, notation.ConflictMarker:
			fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s:%d: %s\n", where.Name(), warning.Line, wording.Warning(warning))
		}
	}
}

func forecastLines(f *forecast.Forecast) []string {
	lines := []string{phrase.Progress(f.Plan.Work)}
	if len(f.Tasks) == 0 {
		return lines
	}
	lines = append(lines, phrase.Ends(f), "")
	for _, share := range f.Plan.Load.Shares {
		lines = append(lines, fmt.Sprintf("%s: %s", cmp.Or(share.Person, i18n.T("diagram.unassigned")), phrase.Days(share.Days)))
	}
	lines = append(lines, "")
	for _, task := range slices.SortedStableFunc(slices.Values(f.Tasks), func(a, b forecast.Task) int { return cmp.Compare(a.From, b.From) }) {
		words := []string{task.Start.String() + ".." + task.End.String(), f.Plan.Tree.Nodes[task.Node].Label}
		words = appendPeople(words, task.People)
		if task.Critical {
			words = append(words, "— critical")
		}
		if task.Late {
			words = append(words, "— late, due "+f.Plan.Facts[task.Node].Due.String())
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return append(append(lines, ""), phrase.Assumptions(f)...)
}

// dateFlag is a flag that holds a date.
type dateFlag struct{ calendar.Date }

func (d *dateFlag) Type() string { return "date" }

func (d *dateFlag) Set(text string) (err error) {
	d.Date, err = calendar.Parse(text)
	return err
}

// addTodayFlag adds --today, which is the clock's day unless it is given.
func addTodayFlag(cmd *cobra.Command) *dateFlag {
	today := &dateFlag{}
	cmd.Flags().Var(today, "today", "count from this `DATE` (default: today)")
	today.Date = calendar.Of(time.Now())
	return today
}

// filterHelp is for the help of every command that takes --only.
const filterHelp = `A FILTER is terms that must all hold: @ben, @ for unassigned, &keyword, in:#id
for a branch, is:open, is:ready, is:waiting, is:started, is:closable,
is:finished, is:late, is:critical, a status such as is:idea, and any other word
as a search. A - before a term negates it.`

// filterFlag is a flag that holds a filter. Given twice, both hold.
type filterFlag struct{ filter.Filter }

func (f *filterFlag) Type() string { return "filter" }

func (f *filterFlag) Set(text string) error {
	more, err := filter.Parse(text)
	f.Filter = append(f.Filter, more...)
	return err
}

func addOnlyFlag(cmd *cobra.Command) *filterFlag {
	only := &filterFlag{}
	cmd.Flags().Var(only, "only", "take only what this `FILTER` finds")
	return only
}
