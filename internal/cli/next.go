package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/format/planjson"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
)

// mostInheritedPeople keeps a large team from filling the line of every station below it.
const mostInheritedPeople = 20

func newNext(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "next PLAN",
		Short: "List what can be worked on, and what waits",
		Long: `Print the open stations of the cheapest path, a line each:

  file:line: [status] label (size) @people

The started ones come first, then those that are ready, those that only need
closing, and those that wait, which end in what they wait for. A size after ~ is
assumed. A station without people has those of its nearest ancestor that has any.

` + filterHelp + "\n\n" + planHelp,
		Example: `  werkbaum next roadmap.werkbaum
  werkbaum next roadmap.werkbaum --only '@mira is:ready'
  werkbaum next roadmap.werkbaum | grep @mira`,
	}
	argument, only, today := addPlanArgument(cmd, g), addOnlyFlag(cmd), addTodayFlag(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		where, p, err := argument.work(cmd, args)
		if err != nil {
			return err
		}
		found, err := only.Select(cmd.Context(), p, today.Date)
		if err != nil {
			return err
		}
		stations := slices.DeleteFunc(p.Next(), func(station int) bool { return !found.Matches[station] })
		switch {
		case *asJSON:
			return printJSON(cmd, planjson.Stations(p, stations))
		case len(p.Stations) == 0:
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: the plan has no open stations")
		case len(stations) == 0:
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: no open station matches the filter")
		}
		return printLines(cmd.OutOrStdout(), stations, func(station int) string {
			return fmt.Sprintf("%s:%d: %s", where.Name(), p.Tree.Nodes[station].Line, plain.Printable(describeStation(p, station)))
		})
	}
	return cmd
}

func describeStation(p *plan.Plan, station int) string {
	node, facts := &p.Tree.Nodes[station], &p.Facts[station]
	size := facts.Size.String()
	if facts.Assumed {
		size = "~" + size
	}
	words := []string{node.Status.Box(), node.Label, "(" + size + ")"}
	if len(node.People) > 0 {
		words = append(words, "@"+strings.Join(node.People, " @"))
	} else {
		words = appendPeople(words, facts.People)
	}
	switch facts.State {
	case plan.StateWaiting:
		words = append(words, "— waits for", phrase.WaitsFor(p, station))
	case plan.StateClosable:
		words = append(words, "— closable: its work is done")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func appendPeople(words, people []string) []string {
	for i, person := range people {
		if i == mostInheritedPeople {
			return append(words, fmt.Sprintf("and %d more", len(people)-i))
		}
		words = append(words, "@"+person)
	}
	return words
}
