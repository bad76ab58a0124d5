package cli

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/wording"
)

func newCheck(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PLAN...",
		Short: "List the warnings of plans",
		Long: `Print "file:line: code: message" for each warning. Line 0 stands for the whole
plan.

` + planHelp + `

The exit code is 0 without warnings, 1 with warnings, and 2 if a plan cannot
be read. The other plans are checked all the same.`,
		Example: `  werkbaum check roadmap.werkbaum
  werkbaum check plans/*.werkbaum
  git show HEAD:roadmap.werkbaum | werkbaum check -`,
	}
	argument := addPlanArgument(cmd, g)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		first, rest, err := argument.take(cmd, args)
		if err != nil {
			return err
		}
		plans := []library.Plan{first}
		for _, arg := range rest {
			plans = append(plans, planAt(cmd, arg))
		}
		return check(cmd, plans)
	}
	return cmd
}

func check(cmd *cobra.Command, plans []library.Plan) error {
	code := 0
	for _, where := range plans {
		p, err := analyzePlan(cmd, where)
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", wording.Line(err))
			code = exitFailure
			continue
		}
		err = printLines(cmd.OutOrStdout(), p.Warnings, func(w notation.Warning) string {
			return fmt.Sprintf("%s:%d: %s: %s", where.Name(), w.Line, w.Code, wording.Warning(w))
		})
		if err != nil {
			return err
		}
		if len(p.Warnings) > 0 {
			code = max(code, exitWarnings)
		}
	}
	if code != 0 {
		return &exitError{code: code}
	}
	return nil
}

// printLines writes a line for each result to standard output.
func printLines[T any](stdout io.Writer, results []T, line func(T) string) error {
	out := bufio.NewWriter(stdout)
	for _, result := range results {
		if _, err := out.WriteString(line(result) + "\n"); err != nil {
			break // Flush reports it
		}
	}
	if err := out.Flush(); err != nil {
		return fileError("standard output", err)
	}
	return nil
}
