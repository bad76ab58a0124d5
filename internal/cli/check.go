package cli

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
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
  werkbaum check --format github plans/*.werkbaum
  git show HEAD:roadmap.werkbaum | werkbaum check -`,
	}
	argument := addPlanArgument(cmd, g)
	format := cmd.Flags().String("format", "text", "the `FORMAT`: text, json with exact ranges, or github for annotations in GitHub Actions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		first, rest, err := argument.take(cmd, args)
		if err != nil {
			return err
		}
		plans := []library.Plan{first}
		for _, arg := range rest {
			plans = append(plans, planAt(cmd, arg))
		}
		return check(cmd, plans, *format)
	}
	return cmd
}

func check(cmd *cobra.Command, plans []library.Plan, format string) error {
	if !slices.Contains([]string{"text", "json", "github"}, format) {
		return fmt.Errorf("--format cannot be %q; use text, json or github", format)
	}
	code, all := 0, []wording.Finding{}
	for _, where := range plans {
		p, err := analyzePlan(cmd, where)
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", wording.Line(err))
			code = exitFailure
			continue
		}
		if len(p.Warnings) > 0 {
			code = max(code, exitWarnings)
		}
		switch format {
		case "text":
			err = printLines(cmd.OutOrStdout(), p.Warnings, func(w notation.Warning) string { return warningLine(where.Name(), w) })
		case "github":
			err = printLines(cmd.OutOrStdout(), findings(where, p), annotation)
		default:
			all = append(all, findings(where, p)...)
		}
		if err != nil {
			return err
		}
	}
	if format == "json" {
		if err := printJSON(cmd, all); err != nil {
			return err
		}
	}
	if code != 0 {
		return &exitError{code: code}
	}
	return nil
}

func warningLine(file string, w notation.Warning) string {
	return fmt.Sprintf("%s:%d: %s: %s", file, w.Line, w.Code, wording.Warning(w))
}

func findings(where library.Plan, p *plan.Plan) []wording.Finding {
	found := wording.Findings(p.Tree.Text(), p.Warnings)
	for i := range found {
		found[i].File = where.Name()
	}
	return found
}

// annotation is the workflow command that GitHub Actions shows at a line of a pull request.
func annotation(f wording.Finding) string {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(message.Replace(filepath.ToSlash(f.File)))
	place := ""
	switch f.Line {
	case 0:
	case f.EndLine:
		place = fmt.Sprintf(",line=%d,col=%d,endColumn=%d", f.Line, f.Column, f.EndColumn)
	default: // GitHub takes columns only within one line
		place = fmt.Sprintf(",line=%d,endLine=%d", f.Line, f.EndLine)
	}
	return fmt.Sprintf("::warning file=%s%s,title=%s::%s", file, place, f.Code, message.Replace(f.Message))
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
