package cli

// This file holds the commands that edit a plan by node.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
)

const editHelp = `NODE is '#id', a line number, or a label, with Parent/Label to tell equal ones
apart. An ambiguous one is refused with the candidates.

PLAN is a file, a share link or --doc DOC. It is changed in place and keeps
every other byte, and a window that has it open follows. With - the text goes
from standard input to standard output. New warnings go to standard error.`

const parentHelp = `PARENT is a NODE, or / for the top level. The node becomes its last child,
unless --after or --before names a sibling.`

func newSet(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set PLAN NODE...",
		Short: "Change fields of nodes",
		Long:  "Change the fields that the flags name, and no others. An empty value removes a\nfield.\n\n" + editHelp,
		Example: `  werkbaum set roadmap.werkbaum '#lease' --status done
  werkbaum set roadmap.werkbaum IT/Cabling 'Order chairs' --person ben --due 2027-03-31
  werkbaum set --doc Example Posters --needs Paperwork --dry-run`,
	}
	values := addValueFlags(cmd)
	cmd.Flags().Var(textFlag{&values.Label}, "label", "the label; any `TEXT`")
	return editing(cmd, g, 1, -1, func(d *outline.Draft, args []string) error {
		nodes, err := outline.FindAll(d.Tree(), args...)
		if err != nil {
			return err
		}
		fields, err := values.Fields(d.Tree())
		if err != nil {
			return err
		}
		if len(fields) == 0 {
			return errors.New("nothing to set: name a field, as in --status done")
		}
		return d.Set(nodes, fields...)
	})
}

func newAdd(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add PLAN PARENT LABEL",
		Short: "Add a node",
		Long:  "Add a node with its group's sign. LABEL is any text: what would be read as a\ntoken is quoted.\n\n" + parentHelp + "\n\n" + editHelp,
		Example: `  werkbaum add roadmap.werkbaum IT 'Order laptops' --size S --person ben
  werkbaum add roadmap.werkbaum IT 'Test the line' --after '#fibre' --needs '#fibre'`,
	}
	values, position := addValueFlags(cmd), addPositionFlags(cmd)
	return editing(cmd, g, 2, 2, func(d *outline.Draft, args []string) error {
		at, err := position(d.Tree(), args[0])
		if err != nil {
			return err
		}
		fields, err := values.Fields(d.Tree())
		if err != nil {
			return err
		}
		_, err = d.Add(at, args[1], fields...)
		return err
	})
}

func newMove(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move PLAN NODE... PARENT",
		Short: "Move nodes with their subtrees",
		Long:  "Move nodes with their subtrees and descriptions. In another group they take its\nsign.\n\n" + parentHelp + "\n\n" + editHelp,
		Example: `  werkbaum move roadmap.werkbaum Printers Furniture
  werkbaum move roadmap.werkbaum Cabling IT --before '#fibre'`,
	}
	position := addPositionFlags(cmd)
	return editing(cmd, g, 2, -1, func(d *outline.Draft, args []string) error {
		nodes, err := outline.FindAll(d.Tree(), args[:len(args)-1]...)
		if err != nil {
			return err
		}
		at, err := position(d.Tree(), args[len(args)-1])
		if err != nil {
			return err
		}
		_, err = d.Move(nodes, at)
		return err
	})
}

func newRemove(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove PLAN NODE...",
		Short: "Remove nodes with their subtrees",
		Long: "Remove nodes with their subtrees and descriptions. Dependencies on them stay,\n" +
			"each with a warning. To keep a node on record, set its status to discarded.\n\n" + editHelp,
		Example: `  werkbaum remove roadmap.werkbaum 'Welcome party' --dry-run`,
	}
	return editing(cmd, g, 1, -1, func(d *outline.Draft, args []string) error {
		nodes, err := outline.FindAll(d.Tree(), args...)
		if err != nil {
			return err
		}
		return d.Remove(nodes)
	})
}

// editing makes a command of an edit that takes from least to most arguments
// after the plan; any number if most is negative.
func editing(cmd *cobra.Command, g *globals, least, most int, edit func(*outline.Draft, []string) error) *cobra.Command {
	argument := addPlanArgument(cmd, g)
	for _, name := range []string{"encoding", "column", "dates", "sheet", "mentions"} { // other programs' files are only read
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "print the lines that would change, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		where, args, err := argument.take(cmd, args)
		if err != nil {
			return err
		}
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		var before, after *notation.Tree
		rewrite := func(text string) (string, error) {
			before = notation.Parse(text)
			d := outline.NewDraft(before)
			if err := edit(d, args); err != nil {
				return "", fileError(where.Name(), err)
			}
			after = d.Tree()
			return d.Text(), nil
		}
		if *dryRun {
			err = preview(cmd, where, rewrite)
		} else {
			_, err = where.Edit(cmd.Context(), rewrite)
		}
		if err != nil {
			return namingPlan(where, err)
		}
		tellNewWarnings(cmd, where, before, after)
		return nil
	}
	return cmd
}

func preview(cmd *cobra.Command, where library.Plan, rewrite library.Change) error {
	before, err := where.Read(cmd.Context())
	if err != nil {
		return err
	}
	after, err := rewrite(before)
	if err != nil {
		return err
	}
	split := func(text string) []string { return strings.Split(plain.WithLF(text), "\n") }
	old, now := split(before), split(after)
	var lines []string
	for _, hunk := range linediff.Hunks(old, now) {
		for i := hunk.AStart; i < hunk.AEnd; i++ {
			lines = append(lines, fmt.Sprintf("-%d: %s", i+1, old[i]))
		}
		for i := hunk.BStart; i < hunk.BEnd; i++ {
			lines = append(lines, fmt.Sprintf("+%d: %s", i+1, now[i]))
		}
	}
	return printLines(cmd.OutOrStdout(), lines, func(line string) string {
		return plain.Printable(strings.ReplaceAll(line, "\t", "  "))
	})
}

func tellNewWarnings(cmd *cobra.Command, where library.Plan, before, after *notation.Tree) {
	warnings := plan.Analyze(after).Warnings
	if len(warnings) == 0 {
		return
	}
	gained, _ := change.Compare(before, after).Warnings(plan.Analyze(before).Warnings, warnings)
	for _, w := range gained {
		fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", warningLine(where.Name(), w))
	}
}
