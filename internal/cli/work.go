package cli

// This file has what the commands about open work and dates share.

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

// work reads the one plan of a command whose answer rests on the path, the days
// and the dates. It says on standard error where those are in doubt.
func (p *planArgument) work(cmd *cobra.Command, args []string) (library.Plan, *plan.Plan, error) {
	where, err := p.only(cmd, args)
	if err != nil {
		return nil, nil, err
	}
	analyzed, err := analyzePlan(cmd, where)
	if err != nil {
		return nil, nil, err
	}
	if err := analyzed.Tree.CheckTree(); err != nil {
		return nil, nil, fileError(where.Name(), err)
	}
	warnOfDoubts(cmd, where, analyzed.Warnings)
	return where, analyzed, nil
}

func warnOfDoubts(cmd *cobra.Command, where library.Plan, warnings []notation.Warning) {
	for _, warning := range warnings {
		switch warning.Code {
		case notation.CheapApprox:
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", wording.Warning(warning))
		case notation.BadDate, notation.BadSetting, notation.ConflictMarker:
			fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s:%d: %s\n", where.Name(), warning.Line, wording.Warning(warning))
		}
	}
}

// dateFlag is a flag that holds a date.
type dateFlag struct{ calendar.Date }

func (d *dateFlag) Type() string { return "date" }

func (d *dateFlag) Set(text string) (err error) {
	d.Date, err = calendar.Parse(text)
	return err
}

// addTodayFlag adds --today, which is the clock's day unless it is given.
func addTodayFlag(cmd *cobra.Command) *dateFlag {
	today := &dateFlag{}
	cmd.Flags().Var(today, "today", "count from this `DATE` (default: today)")
	today.Date = calendar.Of(time.Now())
	return today
}

// filterHelp is for the help of every command that takes --only.
const filterHelp = `A FILTER is terms that must all hold: @ben, @ for unassigned, &keyword, in:#id
for a branch, is:open, is:ready, is:waiting, is:started, is:closable,
is:finished, is:late, is:critical, a status such as is:idea, and any other word
as a search. A - before a term negates it.`

// filterFlag is a flag that holds a filter. Given twice, both hold.
type filterFlag struct{ filter.Filter }

func (f *filterFlag) Type() string { return "filter" }

func (f *filterFlag) Set(text string) error {
	more, err := filter.Parse(text)
	f.Filter = append(f.Filter, more...)
	return err
}

func addOnlyFlag(cmd *cobra.Command) *filterFlag {
	only := &filterFlag{}
	cmd.Flags().Var(only, "only", "take only what this `FILTER` finds")
	return only
}
