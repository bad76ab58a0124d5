package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/forecast"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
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
		_, p, err := argument.work(cmd, args)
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
			words = append(words, "—", i18n.T("forecast.isCritical"))
		}
		if task.Late {
			words = append(words, "—", i18n.T("forecast.isLate", "Date", f.Plan.Facts[task.Node].Due))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return append(append(lines, ""), phrase.Assumptions(f)...)
}
