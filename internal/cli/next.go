package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/wording"
)

// mostInheritedPeople keeps a large team from filling the line of every station below it.
const mostInheritedPeople = 20

func newNext() *cobra.Command {
	return &cobra.Command{
		Use:   "next FILE",
		Short: "List the open stations of a plan",
		Long: `Print the open stations of the cheapest path in text order, a line each:

  file:line: [status] label (size) @people

A size after ~ is assumed. A station without people has those of its nearest
ancestor that has any. The file - stands for standard input.`,
		Example: `  werkbaum next roadmap.werkbaum
  werkbaum next roadmap.werkbaum | grep @mira`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return next(cmd, args[0]) },
	}
}

func next(cmd *cobra.Command, path string) error {
	p, err := readPlan(cmd, path)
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
		return fmt.Sprintf("%s:%d: %s", path, p.Tree.Nodes[station].Line, describeStation(p, station))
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
