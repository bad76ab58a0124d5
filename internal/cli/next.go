package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/wording"
)

// mostInheritedPeople keeps a large team from filling the line of every station below it.
const mostInheritedPeople = 20

func newNext(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "next PLAN",
		Short: "List the open stations of a plan",
		Long: `Print the open stations of the cheapest path in text order, a line each:

  file:line: [status] label (size) @people

A size after ~ is assumed. A station without people has those of its nearest
ancestor that has any.

` + planHelp,
		Example: `  werkbaum next roadmap.werkbaum
  werkbaum next roadmap.werkbaum | grep @mira`,
	}
	argument := addPlanArgument(cmd, g)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		where, err := argument.only(cmd, args)
		if err != nil {
			return err
		}
		return next(cmd, where)
	}
	return cmd
}

func next(cmd *cobra.Command, where library.Plan) error {
	p, err := analyzePlan(cmd, where)
	if err != nil {
		return err
	}
	for _, warning := range p.Warnings {
		if warning.Code == notation.CheapApprox {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", wording.Warning(warning))
		}
	}
	if len(p.Stations) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: the plan has no open stations")
	}
	return printLines(cmd.OutOrStdout(), p.Stations, func(station int) string {
		return fmt.Sprintf("%s:%d: %s", where.Name(), p.Tree.Nodes[station].Line, describeStation(p, station))
	})
}

func describeStation(p *plan.Plan, station int) string {
	node, facts := &p.Tree.Nodes[station], &p.Facts[station]
	size := facts.Size.String()
	if facts.Assumed {
		size = "~" + size
	}
	words := []string{node.Status.Box(), report.Printable(node.Label), "(" + size + ")"}
	for i, person := range facts.People {
		if i == mostInheritedPeople && len(node.People) == 0 {
			words = append(words, fmt.Sprintf("and %d more", len(facts.People)-i))
			break
		}
		words = append(words, "@"+person)
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
