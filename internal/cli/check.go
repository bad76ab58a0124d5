package cli

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

func newCheck() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "List the warnings of plans",
		Long: `Print "file:line: code: message" for each warning. Line 0 stands for the whole
plan, and the file - for standard input.

The exit code is 0 without warnings, 1 with warnings, and 2 if a file cannot
be read. The other files are checked all the same.`,
		Example: `  werkbaum check roadmap.werkbaum
  werkbaum check plans/*.werkbaum
  git show HEAD:roadmap.werkbaum | werkbaum check -`,
		Args: cobra.MinimumNArgs(1),
		RunE: check,
	}
}

func check(cmd *cobra.Command, paths []string) error {
	code := 0
	for _, path := range paths {
		p, err := readPlan(cmd, path)
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", err)
			code = exitFailure
			continue
		}
		err = printLines(cmd.OutOrStdout(), p.Warnings, func(w notation.Warning) string {
			return fmt.Sprintf("%s:%d: %s: %s", path, w.Line, w.Code, wording.Warning(w))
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

func readPlan(cmd *cobra.Command, path string) (*plan.Plan, error) {
	text, err := readText(cmd, path)
	if err != nil {
		return nil, err
	}
	return plan.Analyze(notation.Parse(text)), nil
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
