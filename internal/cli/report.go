package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/library"
	"werkbaum/internal/report"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

// reportFlags are the flags of report, as typed.
type reportFlags struct {
	plan          *planArgument
	today         *dateFlag
	since, output string
}

func newReport(g *globals) *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report PLAN [--since OLD] [-o OUT]",
		Short: "Write a status report as Markdown, HTML or PDF",
		Long: `Write a status report: progress, the forecast, what has changed, what is late,
at risk or waiting, open choices, each person's next tasks, a burn-up and the
open work. OUT ends in .md, .html or .pdf; without -o, Markdown goes to standard
output.

OLD is a file, a version's name or number, a date or a git revision, tried in
that order. Without --since, a plan that has versions or commits is compared
with a week ago. A share link's versions are its server's milestones.

` + planHelp,
		Example: `  werkbaum report roadmap.werkbaum
  werkbaum report roadmap.werkbaum --since v1.2 -o status.pdf
  werkbaum report --doc Example --since "Week 12" -o status.html`,
		RunE: f.run,
	}
	f.plan, f.today = addPlanArgument(cmd, g), addTodayFlag(cmd)
	cmd.Flags().StringVar(&f.since, "since", "", "say what has changed since `OLD` (default: a week ago)")
	cmd.Flags().StringVarP(&f.output, "output", "o", "-", "write to the file `OUT`")
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, args []string) error {
	format, known := report.FormatOf(f.output)
	if !known && !isStdout(f.output) {
		return fmt.Errorf("%s: the name does not end in .md, .html or .pdf", f.output)
	}
	where, err := f.plan.only(cmd, args)
	if err != nil {
		return err
	}
	source, err := f.source(cmd, where)
	if err != nil {
		return err
	}
	r, err := report.Build(cmd.Context(), source)
	if err != nil {
		return fileError(where.Name(), err)
	}
	warnOfDoubts(cmd, where, r.Warnings())
	if isStdout(f.output) {
		return exportError("standard output", format.Write(cmd.Context(), cmd.OutOrStdout(), r))
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	return exportError(f.output, format.WriteFile(ctx, r, f.output))
}

func (f *reportFlags) source(cmd *cobra.Command, where library.Plan) (s report.Source, err error) {
	if atomicfile.Same(f.since, f.output) {
		return s, errors.New(f.output + ": this is the plan to compare with: choose another name for the report")
	}
	if s.Text, err = readForOutput(cmd, where, f.output); err != nil {
		return s, err
	}
	past, err := f.past(cmd, where)
	if err != nil {
		return s, err
	}
	since := new(library.Earlier)
	if cmd.Flags().Changed("since") {
		*since, err = past.Find(cmd.Context(), f.since)
	} else {
		since, err = past.WeekBefore(cmd.Context(), f.today.Date)
	}
	if err == nil && past.Trouble != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: the report leaves out the commits:", wording.Line(past.Trouble))
	}
	s.Today, s.Since, s.History = f.today.Date, (*report.Earlier)(since), past.Days
	return s, err
}

// past includes the versions that a window has kept of a file, but makes no profile to look for them.
func (f *reportFlags) past(cmd *cobra.Command, where library.Plan) (*library.Past, error) {
	g := f.plan.globals
	if f.plan.doc != "" {
		doc, err := g.findDocument(f.plan.doc)
		if err != nil {
			return nil, err
		}
		return doc.Past(cmd.Context())
	}
	var doc *library.Document
	dir, _ := store.Locate(g.profile)
	if _, err := os.Stat(filepath.Join(dir, store.SettingsFile)); err == nil && dir != "" && where.Path() != "" {
		lib, err := g.openLibrary()
		if err != nil {
			return nil, err
		}
		doc = lib.OfFile(where.Path())
	}
	return library.PastAt(cmd.Context(), doc, where)
}
