package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

func newDiff(g *globals) *cobra.Command {
	var asJSON, forGit bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two texts of a plan",
		Long: `Say what happened to the nodes: what was finished, started, added, dropped and
reassigned, then the rest, and how the work left and the progress have moved.
Comments, fold marks, spacing and line ends are no change.

OLD and NEW are each a file, - for standard input, an address or a share link;
--doc DOC stands for NEW. The exit code is 0 whether or not they differ.`,
		Example: `  werkbaum diff last-week.werkbaum roadmap.werkbaum
  git show HEAD~5:roadmap.werkbaum | werkbaum diff - roadmap.werkbaum
  werkbaum diff --json old.werkbaum --doc Example`,
	}
	argument := addPlanArgument(cmd, g)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print {changes: [{kind, label, line, oldLine, from, to}], before, after}")
	cmd.Flags().BoolVar(&forGit, "git", false, "take the arguments that git gives a diff driver; see git-setup")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if forGit && len(args) > 0 {
			return diffForGit(cmd, args)
		}
		if len(args) == 0 || len(args) > 2 || (len(args) == 1) == (argument.doc == "") {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		if err := onceStdin(args); err != nil {
			return err
		}
		newer, err := argument.only(cmd, args[1:])
		if err != nil {
			return err
		}
		c, err := comparePlans(cmd, planAt(cmd, args[0]), newer)
		switch {
		case err != nil:
			return err
		case asJSON:
			return printJSON(cmd, c.json())
		}
		return printLines(cmd.OutOrStdout(), c.lines(), plain.Printable)
	}
	return cmd
}

// onceStdin refuses a second "-", which would be read as an empty plan.
func onceStdin(args []string) error {
	if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
		return errors.New("only one plan can come from standard input")
	}
	return nil
}

type comparison struct {
	*change.Difference
	before, after plan.Work
	sameText      bool
}

func comparePlans(cmd *cobra.Command, older, newer library.Plan) (c comparison, err error) {
	before, err := readPlan(cmd, older)
	if err != nil {
		return c, err
	}
	after, err := readPlan(cmd, newer)
	if err != nil {
		return c, err
	}
	d := change.Compare(notation.Parse(before), notation.Parse(after))
	return comparison{d, plan.Analyze(d.Before).Work, plan.Analyze(d.After).Work, before == after}, nil
}

func (c comparison) lines() (lines []string) {
	for _, section := range phrase.Sections(c.Difference) {
		lines = append(lines, section.Group.Title())
		for _, one := range section.Changes {
			lines = append(lines, "  "+phrase.Sentence(c.Difference, one))
		}
		lines = append(lines, "")
	}
	settings := phrase.ChangedSettings(c.Difference)
	switch {
	case c.sameText:
		return []string{i18n.T("changes.none")}
	case settings != nil:
		lines = append(append(lines, settings...), "")
	case len(c.Changes) == 0:
		lines = []string{i18n.T("changes.onlyText")}
	}
	if len(c.Changes) > 0 || settings != nil {
		days, progress := phrase.Movement(c.before, c.after)
		lines = append(lines, days, progress)
	}
	return lines
}

func (c comparison) json() any {
	type work struct {
		DaysLeft float64 `json:"daysLeft"`
		Percent  int     `json:"percent"`
	}
	of := func(w plan.Work) work { return work{plan.Round(w.DaysLeft, 2), w.Percent()} }
	return struct {
		Changes []change.Change `json:"changes"`
		Before  work            `json:"before"`
		After   work            `json:"after"`
	}{c.Changes, of(c.before), of(c.after)}
}

// diffForGit takes a path alone if it is unmerged; else the path, then file, id
// and mode of each side, and for a renamed file its new path.
func diffForGit(cmd *cobra.Command, args []string) error {
	const oldFile, newFile, newPath = 1, 4, 7
	title, lines := args[0], []string{i18n.T("changes.unmerged")}
	if len(args) > newPath && args[newPath] != title {
		title += " → " + args[newPath]
	}
	if len(args) > newFile {
		side := func(path string) library.Plan {
			if path == "/dev/null" { // git's name for no file, on every system
				return stream{cmd, os.DevNull}
			}
			return library.AtPath(path)
		}
		// An error would end git's whole diff at this file.
		if c, err := comparePlans(cmd, side(args[oldFile]), side(args[newFile])); err != nil {
			lines = []string{wording.Line(err)}
		} else {
			lines = c.lines()
		}
	}
	return printLines(cmd.OutOrStdout(), slices.Concat([]string{"=== " + title}, lines, []string{""}), plain.Printable)
}
