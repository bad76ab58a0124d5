package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"werkbaum/internal/change"
	"werkbaum/internal/format"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/source"
)

func newMerge() *cobra.Command {
	var output string
	var markerSize int
	cmd := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Merge two people's changes to a plan",
		Long: `Join the changes that OURS and THEIRS made to BASE, by node and by field. A
branch that one side moved takes along what the other did in it.

Nodes on which the sides disagree stand between git's conflict markers, and the
exit code is then 1. A window offers a choice for each of them. A warning that
neither side had goes to standard error.

Each plan is a file, - for standard input, an address or a share link.`,
		Example: `  werkbaum merge original.werkbaum mine.werkbaum annas.werkbaum -o mine.werkbaum`,
		Args:    cobra.ExactArgs(3),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to the file `OUT`, which may be one of the three")
	cmd.Flags().IntVar(&markerSize, "marker-size", change.MarkerSize, "the `length` of conflict markers")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		const longestMarker = 1000
		if markerSize < 1 || markerSize > longestMarker {
			return fmt.Errorf("--marker-size must be from 1 to %d", longestMarker)
		}
		files, err := readSides(cmd, args)
		if err != nil {
			return err
		}
		base, ours, theirs := files[0], files[1], files[2]
		merged := change.Merge(base.Text, ours.Text, theirs.Text)
		result := source.File{Text: merged.Marked("ours", "theirs", markerSize), Encoding: ours.Encoding}
		if ours.Encoding == base.Encoding {
			result.Encoding = theirs.Encoding
		}
		if err := writeMerged(cmd, output, result); err != nil {
			return err
		}
		if len(merged.Conflicts) == 0 {
			for _, w := range warningsOfNeither(result.Text, ours.Text, theirs.Text) {
				fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", warningLine(output, w))
			}
			return nil
		}
		for _, conflict := range merged.Conflicts {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", plain.Printable(phrase.Conflict(conflict)))
		}
		return &exitError{code: exitWarnings}
	}
	return cmd
}

// warningsOfNeither finds what two sound changes have broken together, such as
// a new dependency on a node that the other side removed.
func warningsOfNeither(merged string, sides ...string) []notation.Warning {
	tree := notation.Parse(merged)
	warnings := plan.Analyze(tree).Warnings
	for _, side := range sides {
		if len(warnings) == 0 {
			break
		}
		before := notation.Parse(side)
		warnings, _ = change.Compare(before, tree).Warnings(plan.Analyze(before).Warnings, warnings)
	}
	return warnings
}

// readSides reads the texts as they are, whatever format their names suggest.
func readSides(cmd *cobra.Command, args []string) (files []source.File, err error) {
	if err := onceStdin(args); err != nil {
		return nil, err
	}
	asText := library.Reading{ReadOptions: format.ReadOptions{From: format.Readable().Named("werkbaum")}}
	for _, arg := range args {
		var file source.File
		if _, piped := planAt(cmd, arg).(stream); piped {
			file, err = readWith(cmd, arg, source.Read)
		} else if where := asText.At(arg); where.Path() == "" {
			file.Text, err = readPlan(cmd, where)
		} else if file, err = source.ReadFile(where.Path()); err != nil {
			err = fileError(arg, err)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func writeMerged(cmd *cobra.Command, output string, file source.File) error {
	err := plain.CheckLimits(file.Text)
	switch {
	case err != nil:
		output = "the merged plan"
	case isStdout(output):
		output, err = "standard output", file.Encoding.Encode(cmd.OutOrStdout(), file.Text)
	default:
		err = source.SaveFile(output, file.Text, file.Encoding, nil)
	}
	if err != nil {
		return fileError(output, err)
	}
	return nil
}
